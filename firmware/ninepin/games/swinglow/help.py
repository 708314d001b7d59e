"""The page of help. It is in memory only while it is being drawn."""

from micropython import const

from ninepin.engine.screen import pen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.engine.screen import Screen

_WHITE = const(1)
_INK = const(4)
_YELLOW = const(7)
_LIME = const(14)

_TEXT = const("""Light every lantern, then land.

Hold FIRE  Jump, and catch a lantern

Let go     Fly on

← →        Crawl, steer and swing

↑ ↓        Climb, or swing low


Each lantern in a row pays more, and

so do pearls. Land to bank it all.

Water and bats spill what you carry.


To pause, hold ↓ on a roof.""")


def show(screen: "Screen") -> None:
    screen.clear(pen(_WHITE, _INK))
    screen.text(2, 2, _TEXT, pen(_WHITE, _INK))
    screen.tint(0, 2, 40, 1, pen(_YELLOW, _INK))
    screen.tint(0, 4, 12, 7, pen(_LIME, _INK))
