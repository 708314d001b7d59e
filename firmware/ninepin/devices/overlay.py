"""Draws colour sprites over the cells, and finds out for itself which of them have changed.

An image is 32-bit words. The first holds its width, its height and whether a mirror image follows.
Each line is then a mask, with the left pixel in bit 31, and its pixels, as `stamp` wants them. A
spare word ends the image, since drawing reads one word past a line.

A sprite's origin is the x and the y that it would have at the top left of the screen, and a bit
for each row of cells in which it may show.
"""

from array import array

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from viper import ptr8, ptr32, uint

    from ninepin.devices.compositor import Compositor

_MOST_SPRITES = const(64)

# The table has the job for `stamp`, the number of records, and a record of how each sprite was
# last drawn. The margin keeps all its numbers above zero.
_COUNT = const(8)
_RECORDS = const(9)
_MARGIN = const(32)  # pixels
_MARGIN_CELLS = const(_MARGIN // 8)

# A record. All of it is 0 for a sprite that does not show.
_ROWS = const(0)  # a bit for each
_BOX = const(1)  # a byte each for the first column, the first row, the columns and the rows
_LOOK = const(2)  # x; from bit 9 y; from bit 17 the flip and _INKED; from bit 20 the ink
_RECORD = const(3)

_FLIP_X = const(1)
_FLIP_Y = const(2)
_INKED = const(4)

# For viper, as in renderer.py.
_WIDTH = const(320)
_HEIGHT = const(200)
_NIBBLES = const(0x11111111)
_STALE = const(0x07F)


class Overlay:
    """Becomes a compositor's overlay. `sprites` may be reordered or shortened at any time."""

    def __init__(self, compositor: "Compositor") -> None:
        renderer = compositor.renderer
        self.sprites: list[Any] = []  # the last lies on top
        self._images: list[Any] = []  # one for each record
        self._table = table = array("I", bytes(4 * _RECORDS))
        # Viper cannot compare with the word None.
        self._parts = self.sprites, table, self._images, compositor.fill_shown, renderer.dirty, None
        self._buffers = table, self._images, renderer.frame, renderer.masks, compositor.stamp
        compositor.overlay = self
        compositor.paint_over = self.paint

    def add(self, sprite: object) -> None:
        if len(self.sprites) == _MOST_SPRITES:
            raise ValueError("a game has at most 64 sprites: use a hidden one again")
        if len(self.sprites) == self._table[_COUNT]:
            for _ in range(_RECORD):
                self._table.append(0)
            self._images.append(None)
            self._table[_COUNT] += 1
        self.sprites.append(sprite)

    @micropython.viper
    def update(self) -> int:
        """Damage the cells that a sprite leaves or reaches. Returns a bit for each row with one."""
        sprites, fields, images, fill_shown, flags, none = self._parts
        table = ptr32(fields)
        count = int(len(sprites))
        reached = damaged = 0
        at = _RECORDS
        for index in range(table[_COUNT]):
            image: Any = none
            rows = box = look = 0
            if index < count and (sprite := sprites[index]).visible:
                left, top, band = sprite._origin
                x = int(sprite.x) - int(left) + _MARGIN
                y = int(sprite.y) - int(top) + _MARGIN
                if uint(x) < uint(_MARGIN + _WIDTH) and uint(y) < uint(_MARGIN + _HEIGHT):
                    image = sprite.sheet._images[sprite.frame]
                    header = ptr8(image)
                    flip = int(sprite.flip) & (_FLIP_X | _FLIP_Y)
                    if flip & _FLIP_X > header[2]:
                        check_flip(image, flip)
                    look = (flip << 8 | y) << 9 | x
                    if sprite.ink is not none:
                        look |= ((int(sprite.ink) & 15) << 3 | _INKED) << 17
                    down = header[1] + (y & 7) + 7 >> 3
                    across = header[0] + (x & 7) + 7 >> 3
                    box = ((down << 8 | across) << 8 | y >> 3) << 8 | x >> 3
                    rows = (1 << down) - 1 << (y >> 3) >> _MARGIN_CELLS & int(band)
                    reached |= rows
            old_rows = table[at + _ROWS]
            if look ^ table[at + _LOOK] | rows ^ old_rows or (rows and image is not images[index]):
                damaged |= rows | old_rows
                images[index] = image
                table[at + _ROWS] = rows
                table[at + _LOOK] = look
                while True:  # for the old box, and then for the new one if that is another
                    cells = table[at + _BOX]
                    column = (cells & 255) - _MARGIN_CELLS
                    row = (cells >> 8 & 255) - _MARGIN_CELLS
                    fill_shown(column, row, cells >> 16 & 255, cells >> 24, _STALE)
                    if cells == box:
                        break
                    table[at + _BOX] = box
            at += _RECORD
        dirty = ptr8(flags)
        row = 0
        while damaged >> row:
            dirty[row] |= damaged >> row & 1
            row += 1
        return reached

    @micropython.viper
    def paint(self, row: int, first: int, end: int) -> object:
        fields, images, frame, masks, stamp = self._buffers
        table = ptr32(fields)
        at = _RECORDS
        for index in range(table[_COUNT]):
            if table[at + _ROWS] >> row & 1:
                box = table[at + _BOX]
                column = (box & 255) - _MARGIN_CELLS
                if column < end and column + (box >> 16 & 255) > first:
                    look = table[at + _LOOK]
                    table[0] = look & 511
                    table[1] = look >> 9 & 255
                    table[2] = look >> 17 & 7
                    table[3] = (look >> 20) * _NIBBLES
                    table[4] = row * 8
                    table[5] = row * 8 + 8
                    table[6] = first
                    table[7] = end
                    stamp(frame, masks, images[index], fields)
            at += _RECORD
        return None


def check_flip(image: bytearray, flip: int) -> None:
    if flip & _FLIP_X and not image[2]:
        raise ValueError("FLIP_X needs a sheet that was loaded with mirror=True")


@micropython.viper
def touch(one: object, flip: int, other: object, other_flip: int, dx: int, dy: int) -> bool:
    """Whether two images share a solid pixel. The other is at (dx, dy), with dx from 0 to 31."""
    a = ptr32(one)
    b = ptr32(other)
    a_height = a[0] >> 8 & 0xFF
    b_height = b[0] >> 8 & 0xFF
    a_step = (a[0] & 0xFF) + 15 >> 3
    b_step = (b[0] & 0xFF) + 15 >> 3
    for y in range(a_height):
        if uint(y - dy) < uint(b_height):
            line = a_height - 1 - y if flip & _FLIP_Y else y
            a_mask = uint(a[1 + ((flip & _FLIP_X) * a_height + line) * a_step])
            line = b_height - 1 - y + dy if other_flip & _FLIP_Y else y - dy
            b_mask = uint(b[1 + ((other_flip & _FLIP_X) * b_height + line) * b_step])
            if a_mask & b_mask >> dx:
                return True
    return False
