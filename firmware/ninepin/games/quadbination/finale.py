"""After a game: its leaders, its high scores, and how far the tally has come."""

from micropython import const

from . import rules
from .look import PLAYER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.engine.session import Session

    from .rules import Match

# A press during the tally skips it, and one after it opens the lobby. So replays depend on these.
_READING_TICKS = const(44)  # before the tally
_TICKS_A_COLUMN = const(4)
_SECONDS_A_TICK = const(2)

_HOLDERS = const(("player1", "player2", "player3", "player4", "team"))  # TEAM is -1
_DEMO_TICKS = const(540)  # from the end of play


class Finale:
    def __init__(self, session: "Session", match: "Match", levels: bytearray) -> None:
        self.done = False  # with the tally
        self.columns = self.seconds = 0  # counted so far; these run past both ends
        self.match = match
        self.levels = levels
        self._session = session
        self._ticks = 0
        self._paid = match.seconds_paid()
        self.players = players = [player for player in match.players if player.joined]
        self.solved = match.dial == match.combination
        best = max([player.score for player in players])
        self.leaders = [player.seat for player in players if player.score == best]
        scores = [(each.seat, each.score) for each in players if each.score > rules.START_SCORE]
        if self.solved:
            scores.append((rules.TEAM, match.team))
        kind = "" if match.length == rules.FULL else "short."  # Each has its own high scores.
        kind += "" if match.base == rules.HEX else "decimal."
        self.keys = [kind + holder for holder in _HOLDERS]
        self.records = [  # who has a new high score
            seat
            for seat, score in scores
            if not any(levels) and session.offer(self.keys[seat], score)
        ]

    def update(self) -> None:
        self._ticks += 1
        self.columns = (self._ticks - _READING_TICKS) // _TICKS_A_COLUMN
        ticks = self._ticks - _READING_TICKS - _TICKS_A_COLUMN * self.match.length
        self.seconds = ticks * _SECONDS_A_TICK
        if self._session.controls.confirm or self.seconds >= self._paid + _SECONDS_A_TICK:
            self.done = True
        if self._session.mode == "demo" and self._ticks > _DEMO_TICKS:
            self._session.quit()

    def ask_initials(self) -> None:
        """Has the new high scores signed. The best player signs for the team."""
        for holder in self.records:
            seat = self.leaders[0] if holder == rules.TEAM else holder
            self._session.ask_initials(self.keys[holder], seat, PLAYER + seat)
