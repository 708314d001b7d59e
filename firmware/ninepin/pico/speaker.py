"""Plays the mixer's ring through PWM, one sample for each wrap of the counter, by two DMA channels.

`cue` hands `play` the address of each block from a ring of slots. The slot after the last filled
block holds zero, and a zero ends the chain. So with no help from the CPU a block is played once at
most, and when blocks stop coming the pin keeps its last level, which is silence.

While the chain has ended, `play.read` is that zero.
"""

import time
from array import array

from machine import mem32
from micropython import const
from uctypes import addressof

from ninepin.base.audio import BLOCK, BLOCKS, SILENCE, glide
from ninepin.base.loading import transient

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_DEPTH = const(14)  # blocks kept queued: 47 ms, which outlasts two PAL frames
_PRIMED = const(12)  # blocks that it waits for after running dry
_SLOT_BITS = const(6)  # the slots take 1 << 6 bytes, and DMA needs them aligned to that
_DRAIN_MS = const(60)


class Speaker:
    def __init__(self) -> None:
        self.ring = array("H", bytearray(2 * BLOCKS * BLOCK))
        self._address = addressof(self.ring)
        self.head = self.underruns = self._credits = 0
        words = array("I", bytearray(2 << _SLOT_BITS))
        self._slots = memoryview(words)[(-addressof(words) >> 2) % BLOCKS :]
        self._play: Any = None  # a DMA channel, whose stubs lack the registers
        self._cue: Any = None
        self._sounding = False  # whether running dry would be a fault

    def start(self) -> None:
        """Call it again after each change of the system clock."""
        with transient():
            from ninepin.pico import pwm
        self.stop()
        for block in range(BLOCKS):
            self._slots[block] = self._address + block * 2 * BLOCK
        self.head = self._slots[0] = self.ring[-1] = 0
        self._sounding = False
        self._play, self._cue, self._credits = pwm.connect(addressof(self._slots) + 4, _SLOT_BITS)
        self._glide(SILENCE)

    def stop(self) -> None:
        """Leaves the pin low, so that a reset cannot pop. It takes a tenth of a second."""
        if self._cue:
            self._drain()
            self._glide(0)
            self._drain()
            self._cue.close()  # both are idle by now, so erratum E13 has no abort to spoil
            self._play.close()
            self._cue = None

    def room(self) -> int:
        if not self._cue:
            return 0
        # `cue` points one past the slot of the block in play, or one past the zero.
        slot: int = self._cue.read >> 2
        return _DEPTH - (self.head + 1 - slot) % BLOCKS

    def queue(self, blocks: int) -> None:
        head = self.head
        self.head = end = (head + blocks) % BLOCKS
        slots = self._slots
        # Set the new end before lifting the old one. The slots between keep their addresses.
        slots[end] = 0
        slots[head] = self._address + head * 2 * BLOCK
        if self._cue and not self._play.read:
            self.underruns += self._sounding
            self._sounding = self._resume(_PRIMED)
        else:
            self._sounding = True

    def rest(self) -> None:
        self._sounding = False
        if self._cue and not self._play.read:
            self._resume(1)

    def _glide(self, level: int) -> None:
        glide(self.ring, self.head, _DEPTH, level)
        self.queue(_DEPTH)
        self.rest()

    def _drain(self) -> None:
        self.rest()
        for _ in range(_DRAIN_MS):
            time.sleep_ms(1)
            if not self._play.read:
                break

    def _resume(self, blocks: int) -> bool:
        """Starts the chain again from where it ended, if so many blocks wait."""
        slot = ((self._cue.read >> 2) - 1) % BLOCKS
        if (self.head - slot) % BLOCKS < blocks:
            return False
        mem32[self._credits] = 0  # wraps counted while idle would be spent in one burst
        self._cue.read = addressof(self._slots) + 4 * slot
        self._cue.active(True)
        return True
