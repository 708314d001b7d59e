"""The title screen, and where each item of its menu leads."""

from micropython import const

from ninepin.engine.controls import LEFT, RIGHT
from ninepin.engine.modules import transient
from ninepin.video import c64

from .menu import Menu
from .stage import CHOSEN, HELP_PAGES, MONSTERS, POTIONS, SPACE, Scene, Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ninepin.engine.game import Choice

    from .stage import Director, Step

_RESUME = const("Resume your run")
_PLAY = const("Play")
_WINNABLE = const("Winnable deal")
_ENTRY = const("Deal by number")
_RULES = const("Rules:")
_HELP = const("How to play")
_QUIT = const("Back to the menu")

_LOGO = const(44)  # in album.txt
_PARADE_TICKS = const(90)  # The monsters beside the title's menu take turns to change.
_FIRST_IN_PARADE = const(7)
_PARADE_ROW = const(9)


class Title(Menu):
    PHASE = "title"

    def __init__(self, stage: Stage, game: "Director") -> None:
        items = [_PLAY, _WINNABLE, _ENTRY, _RULES, _HELP, _QUIT]
        if stage.stored:
            items.insert(0, _RESUME)
        super().__init__(stage, items, last_row=20, width=20)
        self._cursor = items.index(_WINNABLE) if stage.winnable else 0
        self._game = game
        self._ticks = 0

    def open(self) -> None:
        screen = self.screen
        screen.clear(0)
        self.stage.album.draw(1, 0, _LOGO)
        if self._items[0] != _RESUME:
            screen.centre(7, "Survive a dungeon of cards", c64.CYAN)
        self._draw_monster(0)
        self._draw_monster(-1)
        self._draw_rules()
        self._draw_items()
        screen.centre(22, "After github.com/Mardeg/scoundretscii", c64.GREY)
        screen.centre(24, "& Scoundrel by Zach Gage and Kurt Bieg", c64.GREY)
        self.sound.music("title")

    def update(self) -> "Step | None":
        controls, stage = self.controls, self.stage
        self._ticks += 1
        if self._ticks == 1:
            self._draw_best()  # The signing screen may have come between `open` and now.
        elif self._ticks % _PARADE_TICKS == 0:
            self._draw_monster(self._ticks // _PARADE_TICKS)
        self._browse()
        if not controls.confirm:
            return None
        stage.by_paddle = not controls.stick and controls.plugged >> controls.knob & 1 > 0
        step = self._choose(self._items[self._cursor])
        stage.session.options["rules"] = stage.rules()  # for "Start over"
        return step

    def _choose(self, item: str) -> "Step | None":
        stage, game = self.stage, self._game
        stage.winnable = item == _WINNABLE
        if item == _RESUME:
            return game.resume
        if item in (_PLAY, _WINNABLE):
            return self._replace_stored([("Yes, deal anew", game.deal_anew)])
        if item == _ENTRY:
            with transient():
                from .entry import Entry
            game.show(Entry(stage, stage.deal or 0, self._entered))
        elif item == _RULES:
            stage.classic = not stage.classic
            self.sound.play("take")
            self._draw_rules()
            self._mark("▶", CHOSEN)
        elif item == _HELP:
            # The cursor stays on the help, so that a press too many there starts nothing.
            game.show(_Help(stage, self._come_back))
        else:
            stage.session.quit()
        return None

    def _come_back(self) -> None:
        self._ticks = 0
        self._game.show(self)

    def _entered(self, deals: "Sequence[int]") -> "Step | None":
        """Deal the number that was entered. There may be none, or two readings of it."""
        if not deals:
            self._cursor = 0
            self._come_back()
            return None
        label = "Yes, play deal %06d" if self.stage.stored else "Deal %06d"
        choices = [(label % deal, self._game.dealer(deal)) for deal in deals]
        if len(deals) == 1 or self.stage.stored:
            return self._replace_stored(choices)
        self.stage.session.ask("Which did you mean?", choices, selected=1)
        return None

    def _replace_stored(self, choices: "list[Choice]") -> "Step | None":
        """Take the first choice at once, unless that would cost the player a stored run."""
        if not self.stage.stored:
            return choices[0][1]
        run = self.stage.stored[0]
        question = f"Give up your stored run?\n({run.hp} HP, {run.cards_left} cards left)"
        keep: Choice = ("No, keep it", lambda: None)
        self.stage.session.ask(question, choices + [keep], selected=len(choices))
        return None

    def _draw_monster(self, turn: int) -> None:
        monster = MONSTERS + (_FIRST_IN_PARADE + 5 * turn) % (POTIONS - MONSTERS)
        self.stage.album.draw(31 if turn % 2 else 1, _PARADE_ROW, monster)

    def _draw_rules(self) -> None:
        y = self._top + 2 * self._items.index(_RULES)
        self.screen.text(self._left + 3 + len(_RULES), y, "%-8s" % self.stage.rules(), c64.WHITE)
        self._draw_best()

    def _draw_best(self) -> None:
        stage, screen = self.stage, self.screen
        screen.fill(1, 18, 8, 3, SPACE, 0)
        if stage.best():
            initials = stage.session.initials(stage.score_key())
            screen.text(1, 18, f"High\n\n{stage.best()} {initials[:3]}", c64.YELLOW)


class _Help(Scene):
    """Leafing through the help. Past either end is the title again."""

    PHASE = "help"

    def __init__(self, stage: Stage, on_done: "Callable[[], None]") -> None:
        super().__init__(stage)
        self._on_done = on_done
        self._page = 0

    def open(self) -> None:
        self.screen.clear(0)
        self.draw_help(self._page)

    def update(self) -> None:
        controls = self.controls
        if not (controls.confirm or controls.stick & (LEFT | RIGHT)):
            return
        self._page += -1 if controls.stick & LEFT else 1
        if 0 <= self._page < HELP_PAGES:
            self.open()
        else:
            self._on_done()
