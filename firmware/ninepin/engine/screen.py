"""What every game draws on: 40x25 cells of 8x8 pixels, 16 glyph sprites and 16 colours.

All drawing is clipped to the screen and allocates nothing. What is drawn stays until it is drawn
over, and costs time only when it differs from what is there.
"""

import micropython
from micropython import const

from ninepin.base.loading import transient
from ninepin.devices import font, renderer
from ninepin.engine import modules
from ninepin.video.c64 import C64

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16, uint

    from ninepin.base.board import Bands, Colours

WIDTH = renderer.WIDTH
"""The screen's width in pixels: 320."""
HEIGHT = renderer.HEIGHT
"""The screen's height in pixels: 200."""
COLUMNS = renderer.COLUMNS
"""The screen's width in cells: 40."""
ROWS = renderer.ROWS
"""The screen's height in cells: 25."""
SPRITES = renderer.SPRITES
"""How many glyph sprites there are: 16."""

_COLUMNS = const(40)  # for viper, which cannot use an imported constant
_ROWS = const(25)
_SPACE = const(32)
_ASCII = const(95)  # characters from the space on that are their own glyphs
_NEWLINE = const(10)
_MINUS = const(45)
_ZERO = const(48)
_WIDEST_NUMBER = const(255)


def pen(ink: int, paper: int = 0) -> int:
    """The two colours of a cell, each a place in the palette.

    Over a tile map or a canvas, paper 0 is see-through.
    """
    return ink | paper << 4


class Screen:
    """A game's `self.screen`. Here x and y count cells, except for sprites and `pixel`.

    The attributes, and `reset` and `render`, are for the system.
    """

    def __init__(self, frame: bytearray) -> None:
        self.frame = frame
        self.font = font.Font()
        self.renderer = renderer.Renderer(frame, self.font.bits)
        self.cells = self.renderer.cells
        self.dirty = self.renderer.dirty
        self.sprites = self.renderer.sprites
        self.render = self.renderer.render
        self._glyph = self.font.glyph
        self._place_sprite = self.renderer.place_sprite
        self.load_glyphs(modules.beside(font.__file__, "font.txt"))
        self.font.added = bytearray()  # these stay
        self.reset()

    def reset(self) -> None:
        """Go back to black, in the C64's colours, without a game's layers and glyphs."""
        for glyph in self.font.added:
            self.font.codes[glyph] = 0
        self.font.added = bytearray()
        self.renderer.reset()
        self.palette(C64)
        self.clear(0)

    def palette(self, colours: "Colours", border: int = 0, bands: "Bands" = ()) -> None:
        """Show up to 16 0xRRGGBB colours. A band is (row, colours), in force from that row down.

        `border` is a place in the palette. This allocates, so call it between screens.
        """
        if not 0 <= border < 16:
            raise ValueError("border must be a place in the palette, from 0 to 15")
        self.colours = _sixteen(colours)
        self.border = border
        self.bands = tuple((row, _sixteen(band)) for row, band in bands)
        self.recoloured = True

    def load_glyphs(self, path: str) -> None:
        """Add the glyphs of a text file to the font, until the game ends."""
        with transient():
            from ninepin.formats import art
        art.load_glyphs(path, self.font)
        self.renderer.redraw()  # a glyph may have kept its number and changed its look

    def load_art(self, path: str) -> dict[str, bytearray]:
        """The pictures of a text file by name, for `draw`. Load the glyphs that they use first."""
        with transient():
            from ninepin.formats import art
        return art.load(path, self.font)

    def clear(self, pen: int) -> None:
        """Fill every cell with a space."""
        self._paint(0, 0, _COLUMNS, _ROWS, _SPACE | pen << 8, 0)

    def put(self, x: int, y: int, code: int, pen: int) -> None:
        """Write one character, given as its code point."""
        self._paint(x, y, 1, 1, self._glyph(code, 0) | pen << 8, 0)

    def fill(self, x: int, y: int, width: int, height: int, code: int, pen: int) -> None:
        """Fill a rectangle with one character, given as its code point."""
        self._paint(x, y, width, height, self._glyph(code, 0) | pen << 8, 0)

    def tint(self, x: int, y: int, width: int, height: int, pen: int) -> None:
        """Change the colours of cells, and keep their characters."""
        self._paint(x, y, width, height, pen << 8, 0xFF)

    def box(self, x: int, y: int, width: int, height: int, pen: int) -> None:
        """Draw a frame with round corners, empty inside."""
        self.fill(x, y, width, height, 0x2500, pen)  # ─
        self.fill(x, y + 1, width, height - 2, 0x2502, pen)  # │
        self.fill(x + 1, y + 1, width - 2, height - 2, _SPACE, pen)
        self.text(x, y, "╭", pen)
        self.text(x + width - 1, y, "╮", pen)
        self.text(x, y + height - 1, "╰", pen)
        self.text(x + width - 1, y + height - 1, "╯", pen)

    @micropython.viper
    def _paint(self, x: int, y: int, width: int, height: int, cell: int, kept: int) -> object:
        cells = ptr16(self.cells)
        dirty = ptr8(self.dirty)
        left = x if x > 0 else 0
        right = x + width if x + width < _COLUMNS else _COLUMNS
        if left < right:
            for row in range(y if y > 0 else 0, y + height if y + height < _ROWS else _ROWS):
                dirty[row] = 1
                for at in range(row * _COLUMNS + left, row * _COLUMNS + right):
                    cells[at] = cells[at] & kept | cell
        return None

    def centre(self, y: int, text: str, pen: int) -> None:
        """Write text in the middle of a row."""
        self.text((_COLUMNS - len(text)) // 2, y, text, pen)

    @micropython.viper
    def text(self, x: int, y: int, text: object, pen: int) -> int:
        """Write text, and return the column after it. A newline goes on below its start."""
        length = int(len(text))  # type: ignore[arg-type]
        source = ptr8(text)
        cells = ptr16(self.cells)
        dirty = ptr8(self.dirty)
        left = x
        at = 0
        for _ in range(length):
            glyph = source[at]
            if uint(glyph - _SPACE) < uint(_ASCII):
                at += 1
            elif glyph == _NEWLINE:
                at += 1
                x = left
                y += 1
                continue
            else:
                glyph = int(self.font.read(text, at))
                at = glyph >> 8
            if uint(x) < uint(_COLUMNS) and uint(y) < uint(_ROWS):
                cells[y * _COLUMNS + x] = glyph & 0xFF | pen << 8
                dirty[y] = 1
            x += 1
        return x

    @micropython.viper
    def number(self, x: int, y: int, value: int, width: int, pen: int) -> object:
        """Write a number at the right of `width` cells, and blank the rest of them."""
        if width > _WIDEST_NUMBER:
            raise ValueError("width must be at most 255")
        if uint(y) >= uint(_ROWS):
            return None
        cells = ptr16(self.cells)
        ptr8(self.dirty)[y] = 1
        sign = _SPACE
        if value < 0:
            sign = _MINUS
            value = 0 - value
        for place in range(width):
            if value or not place:
                code = _ZERO + value % 10
                value //= 10
            else:
                code = sign
                sign = _SPACE
            column = x + width - 1 - place
            if uint(column) < uint(_COLUMNS):
                cells[y * _COLUMNS + column] = code | pen << 8
        return None

    @micropython.viper
    def draw(self, x: int, y: int, picture: object) -> object:
        """Write a picture from `load_art`, with its top left corner at a cell."""
        if not isinstance(picture, bytearray):  # anything else might not lie at an even address
            raise TypeError("picture must come from load_art")
        source = ptr16(picture)
        size = int(len(picture)) >> 1
        if not size or size <= (source[0] >> 8) * (source[0] & 0xFF):
            raise ValueError("picture must come from load_art")
        cells = ptr16(self.cells)
        dirty = ptr8(self.dirty)
        at = 1
        for row in range(y, y + (source[0] >> 8)):
            for column in range(x, x + (source[0] & 0xFF)):
                if uint(column) < uint(_COLUMNS) and uint(row) < uint(_ROWS):
                    cells[row * _COLUMNS + column] = source[at]
                    dirty[row] = 1
                at += 1
        return None

    @micropython.viper
    def sprite(self, number: int, x: int, y: int, code: int, ink: int) -> object:
        """Show a character over all else, at any pixel. Of numbers 0-15, higher lie on top."""
        self._place_sprite(number, x, y, self._glyph(code, 0), ink)
        return None

    def hide(self, number: int) -> None:
        """Hide the glyph sprite with this number."""
        self._place_sprite(number, 0, -8, _SPACE, 0)

    def code_at(self, x: int, y: int) -> int | None:
        """The code point of the character in a cell, or None outside the screen."""
        if 0 <= x < _COLUMNS and 0 <= y < _ROWS:
            return self.font.codes[self.cells[2 * (_COLUMNS * y + x)]] or _SPACE
        return None

    def pen_at(self, x: int, y: int) -> int | None:
        """The pen of a cell, or None outside the screen. Its ink is `& 15`, its paper `>> 4`."""
        if 0 <= x < _COLUMNS and 0 <= y < _ROWS:
            return self.cells[2 * (_COLUMNS * y + x) + 1]
        return None

    def pixel(self, x: int, y: int) -> int | None:
        """A pixel's place in the palette as the last tick showed it, with every layer.

        It is None outside the screen. The system draws on the screen too, so a game that is to
        replay must not let this decide its play.
        """
        if 0 <= x < WIDTH and 0 <= y < HEIGHT:
            return self.frame[(WIDTH * y + x) >> 1] >> (~x & 1) * 4 & 15
        return None

    def row(self, y: int) -> str:
        """A row of cells as text. This allocates."""
        cells = self.renderer.visible_cells()
        text = bytearray()  # `chr` would leave every character among MicroPython's names for good
        for x in range(_COLUMNS):
            code = self.font.codes[cells[2 * (_COLUMNS * y + x)]] or _SPACE
            if code >> 11:
                text.append(0xE0 | code >> 12)
            if code >> 7:
                text.append((0x80 if code >> 11 else 0xC0) | code >> 6 & 0x3F)
            text.append(0x80 | code & 0x3F if code >> 7 else code)
        return str(text, "utf-8")


def _sixteen(colours: "Colours") -> "Colours":
    if len(colours) > 16:
        raise ValueError("a palette has at most 16 colours")
    for colour in colours:
        if not isinstance(colour, int) or not 0 <= colour <= 0xFFFFFF:
            raise ValueError(f"a colour must be a number such as 0xFF8000, not {colour!r}")
    return tuple(colours) + (0,) * (16 - len(colours))
