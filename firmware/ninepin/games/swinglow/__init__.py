"""Swinglow: a glow-worm swings from lantern to lantern, and lights each one that it catches."""

from micropython import const

from ninepin.engine import modules, sprites, tilemap  # noqa: F401  (here: a Pico nests few imports)
from ninepin.engine.controls import DOWN
from ninepin.engine.game import Game

from .rules import NIGHTS, Worm
from .view import View

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ninepin.engine.game import Region
    from ninepin.engine.session import Session

    from .title import Title

_NOTES = const(("do", "re", "mi", "sol", "la", "do2", "re2", "mi2"))  # they rise with the chain
_SCORE = const("score")
_PAUSE_TICKS = const(60)  # for which the stick must be held down, on a roof
_WAIT_TICKS = const(30)  # before a press can end a splash or a message
_SPLASH_TICKS = const(70)
_DAWN_TICKS = const(200)
_SIGN_TICKS = const(120)
_DEMO_TICKS = const(50 * 60)


class Play(Game):
    PAUSE = 0  # up climbs the thread

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.sound.load(modules.beside(__file__, "sounds.txt"))
        self.worm = Worm(self._on_event)
        self._demo = session.mode == "demo"
        if self._demo:
            from .pilot import steer  # only a demo pays for it

            self._steer = steer
        self._demo_ticks = self._down_ticks = 0
        self._night: int = 2 + self.random.below(NIGHTS - 1) if self._demo else 1
        self._night = session.options.get("night", self._night)
        self._view = View(self.screen, self.worm, self._night)
        self._title: Title | None = None
        if session.mode == "title":
            with modules.transient():
                from . import title
            self._enter("title", "title")
            self._title = title.Title(self.screen, session.best(_SCORE), session.initials(_SCORE))
        else:
            self._play()

    def update(self) -> None:
        held = self.controls.stick_held
        at_rest = self.worm.standing or self._phase == "over"
        self._down_ticks = self._down_ticks + 1 if held == DOWN and at_rest else 0
        if self._down_ticks == _PAUSE_TICKS:
            self.session.pause()
        if self._demo:
            self._demo_ticks += 1
            if self._demo_ticks == _DEMO_TICKS:
                self.session.quit()
        if self._phase == "play":
            self.worm.tick(self._steer(self.worm) if self._demo else held)
        else:
            self._wait()

    def draw(self) -> None:
        if self._title:
            self._title.draw()
        self._view.draw()

    def _enter(self, phase: str, tune: "str | None" = None) -> None:
        self._phase = phase
        self._ticks = 0
        self.sound.music(tune)

    def _play(self) -> None:
        self._enter("play", "waltz" if self._night & 1 else "barcarolle")
        self._view.begin(self._night)

    def _wait(self) -> None:
        """A tick of any phase but play."""
        self._ticks = ticks = self._ticks + 1
        phase = self._phase
        pressed = self.controls.confirm and ticks > _WAIT_TICKS
        if self._title and self.controls.confirm:
            self._title.remove()
            self._title = None
            self._play()
        elif phase == "splash" and (pressed or ticks == _SPLASH_TICKS):
            if self.worm.lives:
                self.worm.return_to_roof()
                self._play()
            else:
                self._finish("The lights go out")
        elif phase == "dawn" and (pressed or ticks == _DAWN_TICKS):
            if self._night < NIGHTS:
                self._night += 1
                self._view.load(self._night)
                self._play()
            else:
                self._finish("The whole town is aglow!")
        elif phase == "over":
            if ticks == _SIGN_TICKS or (pressed and ticks < _SIGN_TICKS):
                self._ticks = _SIGN_TICKS
                self.session.ask_initials(_SCORE)
                self._view.say(17, "Press FIRE to play again")
            elif pressed:
                self.session.restart()

    def _finish(self, heading: str) -> None:
        if self._demo:
            self.session.quit()
            return
        self._enter("over", "title")
        record = self.session.offer(_SCORE, self.worm.score)
        best = "A new best score!" if record else f"Best {self.session.best(_SCORE)}"
        self._view.panel(heading, f"Score {self.worm.score}", best)

    def _on_event(self, event: str) -> None:
        """Show and sound what the rules tell. Most events have an effect of the same name."""
        worm = self.worm
        if event == "splash":
            self._enter(event)
        elif event == "dawn":
            self._enter(event)
            bonus = worm.take_bonus(self._night == NIGHTS)
            self._view.panel("Every lantern is lit!", f"Time left {worm.seconds}", f"Bonus {bonus}")
        self._view.show(event)
        if event == "light":
            self.sound.play(_NOTES[min(worm.chain, len(_NOTES)) - 1])
        elif event != "second":
            self.sound.play(event)

    def help_pages(self) -> "tuple[Callable[[], None]]":
        return (self._show_help,)

    def _show_help(self) -> None:
        with modules.transient():
            from . import help
        help.show(self.screen)

    def pointer_regions(self) -> "tuple[Region, ...]":
        return () if self._phase == "play" else ((0, 0, 40, 25, 160, ""),)

    def state(self) -> dict[str, object]:
        worm = self.worm
        return {
            "phase": self._phase,
            "night": self._night,
            "score": worm.score,
            "purse": worm.purse,
            "chain": worm.chain,
            "lives": worm.lives,
            "seconds": worm.seconds,
            "dark": worm.dark,
            "x": worm.x >> 8,
            "y": worm.y >> 8,
            "worm": "swinging" if worm.held else "standing" if worm.standing else "flying",
        }
