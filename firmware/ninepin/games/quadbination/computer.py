"""A computer player. It sees what people see, and has what they have: a knob and a button."""

import micropython
from micropython import const

from ninepin.engine.random import Random

from .rules import BONUS_ROW, COLUMN_WIDTH, PLAY, SEATS, Match, Player

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8

# For levels 1-3: the fewest ticks taken to read a new digit (the most is twice that), the knob's
# top speed in sixteenths of a column a tick, the ticks taken to check the aim, and the drops in a
# hundred that are a column off.
_SKILLS = const(((90, 3, 40, 22), (45, 6, 20, 8), (18, 14, 6, 2)))
_HUNTING_LEVEL = const(3)  # from this level on, it goes for the bonus
_HUNTING_REACH = const(12)  # columns

_FINE = const(4)  # the knob's position has this many bits below the column

# What a column costs, on top of the distance to it. The cheapest with the digit is the aim.
_COST_EMPTY = const(10)  # so that a wrong digit is mended first
_COST_RIGHT_ALREADY = const(100)
_COST_MY_OWN = const(50)
_COST_TAKEN = const(60)

_READING = const(0)
_HUNTING = const(1)
_AIMING = const(2)
_DROPPING = const(3)


class Computer:
    def __init__(self, match: Match, player: Player, level: int, random: Random) -> None:
        self.column = self._aim = (2 * player.seat + 1) * match.length // (2 * SEATS)  # spread out
        self._match = match
        self._player = player
        self._random = random
        self._hunts = level >= _HUNTING_LEVEL
        self._reading, self._speed, self._check, self._slips = _SKILLS[level - 1]
        self._knob = self.column << _FINE
        self._doing = _READING
        self._wait = self._reading

    def read_new_digit(self) -> None:
        self._doing = _READING
        self._wait = self._reading

    def play(self, may_think: bool) -> bool:
        """Turns the knob, which sets `column`, and says whether the button is down.

        Computers take turns to think, so that no tick pays for more than one.
        """
        doing = self._doing
        if doing == _DROPPING:
            return True
        if doing == _AIMING:
            if self.column != self._aim:
                self._turn(self._aim)
            elif self._wait:
                self._wait -= 1
            else:
                self._doing = _DROPPING
        elif doing == _HUNTING:
            return self._hunt()
        elif self._wait:
            self._wait -= 1
        elif may_think:
            self._think()
        return False

    def _think(self) -> None:
        match = self._match
        player = self._player
        digit, here, random = player.digit, self.column, self._random
        taken = -1
        for rival in match.players:
            if rival.digit == digit and rival.row > player.row:
                taken = rival.column
        aim = self._choose(digit, here, player.seat, taken)
        if random.below(100) < self._slips:
            aim += 1 if aim < here or not aim else -1
        self._aim = aim
        self._wait = self._check + random.below(self._reading)
        near = -_HUNTING_REACH <= match.bonus.x // COLUMN_WIDTH - here <= _HUNTING_REACH
        self._doing = _HUNTING if self._hunts and near and match.phase == PLAY else _AIMING

    @micropython.viper
    def _choose(self, digit: int, here: int, seat: int, taken: int) -> int:
        """Where a digit does most good. A rival with the same digit is over column `taken`."""
        match = self._match
        combination = ptr8(match.combination)
        dial = ptr8(match.dial)
        owners = ptr8(match.owners)
        best = 0
        least = 1000
        for column in range(int(match.length)):
            if combination[column] != digit:
                continue
            cost = column - here if column > here else here - column
            if not owners[column]:
                cost += _COST_EMPTY
            elif dial[column] == digit:
                cost += _COST_RIGHT_ALREADY
                if owners[column] == seat + 1:
                    cost += _COST_MY_OWN
            if column == taken:
                cost += _COST_TAKEN
            if cost < least:
                least = cost
                best = column
        return best

    def _hunt(self) -> bool:
        bonus = self._match.bonus
        row = self._player.row
        if bonus.away or row > BONUS_ROW:
            self._doing = _AIMING
            return False
        self._turn((bonus.x + COLUMN_WIDTH // 2) // COLUMN_WIDTH)
        return row < BONUS_ROW

    def _turn(self, column: int) -> None:
        speed = self._speed
        gap = (column << _FINE) - self._knob
        self._knob += speed if gap > speed else -speed if gap < -speed else gap
        self.column = (self._knob + (1 << _FINE - 1)) >> _FINE
