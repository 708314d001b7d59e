"""A screen of the system's over a game. The game's time and its recording stand still."""

from micropython import const

from ninepin.devices.cover import Cover
from ninepin.engine.controls import Controls
from ninepin.engine.screen import pen
from ninepin.system.activities import Activity

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol

    from ninepin.base.requests import Question
    from ninepin.devices.inputs import Inputs
    from ninepin.engine.game import Game
    from ninepin.engine.screen import Screen
    from ninepin.engine.session import Session
    from ninepin.system.activities import Launch

    class Covered(Protocol):
        """What an overlay needs of the `Playing` under it."""

        name: str
        game: Game
        session: Session
        inputs: Inputs

        def next_activity(self) -> Activity | Launch: ...
        def choose(self, number: int) -> bool: ...
        def answer(self, question: Question, number: int) -> None: ...
        def save(self) -> None: ...
        def abort(self, error: BaseException) -> None: ...
        def close(self) -> None: ...
        def state(self) -> dict[str, object]: ...
        def recording(self) -> Iterator[bytes] | None: ...


class Overlay(Activity):
    silent = True

    def __init__(self, playing: "Covered") -> None:
        self.name = playing.name
        self.game = playing.game
        self.playing = playing
        self.screen = playing.session.screen
        self.inputs = inputs = playing.inputs
        inputs.diagonals = False
        inputs.ignore_held()
        self.controls = Controls(inputs.sample, inputs.positions)
        self.plain, self.marked = plain_pens(self.screen)
        self.cover = Cover(self.screen.renderer)

    def leave(self) -> "Activity | Launch":
        """Go back to the game, once the cover has been lifted."""
        self.inputs.ignore_held()
        self.inputs.diagonals = self.playing.game.DIAGONALS
        return self.playing.next_activity()

    def save(self) -> None:
        self.playing.save()

    def abort(self, error: BaseException) -> None:
        self.game = None
        self.playing.abort(error)

    def close(self) -> None:
        self.game = None
        self.playing.close()

    def state(self) -> dict[str, object]:
        return self.playing.state()

    def recording(self) -> "Iterator[bytes] | None":
        return self.playing.recording()


def plain_pens(screen: "Screen") -> tuple[int, int]:
    """The lightest colour of a game's palette on its darkest, and the reverse."""
    brightness = [3 * (c >> 16) + 6 * (c >> 8 & 255) + (c & 255) for c in screen.colours]
    dark, light = brightness.index(min(brightness)), brightness.index(max(brightness))
    return pen(light, dark), pen(dark, light)
