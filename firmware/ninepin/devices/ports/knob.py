"""One paddle's knob: from its ADC readings to a steady level, a column and a position.

A reading is the sum of four conversions, so readings and levels are in quarters of an ADC code.
Resistances are in units of 100 Ω. docs/controllers.md gives the reasons for the numbers.

This code is always in memory, and viper spends 30 bytes on each comparison that it branches on. So
a size is often tested by its square, and a count is reset by multiplying it by a condition.
"""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16

# The circuit: level = DIVIDER / (resistance + FIXED).
DIVIDER = const(4 * 4096 * 6800)
FIXED = const(6901)

# The bits that `read_knobs` returns for the first pot. Pot n has each one shifted left by n.
_FOUND = const(0x001)
_ARRIVING = const(0x010)
_UNLIKE_PAD = const(0x100)  # It is further left than the false pots of a Mega Drive pad can be.

_LOWEST_PAD_LEVEL = const(2560 * 4)  # About 2 V, under which such a pad's chip does not work.
_PRESENT = const(1035 * 4)
_ABSENT = const(755 * 4)
_RISING = const(60 * 4)
_HYSTERESIS = const(8 * 4)  # How far past a column's edge the level must go.
_NOISE = const(14 * 4)  # Two readings this close agree.
_UNLOCK = const(21 * 4)  # 60 Hz hum looks like a slow turn to and fro, of less than this.
_DEADBAND = const(24 * 4)  # The same for a position, with room for the noise in its target.
_LEAP = const(36 * 4)  # A change this large is neither noise nor hum.
_FLICK = const(42 * 4)  # More than a 4 ms dropout leaves at the second reading that it spoils.
_DISTRUST = const(128 * 4)  # Added once a paddle drops out: small sags often come in twos.

_PLUG_POLLS = const(4)
_UNPLUG_POLLS = const(20)
_SETTLE_POLLS = const(4)  # After a leap, which rests on a single reading.
_STOP_POLLS = const(10)
_REST_POLLS = const(12)
_LOCK_POLLS = const(45)
_STROKE_POLLS = const(240)

# Viper folds in only the constants of its own file, so these copy those of base/sample.py.
_PADDLES = const(4)
_COLUMNS = const(40)
_POSITIONS = const(320)

_LEFT_WALL = const(10)  # In positions: a little more than the deadband covers there.
_RIGHT_WALL = const(60)  # The same for the other end, as a resistance.
_FAST = const(16)  # In positions ahead of the average: a flick, or a turn of 4 in each poll.
_FAR = const(32)  # In positions. Only a new span leaves a slow knob this far from its target.

# Resistances, for learning the span.
_NOMINAL = const(10_000)
_LONGEST = const(14_500)
_COMMODORE = const(4675)
_COMMODORE_SPREAD = const(225)
_AT_STOP = const(30)
_AT_RIGHT = const(100)
_TURNED = const(0xFF)  # The first eight segments, or every second one of them.

# A paddle's state is 16-bit words. Clearing those from DROPOUTS on forgets what it has shown.
LEVEL = const(0)  # 0 while no paddle is there.
_LAST = const(1)
_BEFORE_LAST = const(2)
_DEBOUNCE = const(3)  # Polls in a row that spoke against its being there, or not being there.
_FALLS = const(4)  # Polls in a row that were each lower than the one before.
_UNDO = const(5)  # The level before the last poll, if that took a leap to the left.
_STEPS = const(6)  # Columns from the right wall.
_RESISTANCE = const(7)  # At the last poll.
_IDLE = const(8)  # Polls since the last move.
_LOCKED = const(9)  # A knob at rest, or just landed, keeps its column however near the edge.
_STROKE = const(10)  # Polls of unbroken movement from the right wall.
_AVERAGE = const(11)  # Of the resistance. It trails a steady turn by four polls.
_TARGET = const(12)  # The level that the position is heading for.
_LEFTWARD = const(13)  # Whether the target last moved to the left.
_POSITION = const(14)
_STILL = const(15)  # Polls since the position last changed.
DROPOUTS = const(16)
SPAN = const(17)  # The resistance at the left wall.
_ANCHOR = const(18)  # The level at the last move.
_PEAK = const(19)  # The most resistance that it has held for two polls.
_SEGMENTS = const(20)  # A bit for each 51 kΩ of track that it has been on.
WORDS = const(21)


@micropython.viper
def read_knobs(knobs: object, readings: ptr16, columns: ptr8, positions: ptr16) -> int:
    """Take a poll's readings, set each knob's column and position, and return the pots' bits."""
    pots = 0
    for n in range(_PADDLES):
        knob = knobs[n]  # type: ignore[index]
        state = ptr16(knob)
        reading = readings[n]
        if state[LEVEL] | state[_LAST] | reading > _RISING:
            pots |= int(_smooth(knob, reading)) << n
            if state[LEVEL]:
                columns[n] = int(_column(knob))
                positions[n] = int(_position(knob))
        else:  # An empty pin, which is not worth a call.
            state[_LAST] = reading
    return pots


@micropython.viper
def _smooth(state: ptr16, reading: int) -> int:
    """Take a poll's reading, set the level, and return the pot's bits.

    A dirty track only ever adds resistance, so a dropout only ever lowers the reading. A rise is
    therefore believed at once, and a fall only when later readings bear it out.
    """
    level = state[LEVEL]
    last = state[_LAST]
    fall = last - reading
    highest = last if fall > 0 else reading
    if state[_BEFORE_LAST] > highest:
        highest = state[_BEFORE_LAST]
    state[_FALLS] = (state[_FALLS] + 1) * int(fall > _NOISE)
    debounce = undo = 0

    if not level:
        debounce = (state[_DEBOUNCE] + 1) * int(reading > _PRESENT)
        if debounce == _PLUG_POLLS:
            level = highest
            # It may be the last paddle again: keep the span, but not the grounds for it.
            debounce = state[DROPOUTS] = state[_ANCHOR] = state[_PEAK] = state[_SEGMENTS] = 0
    elif reading < _ABSENT:
        if state[_UNDO]:  # That was no turn, but the plug scraping out.
            level = state[_UNDO]
        debounce = state[_DEBOUNCE] + 1
        if debounce == _UNPLUG_POLLS:
            level = debounce = 0
    elif reading > level + _LEAP:
        level = reading
    elif reading > _PRESENT:
        sag = level - last
        if sag > level >> 3 and sag + fall < sag >> 2:  # Far down and straight back: no hand.
            state[DROPOUTS] = (state[DROPOUTS] + 1) & 0xFFFF
        flick = _FLICK + _DISTRUST * int(state[DROPOUTS] > 0)
        if highest - last > flick and fall > -_NOISE and fall < _NOISE + (sag >> 5):
            undo = level
            level = last = reading  # Two low readings agree, as two dropouts seldom do.
        elif state[_FALLS] > 2:
            # A steady turn to the left. Catching up with a slow one at once would skip a column.
            level = last if fall > _LEAP else last + (sag >> 1)
        elif highest >= level - _LEAP:
            gap = highest - level
            level += (gap + 2) >> 2 if gap * gap < _NOISE * _NOISE else gap >> 1
        elif not state[_DEBOUNCE]:  # Three low readings, and not from a plug scraping in.
            undo = level
            level = highest

    state[LEVEL] = level
    state[_BEFORE_LAST] = last
    state[_LAST] = reading
    state[_DEBOUNCE] = debounce
    state[_UNDO] = undo
    if level:
        return _FOUND | _UNLIKE_PAD * int(level < _LOWEST_PAD_LEVEL)
    return _ARRIVING * (int(reading > _ABSENT) | int(fall < -_RISING))


@micropython.viper
def _column(state: ptr16) -> int:
    """Return the column for a new level, learning on the way how far the pot travels.

    A pot counts as 1 MΩ until it shows otherwise. More resistance widens the span at once. It
    narrows when the knob is turned to the right wall, where a change of scale moves nothing.
    """
    level = state[LEVEL]
    resistance = DIVIDER // level - FIXED
    if resistance < 0:
        resistance = 0
    span = state[SPAN]
    if not state[_ANCHOR] and span < _NOMINAL and span + (span >> 4) <= resistance:
        span = _NOMINAL  # A paddle that arrives past the span is another one.

    moved = level - state[_ANCHOR]
    if moved < 0:
        moved = -moved
    if moved > (_UNLOCK if state[_LOCKED] else _HYSTERESIS):
        state[_ANCHOR] = level
        state[_IDLE] = 0
        state[_LOCKED] = int(moved > _LEAP)
    elif state[_IDLE] <= _LOCK_POLLS:
        state[_IDLE] = state[_IDLE] + 1
        if state[_IDLE] == (_SETTLE_POLLS if state[_LOCKED] else _LOCK_POLLS):
            state[_ANCHOR] = level
            state[_LOCKED] = 1

    peak = state[_RESISTANCE] if state[_RESISTANCE] < resistance else resistance
    if peak <= state[_PEAK] or peak >= _LONGEST:
        peak = state[_PEAK]
    state[_PEAK] = peak
    state[_RESISTANCE] = resistance
    segments = state[_SEGMENTS] = state[_SEGMENTS] | 1 << (resistance >> 9 & 15)
    at_end = resistance < _AT_RIGHT
    if at_end:
        state[_STROKE] = 0
    elif state[_STROKE] < _STROKE_POLLS:
        state[_STROKE] = state[_STROKE] + 1
        if state[_IDLE] == _STOP_POLLS:
            # Only its value tells a short pot's left stop from a long pot's middle.
            at_end = resistance > _COMMODORE - _COMMODORE_SPREAD
            at_end = at_end and peak < _COMMODORE + _COMMODORE_SPREAD
            state[_STROKE] = _STROKE_POLLS
    if peak > span or (at_end and (segments | segments >> 1) & _TURNED == _TURNED):
        span = peak

    stale = int(moved > _LEAP)  # Whether the column must be worked out again.
    if span != state[SPAN]:
        state[SPAN] = span
        state[_STILL] = 0  # So must the position.
        stale = 1
    if not state[_LOCKED]:
        hysteresis = (resistance + FIXED) * _HYSTERESIS // level + (span >> 10)
        past = resistance - state[_STEPS] * span // _COLUMNS
        stale |= int(past < -hysteresis) | int(past > span // _COLUMNS + hysteresis)
    if resistance > span - _AT_STOP:
        state[_STEPS] = _COLUMNS - 1
    elif stale:
        state[_STEPS] = resistance * _COLUMNS // span
    return _COLUMNS - 1 - state[_STEPS]


@micropython.viper
def _position(state: ptr16) -> int:
    """Return the position for a new level, which `_column` must have seen first.

    The target follows a turn exactly, but it turns back or leaves its rest only for a change too
    large to be noise or hum. The position then glides to it, little faster than the knob turns.
    """
    position = state[_POSITION]
    span = state[SPAN]
    lead = state[_RESISTANCE] - state[_AVERAGE]
    state[_AVERAGE] = state[_AVERAGE] + (lead >> 2)

    moved = state[LEVEL] - state[_TARGET]
    leftward = int(moved < 0)
    resting = state[_STILL] == _REST_POLLS
    noise = _DEADBAND if resting else _NOISE * (leftward ^ state[_LEFTWARD])
    # Noise stretches the span a little, so the left stop may lie just inside it.
    if moved * moved > noise * noise or (position and state[_RESISTANCE] > span - (span >> 6)):
        state[_TARGET] = state[LEVEL]
        state[_LEFTWARD] = leftward
    elif resting:
        return position

    # A knob that rested within the deadband of a wall could never reach it, so it goes there now.
    resistance = DIVIDER // state[_TARGET] - FIXED
    goal = _POSITIONS - 1 - resistance * _POSITIONS // span
    if goal < _LEFT_WALL:
        goal = 0
    elif resistance < _RIGHT_WALL:
        goal = _POSITIONS - 1

    gap = goal - position
    state[_STILL] = 0 if resting or gap else state[_STILL] + 1
    if lead < 0:
        lead = -lead
    lead = lead * _POSITIONS // span
    step = 1 + (lead >> 2)
    if lead < _FAST and gap * gap > step * step and gap * gap < _FAR * _FAR:
        goal = position + (step if gap > 0 else -step)
    state[_POSITION] = goal
    return goal
