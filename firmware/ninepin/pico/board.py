"""The Pico as the firmware's board."""

import builtins
import gc
import random
import time

from micropython import const

from ninepin.base.loading import transient
from ninepin.pico import heap
from ninepin.pico.pins import PortPins
from ninepin.pico.scanout import Scanout
from ninepin.pico.serial import Serial
from ninepin.pico.speaker import Speaker

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from ninepin.base.board import Bands, Colours

    T = TypeVar("T")


class PicoBoard:
    root = ""
    recording_bytes = 8 * 1024

    def __init__(self, frame: bytearray) -> None:
        self.frame = frame
        self._standard = ""
        self.scanout = Scanout(frame)
        self.pins = PortPins()
        self.speaker = Speaker()
        serial = Serial()
        self.read_byte = serial.read_byte
        self.write = serial.write
        self._print = print
        builtins.print = serial.print  # so that a game which prints does not wait either
        self.before_load = heap.before_load
        self.has_enough = heap.has_enough
        self.tidy = heap.tidy
        self.micros: Callable[[], int] = time.ticks_us  # type: ignore[assignment]

    def set_video(self, standard: str) -> None:
        if standard == self._standard:
            return
        self.speaker.stop()  # each standard has its own system clock, which sets the pitch
        with transient():
            from ninepin.pico import clock  # noqa: F401  # once, for both of these

            try:
                self.scanout.start(standard)
                self._standard = standard
            except MemoryError:  # A large game is loaded. The old picture is better than none.
                if self._standard:
                    self.scanout.start(self._standard)
                raise
            finally:
                self.speaker.start()

    def set_palette(self, colours: "Colours", border: int, bands: "Bands") -> None:
        self.scanout.set_palette(colours, border, bands)

    def has_room(self) -> bool:
        return heap.has_room()  # It is looked up each time, since `ninepin check` replaces it.

    def entropy(self) -> int:
        return random.getrandbits(28) ^ self.micros()

    def locked(self, action: "Callable[[], T]") -> "T":
        return action()  # Nothing else writes to a Pico's flash.

    def mirror(self) -> None:
        try:
            with transient():
                from ninepin.pico import mirror
            mirror.update()
        except MemoryError:
            pass  # The next save or power-up brings the copy up to date.

    def stats(self) -> dict[str, object]:
        gc.collect()
        stats: dict[str, object] = {
            "heap_free": gc.mem_free(),
            "video_underruns": self.scanout.underruns(),
            "timeouts": self.scanout.timeouts + self.pins.timeouts,
        }
        with transient():
            from ninepin.pico import diagnostics
        stats.update(diagnostics.describe())
        return stats

    def close(self) -> None:
        """Stop all DMA, since the memory that it reads is about to be given up."""
        builtins.print = self._print
        try:
            self.speaker.stop()
        finally:
            self.scanout.stop()
