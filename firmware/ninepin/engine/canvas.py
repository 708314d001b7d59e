"""Drawing at any pixel, with the names and the arguments of MicroPython's `framebuf`.

    canvas = Canvas(screen)
    canvas.line(0, 199, 319, 0, WHITE)
    canvas.circle(160, 100, 30, RED, True)

A canvas lies under the cells, whose paper 0 is see-through, and under the sprites. What is drawn
stays. A colour `c` is a place in the palette. Only making it, and `picture`, allocate.
"""

import framebuf
import micropython
from micropython import const

from ninepin.base.loading import transient
from ninepin.devices import renderer
from ninepin.devices.bitmap import Bitmap
from ninepin.devices.compositor import check_band, compositor_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

    from viper import uint

    from ninepin.engine.screen import Screen
    from ninepin.engine.sprites import Sheet

# Beyond these, `framebuf` overflows, runs for minutes, or runs out of stack.
_FARTHEST = const(4096)
_LARGEST_RADIUS = const(800)
_MOST_CORNERS = const(64)
_LARGEST_SCALE = const(20)
_MOST_DIGITS = const(10)

_STRIP = const(16)  # lines. A Pico's heap seldom has room for a whole canvas in one piece.

_SPACE = const(32)
_MINUS = const(45)
_ZERO = const(48)


class Canvas:
    """Pixels from line `top` of the screen to the line above `bottom`, both multiples of 8.

    Its coordinates are the screen's. It starts in colour 0, and takes 160 bytes for each line.
    Drawing is clipped to it, but must stay within 4096 pixels of the screen's corner.
    """

    def __init__(self, screen: "Screen", top: int = 0, bottom: int = renderer.HEIGHT) -> None:
        check_band(top, bottom)
        self._screen = screen
        self._compositor = compositor_of(screen.renderer)
        self._top = top
        self._bottom = bottom
        self._strips: list[Bitmap] = []
        self._buffers = []
        self._tops = bytes(range(top, bottom, _STRIP))
        for start in range(top, bottom, _STRIP):
            end = min(start + _STRIP, bottom)
            strip = Bitmap(self._compositor, start, end)
            self._strips.append(strip)
            self._buffers.append(
                framebuf.FrameBuffer(strip.pixels, renderer.WIDTH, end - start, framebuf.GS4_HMSB)
            )
            self._compositor.add_backdrop(strip.paint, start, end)

    def fill(self, c: int) -> None:
        """Fill the whole canvas."""
        self.fill_rect(0, 0, renderer.WIDTH, renderer.HEIGHT, c)

    def pixel(self, x: int, y: int, c: int | None = None) -> int | None:
        """Set a pixel. Without `c`, return its colour, or None outside the canvas."""
        if c is not None:
            self.fill_rect(x, y, 1, 1, c)
        elif self._top <= y < self._bottom:
            strip = (y - self._top) // _STRIP
            return self._buffers[strip].pixel(x, y - self._tops[strip])
        return None

    def hline(self, x: int, y: int, w: int, c: int) -> None:
        """Draw a line of `w` pixels to the right."""
        self.fill_rect(x, y, w, 1, c)

    def vline(self, x: int, y: int, h: int, c: int) -> None:
        """Draw a line of `h` pixels downwards."""
        self.fill_rect(x, y, 1, h, c)

    def line(self, x1: int, y1: int, x2: int, y2: int, c: int) -> None:
        """Draw a line that includes both its ends."""
        span = self._touch(min(x1, x2), min(y1, y2), abs(x2 - x1) + 1, abs(y2 - y1) + 1)
        for strip in range(span & 15, span >> 4):
            self._buffers[strip].line(x1, y1 - self._tops[strip], x2, y2 - self._tops[strip], c)

    def rect(self, x: int, y: int, w: int, h: int, c: int, f: bool = False) -> None:
        """Draw the outline of a rectangle, or with `f` fill it."""
        if w > 0 and h > 0:
            span = self._touch(x, y, w, h)
            for strip in range(span & 15, span >> 4):
                self._buffers[strip].rect(x, y - self._tops[strip], w, h, c, f)

    def fill_rect(self, x: int, y: int, w: int, h: int, c: int) -> None:
        """Fill a rectangle."""
        span = self._touch(x, y, w, h)
        for strip in range(span & 15, span >> 4):
            self._buffers[strip].fill_rect(x, y - self._tops[strip], w, h, c)

    def ellipse(
        self, x: int, y: int, xr: int, yr: int, c: int, f: bool = False, m: int = 15
    ) -> None:
        """Draw an ellipse about (x, y), with radii of up to 800, or with `f` fill it.

        The bits of `m` choose its quarters: 1 is the top right, and 2, 4 and 8 go anticlockwise.
        """
        if not (0 <= xr <= _LARGEST_RADIUS and 0 <= yr <= _LARGEST_RADIUS):
            raise ValueError("a radius must be from 0 to 800")
        span = self._touch(x - xr, y - yr, 2 * xr + 1, 2 * yr + 1)
        for strip in range(span & 15, span >> 4):
            self._buffers[strip].ellipse(x, y - self._tops[strip], xr, yr, c, f, m)

    def circle(self, x: int, y: int, r: int, c: int, f: bool = False) -> None:
        """Draw a circle about (x, y), or with `f` fill it."""
        self.ellipse(x, y, r, r, c, f)

    def poly(self, x: int, y: int, coords: "array[int]", c: int, f: bool = False) -> None:
        """Draw a closed polygon at (x, y), or with `f` fill it.

        `coords` has up to 64 corners, as in `array("h", [x0, y0, x1, y1, ...])`.
        """
        if len(coords) > 2 * _MOST_CORNERS:
            raise ValueError("a polygon has at most 64 corners")
        if len(coords) >= 2:
            span = self._touch_corners(x, y, coords)
            for strip in range(span & 15, span >> 4):
                self._buffers[strip].poly(x, y - self._tops[strip], coords, c, f)

    def scroll(self, xstep: int, ystep: int) -> None:
        """Shift the canvas. It keeps its old pixels along the edge. This takes several frames."""
        self._touch(xstep, ystep, 0, 0)
        self._touch(0, 0, renderer.WIDTH, renderer.HEIGHT)
        count = len(self._buffers)
        for turn in range(count):  # each strip is moved before those that it takes lines from
            strip = count - 1 - turn if ystep > 0 else turn
            self._buffers[strip].scroll(xstep, ystep)
            for other in range(count):
                if other != strip:
                    y = self._tops[other] + ystep - self._tops[strip]
                    self._buffers[strip].blit(self._buffers[other], xstep, y)

    def text(self, s: str, x: int, y: int, c: int = 1, scale: int = 1) -> None:
        """Write a line of text in the screen's font, with its top left corner at a pixel.

        Each character is 8 times `scale` pixels wide and high, for a scale from 1 to 20.
        """
        span = self._touch_characters(x, y, len(s), scale)
        at = 0
        for place in range(len(s)):
            at = self._screen.font.read(s, at)
            self._glyph(span, at & 0xFF, x + 8 * scale * place, y, c, scale)
            at >>= 8

    def number(
        self, value: int, x: int, y: int, c: int, digits: int, scale: int = 2, paper: int = 0
    ) -> None:
        """Write a number in large digits at the right of a box, which it first fills with `paper`.

        The box has room for `digits` characters. Call this only when the number changes.
        """
        if not 0 < digits <= _MOST_DIGITS:
            raise ValueError("digits must be from 1 to 10")
        span = self._touch_characters(x, y, digits, scale)
        self.fill_rect(x, y, 8 * scale * digits, 8 * scale, paper)
        sign = _MINUS if value < 0 else _SPACE
        value = abs(value)
        for place in range(digits):
            blank = place and not value
            glyph = sign if blank else _ZERO + value % 10
            self._glyph(span, glyph, x + 8 * scale * (digits - 1 - place), y, c, scale)
            if blank:
                break
            value //= 10

    def blit(self, sheet: "Sheet", x: int, y: int, frame: int = 0, flip: int = 0) -> None:
        """Stamp a frame of a sheet onto the canvas, where it stays without costing a sprite."""
        image = sheet._image(frame, flip)
        span = self._touch(x, y, image[0], image[1])
        for strip in range(span & 15, span >> 4):
            self._strips[strip].image(image, x, y - self._tops[strip], flip)

    def picture(self, path: str, x: int = 0, y: int = 0) -> None:
        """Draw a PNG of any size, such as a title. It reads the flash, so call it between screens.

        Its colours must be in the screen's palette. Magenta and no alpha are transparent.
        """
        with transient():
            from ninepin.base import assets
            from ninepin.formats.picture import KEY, Picture
        picture = Picture(assets.open_converted(path, assets.PICTURE), path)
        with picture.file:
            picture.match(self._screen.colours, KEY)
            self._touch(x, y, picture.width, picture.height)
            for line in range(max(y, self._top), min(y + picture.height, self._bottom)):
                strip, within = divmod(line - self._top, _STRIP)
                self._strips[strip].line(x, within, picture.read(0, line - y, picture.width, 1))

    def remove(self) -> None:
        """Take the canvas off the screen."""
        for strip in self._strips:
            self._compositor.remove_backdrop(strip.paint)

    def _glyph(self, span: int, glyph: int, x: int, y: int, c: int, scale: int) -> None:
        for strip in range(span & 15, span >> 4):
            self._strips[strip].glyph(glyph, x, y - self._tops[strip], c, scale)

    @micropython.viper
    def _touch(self, x: int, y: int, width: int, height: int) -> int:
        """Have a rectangle shown. Returns its first strip, plus 16 times the one past its last."""
        span = x + _FARTHEST | y + _FARTHEST | x + width + _FARTHEST | y + height + _FARTHEST
        if uint(span) >= uint(2 * _FARTHEST):
            raise ValueError("drawing must stay within 4096 pixels of the screen's corner")
        top = int(self._top)
        bottom = int(self._bottom)
        first = y if y > top else top
        end = y + height if y + height < bottom else bottom
        if first >= end:
            return 0
        self._compositor.damage(x, first, width, end - first)
        return (first - top) // _STRIP | (end - top + _STRIP - 1) // _STRIP << 4

    def _touch_characters(self, x: int, y: int, count: int, scale: int) -> int:
        if not 0 < scale <= _LARGEST_SCALE:
            raise ValueError("scale must be from 1 to 20")
        return self._touch(x, y, 8 * scale * count, 8 * scale)

    def _touch_corners(self, x: int, y: int, coords: "array[int]") -> int:
        left = right = coords[0]
        top = bottom = coords[1]
        for at in range(2, len(coords) - 1, 2):
            left = min(left, coords[at])
            right = max(right, coords[at])
            top = min(top, coords[at + 1])
            bottom = max(bottom, coords[at + 1])
        # Filling rounds towards zero, which can reach one pixel past the corners.
        return self._touch(x + left - 1, y + top, right - left + 3, bottom - top + 1)
