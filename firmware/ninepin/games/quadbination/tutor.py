"""The lobby's lessons, and the player who acts them out while nobody has joined."""

from micropython import const

from ninepin.engine.random import Random

from . import rules

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .rules import Match
    from .view import View

LESSONS = (
    "Steer your digit over its red twin",
    "In play, hold to drop it fast",
    "A wrong digit costs you points",
    f"Catch the ◸◷◹ for +{rules.BONUS_POINTS} and more time",
    "Together, turn them all green in time",
    "In the menu: 20 digits, 0-9, computers",
)
LESSON_TICKS = const(200)

# Places among the lessons.
_AIM = const(0)
_DROP = const(1)
_MISS = const(2)
_CATCH = const(3)
_GOAL = const(4)

_READING_TICKS = const(40)  # before the tutor does what a lesson says
_TICKS_A_COLUMN = const(3)
_AIMING_TICKS = const(25)
_TUTORS_SECONDS = const(99)  # more than all the lessons take
_BONUS_DISTANCE = const(10)  # columns


def act_out(view: "View", lobby: "Match") -> "Iterator[None]":
    """Plays the lessons a tick at a time, in a match of its own with the lobby's combination."""
    match = rules.Match(Random(0), 0, lobby.length, lobby.base)
    match.combination = lobby.combination
    match.phase = rules.PLAY
    player = match.players[0]
    match.join(player)
    view.follow(match)
    columns = [match.length // 2] * rules.SEATS
    empty_dial = bytes(match.dial)
    while True:
        match.dial[:] = empty_dial
        match.clock = _TUTORS_SECONDS
        for lesson in range(len(LESSONS)):
            aim = _set_stage(match, lesson, columns[0])
            done = False
            steady = 0  # ticks over the aim
            for ticks in range(LESSON_TICKS):
                if ticks and match.right | match.wrong | match.touched:
                    done = lesson < _GOAL
                    aim = _twin(match, columns[0])
                hunting = lesson == _CATCH and not done
                if hunting:
                    aim = match.bonus.x // rules.COLUMN_WIDTH
                steady = steady + 1 if ticks >= _READING_TICKS and columns[0] == aim else 0
                if ticks >= _READING_TICKS and not steady and not ticks % _TICKS_A_COLUMN:
                    columns[0] += 1 if columns[0] < aim else -1
                if hunting:
                    drop = steady > 0 and player.row < rules.BONUS_ROW
                else:
                    drop = steady > _AIMING_TICKS and lesson != _AIM and not done
                    match.bonus.vanish()
                match.tick(columns, drop)
                yield


def _set_stage(match: "Match", lesson: int, column: int) -> int:
    """Prepares a lesson for a tutor who is over this column, and returns where to aim."""
    player = match.players[0]
    if lesson in (_AIM, _CATCH):  # These take a whole fall.
        player.row = 0
    aim = _twin(match, column)
    if lesson == _MISS:
        aim = (aim + 2) % match.length
        while match.dial[aim] != rules.EMPTY or match.combination[aim] == player.digit:
            aim = (aim + 1) % match.length
    elif lesson == _CATCH:
        match.bonus.away = 0
        match.bonus.x = (column + _BONUS_DISTANCE) % match.length * rules.COLUMN_WIDTH
    return aim


def _twin(match: "Match", column: int) -> int:
    """The nearest column to this one that wants the tutor's digit."""
    digit = match.players[0].digit
    step = 1
    while not (0 <= column < match.length and match.combination[column] == digit):
        column += step if step & 1 else -step  # to and fro, ever wider
        step += 1
    return column
