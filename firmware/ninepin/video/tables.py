"""All that DMA reads besides the framebuffer, and how a palette is put into it."""

from array import array

from micropython import const

from ninepin.video import colours

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Address = Callable[[object], int]  # where a buffer lies in memory
    Bands = Sequence[tuple[int, Sequence[int]]]

TABLE = const(1024)  # the bytes of a colour table, and its alignment
PAIR = const(2 * TABLE)  # one table for even lines, one for odd
BLOCK = const(16)  # the bytes of a DMA control block

_WORDS = const(2604)  # that the largest standard's list and tables take
_CELL_ROWS = const(25)
_CELL_HEIGHT = const(8)


class Tables:
    """`display_list.build` fills it in for a standard, and explains its parts.

    It is one piece that serves every standard. So it can be made at power-up, before the code that
    fills it has come and gone, and it leaves no holes in the heap.
    """

    repeat: int  # lines for each row of pixels
    fields: "array[int]"  # of a colour's word
    memory: memoryview  # even lines' table, odd lines' table, signals
    entries: memoryview  # the display list
    gaps: list[memoryview]  # before an even line of the picture, and before an odd one
    rewind: int  # the address of a word that holds that of the list

    def __init__(self, address: "Address") -> None:
        self.address = address
        self.words = array("I", range(_WORDS))  # From zeros, it would first make a copy.
        self.bands: list[object] | None = None  # the tables and gaps of each palette band

    def set_palette(self, palette: "Sequence[int]", border: int, bands: "Bands") -> None:
        colours.fill(self.memory, palette, border & 15, self.fields)
        if bands or self.bands:
            self._set_bands(bands)

    def _set_bands(self, bands: "Bands") -> None:
        """From each band's row of cells down, point the lines at gaps that lead to its colours.

        This is safe under a running DMA: each store swaps a gap for another of the same length,
        and DMA leaves the old gaps and tables long before a collection reuses them.
        """
        address = self.address
        gaps: Sequence[object] = self.gaps
        starts = {}
        held: list[object] = []
        for row, palette in bands:
            room = bytearray(TABLE + PAIR)
            memory = memoryview(room)[-address(room) % TABLE :]
            colours.fill(memory, palette, -1, self.fields)
            starts[row] = copies = [array("I", gap) for gap in self.gaps]
            for gap in copies:
                gap[0] = address(gap) + BLOCK
                gap[-1] += address(memory) - address(self.memory)
            held += [memory, copies[0], copies[1]]

        entries = self.entries
        size = 2 * _CELL_HEIGHT * self.repeat  # the entries of a row of cells
        at = len(entries) - _CELL_ROWS * size
        for row in range(_CELL_ROWS):
            gaps = starts.get(row, gaps)
            even, odd = address(gaps[0]), address(gaps[1])
            for _ in range(size // 4):
                entries[at], entries[at + 2] = even, odd
                at += 4
        self.bands = held or None
