"""Does on the PC what DMA and PIO do on the Pico: turns the display list into pin levels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ninepin.video import display_list, standards
from ninepin.video.tables import Tables

Bands = Sequence[tuple[int, Sequence[int]]]

_SRAM = 0x2000_0000
_FIFO, _ONWARD, _LAST = 0x5020_0010, 1, 2


class Memory:
    """Gives buffers addresses, on the 16-byte boundaries of MicroPython's heap."""

    def __init__(self) -> None:
        self._placed: dict[int, tuple[int, NDArray[np.uint8]]] = {}
        self._size = 16

    def address(self, buffer: Any) -> int:
        if isinstance(buffer, memoryview):
            whole: Any = buffer.obj
            part, start = (np.frombuffer(b, np.uint8).ctypes.data for b in (buffer, whole))
            return self.address(whole) + int(part - start)
        if id(buffer) not in self._placed:
            # The view keeps the buffer alive, so its id is not used again.
            view = np.frombuffer(buffer, np.uint8)
            self._placed[id(buffer)] = self._size, view
            self._size += view.size + -view.size % 16
        return _SRAM + self._placed[id(buffer)][0]

    def words(self) -> NDArray[np.uint32]:
        memory = np.zeros(self._size, np.uint8)
        for start, view in self._placed.values():
            memory[start : start + view.size] = view
        return memory.view(np.uint32)

    def index(self, addresses: Any) -> NDArray[np.int64]:
        offsets = np.asarray(addresses, np.int64) - _SRAM
        if ((offsets < 0) | (offsets >= self._size) | (offsets % 4 != 0)).any():
            raise ValueError("DMA would read outside RAM, or across words")
        return offsets // 4


def walk(
    standard: standards.Vga | standards.Ntsc,
    frame: bytes | bytearray,
    colours: Sequence[int],
    border: int = 0,
    bands: Bands = (),
) -> NDArray[np.uint16]:
    """GPIO 0 to 11 at each sample of one frame, from where the list starts."""
    memory = Memory()
    tables = Tables(memory.address)
    display_list.build(tables, standard, bytearray(frame), _FIFO, _ONWARD, _LAST)
    tables.set_palette(colours, border, bands)
    words = memory.words()[memory.index(_addresses(_feed(memory, tables.entries)))]
    samples = words.view(np.uint16 if standard.samples == 2 else np.uint8)
    return samples.astype(np.uint16) & np.uint16((1 << standard.pins) - 1)


def sample_hz(standard: standards.Vga | standards.Ntsc) -> float:
    return standard.system_hz * 256 / standard.divider


def _feed(memory: Memory, entries: Sequence[int]) -> NDArray[np.uint32]:
    """All that the blocks send to the address machine."""
    words = memory.words()
    blocks = memory.index(entries)
    sources, targets, counts, controls = (words[blocks + register] for register in range(4))
    if (targets != _FIFO).any() or (controls[:-1] != _ONWARD).any() or controls[-1] != _LAST:
        raise ValueError("the blocks do not make one chain that ends in the rewind")
    starts = memory.index(sources)
    return np.concatenate([words[at : at + n] for at, n in zip(starts, counts, strict=True)])


def _addresses(stream: NDArray[np.uint32]) -> NDArray[np.int64]:
    """What the address machine makes of the runs."""
    runs = []
    at = 0
    while at < stream.size:
        table, last = divmod(int(stream[at]), 1024)
        run = stream[at + 1 : at + last + 2]
        runs.append(table * 1024 + run.view(np.uint8).astype(np.int64) * 4)
        at += last + 2
    if at != stream.size:
        raise ValueError("the frame ends in the middle of a run")
    return np.concatenate(runs)
