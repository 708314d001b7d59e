"""The controller ports' pins: ten switch lines, and four pots behind a multiplexer."""

from array import array

import micropython
from micropython import const

from ninepin.base.loading import transient

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr16, ptr32

_SIO = const(0xD000_0000)
_GPIO_IN = const(1)
_GPIO_OUT = const(4)
_EDGE_LOW = const(4)  # INTR has four bits for each GPIO, and eight GPIOs to a word.

# The ADC's registers.
_CS = const(0)
_RESULT = const(1)
_CS_EN = const(1 << 0)
_CS_START_ONCE = const(1 << 2)
_CS_READY = const(1 << 8)
_CS_AINSEL = const(12)

_CONVERSIONS = const(4)
_ALL_LINES = const(0x3FF)
_PATIENCE = const(200)  # Looks at READY. A conversion takes about 20.


class PortPins:
    """`pads.prepare_ports` must have set the pins up."""

    def __init__(self) -> None:
        with transient():
            from ninepin.pico.chip import registers
            from ninepin.pico.wiring import PORT1, PORT_SELECT
        self.timeouts = 0
        # Viper reads these faster from one array than by their names.
        self._wiring = array(
            "I", [registers.ADC, registers.GPIO_INTR, registers.GPIO_OUT_XOR, PORT1, PORT_SELECT]
        )
        self.read(bytearray(8))  # Forget the falls from before now.

    @micropython.viper
    def read(self, readings: object) -> int:
        """Sum four conversions of each pot into `readings`, and return the lines that are low."""
        sio = ptr32(_SIO)
        wiring = ptr32(self._wiring)
        adc = ptr32(wiring[0])
        edges = ptr32(wiring[1])
        toggle = ptr32(wiring[2])
        gpio = wiring[3]
        select = wiring[4]
        sums = ptr16(readings)
        # Lines first: by the time that a paddle's button is seen, its pot has begun to show.
        low = ~sio[_GPIO_IN] >> gpio & _ALL_LINES
        # The chip remembers each fall, so a tap is not lost while a save holds up the ticks.
        line = 1
        while line & _ALL_LINES:
            fell = edges[gpio >> 3] & _EDGE_LOW << (gpio & 7) * 4
            if fell:
                edges[gpio >> 3] = fell  # Writing the bit clears it.
                low |= line
            gpio += 1
            line <<= 1
        # Each switch of ports carries charge from one pot to another, so make only one.
        start = (sio[_GPIO_OUT] >> select & 1) * 2
        for turn in range(4):
            pot = start ^ turn
            if turn == 2:
                toggle[0] = 1 << select
            total = 0
            for _ in range(_CONVERSIONS):
                adc[_CS] = (pot & 1) << _CS_AINSEL | (_CS_EN | _CS_START_ONCE)
                patience = _PATIENCE
                while not adc[_CS] & _CS_READY:
                    patience -= 1
                    if not patience:
                        self.timeouts = int(self.timeouts) + 1
                        return low
                total += adc[_RESULT]
            sums[pot] = total
        return low
