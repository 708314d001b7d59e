"""A grid of tiles as the renderer's backdrop. It repeats beyond its edges."""

from array import array

import micropython
from micropython import const

from ninepin.devices.renderer import WIDTH

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32

    from ninepin.devices.compositor import Compositor

_COLUMNS = const(40)

# The job, as blit_viper.py describes it.
_FIRST = const(0)
_END = const(1)
_TOP = const(2)
_LINE = const(3)
_COUNT = const(4)
_SHIFT = const(5)
_PLACES = const(6)

# The view. A word is eight pixels.
_WORD = const(0)  # of the grid's lines, at the left of the screen
_Y = const(1)  # the grid's line that would be at the very top of the screen
_POWER = const(2)  # a tile's side is 2 to this power
_WORDS = const(3)  # in a line of the grid
_HEIGHT = const(4)  # of the grid, in pixels
_LISTED = const(5)  # the row of tiles whose places are in the job, plus 1


class TileLayer:
    """Shows from line `top` to the one above `bottom`.

    `grid` has a byte for each tile. `looks` says which bitmap each such byte shows.
    """

    def __init__(
        self,
        compositor: "Compositor",
        top: int,
        bottom: int,
        grid: bytearray,
        columns: int,
        rows: int,
        power: int,
        bitmaps: bytearray,
    ) -> None:
        self.looks = bytearray(range(2 * len(bitmaps) >> 2 * power))
        self._compositor = compositor
        self._top = top
        self._bottom = bottom
        self._view = array("I", [0, 0, power, columns << power - 3, rows << power, 0])
        self._job = array("I", bytes(4 * (_PLACES + _COLUMNS + 1)))
        frame = compositor.renderer.frame
        copy = compositor.copy_lines
        self._buffers = self._view, self._job, grid, self.looks, frame, bitmaps, copy
        compositor.add_backdrop(self.paint, top, bottom)
        self.scroll(0, 0)

    def scroll(self, x: int, y: int) -> None:
        """Bring a pixel of the grid to the top left of the layer, and have all of it redrawn."""
        view = self._view
        view[_WORD] = (x >> 3) % view[_WORDS]
        view[_Y] = (y - self._top) % view[_HEIGHT]
        view[_LISTED] = 0
        self._job[_SHIFT] = (x & 7) * 4
        self._compositor.damage(0, self._top, WIDTH, self._bottom - self._top)
        self._compositor.scrolled = True

    def redraw(self, column: int, row: int) -> None:
        """Have one tile redrawn. In a grid that is smaller than the screen, it shows repeatedly."""
        view = self._view
        view[_LISTED] = 0
        size = 1 << view[_POWER]
        left = 8 * view[_WORD] + self._job[_SHIFT] // 4
        y = ((row + 1) * size - 1 - view[_Y]) % view[_HEIGHT] + 1 - size
        while y < self._bottom:
            x = ((column + 1) * size - 1 - left) % (8 * view[_WORDS]) + 1 - size
            while x < WIDTH:
                self._compositor.damage(x, y, size, size)
                x += 8 * view[_WORDS]
            y += view[_HEIGHT]

    @micropython.viper
    def paint(self, row: int, first: int, end: int) -> object:
        state, fields, tiles, table, frame, bitmaps, copy = self._buffers
        view = ptr32(state)
        job = ptr32(fields)
        job[_FIRST] = first
        job[_END] = end
        power = view[_POWER]
        top = row * 8
        while top >> 3 == row:  # once for each row of tiles that these eight lines cross
            y = (view[_Y] + top) % view[_HEIGHT]
            if (y >> power) + 1 != view[_LISTED]:  # List where each word finds its pixels.
                view[_LISTED] = (y >> power) + 1
                grid = ptr8(tiles)
                looks = ptr8(table)
                wide = power - 3  # a tile has 2 to this power words across
                within = (1 << wide) - 1
                start = (y >> power) * view[_WORDS]
                stop = start + view[_WORDS]
                word = start + view[_WORD]
                for at in range(_PLACES, _PLACES + _COLUMNS + 1):
                    job[at] = (looks[grid[word >> wide]] << wide | word & within) << power
                    word += 1
                    if word == stop:
                        word = start
            job[_TOP] = top
            job[_LINE] = y & (1 << power) - 1
            count = (1 << power) - job[_LINE]
            job[_COUNT] = count if count < 8 - (top & 7) else 8 - (top & 7)
            top += job[_COUNT]
            copy(frame, bitmaps, fields)
        return None
