"""Composes the picture in the framebuffer, and draws only what has changed.

From the bottom up, the picture is a backdrop, the cells, an overlay, and the glyph sprites. The
backdrops and the overlay come from compositor.py, which only some games load.

There is one framebuffer, and the beam reads it all the time. So each row of cells gets all its
layers before the next row is begun, from the top down, which keeps ahead of the beam.

In viper, `uint(x) < uint(n)` is `0 <= x < n` in less than half the code.
"""

from array import array

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from viper import ptr8, ptr16, ptr32, uint

    # Draws into one row of cells, from a column up to the one before another.
    Paint = Callable[[int, int, int], object]

    class Cover(Protocol):
        def visible_cells(self) -> bytearray: ...

    class Layers(Protocol):
        def draw(self) -> bool:
            """Damage what has changed, and `paint`, unless that would tear the picture."""

        def paint(self) -> bool:
            """Call `draw_rows`."""

        def begin_frame(self, ticks: int, micros: Callable[[], int], frame_us: int) -> int:
            """A board with a beam calls this as blanking begins, before it runs so many ticks.

            It paints a picture that had to wait, and returns the microseconds that this took.
            """


WIDTH = const(320)
HEIGHT = const(200)
COLUMNS = const(WIDTH // 8)  # also the 32-bit words in a line: eight pixels make a word
ROWS = const(HEIGHT // 8)
SPRITES = const(16)
NIBBLES = const(0x11111111)  # times a colour, a word of that colour

# A glyph sprite's record is four 16-bit words: x + 8, y + 8 (0 while it is hidden), glyph, ink.
_RECORD = const(4)
# Two cells that no game can write, since no character has glyph 127.
_STALE = const(0x07F)  # among those shown: its pixels must be drawn again
KEPT = const(0x17F)  # under a cover (see cover.py): its pixels stay as they are
# fmt: off
_HALF_MASKS = const((  # for four pixels
    0x0000, 0x0F00, 0xF000, 0xFF00, 0x000F, 0x0F0F, 0xF00F, 0xFF0F,
    0x00F0, 0x0FF0, 0xF0F0, 0xFFF0, 0x00FF, 0x0FFF, 0xF0FF, 0xFFFF,
))
# fmt: on


class Renderer:
    def __init__(self, frame: bytearray, bits: bytearray) -> None:
        """`bits` holds eight lines for each of 256 glyphs."""
        self.frame = frame
        self.bits = bits
        self.cells = bytearray(2 * COLUMNS * ROWS)  # a glyph, then a pen
        self.dirty = bytearray(ROWS)  # whoever writes a cell sets its row here
        self.sprites = bytearray(2 * _RECORD * SPRITES)
        # For each line of a glyph, the word that masks its pixels. A byte's left pixel is high.
        self.masks = array("H", bytes(1024))
        for line in range(256):
            self.masks[2 * line] = _HALF_MASKS[line >> 4]
            self.masks[2 * line + 1] = _HALF_MASKS[line & 15]
        self.shown = bytearray(self.cells)  # the cells, as the framebuffer has them
        self._drawn = bytearray(self.sprites)  # and the glyph sprites
        self._sprite_rows = 0
        self.reset()

    def reset(self) -> None:
        """Drop every layer but the cells, and any cover."""
        self.layers: Layers | None = None
        self.cover: Cover | None = None
        self.hide_sprites()
        self.redraw()

    def render(self) -> bool:
        """Bring the framebuffer up to date. True if that may have changed it."""
        if self.sprites != self._drawn:
            self._sprite_rows = self._lift_sprites()
        if self.layers and not self.cover:
            return self.layers.draw()
        return self.draw_rows(0, None, 0, None)

    def redraw(self) -> None:
        """Have the whole picture drawn again."""
        fill(self.shown, _STALE)
        self.dirty[:] = b"\1" * ROWS

    def visible_cells(self) -> bytearray:
        """The cells, with those that show from under a cover."""
        return self.cover.visible_cells() if self.cover else self.cells

    @micropython.viper
    def place_sprite(self, number: int, x: int, y: int, glyph: int, ink: int) -> object:
        if uint(number) >= uint(SPRITES):
            raise ValueError("a sprite's number must be from 0 to 15")
        sprites = ptr16(self.sprites)
        at = number * _RECORD
        if uint(x + 7) < uint(WIDTH + 7) and uint(y + 7) < uint(HEIGHT + 7):
            sprites[at] = x + 8
            sprites[at + 1] = y + 8
            sprites[at + 2] = glyph & 0xFF
            sprites[at + 3] = ink & 15
        else:
            sprites[at + 1] = 0
        return None

    def placed_sprites(self) -> list[tuple[int, int, int, int]]:
        """The glyph sprites that show, from the lowest up, as (x, y, glyph, ink)."""
        words = array("H", self.sprites)
        return [
            (words[at] - 8, words[at + 1] - 8, words[at + 2], words[at + 3])
            for at in range(0, len(words), _RECORD)
            if words[at + 1]
        ]

    def hide_sprites(self) -> None:
        self.sprites[:] = bytes(len(self.sprites))

    @micropython.viper
    def _lift_sprites(self) -> int:
        """Damage the cells that a glyph sprite leaves or reaches. Returns a bit for their rows."""
        sprites = ptr32(self.sprites)
        drawn = ptr32(self._drawn)
        dirty = ptr8(self.dirty)
        shown = ptr16(self.shown)
        rows = 0
        for sprite in range(0, 2 * SPRITES, 2):
            old = drawn[sprite]  # x in the low half, y in the high
            new = sprites[sprite]
            rows |= 3 << (new >> 19) >> 1 if new >> 16 else 0
            if not old ^ new | drawn[sprite + 1] ^ sprites[sprite + 1]:
                continue
            drawn[sprite] = new
            drawn[sprite + 1] = sprites[sprite + 1]
            for corner in range(8):
                place = new if corner & 4 else old
                row = (place >> 16) + (corner & 1) * 7 - 8 >> 3
                column = (place & 0xFFF) + (corner >> 1 & 1) * 7 - 8 >> 3
                if uint(row) < uint(ROWS) and uint(column) < uint(COLUMNS):
                    shown[row * COLUMNS + column] = _STALE
                    dirty[row] = 1
        return rows

    @micropython.viper
    def draw_rows(self, backed_rows: int, under: object, overlay_rows: int, over: object) -> bool:
        """`under` and `over` paint the rows whose bits are set. `under` says if cells are left."""
        dirty = ptr8(self.dirty)
        cells = ptr16(self.cells)
        shown = ptr16(self.shown)
        frame = ptr32(self.frame)
        bits = ptr8(self.bits)
        masks = ptr32(self.masks)
        sprite_rows = int(self._sprite_rows)
        changed = False
        for row in range(ROWS):
            if not dirty[row]:
                continue
            dirty[row] = 0
            start = row * COLUMNS
            first = start
            end = start + COLUMNS
            while first < end and not cells[first] ^ shown[first]:
                first += 1
            if first == end:
                continue
            while not cells[end - 1] ^ shown[end - 1]:
                end -= 1
            changed = True
            at = first
            if backed_rows >> row & 1 and not under(row, first - start, end - start):  # type: ignore[operator]
                at = end
            while at < end:
                cell = cells[at]
                if cell ^ shown[at] and cell != KEPT:
                    shown[at] = cell
                    paper = (cell >> 12) * NIBBLES
                    flip = (cell >> 8 & 15) * NIBBLES ^ paper
                    line = (cell & 0xFF) << 3
                    word = at + start * 7
                    while True:  # the upper four lines, then the lower
                        frame[word] = masks[bits[line]] & flip ^ paper
                        frame[word + COLUMNS] = masks[bits[line + 1]] & flip ^ paper
                        frame[word + 2 * COLUMNS] = masks[bits[line + 2]] & flip ^ paper
                        frame[word + 3 * COLUMNS] = masks[bits[line + 3]] & flip ^ paper
                        if line & 4:
                            break
                        line += 4
                        word += 4 * COLUMNS
                at += 1
            if overlay_rows >> row & 1:
                over(row, first - start, end - start)  # type: ignore[operator]
            if sprite_rows >> row & 1:
                self._draw_sprites(row, first - start, end - start)
        return changed

    @micropython.viper
    def _draw_sprites(self, row: int, first: int, end: int) -> object:
        """Draws into one row of cells, from a column up to the one before another."""
        sprites = ptr16(self._drawn)
        frame = ptr32(self.frame)
        bits = ptr8(self.bits)
        masks = ptr32(self.masks)
        for sprite in range(0, _RECORD * SPRITES, _RECORD):
            above = row * 8 + 8 - sprites[sprite + 1]  # how many of its lines are above the row
            if uint(above + 7) >= uint(15):
                continue
            x = sprites[sprite]
            ink = sprites[sprite + 3] * NIBBLES
            for column in range((x >> 3) - 1, x + 7 >> 3):
                if not first <= column < end:
                    continue
                shift = 8 * column + 16 - x
                word = (row * 8 - above) * COLUMNS + column
                glyph = sprites[sprite + 2] * 8
                for line in range(above if above > 0 else 0, 8 if above > 0 else above + 8):
                    at = word + line * COLUMNS
                    old = frame[at]
                    frame[at] = (old ^ ink) & masks[bits[glyph + line] << shift >> 8 & 255] ^ old
        return None


@micropython.viper
def fill(buffer: object, cell: int) -> object:
    cells = ptr16(buffer)
    for at in range(COLUMNS * ROWS):
        cells[at] = cell
    return None
