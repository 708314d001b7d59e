"""Scoundretscii: a dungeon of playing cards. This file leads from one scene to the next.

Where memory is plentiful, `preload` imports all the scenes. Where it is not, each is imported when
it is to be shown, and its code goes with it. An empty `Scene` stands in meanwhile, so that the last
one can go first.

Replays that are older than a question take its first answer, so that one always goes ahead.
"""

from micropython import const

from ninepin.engine.album import Album
from ninepin.engine.game import Game
from ninepin.engine.modules import beside, transient
from ninepin.video.c64 import C64

from .rules import DEALS, ROOM_SIZE, Run, card_name, shuffled
from .stage import HELP_PAGES, Scene, Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ninepin.engine.game import Choice, Region
    from ninepin.engine.session import Session

    from .stage import Step


class Play(Game):
    PAUSE = 0  # The stick's five inputs all play, so the table opens the pause menu itself.
    DIAGONALS = False

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.screen.palette(C64)
        self.screen.load_glyphs(beside(__file__, "glyphs.txt"))
        self.sound.load(beside(__file__, "sounds.txt"))
        self.run: Run | None = None
        self._stage = stage = Stage(session, Album(self.screen, beside(__file__, "album.txt")))
        self._scene = Scene(stage)
        self._next_deal = session.seed % DEALS
        self._winnable_deal: int | None = None  # looked up in one tick, and dealt in the next
        self._greeting = ""  # of a table that is yet to be opened
        if session.saved:
            with transient():
                from .stored import unpack
            stage.stored = unpack(session.saved)
        if session.mode == "play":
            stage.is_guest = stage.stored is not None
            self._begin(None if "deck" in session.options else self._next_deal)
        elif session.mode == "demo":
            with transient():
                from .demo import Demo
            deal, moves = self._pick_winnable()
            self._begin(deal)
            table: Any = self._scene
            self._scene = Demo(stage, table, moves)
        else:
            self.show_title()

    def preload(self) -> None:
        from . import ending, entry, table, title, winnable  # noqa: F401

    def update(self) -> None:
        if self._winnable_deal is not None:
            self._begin(self._winnable_deal)
            return
        if self._greeting:
            self._open_table()
        if step := self._scene.update():
            step()

    def draw(self) -> None:
        self._scene.draw()

    def leave(self) -> None:
        if self.run:
            self._stage.save_soon()
        self._stage.album.close()

    def state(self) -> dict[str, object]:
        run = self.run or Run(bytes(ROOM_SIZE))  # no cards at all, before a run begins
        return {
            "phase": self._scene.PHASE,
            "rules": self._stage.rules(),
            "deal": self._stage.deal if self.run else None,
            "hp": run.hp,
            "score": run.score,
            "room": [card_name(card) if card else None for card in run.room],
            "cursor": run.cursor,
            "weapon": run.weapon,
            "limit": run.value(run.last_kill) or None,
            "deck": run.cards_left,
            "result": run.result,
        }

    def snapshot(self) -> object:
        stage = self._stage
        if stage.stored or stage.is_guest:
            return self.session.saved
        return self.run.snapshot(stage.deal) if self.run and not self.run.result else None

    def choices(self) -> "Sequence[Choice]":
        if self.run is None or self._stage.deal is None:
            return ()
        return (("Same deal again", self._offer_same_deal),)

    def help_pages(self) -> "Sequence[Callable[[], object]]":
        return [self._help_page(page) for page in range(HELP_PAGES)]

    def pointer_regions(self) -> "Sequence[Region]":
        return self._scene.regions()

    def show(self, scene: Scene) -> None:
        self._scene.close()
        self._scene = scene
        scene.open()

    def show_title(self) -> None:
        stage = self._stage
        self.run = None
        stage.collect_initials()
        if stage.is_guest:
            self.session.restart()  # Only a new session may offer the stored run: see `Stage`.
        if stage.stored and "rules" not in self.session.options:
            stage.classic = stage.stored[0].classic
        self.show(Scene(stage))
        with transient():
            from .title import Title
        self.show(Title(stage, self))

    def dealer(self, deal: int | None) -> "Step":
        return lambda: self._begin(deal)

    def deal_anew(self) -> None:
        if self._stage.winnable:
            self._winnable_deal = self._pick_winnable()[0]
        else:
            self._begin(self._next_deal)

    def resume(self) -> None:
        assert self._stage.stored
        run, deal = self._stage.stored
        self._enter(run, deal, "Your run goes on")
        self.session.options["rules"] = self._stage.rules()  # for "Start over"

    def _begin(self, deal: int | None) -> None:
        stage = self._stage
        cards = self.session.options["deck"] if deal is None else shuffled(deal, stage.classic)
        greeting = "Your stored run is kept" if stage.is_guest else "You enter the dungeon"
        self._enter(Run(cards, stage.classic), deal, greeting)

    def _enter(self, run: Run, deal: int | None, greeting: str) -> None:
        stage = self._stage
        stage.classic = run.classic
        stage.deal = deal
        stage.stored = self._winnable_deal = None
        self.run = run
        self._next_deal = self.random.below(1000) * 1000 + self.random.below(1000)
        stage.save_soon()
        self._greeting = greeting
        self.show(Scene(stage))
        if stage.unsigned:  # The table waits for the next tick, which comes after the signing.
            self.screen.clear(0)
            stage.collect_initials()
        else:
            self._open_table()

    def _open_table(self) -> None:
        assert self.run
        with transient():
            from .table import Table
        self.show(Table(self._stage, self.run, self._greeting, self._show_ending))
        self._greeting = ""

    def _show_ending(self) -> None:
        assert self.run
        self.show(Scene(self._stage))
        with transient():
            from .ending import Ending
        self.show(Ending(self._stage, self, self.run))

    def _pick_winnable(self) -> tuple[int, bytes]:
        with transient():
            from .winnable import pick
        return pick(self._stage.rules(), self.random)

    def _help_page(self, page: int) -> "Callable[[], None]":
        return lambda: self._scene.draw_help(page)

    def _offer_same_deal(self) -> bool:
        deal_again = self.dealer(self._stage.deal)
        if self.run and self.run.result:
            deal_again()
        else:
            choices = (("Yes, deal it again", deal_again), ("No, play on", lambda: None))
            self.session.ask("Give up this run?", choices, selected=1)
        return True
