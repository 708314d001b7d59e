"""The rules of Quadbination, one tick at a time. No drawing, no I/O, no allocation in play."""

from micropython import const

from ninepin.engine.random import Random

LOBBY = const(0)
COUNTDOWN = const(1)
PLAY = const(2)
OVER = const(3)

SEATS = const(4)
TEAM = const(-1)  # in place of a seat, as the holder of a score
DIAL_ROW = const(15)
BONUS_ROW = const(9)
EMPTY = const(16)  # a dial column with no digit in it

# A combination's length, and how many different digits it has.
FULL = const(40)
SHORT = const(20)
HEX = const(16)
DECIMAL = const(10)

# Times, in ticks.
SECOND = const(60)
START_HOLD = const(180)
LONGEST_JOINING_PRESS = const(30)
_COUNTDOWN_TICKS = const(180)
TICKS_A_ROW = const(32)
TICKS_A_ROW_HELD = const(2)

_START_SECONDS = const(120)
_BONUS_SECONDS = const(1)

# A player's points.
START_SCORE = const(200)
BONUS_POINTS = const(30)
RIGHT_IN_EMPTY = const(10)
WRONG_IN_EMPTY = const(-20)
RIGHT_IN_SET = const(2)
WRONG_IN_SET = const(-4)
RIGHT_AT_END = const(20)
WRONG_AT_END = const(-20)

# The team's points.
_START_TEAM = const(9000)
SECOND_POINTS = const(75)
_MOST_SECONDS_PAID = const(99)

_MOST_POINTS = const(9900)

_SEEDS = const(30_000)

# The bonus moves an eighth of a column a tick, in runs of some ticks.
COLUMN_WIDTH = const(8)
_TICKS_AWAY = const(255)
_SHORTEST_RUN = const(40)
_LONGEST_RUN = const(200)


def add(score: int, points: int) -> int:
    """A score after one change."""
    score += points
    if score < 0:
        return 0
    return score if score < _MOST_POINTS else _MOST_POINTS


def fork(random: Random) -> Random:
    """A stream of its own, so that how people play never changes the combination."""
    return Random(random.below(_SEEDS) * _SEEDS + random.below(_SEEDS))


class Bag:
    """Gives all the digits in a random order, then all of them again in another."""

    def __init__(self, random: Random, base: int = HEX) -> None:
        self._random = fork(random)
        self._digits = bytearray(range(base))
        self._left = 0

    def refill(self) -> None:
        self._left = 0

    def draw(self) -> int:
        # One step of a Fisher-Yates shuffle, so that no tick pays for a whole one.
        digits = self._digits
        last = (self._left or len(digits)) - 1
        place = self._random.below(last + 1)
        digits[place], digits[last] = digits[last], digits[place]
        self._left = last
        return digits[last]


class Bonus:
    """Runs left and right, turning at whim and at the walls."""

    def __init__(self, random: Random, length: int = FULL) -> None:
        self._random = fork(random)
        self._right_wall = (length - 1) * COLUMN_WIDTH
        self.x = self._random.below(self._right_wall)
        self.away = 0  # ticks until it is back
        self.heading = 1
        self._run = _SHORTEST_RUN

    def wander(self) -> None:
        if self.away:
            self.away -= 1
            if not self.away:
                self.x = self._random.below(self._right_wall)
            return
        self._run -= 1
        if not self._run or not 0 <= self.x + self.heading <= self._right_wall:
            self.heading = -self.heading
            self._run = _SHORTEST_RUN + self._random.below(_LONGEST_RUN - _SHORTEST_RUN)
        else:
            self.x += self.heading

    def touches(self, column: int) -> bool:
        return not self.away and abs(column * COLUMN_WIDTH - self.x) < COLUMN_WIDTH

    def vanish(self) -> None:
        self.away = _TICKS_AWAY


class Player:
    def __init__(self, seat: int) -> None:
        self.seat = seat  # 0-3; players are numbered 1-4
        self.joined = False
        self.digit = self.column = self.row = 0
        self.fallen = 0  # ticks spent in this row
        self.held = 0  # ticks that the button has been down, in the lobby
        self.score = self.score_before_tally = START_SCORE
        self.bonuses = 0
        self.last_column = self.last_points = 0  # of the last landing, even in the lobby


class Match:
    """One game, from its lobby to its final scores.

    Sets of players are masks, with bit 0 for seat 0. `spent` has the buttons whose present press
    opened this lobby: letting go of one of those does not join.
    """

    def __init__(self, random: Random, spent: int = 0, length: int = FULL, base: int = HEX) -> None:
        self.length = length
        self.base = base
        self.phase = LOBBY
        self.players = tuple(Player(seat) for seat in range(SEATS))
        self.combination = bytearray(length)
        self.dial = bytearray(length)
        self.owners = bytearray(length)  # a player's number, or 0
        self.countdown = _COUNTDOWN_TICKS
        self.clock = _START_SECONDS
        self.ticks = 0  # into the running second
        self.team = self.team_before_tally = _START_TEAM
        self.bonus = Bonus(random, length)
        # What happened in the last tick, and to whom.
        self.claimed = self.right = self.wrong = self.touched = 0
        self.buttons = 0
        self._spent = spent
        self._combination_bag = Bag(random, base)
        self._player_bag = Bag(random, base)
        self._new_combination()

    def tick(self, columns: list[int], buttons: int) -> None:
        """Plays one tick, given each seat's knob and button."""
        self.claimed = self.right = self.wrong = self.touched = 0
        self.buttons = buttons
        phase = self.phase
        if phase == PLAY:
            self._move(columns, buttons)
            if self.right and self.dial == self.combination:
                self._finish()
                return
            self._offer_bonus()
            self._run_clock()
        elif phase == LOBBY:
            self._move(columns, buttons)
            self._admit(buttons)
        elif phase == COUNTDOWN:
            for player in self.players:
                player.column = columns[player.seat]
            self.countdown -= 1
            if not self.countdown:
                self.phase = PLAY

    def join(self, player: Player) -> None:
        if not player.joined:
            player.joined = True
            self._restart(player)

    def leave(self, player: Player) -> None:
        player.joined = False
        player.row = 0

    def start_countdown(self) -> None:
        self.phase = COUNTDOWN
        self._new_combination()
        self._player_bag.refill()
        for player in self.players:
            if player.joined:
                self._restart(player)

    def worth(self, column: int) -> int:
        """What a dial digit brings its owner at the end."""
        return RIGHT_AT_END if self.dial[column] == self.combination[column] else WRONG_AT_END

    def digits_set(self) -> int:
        """How many of the dial's digits are right."""
        return sum([self.dial[column] == digit for column, digit in enumerate(self.combination)])

    def seconds_paid(self) -> int:
        """The seconds left for which the team gets points at the end."""
        return min(self.clock, _MOST_SECONDS_PAID)

    def _new_combination(self) -> None:
        self._combination_bag.refill()
        for column in range(self.length):
            self.combination[column] = self._combination_bag.draw()
            self.dial[column] = EMPTY
            self.owners[column] = 0

    def _admit(self, buttons: int) -> None:
        start = False
        for player in self.players:
            bit = 1 << player.seat
            if buttons & bit:
                player.held += 1
                if player.held < START_HOLD:
                    continue
                start = True
            else:
                short = 0 < player.held <= LONGEST_JOINING_PRESS
                player.held = 0
                if not short or self._spent & bit:
                    continue
            self.claimed |= bit
            self.join(player)
        self._spent &= buttons
        if start:
            self.start_countdown()

    def _move(self, columns: list[int], buttons: int) -> None:
        # Players pass through each other, so landing each as it moves is landing in player order.
        for player in self.players:
            seat = player.seat
            player.column = columns[seat]
            if player.joined:
                player.fallen += 1
                if player.fallen >= (TICKS_A_ROW_HELD if buttons >> seat & 1 else TICKS_A_ROW):
                    player.fallen = 0
                    player.row += 1
                    if player.row == DIAL_ROW:
                        self._land(player)

    def _land(self, player: Player) -> None:
        column = player.column
        empty = self.dial[column] == EMPTY
        if player.digit == self.combination[column]:
            self.right |= 1 << player.seat
            points = RIGHT_IN_EMPTY if empty else RIGHT_IN_SET
        else:
            self.wrong |= 1 << player.seat
            points = WRONG_IN_EMPTY if empty else WRONG_IN_SET
        if self.phase == PLAY:
            player.score = add(player.score, points)
        player.last_column = column
        player.last_points = points
        self.dial[column] = player.digit
        self.owners[column] = player.seat + 1
        self._restart(player)

    def _restart(self, player: Player) -> None:
        player.row = player.fallen = 0
        player.digit = self._player_bag.draw()

    def _offer_bonus(self) -> None:
        bonus = self.bonus
        bonus.wander()
        for player in self.players:
            if player.row == BONUS_ROW and bonus.touches(player.column):
                bonus.vanish()
                self.touched = 1 << player.seat
                player.bonuses += 1
                player.score = add(player.score, BONUS_POINTS)
                self.clock += _BONUS_SECONDS
                self.ticks = 0
                return

    def _run_clock(self) -> None:
        self.ticks += 1
        if self.ticks == SECOND:
            self.ticks = 0
            self.clock -= 1
            self.team = add(self.team, -SECOND_POINTS)
            if not self.clock:
                self._finish()

    def _finish(self) -> None:
        self.phase = OVER
        self.team_before_tally = self.team
        for player in self.players:
            player.score_before_tally = player.score
        for column in range(self.length):
            if self.owners[column]:
                owner = self.players[self.owners[column] - 1]
                owner.score = add(owner.score, self.worth(column))
        self.team = add(self.team, SECOND_POINTS * self.seconds_paid())
