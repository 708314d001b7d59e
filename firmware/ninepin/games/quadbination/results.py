"""The scene after a game: a tally that builds to the result. The scores are final before it."""

from micropython import const

from ninepin.engine.screen import COLUMNS, ROWS, pen

from . import rules
from .look import (
    BLACK,
    COMBINATION_ROW,
    DIAL_ROW,
    GOLD,
    GREEN,
    GREY,
    PALE,
    PLAYER,
    RED,
    SPACE,
    large_number,
    seat_label,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ninepin.engine.session import Session

    from .finale import Finale
    from .look import Art

_CRACKED = const("CRACKED IT!")
_NUMBER_X = const(5)
_HEADING_X = const(15)
_HEADING_ROW = const(3)
_PLAYER_ROW = const(6)  # and every second row after it
_BAR_X = const(7)
_BAR_WIDTH = const(17)
_BAR = const(0x2586)  # ▆
_SCORE_X = const(25)
_RECORD_X = const(30)
_VERDICT_ROW = const(20)
_TEAM_ROW = const(22)
_PROMPT_ROW = const(24)
_SECONDS_A_BLIP = const(8)


class Results:
    def __init__(self, session: "Session", finale: "Finale", art: "Art") -> None:
        self._art = art
        self._session = session
        self._screen = session.screen
        self._finale = finale
        self._match = match = finale.match
        self._levels = finale.levels
        scores = [max(player.score, player.score_before_tally) for player in match.players]
        self._longest = max([rules.START_SCORE] + scores)

    def show(self) -> "Iterator[None]":
        self._open()
        yield
        yield from self._count()
        self._conclude()
        while True:  # The players' colours run through the heading of a solved game.
            for player in self._finale.players:
                for x in range(_HEADING_X, _HEADING_X + len(_CRACKED)):
                    if self._finale.solved:
                        self._screen.tint(x, _HEADING_ROW, 1, 1, PLAYER + player.seat)
                    yield
                    yield

    def _open(self) -> None:
        screen = self._screen
        screen.fill(0, 0, COLUMNS, DIAL_ROW, SPACE, BLACK)
        screen.fill(0, COMBINATION_ROW + 2, COLUMNS, ROWS, SPACE, BLACK)
        screen.text(_HEADING_X, 1, f"of {self._match.length} digits set", PALE)
        heading = _CRACKED if self._finale.solved else "TIME IS UP"
        screen.text(_HEADING_X, _HEADING_ROW, heading, GREEN if self._finale.solved else RED)
        for player in self._finale.players:
            label = seat_label(player.seat, self._levels[player.seat])
            screen.text(1, _row(player.seat), label, PLAYER + player.seat)
            self._show_score(player.seat, player.score_before_tally)
        legend = f"Your digits:  ✓ +{rules.RIGHT_AT_END}   ✗ {rules.WRONG_AT_END}"
        screen.centre(_VERDICT_ROW, legend, GOLD)
        screen.text(1, _TEAM_ROW, "Team", PALE)
        self._show_score(rules.TEAM, self._match.team_before_tally)
        screen.centre(_PROMPT_ROW, "Press to skip", GREY)

    def _count(self) -> "Iterator[None]":
        """Counts the columns and then the seconds, until `done` cuts it short."""
        match = self._match
        screen = self._screen
        sound = self._session.sound
        scores = [player.score_before_tally for player in match.players]
        right = 0
        self._show_number(0, -1)
        for column, owner in enumerate(match.owners):
            while not self._finale.done and self._finale.columns <= column:
                yield
            if owner:
                seat = owner - 1
                worth = match.worth(column)
                mark = "✓" if worth > 0 else "✗"
                screen.text(column * COLUMNS // match.length, DIAL_ROW - 1, mark, PLAYER + seat)
                if not self._finale.done:
                    scores[seat] = rules.add(scores[seat], worth)
                    self._show_score(seat, scores[seat])
                    sound.play("tally" if worth > 0 else "wrong")
                    yield
                    if worth > 0:
                        right += 1
                        self._show_number(right, right - 1)
        while not self._finale.done:
            seconds = min(self._finale.seconds, match.seconds_paid())
            if seconds > 0:
                self._show_seconds(seconds)
                team = rules.add(match.team_before_tally, rules.SECOND_POINTS * seconds)
                self._show_score(rules.TEAM, team)
                if not seconds % _SECONDS_A_BLIP:
                    sound.play("tally")
            yield
        self._show_number(match.digits_set(), right)

    def _show_number(self, digits: int, shown: int) -> None:
        ink = GREEN if self._finale.solved else GOLD
        large_number(self._screen, self._art, _NUMBER_X, 1, digits, shown, ink)

    def _show_seconds(self, seconds: int) -> None:
        self._screen.number(_BAR_X, _TEAM_ROW, seconds, 3, GREEN)
        self._screen.text(_BAR_X + 4, _TEAM_ROW, "s to spare", GREEN)

    def _show_score(self, seat: int, score: int) -> None:
        screen = self._screen
        y = _row(seat)
        screen.number(_SCORE_X, y, score, 4, PALE)
        if seat != rules.TEAM:
            length = min(_BAR_WIDTH, score * _BAR_WIDTH // self._longest)
            screen.fill(_BAR_X, y, _BAR_WIDTH, 1, SPACE, BLACK)
            screen.fill(_BAR_X, y, length, 1, _BAR, PLAYER + seat)

    def _show_result(self, seat: int, score: int) -> None:
        self._show_score(seat, score)
        best = self._session.best(self._finale.keys[seat])
        if seat in self._finale.records:
            self._screen.text(_RECORD_X, _row(seat), "NEW BEST!", GOLD)
        elif best and not any(self._levels):
            self._screen.text(_RECORD_X, _row(seat), f"best {best}", GREY)

    def _conclude(self) -> None:
        match = self._match
        screen = self._screen
        for player in self._finale.players:
            self._show_result(player.seat, player.score)
        self._show_result(rules.TEAM, match.team)
        missing = match.length - match.digits_set()
        if self._finale.solved:
            self._show_seconds(match.clock)
        else:
            screen.text(_BAR_X, _TEAM_ROW, "ran out of time", RED)
            if 5 * missing <= match.length:
                screen.text(_HEADING_X, _HEADING_ROW, f"SO CLOSE! Only {missing} to go", GOLD)
            elif 2 * missing <= match.length:
                screen.text(_HEADING_X, _HEADING_ROW, f"GOOD TRY! {missing} to go", GOLD)
        self._show_verdict()
        if self._finale.records:
            screen.centre(_PROMPT_ROW, "Press to sign your high scores", GOLD)
        elif any(self._levels):
            screen.centre(_PROMPT_ROW, "Press to go on · CPU games set no best", GREY)
        else:
            screen.centre(_PROMPT_ROW, "Press to play again", GREY)
        self._session.sound.play("win" if self._finale.solved else "lose")

    def _show_verdict(self) -> None:
        screen = self._screen
        first = self._finale.leaders[0]
        screen.fill(0, _VERDICT_ROW, COLUMNS, 1, SPACE, BLACK)
        if self._match.players[first].score <= rules.START_SCORE:
            screen.centre(_VERDICT_ROW, f"No winner: nobody got above {rules.START_SCORE}", PALE)
            return
        if len(self._finale.players) == 1:
            verdict = "WELL DONE!" if self._finale.solved else "TRY AGAIN!"
        elif len(self._finale.leaders) > 1:
            verdict = "A TIE: " + " & ".join([str(seat + 1) for seat in self._finale.leaders])
        else:
            verdict = ("COMPUTER" if self._levels[first] else "PLAYER") + f" {first + 1} WINS"
        screen.centre(_VERDICT_ROW, f" ★ {verdict} ★ ", pen(BLACK, PLAYER + first))


def _row(seat: int) -> int:
    return _TEAM_ROW if seat == rules.TEAM else _PLAYER_ROW + 2 * seat
