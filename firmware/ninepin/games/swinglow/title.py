"""The title, which lies over the first town. It is in memory only until play begins."""

from micropython import const

from ninepin.engine import modules
from ninepin.engine.screen import pen
from ninepin.engine.sprites import Sheet, Sprite

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.engine.screen import Screen

_WHITE = const(1)
_LILAC = const(6)
_YELLOW = const(7)
_LIME = const(14)

# The heights that a letter bobs through.
# fmt: off
_WAVE = const((
    28, 29, 29, 30, 31, 31, 31, 31, 31, 31, 31, 31, 30, 29, 29, 28,
    27, 26, 26, 25, 24, 24, 24, 24, 24, 24, 24, 24, 25, 26, 26, 27,
))
# fmt: on


class Title:
    def __init__(self, screen: "Screen", best: int, initials: str) -> None:
        # The letters lie one below the other, since a sheet is read a row of frames at a time.
        letters = Sheet(screen, modules.beside(__file__, "logo.png"), 24, 28, mirror=False)
        self._logo = [Sprite(screen, letters, 62 + 25 * n, 26, n) for n in range(len(letters))]
        self._ticks = 0
        screen.centre(0, f"Best {best} {initials}" if best else "", pen(_LILAC))
        screen.centre(9, "Light every lantern in town", pen(_YELLOW))
        screen.centre(12, "Hold FIRE to swing. Let go to fly.", pen(_WHITE))
        screen.centre(14, "To pause, hold ↓ on a roof.", pen(_LILAC))
        screen.centre(17, "Press FIRE", pen(_LIME))

    def draw(self) -> None:
        self._ticks = ticks = self._ticks + 1 & 255
        for letter in self._logo:
            letter.y = _WAVE[(ticks >> 2) - 3 * letter.frame & 31]

    def remove(self) -> None:
        for letter in self._logo:
            letter.remove()
