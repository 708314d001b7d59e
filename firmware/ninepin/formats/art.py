"""Loads glyphs, and pictures made of cells, from the forms that `art_text` compiles.

All numbers have 16 bits. Glyphs are a count, then for each its code point, its line in the text
and its eight bytes.

Pictures start with the counts of characters, of pictures and of the bytes of their names. Then
come each character's code point and line, each picture's place (in words; one more ends the last),
each picture's line, the names, and the pictures. A picture is a title, its width, its height and
its cells. A cell holds ASCII as it is, and another character as 128 plus its number, modulo 256.
"""

import struct
from array import array

import micropython
from micropython import const

from ninepin.base import assets
from ninepin.base.assets import FIRST_CHARACTER, GLYPH_RECORD, TITLE_BYTES
from ninepin.base.loading import transient

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from viper import ptr8, ptr16

    from ninepin.devices.font import Font


def load_glyphs(path: str, font: "Font") -> None:
    """Add a file's glyphs to the font."""
    with assets.open_text(path, assets.GLYPHS, _compile_glyphs) as file:
        (count,) = struct.unpack("<H", file.read(2))
        size = struct.calcsize(GLYPH_RECORD)
        records = bytearray(count * size)
        file.readinto(records)  # type: ignore[attr-defined]
    at = _add(font, records, size)
    if at >= 0:
        code, line, _ = struct.unpack_from(GLYPH_RECORD, records, at)
        taken = font.codes[font.glyph(code, 0)] == code
        cause = f"{chr(code)} already" if taken else f"no room for {chr(code)}"
        raise ValueError(f"{path} line {line}: the font has {cause}")


@micropython.viper
def _add(font: object, glyphs: object, size: int) -> int:
    """Returns the place of the first record that the font cannot take, or -1."""
    owner: Any = font
    records = ptr8(glyphs)
    codes = ptr16(owner.codes)
    bits = ptr8(owner.bits)
    find = owner.glyph
    note = owner.added.append
    at = 0
    while at < int(len(glyphs)):  # type: ignore[arg-type]
        code = records[at] | records[at + 1] << 8
        if codes[int(find(code, 0))] == code:
            return at
        glyph = int(find(code, 1))
        if codes[glyph] != code:
            return at
        note(glyph)
        at += size
        for line in range(8):
            bits[8 * glyph + line] = records[at - 8 + line]
    return -1


def load(path: str, font: "Font") -> dict[str, bytearray]:
    """Pictures by name. Each is its width, its height, then its cells."""
    file, body, places, glyphs = open_pictures(path, font)
    pictures: dict[str, bytearray] = {}
    with file:
        lines = array("H", file.read(2 * len(places) - 2))
        names = file.read(body - file.tell()).decode().split("\n")
        for index, line in enumerate(lines):
            name = names[index]
            if name in pictures:
                raise ValueError(f"{path} line {line}: there is a picture named '{name}' already")
            file.read(TITLE_BYTES)
            pictures[name] = bytearray(2 * (places[index + 1] - places[index]) - TITLE_BYTES)
            file.readinto(pictures[name])  # type: ignore[attr-defined]
            _look_up(pictures[name], glyphs)
    return pictures


@micropython.viper
def _look_up(picture: object, table: object) -> object:
    cells = ptr8(picture)
    glyphs = ptr8(table)
    for at in range(2, int(len(picture)), 2):  # type: ignore[arg-type]
        cells[at] = glyphs[cells[at]]
    return None


def open_pictures(path: str, font: "Font") -> "tuple[BinaryIO, int, array[int], bytearray]":
    """The file, where its pictures begin, their places, and the glyph for each byte of a cell.

    The file is left at the pictures' lines, which their names follow.
    """
    file = assets.open_text(path, assets.ART, _compile_pictures)
    characters, count, name_bytes = struct.unpack("<3H", file.read(6))
    glyphs = bytearray(range(256))
    for number in range(characters):
        code, line = struct.unpack("<HH", file.read(4))
        glyph = glyphs[FIRST_CHARACTER + number & 0xFF] = font.glyph(code, 0)
        if font.codes[glyph] != code:
            file.close()
            raise ValueError(
                f"{path} line {line}: {chr(code)} is not in the font, "
                "nor among the glyphs loaded so far"
            )
    places = array("H", file.read(2 * count + 2))
    return file, file.tell() + 2 * count + name_bytes, places, glyphs


def _compile_glyphs(source: bytes, path: str) -> bytes:
    with transient():
        from ninepin.formats import art_text
    return art_text.compile_glyphs(source, path)


def _compile_pictures(source: bytes, path: str) -> bytes:
    with transient():
        from ninepin.formats import art_text
    return art_text.compile_pictures(source, path)
