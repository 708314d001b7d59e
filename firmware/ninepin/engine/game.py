"""The class that a game extends. See docs/writing-a-game.md."""

from micropython import const

from ninepin.base.sample import KNOB_COLUMNS, KNOB_POSITIONS, UP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ninepin.base.requests import Choice as Choice
    from ninepin.engine.session import Session

    # x, y, width and height in cells; the knob's position, 0-319; a key that clicks it, or "".
    Region = tuple[int, int, int, int, int, str]


class Game:
    """A game is a folder whose `__init__.py` has a subclass of this, named `Play`."""

    PAUSE = UP  # the stick bits that open the pause menu; 0 if the game calls `session.pause`
    DIAGONALS = True  # False keeps a stick to four ways, so that a slip into a corner does nothing

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.screen = session.screen
        self.controls = session.controls
        self.sound = session.sound
        self.random = session.random

    def update(self) -> None:
        """Play one tick: a sixtieth of a second."""

    def draw(self) -> None:
        """Show the game. This runs once at the start, and after every `update`."""

    def preload(self) -> None:
        """Import here what `transient` would load later. It runs if there is memory to spare."""

    def leave(self) -> None:
        """The game is about to end: a last chance to call `save_soon`."""

    def state(self) -> dict[str, object]:
        """What the console's `state` prints, and what a replay must arrive at."""
        return {}

    def snapshot(self) -> object:
        """What to keep as the next `session.saved`, as JSON types. See `Session.save_soon`."""
        return None

    def choices(self) -> "Sequence[Choice]":
        """More items for the pause menu, which stays open unless the function returns True."""
        return ()

    def help_pages(self) -> "Sequence[Callable[[], object]]":
        """Functions that each draw a page of the pause menu's "How to play" on an empty screen."""
        return ()

    def pointer_regions(self) -> "Sequence[Region] | None":
        """What a mouse or a finger can point at now, or None if the mouse is a paddle's knob.

        Pointing at a region turns paddle 1 to its position, and a click presses that paddle's
        button. A Pico never calls this, so it may allocate.
        """
        return None


def list_regions(x: int, y: int, width: int, count: int, pitch: int = 1) -> "list[Region]":
    """The regions of a list that `controls.choose` picks from, with an item every `pitch` rows."""
    scale = KNOB_POSITIONS // KNOB_COLUMNS
    columns = [(item * KNOB_COLUMNS + count - 1) // count for item in range(count)]
    return [
        (x, y + pitch * item, width, pitch, columns[item] * scale + scale // 2, "")
        for item in range(count)
    ]
