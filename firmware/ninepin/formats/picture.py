"""Reads a picture that was compiled from a PNG, in the colours of a palette.

It starts with its width, its height and its number of colours, in 16 bits each. Then come three
bytes for each colour, and a byte for each pixel, where 255 is transparent. The picture of a map's
tiles ends with a line of text for each colour, which says where an author finds it.

This is in memory only while a game loads its art. devices/overlay.py describes a sprite's image.
"""

import struct

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import BinaryIO

    from viper import ptr8, ptr32

    from ninepin.base.board import Colours

HEADER = const("<3H")
TRANSPARENT = const(255)
KEY = const(0xFF00FF)  # magenta, for programs that cannot save transparency

_CLEAR = const(16)  # a transparent pixel, among bytes that hold a place in the palette
_STRAY = const(17)
_LARGEST = const(32)  # side of a sprite
_BATCH = const(1024)  # pixels of tiles that are read at once


class Picture:
    def __init__(self, file: "BinaryIO", name: str) -> None:
        self.file = file
        self.name = name
        self.width, self.height, count = struct.unpack(HEADER, file.read(6))
        self.colours = tuple([int.from_bytes(file.read(3), "big") for _ in range(count)])
        self._start = file.tell()
        self._slots = bytearray(bytes((_STRAY,)) * 256)
        self._pixels = bytearray()

    def match(self, palette: "Colours", key: int | None) -> None:
        """Choose each colour's place in a palette. If it has two, its own in the PNG wins."""
        slots = self._slots
        for index, colour in enumerate(self.colours):
            if colour == key and (key != KEY or colour not in palette):
                slots[index] = _CLEAR
            elif index < len(palette) and palette[index] == colour:
                slots[index] = index
            elif colour in palette:
                slots[index] = palette.index(colour)
        slots[TRANSPARENT] = _CLEAR

    def read(self, x: int, y: int, width: int, height: int) -> bytearray:
        """A byte for each pixel of a rectangle: its place in the palette, or 16 for none.

        The next call overwrites them, since garbage would scatter what a game keeps over the heap.
        """
        if len(self._pixels) != width * height:
            self._pixels = bytearray(width * height)
        pixels = self._pixels
        run = len(pixels) if width == self.width else width
        for line in range(len(pixels) // run):
            self.file.seek(self._start + (y + line) * self.width + x)
            self.file.readinto(memoryview(pixels)[line * run : (line + 1) * run])  # type: ignore[attr-defined]
        at = _translate(pixels, self._slots)
        if at >= 0:
            index = pixels[at]
            place = f"{self.name} at x={x + at % width}, y={y + at // width}"
            self.file.seek(self._start + self.width * self.height)
            if places := self.file.read():
                place = places.decode().split("\n")[index]
            raise ValueError(
                f"{place}: the colour #{self.colours[index]:06X} is not in the palette"
            )
        return pixels

    def frames(
        self, width: int, height: int, area: tuple[int, int, int, int] | None, mirror: bool
    ) -> list[bytearray]:
        """The images of a sprite sheet. `Sheet` describes the arguments."""
        name = self.name
        left, top, across, down = area or (0, 0, self.width, self.height)
        if not (0 <= left < left + across <= self.width and 0 <= top < top + down <= self.height):
            raise ValueError(f"{name}: area lies outside its {self.width}x{self.height}")
        width = width or across
        height = height or down
        if not (0 < width <= _LARGEST and 0 < height <= _LARGEST):
            raise ValueError(f"{name}: a frame is at most 32x32, not {width}x{height}")
        if across % width or down % height:
            raise ValueError(f"{name}: {across}x{down} is not made of {width}x{height} frames")
        images = []
        for y in range(top, top + down, height):
            pixels = self.read(left, y, across, height)
            for x in range(0, across, width):
                images.append(pack(pixels, x, across, width, height, mirror))
        return images

    def read_nibbles(self, bitmaps: bytearray) -> None:
        """Fill a map's `bitmaps` with all the pixels, two to a byte. Transparent becomes 0."""
        if self.width * self.height != 2 * len(bitmaps):
            raise ValueError(f"{self.name} is damaged")
        lines = _BATCH // self.width
        for y in range(0, self.height, lines):
            pixels = self.read(0, y, self.width, min(lines, self.height - y))
            _pair(bitmaps, y * self.width // 2, pixels, len(pixels) // 2)


@micropython.viper
def _pair(target: object, start: int, source: object, count: int) -> object:
    pairs = ptr8(target)
    pixels = ptr8(source)
    for at in range(count):
        pairs[start + at] = pixels[2 * at] & 15 | (pixels[2 * at + 1] & 15) << 4
    return None


@micropython.viper
def _translate(buffer: object, table: object) -> int:
    """Returns the place of the first pixel that has no slot, or -1."""
    pixels = ptr8(buffer)
    slots = ptr8(table)
    for at in range(int(len(buffer))):  # type: ignore[arg-type]
        slot = slots[pixels[at]]
        if slot == _STRAY:
            return at
        pixels[at] = slot
    return -1


def pack(
    pixels: bytearray, at: int, stride: int, width: int, height: int, mirror: bool
) -> bytearray:
    """The sprite's image whose top left pixel is `pixels[at]`, where a line has `stride` bytes."""
    words = height * (1 + (width + 7) // 8)
    image = bytearray(4 * (2 + words * (2 if mirror else 1)))
    image[0] = width
    image[1] = height
    image[2] = mirror
    _pack(image, 1, pixels, at, 1, stride)
    if mirror:
        _pack(image, 1 + words, pixels, at + width - 1, -1, stride)
    return image


@micropython.viper
def _pack(packed: object, word: int, source: object, start: int, step: int, stride: int) -> object:
    image = ptr32(packed)
    pixels = ptr8(source)
    width = image[0] & 0xFF
    for _ in range(image[0] >> 8 & 0xFF):
        mask = 0
        at = start
        for x in range(width):
            colour = pixels[at]
            at += step
            if colour != _CLEAR:
                mask |= 1 << 31 - x
                image[word + 1 + (x >> 3)] |= colour << (x & 7) * 4
        image[word] = mask
        word += 1 + (width + 7 >> 3)
        start += stride
    return None


def recoloured(images: list[bytearray], changes: dict[int, int]) -> list[bytearray]:
    """Copies of the images, with some places in the palette replaced by others."""
    table = bytearray(range(16))
    for old, new in changes.items():
        if not (0 <= old < 16 and 0 <= new < 16):
            raise ValueError("changes must map places in the palette, from 0 to 15")
        table[old] = new
    copies = [bytearray(image) for image in images]
    for image in copies:
        _recolour(image, table)
    return copies


@micropython.viper
def _recolour(packed: object, table: object) -> object:
    """Replace each colour of an image by its entry in a table of 16 bytes."""
    image = ptr8(packed)
    colours = ptr8(table)
    line = 4 + (image[0] + 7 >> 3) * 4
    for start in range(4, int(len(packed)) - 4, 4):  # type: ignore[arg-type]
        if (start - 4) % line:
            for at in range(start, start + 4):
                image[at] = colours[image[at] >> 4] << 4 | colours[image[at] & 15]
    return None
