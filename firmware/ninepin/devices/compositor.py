"""Adds backdrops and an overlay to the renderer. Only a game that has such layers loads this.

On a Pico, looking up an attribute costs as much as drawing a cell. So what runs for each row or
each sprite gets all its buffers from one tuple.

A map is painted twice as fast as the beam moves. So it cannot tear if painting starts before the
beam reaches the first row that has changed, but the game's own work may take longer than that. Then
the picture waits for the start of the next frame. That goes on, a frame behind the game, until the
map comes to rest.
"""

import sys

import framebuf
import micropython
from micropython import const

from ninepin.base.board import MICROS_MASK
from ninepin.devices.renderer import HEIGHT, WIDTH

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from viper import ptr8, ptr16, ptr32

    from ninepin.devices.renderer import Paint, Renderer

# For viper, as in renderer.py.
_COLUMNS = const(40)
_ROWS = const(25)
_NIBBLES = const(0x11111111)
_STALE = const(0x07F)
_SPACE = const(32)

_LINE_US = const(64)  # in every standard, counting both of VGA's lines
_ROW_US = const(8 * _LINE_US)
_FIRST_ROW_US = const(400)  # to paint


class Compositor:
    def __init__(self, renderer: "Renderer") -> None:
        if sys.platform == "rp2":  # Not at the top: a Pico's stack holds only a few nested imports.
            from ninepin.devices import blit_thumb as blit
        else:
            from ninepin.devices import blit_viper as blit
        self.copy_lines = blit.copy_lines
        self.stamp = blit.stamp
        self.renderer = renderer
        # Seen as pictures with a pixel for each cell, these are filled and clipped in C.
        shown = framebuf.FrameBuffer(renderer.shown, _COLUMNS, _ROWS, framebuf.RGB565)
        self.fill_shown = shown.fill_rect
        self._dirty = framebuf.FrameBuffer(renderer.dirty, 1, _ROWS, framebuf.GS8)
        self.overlay: Any = None  # from overlay.py, which sets these two
        self.paint_over: Paint | None = None
        self.backed_rows = 0  # a bit for each
        self._painters: list[Paint | None] = [None] * _ROWS
        self._buffers = (
            self._painters,
            renderer.cells,
            renderer.shown,
            renderer.frame,
            renderer.bits,
            renderer.masks,
        )
        self._under = self._paint_under  # binding a method allocates

        self.scrolled = False  # since the last picture
        self._overlay_rows = self._ticks_left = self._began = self._blanking_us = 0
        self._micros: Callable[[], int] = int
        self._waiting = self._behind = False

    def draw(self) -> bool:
        if self.overlay is not None:  # quicker than asking an instance for its truth
            self._overlay_rows = self.overlay.update()
        if self._ticks_left:
            self._ticks_left -= 1
            if self.scrolled and (self._ticks_left or self._behind or self._is_late()):
                self._waiting = True
                return True
        return self.paint()

    def begin_frame(self, ticks: int, micros: "Callable[[], int]", frame_us: int) -> int:
        self._ticks_left = ticks
        self._micros = micros
        self._blanking_us = frame_us - HEIGHT * _LINE_US
        self._began = micros()
        self._behind = self._waiting
        if not self._waiting:
            return 0
        self.paint()
        return (micros() - self._began) & MICROS_MASK

    def paint(self) -> bool:
        self._waiting = self.scrolled = False
        rows = self._overlay_rows
        return self.renderer.draw_rows(self.backed_rows, self._under, rows, self.paint_over)

    def _is_late(self) -> bool:
        """Whether the beam would reach the first row that has changed before it is painted."""
        spare = self._blanking_us + self.renderer.dirty.find(b"\1") * _ROW_US - _FIRST_ROW_US
        return (self._micros() - self._began) & MICROS_MASK > spare

    def add_backdrop(self, paint: "Paint", top: int, bottom: int) -> None:
        """Put a backdrop under the lines from `top` to the one above `bottom`."""
        for row in range(top // 8, bottom // 8):
            self._painters[row] = paint
            self.backed_rows |= 1 << row
        self.damage(0, top, WIDTH, bottom - top)

    def remove_backdrop(self, paint: "Paint") -> None:
        for row in range(_ROWS):
            if self._painters[row] == paint:
                self._painters[row] = None
                self.backed_rows ^= 1 << row
                self.damage(0, 8 * row, WIDTH, 8)

    def damage(self, x: int, y: int, width: int, height: int) -> None:
        """Have the cells drawn again that a rectangle of pixels touches, with all their layers.

        Over a backdrop, so is every cell between two damaged cells of a row.
        """
        width = (x & 7) + width + 7 >> 3
        height = (y & 7) + height + 7 >> 3
        self.fill_shown(x >> 3, y >> 3, width, height, _STALE)
        self._dirty.fill_rect(0, y >> 3, 1, height, 1)

    @micropython.viper
    def _paint_under(self, row: int, first: int, end: int) -> bool:
        """Draw the backdrop, and the cells whose paper 0 lets it through. True if others remain."""
        painters, wanted, drawn, pixels, font, table = self._buffers
        painters[row](row, first, end)  # type: ignore[misc]
        cells = ptr16(wanted)
        shown = ptr16(drawn)
        frame = ptr32(pixels)
        bits = ptr8(font)
        masks = ptr32(table)
        opaque = False
        first += row * _COLUMNS
        end += row * _COLUMNS
        while first < end:
            cell = cells[first]
            shown[first] = cell
            if cell >> 12:
                shown[first] = _STALE
                opaque = True
            elif cell & 0xFF ^ _SPACE:
                ink = (cell >> 8) * _NIBBLES
                word = first + row * 7 * _COLUMNS
                for line in range((cell & 0xFF) << 3, (cell & 0xFF) + 1 << 3):
                    frame[word] ^= (frame[word] ^ ink) & masks[bits[line]]
                    word += _COLUMNS
            first += 1
        return opaque


def compositor_of(renderer: "Renderer") -> Compositor:
    """The renderer's compositor, which is made when a game's first layer asks for it."""
    if not isinstance(renderer.layers, Compositor):
        renderer.layers = Compositor(renderer)
    return renderer.layers


def check_band(top: int, bottom: int) -> None:
    """A backdrop lies under whole rows of cells."""
    if not 0 <= top < bottom <= HEIGHT or (top | bottom) & 7:
        raise ValueError("top and bottom must be multiples of 8, with 0 <= top < bottom <= 200")
