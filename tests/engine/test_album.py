"""Albums: pictures that are read from the flash each time that they are drawn."""

from pathlib import Path

import numpy as np
import pytest

import ninepin
from host_sim.art import compiled_files
from host_sim.errors import UserError
from ninepin.base.board import FRAME_BYTES
from ninepin.engine.album import Album
from ninepin.engine.screen import Screen

GLYPHS = ": ☾\n" + "..####..\n" * 8
WIDE = "|" + "★" * 40 + "|" + "7" * 40 + "|" + "6" * 40 + "|\n"
ALBUM = f": Moon 0\n|☾a|71|06|\n|♥ |20|00|\n\n: Constellation 1\n{WIDE * 5}: Bat\n|^|4|0|\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "glyphs.txt").write_text(GLYPHS, encoding="utf-8")
    (tmp_path / "album.txt").write_text(ALBUM, encoding="utf-8")
    return tmp_path


def screen_with_glyphs(folder):
    screen = Screen(bytearray(FRAME_BYTES))
    screen.load_glyphs(str(folder / "glyphs.txt"))
    return screen


@pytest.mark.parametrize("form", ["as written", "CR LF", "CR", "as the build installs it"])
def test_an_album_draws_what_load_art_reads(folder, form):
    path = folder / "album.txt"
    screen, twin = screen_with_glyphs(folder), screen_with_glyphs(folder)
    pictures = twin.load_art(str(path))
    if form.startswith("CR"):
        path.write_text(ALBUM, encoding="utf-8-sig", newline="\r" if form == "CR" else "\r\n")
    elif form == "as the build installs it":
        (folder / "album.txt.bin").write_bytes(compiled_files(folder)["album.txt.bin"])
        path.unlink()
    album = Album(screen, str(path))
    for number, picture in enumerate(pictures.values()):
        for x, y in ((1, 2), (-1, -1), (39, 24)):
            album.draw(x, y, number)
            twin.draw(x, y, picture)
            assert screen.cells == twin.cells
    assert [bytes(album.title(n)) for n in range(3)] == [b"  Moon  ", b"Constell", b"  Bat   "]
    for number in (-1, 3):
        with pytest.raises(IndexError, match=f"no picture {number}"):
            album.draw(0, 0, number)
    album.close()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ALBUM.replace("☾", "☂"), "album.txt line 2: ☂ is not in the font"),
        (ALBUM.replace("|71|", "|7|"), "album.txt line 2"),
        (f": a\n{WIDE * 25}" * 66, "at most 128 KB"),
    ],
)
def test_the_build_refuses_a_bad_album(folder, text, cause):
    (folder / "album.txt").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=cause):
        compiled_files(folder)


def test_nothing_in_scoundretsciis_album_passes_for_a_pointer_into_a_picos_heap():
    """The collector scans an open file's cache, and would keep the litter that it points to."""
    album = compiled_files(Path(ninepin.__file__).parent / "games/scoundretscii")["album.txt.bin"]
    words = np.frombuffer(album, np.uint32, len(album) // 4)
    assert len(words) > 1000 and not any(words & 0xFFFC_000F == 0x2000_0000)
