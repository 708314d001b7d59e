"""Merges the controller ports with what a console or a keyboard holds, into one sample."""

from array import array

import micropython
from micropython import const

from ninepin.base.sample import KNOB_COLUMNS, KNOB_MAX, KNOB_POSITIONS, SAMPLE_BYTES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16

    from ninepin.devices.ports import Ports

# A constant is folded in only by its own file, so these copy those of base/sample.py.
_DIRECTIONS = const(15)
_SIDEWAYS = const(12)
_JOY2 = const(5)
_PADDLES = const(4)
_FIRST_PADDLE = const(2)
_COLUMN_MASK = const(0x3F)
_PLUGGED = const(0x40)
_REMOTE = const(0x80)

_NO_KNOBS = [-1] * _PADDLES
_SETTLE_TICKS = const(6)  # that a slipped direction must be held alone, to count after all


class Remote:
    """Controllers that are not on the ports."""

    def __init__(self) -> None:
        self.held = 0  # the switches of a sample
        self.knobs = _NO_KNOBS[:]  # 0 (left) to KNOB_MAX, or -1 to leave a paddle to its port


class Inputs:
    def __init__(self, ports: "Ports") -> None:
        self.sample = bytearray(SAMPLE_BYTES)
        self.positions = array("H", [0] * _PADDLES)
        self.diagonals = False  # whether a stick may report two directions at once
        self._ports = ports
        self._remotes: list[Remote] = []
        self._gates = (_Gate(0), _Gate(_JOY2))
        self._held = self._ignored = self._closed = self._slipped = 0

    def attach(self) -> Remote:
        """A new remote. Where two set one knob, the earlier has its way."""
        self._remotes.insert(0, Remote())
        return self._remotes[0]

    def ignore_held(self) -> None:
        """Hide what is held now until it is let go, so that a press acts on one screen only."""
        self._set_switches(self._held, self._held)

    def catch_up(self) -> None:
        """Read everything now, for a game that starts between ticks. A new press stays to come."""
        before = self._held
        self.poll()
        self._set_switches(self._held & before, 0)

    def poll(self) -> None:
        """Read everything into `sample` and `positions`."""
        ports = self._ports
        ports.poll()
        held = ports.held
        _copy_knobs(self.sample, self.positions, ports.plugged, ports.columns, ports.positions)  # type: ignore[arg-type]
        for remote in self._remotes:
            held |= remote.held
            if remote.knobs != _NO_KNOBS:
                self._read_remote_knobs(remote.knobs)
        if held != self._closed or self._slipped:
            held = self._through_gates(held)
        if held != self._held:
            self._set_switches(held, self._ignored & held)

    def _through_gates(self, closed: int) -> int:
        stirred = closed ^ self._closed | self._slipped
        slipped = self._gates[0].slipped(closed) if stirred & _DIRECTIONS else 0
        if stirred & _DIRECTIONS << _JOY2:
            slipped |= self._gates[1].slipped(closed)
        self._closed = closed
        self._slipped = slipped
        return closed if self.diagonals else closed & ~slipped

    def _set_switches(self, held: int, ignored: int) -> None:
        self._held = held
        self._ignored = ignored
        held ^= ignored
        self.sample[0] = held & 0xFF
        self.sample[1] = held >> 8

    def _read_remote_knobs(self, knobs: list[int]) -> None:
        for paddle in range(_PADDLES):
            knob = knobs[paddle]
            if knob >= 0:
                column = knob * KNOB_COLUMNS // (KNOB_MAX + 1)
                self.sample[_FIRST_PADDLE + paddle] = column | _PLUGGED | _REMOTE
                self.positions[paddle] = knob * KNOB_POSITIONS // (KNOB_MAX + 1)


@micropython.viper
def _copy_knobs(
    sample: ptr8, merged: ptr16, plugged: int, columns: ptr8, positions: ptr16
) -> object:
    """Takes the knobs from the ports. A paddle that is not there keeps its place."""
    for paddle in range(_PADDLES):
        knob = sample[paddle + _FIRST_PADDLE] & _COLUMN_MASK
        if plugged >> paddle & 1:
            knob = columns[paddle] | _PLUGGED
            merged[paddle] = positions[paddle]
        sample[paddle + _FIRST_PADDLE] = knob
    return None


class _Gate:
    """A four-way gate for a stick, as arcade machines have. A real stick slips into corners.

    The direction that was held first stays. Of two at once, left or right does.
    """

    def __init__(self, shift: int) -> None:
        self._shift = shift  # of this stick's bits in a sample
        self._slipped = self._meant = self._alone = 0

    def slipped(self, held: int) -> int:
        """Follow one tick's switches, and return those that are a slip.

        It need not be called while this stick is unchanged and has no slip.
        """
        ways = held >> self._shift & _DIRECTIONS
        sideways = ways & _SIDEWAYS
        if sideways and ways != sideways:
            self._meant = ways & self._meant or sideways
            self._slipped = ways ^ self._meant
            self._alone = 0
        elif ways & self._slipped and self._alone < _SETTLE_TICKS:
            self._alone += 1
        else:
            self._meant = ways
            self._slipped = 0
        return self._slipped << self._shift
