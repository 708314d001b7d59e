"""Maps from the Tiled editor, which scroll by the pixel in both directions.

    level = TileMap(screen, modules.beside(__file__, "cave.tmx"), top=16)
    level.centre(hero.x, hero.y)

A map lies under the cells, whose paper 0 is see-through. Only loading it allocates.
"""

import json
import struct
from array import array

import micropython
from micropython import const

from ninepin.base.loading import transient
from ninepin.devices import renderer
from ninepin.devices.compositor import check_band, compositor_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from viper import ptr8, ptr32

    from ninepin.engine.screen import Screen

EMPTY = const(-1)
"""The ID of a place that has no tile."""

_COLUMNS = const(40)

# The job for `copy_lines`, as devices/blit_viper.py describes it.
_FIRST = const(0)
_END = const(1)
_TOP = const(2)
_LINE = const(3)
_COUNT = const(4)
_SHIFT = const(5)
_PLACES = const(6)

# The view. A word is eight pixels.
_WORD = const(0)  # of the map's lines, at the left of the screen
_Y = const(1)  # the map's line that would be at the very top of the screen
_POWER = const(2)  # a tile's side is 2 to this power
_WORDS = const(3)  # in a line of the map
_HEIGHT = const(4)  # of the map, in pixels
_LISTED = const(5)  # the row of tiles whose places are in the job, plus 1


class MapObject:
    """A point, a shape or a tile from one of a map's object layers."""

    name: str
    """Its Name in Tiled."""
    kind: str
    """Its Class in Tiled, or else that of its tile."""
    x: int
    """Its left edge, in the map's pixels."""
    y: int
    """Its top edge."""
    width: int
    """Its width, which is 0 for a point."""
    height: int
    """Its height."""
    properties: "dict[str, Any]"
    """Its custom properties."""

    def __init__(self, fields: "list[Any]") -> None:
        self.name, self.kind, self.x, self.y, self.width, self.height, self.properties = fields


class TileMap:
    """A .tmx or .tmj file, shown from line `top` of the screen to the line above `bottom`.

    Both are multiples of 8, and the lines outside are left for a score bar. The colours of the
    tiles must be in the screen's palette, so set that first. With `wrap`, the map repeats for ever.
    `room` is the columns times the rows of the largest map that `load` will get. It sets their
    memory aside, since a Pico may have no large piece left later in a game.
    """

    x: int
    """The map's pixel at the left of the view. `scroll` and `centre` change it."""
    y: int
    """The map's pixel at the top of the view."""
    width: int
    """The map's width in pixels."""
    height: int
    """The map's height in pixels."""
    columns: int
    """The map's width in tiles."""
    rows: int
    """The map's height in tiles."""
    tile_size: int
    """The side of a tile: 8, 16 or 32 pixels."""
    objects: list[MapObject]
    """What lies in the map's object layers, such as where enemies start."""
    properties: "dict[str, Any]"
    """The map's custom properties."""

    def __init__(
        self,
        screen: "Screen",
        path: str,
        top: int = 0,
        bottom: int = renderer.HEIGHT,
        wrap: bool = False,
        room: int = 0,
    ) -> None:
        check_band(top, bottom)
        self._screen = screen
        self._compositor = compositor_of(screen.renderer)
        self._top = top
        self._bottom = bottom
        self._wrap = wrap
        self._origin = [0, 0, (1 << bottom // 8) - (1 << top // 8)]  # see devices/overlay.py
        self._tileset: object = None  # tells which tiles `_bitmaps` holds, and in what colours
        self._grid = bytearray(room)
        self._job = array("I", bytes(4 * (_PLACES + _COLUMNS + 1)))
        self.load(path)

    def load(self, path: str) -> None:
        """Show another map in this one's place, from its top left corner. Its sprites stay.

        This is far quicker than making a new TileMap if both maps have the same tiles.
        """
        with transient():
            from ninepin.base import assets
        with assets.open_converted(path, assets.MAP) as file:  # host_sim/art/tiled.py writes it
            self._compositor.remove_backdrop(self._paint)
            self._buffers: Any = None  # This makes room, as does the next line.
            self.objects = []
            columns, rows, size, length, checksum = struct.unpack("<3HI4s", file.read(14))
            if columns * rows > len(self._grid):
                self._grid = bytearray(columns * rows)
            about = json.loads(file.read(length))
            self.objects = [MapObject(json.loads(file.read(n))) for n in about["objects"]]
            file.readinto(memoryview(self._grid)[: columns * rows])  # type: ignore[attr-defined]
            count = len(about["ids"])
            tileset = checksum, size, count, self._screen.colours
            if tileset != self._tileset:
                self._tileset = None
                self._bitmaps = bytearray()  # lets the old ones go first
                self._bitmaps = bytearray(count * size * size // 2)
                with transient():
                    from ninepin.formats.picture import Picture
                picture = Picture(file, path)
                picture.match(self._screen.colours, None)
                picture.read_nibbles(self._bitmaps)
                self._tileset = tileset
        self._power = power = 3 if size == 8 else 4 if size == 16 else 5
        self._view = array("I", [0, 0, power, columns * size // 8, rows * size, 0])
        self._ticks = 0
        self.columns = columns
        self.rows = rows
        self.tile_size = size
        self.width = columns * size
        self.height = rows * size
        self.properties = about["properties"]
        # The grid holds slots: one for each tile, and more for tiles that are flipped or stacked.
        self._ids: array[int] = array("h", about["ids"])
        self._plain_slots = bytes(about["plain"])  # by ID
        self._kinds = bytes(about["kinds"])
        self._kind_names: list[str] = about["kind_names"]
        self._animations = [array("H", steps) for steps in about["animations"]]
        self._looks = looks = bytearray(range(count))  # which bitmap each slot shows now
        frame, copy = self._screen.frame, self._compositor.copy_lines
        self._buffers = self._view, self._job, self._grid, looks, frame, self._bitmaps, copy
        self._compositor.add_backdrop(self._paint, self._top, self._bottom)
        self._show(0, 0)

    def scroll(self, x: int, y: int) -> None:
        """Bring a pixel of the map to the top left of the view, or as near as its edges allow."""
        if not self._wrap:
            x = max(0, min(x, self.width - renderer.WIDTH))
            y = max(0, min(y, self.height - self._bottom + self._top))
        if x != self.x or y != self.y:
            self._show(x, y)

    def centre(self, x: int, y: int) -> None:
        """Bring a pixel of the map to the middle of the view, or as near as its edges allow."""
        self.scroll(x - renderer.WIDTH // 2, y - (self._bottom - self._top) // 2)

    def tile(self, column: int, row: int) -> int:
        """The ID that Tiled shows for the topmost tile at a place, or EMPTY."""
        return self._ids[self._slot(column, row)]

    def set_tile(self, column: int, row: int, tile: int) -> None:
        """Put one tile, or EMPTY, at a place of the map, instead of all that lay there."""
        if self._wrap:
            column %= self.columns
            row %= self.rows
        slot = self._plain_slots[tile] if 0 <= tile < len(self._plain_slots) else 0
        if not slot and tile != EMPTY:
            raise ValueError(f"the map has no tile {tile}")
        if 0 <= column < self.columns and 0 <= row < self.rows:
            self._grid[row * self.columns + column] = slot
            self._damage(column, row)

    def kind_at(self, x: int, y: int) -> str:
        """The Class that Tiled gives the tile under a pixel of the map, or an empty string."""
        return self._kind_names[self._kinds[self._slot(x >> self._power, y >> self._power)]]

    def hits(self, x: int, y: int, width: int, height: int, kind: str) -> bool:
        """Whether a rectangle of the map's pixels touches any tile of a Class, such as "solid"."""
        if width <= 0 or height <= 0:
            return False
        power, columns, rows = self._power, self.columns, self.rows
        left = x >> power
        top = y >> power
        right = (x + width - 1 >> power) + 1
        bottom = (y + height - 1 >> power) + 1
        if not self._wrap:
            left = left if left > 0 else 0
            top = top if top > 0 else 0
            right = right if right < columns else columns
            bottom = bottom if bottom < rows else rows
        for row in range(top, bottom if bottom < top + rows else top + rows):
            start = row % rows * columns
            for column in range(left, right if right < left + columns else left + columns):
                if self._kind_names[self._kinds[self._grid[start + column % columns]]] == kind:
                    return True
        return False

    def animate(self) -> None:
        """Call this once a tick to run the animations of the tileset."""
        self._ticks = (self._ticks + 1) & 0xFFFFFFF
        changed = False
        for steps in self._animations:  # a slot, then pairs of a look and the tick that ends it
            now = self._ticks % steps[-1]
            at = 1
            while now >= steps[at + 1]:
                at += 2
            if self._looks[steps[0]] != steps[at]:
                self._looks[steps[0]] = steps[at]
                changed = True
        if changed:
            self._show(self.x, self.y)

    def remove(self) -> None:
        """Take the map off the screen, with its sprites."""
        self._compositor.remove_backdrop(self._paint)
        if self._compositor.overlay:
            for sprite in self._compositor.overlay.sprites[:]:
                if sprite._origin is self._origin:
                    sprite.remove()

    def _slot(self, column: int, row: int) -> int:
        if 0 <= column < self.columns and 0 <= row < self.rows:
            return self._grid[row * self.columns + column]
        return self._slot(column % self.columns, row % self.rows) if self._wrap else 0

    def _show(self, x: int, y: int) -> None:
        """Have all of the view drawn again, from this pixel of the map."""
        self._origin[0] = self.x = x
        self._origin[1] = y - self._top
        self.y = y
        view = self._view
        view[_WORD] = (x >> 3) % view[_WORDS]
        view[_Y] = (y - self._top) % view[_HEIGHT]
        view[_LISTED] = 0
        self._job[_SHIFT] = (x & 7) * 4
        self._compositor.damage(0, self._top, renderer.WIDTH, self._bottom - self._top)
        self._compositor.scrolled = True

    def _damage(self, column: int, row: int) -> None:
        """Have a tile drawn again. In a map that is smaller than the view, it shows repeatedly."""
        self._view[_LISTED] = 0
        size = self.tile_size
        y = ((row + 1) * size - 1 - self._origin[1]) % self.height + 1 - size
        while y < self._bottom:
            x = ((column + 1) * size - 1 - self.x) % self.width + 1 - size
            while x < renderer.WIDTH:
                self._compositor.damage(x, y, size, size)
                x += self.width
            y += self.height

    @micropython.viper
    def _paint(self, row: int, first: int, end: int) -> object:
        """The backdrop of some cells in a row. The grid repeats beyond its edges."""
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
