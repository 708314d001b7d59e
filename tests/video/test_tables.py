"""The tables and the list: the same on MicroPython as through the shim, and safe to change."""

import contextlib
import io

from host_sim.video.walk import Memory
from ninepin.video import display_list, standards
from ninepin.video.c64 import C64
from ninepin.video.tables import Tables

SCRIPT = """
from binascii import hexlify
from ninepin.video import atari, c64, display_list, standards
from ninepin.video.tables import Tables

tables = Tables(lambda _: 0x20001000)
for name in ("vga", "ntsc", "pal"):
    display_list.build(tables, standards.find(name), b"", 1, 2, 3)
    bands = ((3, atari.palette(*range(4, 256, 16))), (9, (0xFF, 0xFFFF00, 0xFF00)))
    tables.set_palette(c64.C64, 6, bands)
    for buffer in [tables.words] + tables.bands:
        print(hexlify(buffer).decode())
"""


def test_micropython_and_cpython_compute_the_same_tables(micropython):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(SCRIPT, {})
    assert micropython(SCRIPT).split() == printed.getvalue().split()


def test_dropping_bands_restores_the_list_and_frees_their_tables():
    tables = Tables(Memory().address)
    display_list.build(tables, standards.Pal(), bytearray(32000), 1, 2, 3)
    plain = tables.entries.tolist()
    for _ in range(3):
        tables.set_palette(C64, 0, ((2, C64), (20, C64)))
        assert tables.entries.tolist() != plain
        tables.set_palette(C64, 0, ())
        assert tables.entries.tolist() == plain
        assert tables.bands is None
    assert len(tables.gaps) == 2
