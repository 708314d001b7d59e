"""Who plays each seat. A paddle, a stick and a computer all come down to a column and a button."""

from micropython import const

from ninepin.engine.controls import BUTTON, FIRE, JOY2, LEFT, RIGHT, Controls
from ninepin.engine.random import Random

from .computer import Computer
from .rules import COUNTDOWN, FULL, LOBBY, SEATS, Match, fork

LEVELS = const(4)  # of computers, where level 0 is none

# A stick moves a column on the press. Held, it walks after a moment, and then runs.
_WALK_AFTER = const(10)
_TICKS_A_STEP_WALKING = const(4)
_RUN_AFTER = const(22)
_TICKS_A_STEP_RUNNING = const(2)
_SIDEWAYS = LEFT | RIGHT | (LEFT | RIGHT) << JOY2


def buttons_of(bits: int) -> int:
    """The seats whose button is among these controller bits. A stick has its port's first seat."""
    return bits // BUTTON & 15 | (1 if bits & FIRE else 0) | (4 if bits >> JOY2 & FIRE else 0)


class Seats:
    def __init__(self, controls: Controls, random: Random) -> None:
        self._columns = [0] * SEATS
        self.levels = bytearray(SEATS)  # of the computers; 0 for a person or an empty seat
        self._controls = controls
        self._random = fork(random)
        self._computers: list[Computer | None] = [None] * SEATS
        self._on_stick = 0  # seats that a stick moved last, where a resting knob has no say
        self._pushed = [0] * SEATS  # ticks that the stick has been held; left is negative
        self._held = 0  # the controllers' switches in the last tick
        self._thinker = 0

    def enter(self, match: Match) -> None:
        """Moves to a new lobby. The computers keep their seats."""
        self._match = match
        self._knob_steps = FULL // match.length  # a knob's whole turn spans the combination
        for seat in range(SEATS):
            self._columns[seat] = min(self._columns[seat], match.length - 1)
            match.players[seat].column = self._columns[seat]
            self._set_computer(seat, self.levels[seat])

    def without_people(self) -> list[int]:
        """The seats that are empty or have a computer."""
        players = self._match.players
        return [seat for seat in range(SEATS) if self.levels[seat] or not players[seat].joined]

    def step_level(self, seats: list[int]) -> None:
        """Gives these seats the next level of computer, or after the best, none."""
        level = (max([0] + [self.levels[seat] for seat in seats]) + 1) % LEVELS
        for seat in seats:
            self._set_computer(seat, level)

    def _set_computer(self, seat: int, level: int) -> None:
        """Gives a seat to a computer of level 1-3, or with 0 empties it."""
        match = self._match
        player = match.players[seat]
        self.levels[seat] = level
        if not level:
            self._computers[seat] = None
            match.leave(player)
            return
        self._computers[seat] = computer = Computer(match, player, level, self._random)
        player.column = self._columns[seat] = computer.column
        match.join(player)

    def play(self) -> None:
        """Plays one tick of the match with what each seat does."""
        match = self._match
        controls = self._controls
        columns = self._columns
        held = controls.held
        buttons = buttons_of(held)
        self._on_stick &= ~controls.turned
        knobs = controls.plugged & ~self._on_stick
        steering = (held | self._held) & _SIDEWAYS
        self._held = held
        self._thinker = thinker = (self._thinker + 1) % SEATS
        waiting, practising = match.phase == COUNTDOWN, match.phase == LOBBY
        landed = match.right | match.wrong
        seat = 0
        for computer in self._computers:
            bit = 1 << seat
            if not computer:
                if knobs & bit:
                    columns[seat] = controls.columns[seat] // self._knob_steps
                if steering and not seat & 1:
                    self._steer(seat, held >> JOY2 if seat else held)
            elif waiting:
                computer.read_new_digit()
            else:
                if landed & bit:
                    computer.read_new_digit()
                down = computer.play(seat == thinker)
                columns[seat] = computer.column
                if not practising:  # The lobby's buttons are the people's, to join and to start.
                    buttons = buttons | bit if down else buttons & ~bit
            seat += 1
        match.tick(columns, buttons)
        if match.claimed:
            for seat in range(SEATS):
                if match.claimed >> seat & 1:
                    self.levels[seat] = 0
                    self._computers[seat] = None

    def _steer(self, seat: int, stick: int) -> None:
        way = (1 if stick & RIGHT else 0) - (1 if stick & LEFT else 0)
        ticks = max(0, self._pushed[seat] * way)
        self._pushed[seat] = (ticks + 1) * way
        if not way:
            return
        self._on_stick |= 1 << seat
        pace = _TICKS_A_STEP_WALKING if ticks < _RUN_AFTER else _TICKS_A_STEP_RUNNING
        due = not ticks or (ticks >= _WALK_AFTER and not (ticks - _WALK_AFTER) % pace)
        if due and 0 <= self._columns[seat] + way < self._match.length:
            self._columns[seat] += way
