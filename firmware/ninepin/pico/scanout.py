"""Video output. Once `pipeline` has started it, PIO0 and DMA run with no help from the CPU."""

from collections import deque

from machine import mem32
from micropython import const
from uctypes import addressof

from ninepin.base.loading import transient
from ninepin.video.tables import Tables

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ninepin.video.tables import Bands

_FDEBUG = const(0x5020_0008)
_UNDERRUN = const(0x0203_0100)  # the output machine stalled, or DMA overran a FIFO
_MOST_UNCOUNTED = const(60)  # frames. Any more between two calls of `frames` are lost.


class Scanout:
    """`timeouts` counts waits on hardware that ran out."""

    _active: "Scanout | None" = None  # the one that has the hardware, kept with all that DMA reads

    def __init__(self, frame: bytearray) -> None:
        self._frame = frame
        self._frames = 0
        self._uncounted: Any = deque((), _MOST_UNCOUNTED)  # noqa: RUF037  # MicroPython needs both
        self.frame_us = 16_667
        self.timeouts = 0
        self._palette: tuple[Sequence[int], int, Bands] = ((), 0, ())
        self._channels: list[Any] = []
        self._tables = Tables(addressof)
        self._underruns = 0

    def start(self, name: str) -> None:
        """Set the system clock and send out "vga", "ntsc" or "pal", in place of what ran."""
        with transient():
            from ninepin.pico import clock, pipeline
            from ninepin.video import standards

            standard = standards.find(name)
            (Scanout._active or self)._stop()  # a soft reset leaves the pins as they were
        Scanout._active = self
        self.frame_us = standards.frame_us(standard)
        clock.set_system_hz(standard.system_hz)
        pipeline.connect(self._channels, self._tables, standard, self._frame)
        self._tables.set_palette(*self._palette)
        # The handler is a built-in. One in Python would fail when a game has filled the stack.
        self.timeouts += not pipeline.start(self._channels, self._uncounted.append)

    def stop(self) -> None:
        """Free the channels, the machines' programs and the pins. The clock stays as it is."""
        if Scanout._active is self:
            self._stop()

    def set_palette(self, colours: "Sequence[int]", border: int, bands: "Bands") -> None:
        if self._channels and (colours, border, bands) != self._palette:
            self._tables.set_palette(colours, border, bands)
        self._palette = (colours, border, bands)

    def frames(self) -> int:
        """How many frames have been sent, in 16 bits. Does not allocate."""
        while self._uncounted:
            self._uncounted.popleft()
            self._frames = (self._frames + 1) & 0xFFFF
        return self._frames

    def underruns(self) -> int:
        """How many calls so far found that the pins had been kept waiting. Does not allocate."""
        if self._channels and mem32[_FDEBUG] & _UNDERRUN:
            mem32[_FDEBUG] = _UNDERRUN
            self._underruns += 1
        return self._underruns

    def _stop(self) -> None:
        with transient():
            from ninepin.pico import pipeline
        self.underruns()
        self.timeouts += not pipeline.stop(self._channels)
        self.frames()  # Each one that is uncounted holds on to its channel.
        Scanout._active = None
