"""Quadbination: one to four players drop digits on a dial, to set a combination in time.

A scene is a generator that draws one tick and yields, and input never waits for one. Each is
imported when its turn comes, unless there was room to `preload` them all.
"""

from micropython import const

from ninepin.engine.controls import DOWN
from ninepin.engine.game import Game
from ninepin.engine.modules import beside, transient

from .finale import Finale
from .look import COLOURS, LAST_SECONDS, load_art
from .rules import COUNTDOWN, DECIMAL, FULL, HEX, LOBBY, OVER, PLAY, SEATS, SECOND, SHORT, Match
from .seats import Seats, buttons_of
from .view import View

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from ninepin.engine.game import Choice
    from ninepin.engine.session import Session

_OPENING_TICKS = const(5)  # in which a scene loads, and draws its first picture
_DEMO_LEVELS = const((3, 2, 2, 3))
_LEVEL_NAMES = const(("empty", "easy computer", "fair computer", "expert computer"))


def _spell(digits: "Iterable[int]") -> str:
    return bytes([b"0123456789ABCDEF."[digit] for digit in digits]).decode()


class Play(Game):
    """What people choose is kept in `session.options`, so that it outlasts "Start over"."""

    DIAGONALS = False

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        with transient():
            from ninepin.video import atari
        self.screen.palette(atari.palette(*COLOURS))
        self.screen.load_glyphs(beside(__file__, "glyphs.txt"))
        self._art = load_art(self.screen)
        self.sound.load(beside(__file__, "sounds.txt"))
        self.seats = Seats(self.controls, self.random)
        self._finale: Finale | None = None
        demo = session.mode == "demo"
        levels = _DEMO_LEVELS if demo else session.options.get("computers", [0] * SEATS)
        self.seats.levels[:] = bytes(levels)
        # A script's button may be down from before its `start`, and that press counts.
        self._new_match(0 if session.mode == "play" else buttons_of(self.controls.held))
        if demo:
            self.match.start_countdown()
        self._open_scene()
        for _ in range(_OPENING_TICKS):
            self.draw()

    def preload(self) -> None:
        from . import help, lobby, results, scoreboard  # noqa: F401

    def update(self) -> None:
        if self._finale:
            self._follow_finale(self._finale)
            return
        match = self.match
        phase = match.phase
        self.seats.play()
        if match.phase != phase:
            self._change_phase()
        elif phase == LOBBY:
            self._follow_lobby()
        self._cue_sounds()

    def draw(self) -> None:
        next(self._scene)

    def choices(self) -> "list[Choice]":
        """A replay holds the numbers of these, so new ones go last."""
        match = self.match
        hints = self._switch(f"Hints: {'on' if self._has_hints() else 'off'}", "hints", "on", "off")
        if match.phase != LOBBY:
            return [] if self._finale else [hints]
        digits = "0-9 and A-F" if match.base == HEX else "0-9 only"
        return list(map(self._seat_choice, self.seats.without_people())) + [
            self._switch(f"Length: {match.length} digits", "length", str(FULL), str(SHORT)),
            self._switch(f"Digits: {digits}", "digits", "hex", "decimal"),
            hints,
        ]

    def help_pages(self) -> "list[Callable[[], object]]":
        return [lambda: self._draw_help(0), lambda: self._draw_help(1)]

    def state(self) -> dict[str, object]:
        match = self.match
        return {
            "phase": ["lobby", "countdown", "play", "over"][match.phase],
            "clock": match.clock,
            "team": match.team,
            "combination": _spell(match.combination),
            "dial": _spell(match.dial),
            "owners": _spell(match.owners).replace("0", "."),
            "players": [
                {
                    "joined": player.joined,
                    "digit": _spell((player.digit,)),
                    "column": player.column,
                    "row": player.row,
                    "score": player.score,
                    "bonuses": player.bonuses,
                }
                for player in match.players
            ],
        }

    def _new_match(self, spent: int) -> None:
        options = self.session.options
        length = SHORT if options.get("length") == str(SHORT) else FULL
        base = DECIMAL if options.get("digits") == "decimal" else HEX
        self.match = Match(self.random, spent, length, base)
        self.seats.enter(self.match)
        self._view = View(self.screen, self._art)

    def _change_phase(self) -> None:
        if self.match.phase == PLAY:
            self.sound.play("go")
            self.sound.music("play")
            return
        if self.match.phase == OVER:
            self._view.close()
            self._finale = Finale(self.session, self.match, self.seats.levels)
        self._open_scene()

    def _open_scene(self, ended: Finale | None = None) -> None:
        self.sound.music("lobby" if self.match.phase == LOBBY else None)
        self._show_hints()
        self._scene = self._load_scene(ended)

    def _load_scene(self, ended: Finale | None) -> "Iterator[None]":
        """Stands between two scenes, so that the last one's memory is free for the next."""
        yield  # The tick that ends a scene has work enough.
        if ended:
            ended.ask_initials()
        with transient():
            if self._finale:
                from .results import Results

                self._scene = Results(self.session, self._finale, self._art).show()
            else:
                if self.match.phase == LOBBY:
                    from .lobby import show
                else:
                    from .scoreboard import show
                self._scene = show(self.screen, self._view, self.match, self.seats.levels)
        yield

    def _follow_lobby(self) -> None:
        stepped = self.controls.stick & DOWN
        if stepped:
            self.seats.step_level(self.seats.without_people())
        if stepped or self.match.claimed:
            self.sound.play("join")
            self._note_seats()

    def _follow_finale(self, finale: Finale) -> None:
        if finale.done and self.controls.confirm:
            self._finale = None
            self._new_match(buttons_of(self.controls.held))
            self._open_scene(finale)
        else:
            finale.update()

    def _cue_sounds(self) -> None:
        match = self.match
        if match.wrong:
            self.sound.play("wrong")
        if match.right:
            self.sound.play("right")
        if match.touched:
            self.sound.play("bonus")
        elif match.phase == PLAY:
            if match.clock <= LAST_SECONDS and not match.ticks:
                self.sound.play("warning")
        elif match.phase == COUNTDOWN and not match.countdown % SECOND:
            self.sound.play("count")

    def _note_seats(self) -> None:
        self.session.options["computers"] = list(self.seats.levels)
        self._show_hints()

    def _has_hints(self) -> bool:
        return self.session.options.get("hints") != "off"

    def _show_hints(self) -> None:
        """Computers need none, but a demo shows them."""
        seats = 0
        for seat in range(SEATS):
            if self._has_hints() and (self.session.mode == "demo" or not self.seats.levels[seat]):
                seats |= 1 << seat
        self._view.hint(seats)

    def _seat_choice(self, seat: int) -> "Choice":
        def step() -> None:
            self.seats.step_level([seat])
            self._note_seats()

        return f"Seat {seat + 1}: {_LEVEL_NAMES[self.seats.levels[seat]]:15}", step

    def _switch(self, label: str, option: str, usual: str, other: str) -> "Choice":
        def switch() -> None:
            options = self.session.options
            options[option] = usual if options.get(option) == other else other
            if option == "hints":
                self._show_hints()
            else:
                self._change_combination()

        return label, switch

    def _change_combination(self) -> None:
        """Opens a new lobby, in which everyone keeps their seat."""
        players = self.match.players
        self._new_match(buttons_of(self.controls.held))
        for player in players:
            if player.joined:
                self.match.join(self.match.players[player.seat])
        self._open_scene()

    def _draw_help(self, page: int) -> None:
        with transient():
            from .help import playing, scoring
        (playing, scoring)[page](self.screen)
