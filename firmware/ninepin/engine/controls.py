"""The controllers as a game sees them in one tick."""

import micropython
from micropython import const

from ninepin.base.sample import BUTTON as BUTTON
from ninepin.base.sample import BUTTONS as BUTTONS
from ninepin.base.sample import DIRECTIONS, KNOB_COLUMNS, STICK
from ninepin.base.sample import DOWN as DOWN
from ninepin.base.sample import FIRE as FIRE
from ninepin.base.sample import JOY2 as JOY2
from ninepin.base.sample import LEFT as LEFT
from ninepin.base.sample import MENU as MENU
from ninepin.base.sample import RIGHT as RIGHT
from ninepin.base.sample import UP as UP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

    from viper import ptr8

_REPEAT_AFTER = const(24)  # ticks
_REPEAT_EVERY = const(6)
_HIGHEST_BIT = const(b"\0\0\1\1\2\2\2\2\3\3\3\3\3\3\3\3")  # of each number below 16

# Viper folds in only the constants of its own file, so these copy those of base/sample.py.
_PADDLES = const(4)
_FIRST_PADDLE = const(2)
_COLUMN_MASK = const(0x3F)
_PLUGGED = const(0x40)
_REMOTE = const(0x80)
_FIRST_BUTTON = const(10)  # the number of its bit


class Controls:
    """Follows from the samples that it is fed and nothing else, so that a replay can stand in."""

    positions: "array[int]"  # of each knob, from 0 (left) to 319, linear in its angle

    def __init__(self, sample: bytearray, positions: "array[int]") -> None:
        self.held = self.pressed = self.released = 0
        self.stick = 0  # presses of either stick, as stick 1's bits
        self.stick_held = 0
        self.stick_repeat = 0  # presses, and the repeats of a held direction
        self.confirm = False  # fire or any paddle's button was pressed
        self.columns = bytearray(_PADDLES)  # 0 (left) to 39
        self.plugged = 0  # a bit for each paddle that is there
        self.turned = 0  # a bit for each paddle whose column changed, but not by plugging it in
        self.knob = 0  # the paddle that was last turned or pressed
        self.positions_used = False  # tells a recording to hold them
        self._positions = positions
        self._knobs = bytearray(_PADDLES)  # their bytes in the last sample
        self._ticks = self._repeat_at = 0
        self.feed(sample)  # What is held already is no press, and does not repeat.
        self.feed(sample)
        self._repeat_at = 0

    if not TYPE_CHECKING:
        # With a property in the class, MicroPython would take five times as long over each store.
        def __getattr__(self, name: str) -> "array[int]":
            if name != "positions":
                raise AttributeError(f"'Controls' object has no attribute '{name}'")
            self.positions_used = True
            return self._positions

    def choose(self, index: int, count: int) -> int:
        """The place in a list of `count` items after this tick's up, down or turn of a knob."""
        if self.turned:
            return self.columns[self.knob] * count // KNOB_COLUMNS
        if self.stick_repeat & UP:
            return (index - 1) % count
        if self.stick_repeat & DOWN:
            return (index + 1) % count
        return index

    def feed(self, sample: bytearray) -> None:
        """Move on one tick. The system calls this."""
        self._ticks += 1
        knobs = _follow_knobs(sample, self._knobs, self.columns)  # type: ignore[arg-type]
        self.plugged = knobs >> _PADDLES
        self.turned = used = knobs & (1 << _PADDLES) - 1
        held = sample[0] | sample[1] << 8
        if held == self.held:
            self.pressed = self.released = self.stick = self.stick_repeat = 0
            self.confirm = False
        else:
            used |= self._follow_switches(held)
        if used:
            self.knob = _HIGHEST_BIT[used]
        if self._ticks == self._repeat_at:
            self._repeat_at += _REPEAT_EVERY
            self.stick_repeat |= self.stick_held & DIRECTIONS

    def _follow_switches(self, held: int) -> int:
        """Returns a bit for each paddle whose button was pressed."""
        self.pressed = pressed = held & ~self.held
        self.released = self.held & ~held
        self.held = held
        self.stick = self.stick_repeat = stick = (pressed | pressed >> JOY2) & STICK
        self.stick_held = (held | held >> JOY2) & STICK
        buttons = (pressed & BUTTONS) >> _FIRST_BUTTON
        self.confirm = stick & FIRE | buttons != 0
        if stick & DIRECTIONS:
            self._repeat_at = self._ticks + _REPEAT_AFTER
        return buttons


@micropython.viper
def _follow_knobs(sample: ptr8, last: ptr8, columns: ptr8) -> int:
    """Updates `last` and `columns`. Returns the bits of `turned`, and those of `plugged` above."""
    bits = 0
    for paddle in range(_PADDLES):
        now = sample[paddle + _FIRST_PADDLE]
        before = last[paddle]
        last[paddle] = now
        columns[paddle] = now & _COLUMN_MASK
        if now & _PLUGGED:
            bits |= 1 << _PADDLES << paddle
        if now != before and (now & _REMOTE or (now & before & _PLUGGED and before < _REMOTE)):
            bits |= 1 << paddle
    return bits
