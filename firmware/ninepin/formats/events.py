"""The events of a recording: each change to the inputs, in a byte or two. See docs/formats.md."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16

MOST_TICKS = const(24 * 60 * 60 * 60)  # a day

# An event's first byte is 16 times its kind, plus the ticks since the event before.
# The kinds below SET turn paddle kind / 2 by one column. From SET on, a byte of value follows.
SET = const(8)  # plus the place in the sample that gets the value
WAIT = const(14)  # for 16 times the value in ticks
EXTENDED = const(15)  # the value is one of these:
CHOICE = const(0)  # plus the number of the game's item in the pause menu
ASKED = const(63)  # the game's question was put to the player
ANSWER = const(64)  # plus the number of the answer
MOVE = const(128)  # plus 32 times the paddle, plus STEP, plus the change of its position
STEP = const(16)

# Viper folds in only the constants of its own file, so these copy those of base/sample.py.
_SAMPLE_BYTES = const(6)
_FIRST_PADDLE = const(2)
_PADDLES = const(4)


@micropython.viper
def write_changes(
    events: ptr8, at: int, sample: ptr8, last: ptr8, positions: ptr16, last_positions: ptr16
) -> int:
    """Writes the events that lead from the last input to this one, and returns where they end."""
    for place in range(_SAMPLE_BYTES):
        value = sample[place]
        step = value - last[place]
        last[place] = value
        if place >= _FIRST_PADDLE and step * step == 1:
            events[at] = (2 * (place - _FIRST_PADDLE) + int(step > 0)) << 4
            at += 1
        elif step:
            events[at] = (place + SET) << 4
            events[at + 1] = value
            at += 2
    for paddle in range(_PADDLES):
        value = positions[paddle]
        change = value - last_positions[paddle]
        last_positions[paddle] = value
        while change:
            step = change
            if (step + STEP) >> 5:  # It is too much for one event.
                step = STEP - 1 if step > 0 else -STEP
            change -= step
            events[at] = EXTENDED << 4
            events[at + 1] = paddle * (2 * STEP) + step + (MOVE + STEP)
            at += 2
    return at
