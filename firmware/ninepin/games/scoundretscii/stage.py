"""What every scene shares: the session, the pictures, the pens and the choice of rules."""

from micropython import const

from ninepin.engine.screen import COLUMNS, ROWS, pen
from ninepin.video import c64

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Protocol

    from ninepin.engine.album import Album
    from ninepin.engine.game import Region
    from ninepin.engine.session import Session

    from .rules import Run

    Step = Callable[[], object]

    class Director(Protocol):
        """What the title and the ending may ask of the game."""

        def show(self, scene: "Scene") -> None: ...
        def show_title(self) -> None: ...
        def dealer(self, deal: int | None) -> Step: ...
        def deal_anew(self) -> None: ...
        def resume(self) -> None: ...


# Pictures in album.txt. Monsters, potions and weapons each run from the value 1 upwards.
MONSTERS = const(0)
POTIONS = const(14)
WEAPONS = const(27)
_FIRST_PICTURE_OF_SUIT = (MONSTERS, MONSTERS, POTIONS, WEAPONS)

# Pens. A colour alone is that ink on black.
BAND = pen(c64.WHITE, c64.BLUE)
CHOSEN = pen(c64.BLACK, c64.YELLOW)
WARNING = pen(c64.WHITE, c64.RED)

SPACE = const(32)
BRICK = ord("▤")

HELP_PAGES = const(3)
_STANDARD_HELP = (69, 70, 71)  # pictures in album.txt
_CLASSIC_HELP = (72, 73, 71)
_CARDS_PAGE = const(1)

KNOB_COLUMNS = const(40)
_POSITIONS_A_COLUMN = const(8)


def picture_of(run: "Run", card: int) -> int:
    return _FIRST_PICTURE_OF_SUIT[card >> 4] + run.value(card) - 1


def region(x: int, y: int, width: int, height: int, column: int, key: str = "") -> "Region":
    """Cells that stand for one column of a paddle's knob, when a mouse points at them."""
    return x, y, width, height, column * _POSITIONS_A_COLUMN + _POSITIONS_A_COLUMN // 2, key


def middle(item: int, count: int, columns: int) -> int:
    """The column in the middle of an item's share, when `count` items share a knob's columns."""
    return (2 * item + 1) * columns // (2 * count)


class Stage:
    def __init__(self, session: "Session", album: "Album") -> None:
        self.session = session
        self.album = album
        self.classic = session.options.get("rules") == "classic"
        self.by_paddle = False
        self.winnable = False  # new deals are winnable ones, until another choice on the title
        self.deal: int | None = None  # of the latest run; None for a deck given card by card
        self.stored: tuple[Run, int | None] | None = None  # a run to resume, and its deal
        # A guest began with a seed or a deck while another run was stored, and stores nothing.
        # Replays of one go on to a title without "Resume", so its title can never have that item.
        self.is_guest = False
        self.last_card = 0  # the one that was played last
        self.unsigned = False  # the last run set a high score, which has no initials yet

    def rules(self) -> str:
        return "classic" if self.classic else "standard"

    def deal_name(self) -> str:
        return "Own deck" if self.deal is None else "Deal %06d" % self.deal

    def score_key(self) -> str:
        return "scoundretscii.classic" if self.classic else "scoundretscii"

    def best(self) -> int:
        return self.session.best(self.score_key())

    def save_soon(self) -> None:
        if not self.is_guest:
            self.session.save_soon()

    def collect_initials(self) -> None:
        if self.unsigned:
            self.unsigned = False
            self.session.ask_initials(self.score_key())


class Scene:
    """One screen of the game."""

    PHASE = "play"  # its name in the console's `state`

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.screen = stage.session.screen
        self.sound = stage.session.sound
        self.controls = stage.session.controls

    def open(self) -> None:
        """Draw what stays."""

    def update(self) -> "Step | None":
        """Play one tick. To make way for another scene, return the function that leads there.

        The game calls it at once. This scene is then no longer running, so its code can go.
        """

    def draw(self) -> None:
        """Draw what has changed."""

    def close(self) -> None:
        """Take away whatever the next scene would not draw over."""

    def regions(self) -> "Sequence[Region]":
        """Unless a scene has more to offer, a click anywhere is a press."""
        return (region(0, 0, COLUMNS, ROWS, KNOB_COLUMNS // 2),)

    def draw_footer(self, text: str) -> None:
        self.screen.fill(0, ROWS - 1, COLUMNS, 1, SPACE, BAND)
        self.screen.centre(ROWS - 1, text, BAND)

    def draw_help(self, page: int) -> None:
        album = self.stage.album
        album.draw(1, 0, (_CLASSIC_HELP if self.stage.classic else _STANDARD_HELP)[page])
        if page == _CARDS_PAGE:
            album.draw(1, 0, MONSTERS + 1)
            album.draw(1, 8, WEAPONS + 1)
            album.draw(1, 16, POTIONS + 3)
        action = "leave" if page == HELP_PAGES - 1 else "go on"
        self.draw_footer(f"Page {page + 1} of {HELP_PAGES}          Press to {action} ▶")
