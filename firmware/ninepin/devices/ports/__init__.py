"""The two controller ports: what is plugged into each, and what it is doing.

A paddle's button shares its line with a stick's left or right, so the pots decide which it is.
Times are counted in polls throughout, as the console can run ticks back to back.
"""

from array import array

from micropython import const

from ninepin.base.sample import PADDLES
from ninepin.devices.ports.knob import WORDS, read_knobs

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.base.board import Pins

# The kinds of controller.
_NOTHING = const(0)  # Or a stick that has not moved yet: no line tells them apart.
_STICK = const(1)
_PADDLES = const(2)

_LINES = const(5)  # Each port has this many switch lines, in the order of a sample's stick.
_STICK_ONLY = const(0b10011)  # Up, down and fire.
_SHARED = const(0b01100)  # Left and right, or the two paddles' buttons.
_TO_BUTTONS = const(8)  # The shift from the first port's shared lines to its buttons' bits.

# A poll's signs are a bit for each closed switch, and above them the bits from `read_knobs`.
# These are the bits of the first port's two pots.
_POTS = const(2 * _LINES)
_FOUND = const(0x003 << _POTS)
_ARRIVING = const(0x030 << _POTS)
_UNLIKE_PAD = const(0x300 << _POTS)


class Ports:
    """Each poll updates these attributes.

    `held` has a sample's bit for each closed switch, and `plugged` a bit for each paddle.
    `columns` (0-39) and `positions` (0-319) say how far to the right each knob is turned.
    `kinds` has 0 for nothing, 1 for a stick and 2 for paddles, for each port.
    `lines` and `readings` are the raw switch lines and ADC sums.
    """

    def __init__(self, pins: "Pins") -> None:
        self.pins = pins
        self.held = self.plugged = self.lines = 0
        self.columns = bytearray(PADDLES)
        self.positions = array("H", bytes(2 * PADDLES))
        self.kinds = bytearray(2)
        self.readings = array("H", bytes(2 * PADDLES))
        self.knobs = [array("H", bytes(2 * WORDS)) for _ in range(PADDLES)]
        self._signs = self._sticks = self._ignored = 0
        self._harmless = 0  # The signs of ports with paddles that cannot change their kind.

    def poll(self) -> None:
        lines = self.pins.read(self.readings)
        pots = read_knobs(self.knobs, self.readings, self.columns, self.positions)  # type: ignore[arg-type]
        # A switch closes at its first low poll, and opens at its second high one.
        signs = lines | self.lines | pots << _POTS
        self.lines = lines
        if signs != self._signs:
            if (signs ^ self._signs) & ~self._harmless:
                self._decode(signs)
            self._signs = signs
            signs &= self._harmless
            buttons = signs & _SHARED | (signs >> _LINES & _SHARED) << 2
            self.held = self._sticks | buttons << _TO_BUTTONS

    def _decode(self, signs: int) -> None:
        """Decide each port's kind, and so which of its closed switches are a stick's."""
        # What closed while it may have been a button is no direction until it has opened.
        suspects = self._ignored | self._signs & self._harmless
        sticks = plugged = ignored = harmless = 0
        for port in range(2):
            shift = _LINES * port
            switches = signs >> shift & (_STICK_ONLY | _SHARED)
            shown = signs >> 2 * port
            found = shown & _FOUND
            was_found = self._signs >> 2 * port & _FOUND
            kind = self.kinds[port]
            if switches & _STICK_ONLY:
                kind = _STICK
            elif shown & _UNLIKE_PAD or (found and not was_found):
                kind = _PADDLES
            elif was_found and not found:
                kind = _NOTHING

            if kind == _PADDLES:
                plugged |= found << 2 * port
                harmless |= _SHARED << shift | (_ARRIVING | _UNLIKE_PAD) << 2 * port
            elif switches:
                doubtful = switches & suspects >> shift
                if switches == _SHARED or (shown & _ARRIVING and not found):
                    doubtful = switches & _SHARED
                ignored |= doubtful << shift
                if switches != doubtful:
                    kind = _STICK
                    sticks |= (switches ^ doubtful) << shift
            self.kinds[port] = kind
        self.plugged = plugged >> _POTS
        self._sticks = sticks
        self._ignored = ignored
        self._harmless = harmless
