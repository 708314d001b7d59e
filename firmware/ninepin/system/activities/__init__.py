"""What the console can be doing. The runner has one activity at a time."""

from micropython import const

from ninepin.base.sample import KNOB_POSITIONS
from ninepin.engine.screen import COLUMNS, ROWS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from ninepin.engine.game import Game, Region
    from ninepin.system.playback import Playback

MENU_SCREEN = const("menu")
CRASH_SCREEN = const("crash")
REPLAY = const("replay")  # the mode of a launch that names a recording, which is yet to be read


class Launch:
    """A request to end what runs, and to start a game or one of the console's own screens."""

    def __init__(
        self,
        name: str = MENU_SCREEN,
        seed: int | None = None,
        options: "dict[str, Any] | None" = None,
        mode: str = "title",
        playback: "Playback | None" = None,
    ) -> None:
        self.name = name
        self.seed = seed
        self.options = {} if options is None else options
        self.mode = mode
        self.playback = playback
        self.recorded: bool | None = None  # None leaves it to the setting


def replay_of(playback: "Playback") -> Launch:
    start = playback.recording
    return Launch(start.game, start.seed, start.options, start.mode, playback)


class Activity:
    """Any of these methods may run a game's code, and so raise anything."""

    name = ""  # of the game or the screen
    game: "Game | None" = None
    silent = False  # whether the sound stands still

    def open(self) -> None:
        """Load what is needed, and draw the first picture."""

    def preload(self) -> None:
        """There is memory to spare. Load for good what would else be loaded each time."""

    def tick(self) -> "Activity | Launch | None":
        """Run one tick. Return an activity that takes over, a launch, or None to go on."""
        return None

    def save(self) -> None:
        """Hand over whatever waits to be saved."""

    def abort(self, error: BaseException) -> None:
        """It has crashed. `close` follows."""

    def close(self) -> None:
        """It is about to end."""

    def state(self) -> dict[str, object]:
        return {}

    def status(self) -> dict[str, object]:
        """What the console's `state` adds, such as that the game is paused."""
        return {}

    def recording(self) -> "Iterator[bytes] | None":
        """The file of all that has been recorded so far, if it is recording."""
        return None

    def regions(self) -> "Sequence[Region] | None":
        """What a pointer can point at, or None if the pointer is a knob."""
        return [(0, 0, COLUMNS, ROWS, KNOB_POSITIONS // 2, "")]  # A click anywhere is a press.

    def type(self, character: str) -> bool:
        """Take a character from a PC's keyboard. False if it has no use for it."""
        return False
