"""The display list: a whole frame, as what DMA must feed to the address machine.

The list holds addresses of blocks. A block is the four registers of one DMA transfer: from, to,
words, control. The transfers add up to runs. A run is a header word (a table's address plus the
number of words less one) and then the bytes to look up in that table.

Lines that are alike share a block. A picture line takes two. The first is its gap: the signals
since the picture of the line before, and the header for what follows. The second is its row.
"""

from array import array
from struct import pack, pack_into

from micropython import const

from ninepin.video.tables import BLOCK, PAIR, TABLE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.video.standards import Ntsc, Vga
    from ninepin.video.tables import Tables

_ROWS = const(200)
_ROW_BYTES = const(160)
_ROW_WORDS = const(40)
_SIGNALS = const(32)  # six words, made up to whole blocks


def build(
    tables: "Tables", standard: "Vga | Ntsc", frame: bytearray, write: int, ctrl: int, end: int
) -> None:
    """The list starts just after the picture's last pixel. It needs a palette before it is used.

    Every block writes to `write` with the control word `ctrl`, but the frame's last has `end`.
    """
    words = tables.words
    base = tables.address(words)
    table = base + -base % TABLE
    # The rows' blocks take up the room before and after the tables, so their alignment wastes none.
    free = base + PAIR + _SIGNALS + BLOCK * (_ROWS + 1)
    runs: dict[bytes, int] = {}

    def view(address: int, size: int) -> memoryview:
        return memoryview(words)[(address - base) // 4 : (address - base + size) // 4]

    def put(data: bytes) -> int:
        nonlocal free
        pack_into(f"{len(data)}s", words, free - base, data)
        free += len(data)
        return free - len(data)

    def run(data: bytes, end: bytes = b"") -> int:
        """The address of a block, with the run of signals that it sends just behind it."""
        if data + end not in runs:
            header = table + PAIR + len(data) // 4 - 1
            block = pack("<5I", free + BLOCK, write, 1 + len(data + end) // 4, ctrl, header)
            runs[data + end] = put(block + data + end)
        return runs[data + end]

    def entry(data: bytes) -> bytes:
        return pack("<I", run(data))

    # All that lies between two pictures. The frame's lines are numbered from here.
    visible = (standard.visible_line(0), standard.visible_line(1))
    left = standard.picture_start
    right = left + _ROW_BYTES
    border = [(standard.border_lines, visible)]
    entries = entry(visible[~standard.lines & 1][right:])
    odd = 0
    for count, pair in border + standard.vertical_blanking() + border:
        entries += ((entry(pair[odd]) + entry(pair[1 - odd])) * count)[: 4 * count]
        odd ^= count & 1
    entries = entries[:-4] + entry(visible[1 - odd][:right])

    # On PAL the right border keeps the phase of the line that it ends.
    tables.gaps = []
    for line in (odd, 1 - odd):
        signals = visible[1 - line][right:] + visible[line][:left]
        header = pack("<I", table + line * TABLE + _ROW_WORDS - 1)
        tables.gaps.append(view(run(signals, header), BLOCK + 4 + len(signals + header)))
    tables.repeat = repeat = standard.repeat
    first_row = len(entries) // 4 + 1
    even_gap, odd_gap = map(tables.address, tables.gaps)
    entries += pack("<4I", even_gap, 0, odd_gap, 0) * (_ROWS * repeat // 2)
    start = put(entries)
    tables.entries = rows = view(start, len(entries))
    tables.rewind = put(pack("<I", start))

    source, block = tables.address(frame), 0
    for at in range(first_row, len(rows), 2 * repeat):
        if base + block == table:
            block += PAIR + _SIGNALS
        pack_into("<4I", words, block, source, write, _ROW_WORDS, ctrl)
        rows[at] = rows[at + 2 * repeat - 2] = base + block
        source += _ROW_BYTES
        block += BLOCK
    pack_into("<4I", words, block, source - _ROW_BYTES, write, _ROW_WORDS, end)
    rows[-1] = base + block

    pack_into("<4I", words, table + PAIR - base, *standard.signals())
    tables.memory = view(table, PAIR + _SIGNALS)
    tables.fields = array("H", standard.fields(0) + standard.fields(1))
