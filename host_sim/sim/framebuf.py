"""The part of MicroPython's `framebuf` that the graphics layers use, giving the same pixels.

tests/graphics/test_canvas.py compares the two.
"""

from collections.abc import Iterator, Sequence

RGB565 = 1
GS4_HMSB = 2
GS8 = 6


def FrameBuffer(buffer: bytearray, width: int, height: int, format: int) -> "_Nibbles | _Words":
    if format in (RGB565, GS8):
        return _Words(buffer, width, height, 2 if format == RGB565 else 1)
    if format != GS4_HMSB or width % 2:
        raise ValueError("the simulator's framebuf draws only in GS4_HMSB, at an even width")
    return _Nibbles(buffer, width, height)


class _Words:
    """Pixels of `size` whole bytes, which can only be filled."""

    def __init__(self, buffer: bytearray, width: int, height: int, size: int) -> None:
        self._buffer = buffer
        self._width = width
        self._height = height
        self._size = size

    def fill_rect(self, x: int, y: int, w: int, h: int, c: int) -> None:
        left = max(x, 0)
        pixels = c.to_bytes(self._size, "little") * (min(x + w, self._width) - left)
        for line in range(max(y, 0), min(y + h, self._height)):
            at = (line * self._width + left) * self._size
            self._buffer[at : at + len(pixels)] = pixels


class _Nibbles:
    def __init__(self, buffer: bytearray, width: int, height: int) -> None:
        self._buffer = buffer
        self._width = width
        self._height = height

    def fill(self, c: int) -> None:
        self.fill_rect(0, 0, self._width, self._height, c)

    def pixel(self, x: int, y: int, c: int | None = None) -> int | None:
        if not (0 <= x < self._width and 0 <= y < self._height):
            return None
        at = y * self._width + x >> 1
        shift = 0 if x & 1 else 4
        if c is None:
            return self._buffer[at] >> shift & 15
        self._buffer[at] = self._buffer[at] & 0xF0 >> shift | (c & 15) << shift
        return None

    def fill_rect(self, x: int, y: int, w: int, h: int, c: int) -> None:
        left, right = max(x, 0), min(x + w, self._width)
        if left >= right:
            return
        pairs = bytes([(c & 15) * 0x11]) * (right // 2 - (left + 1) // 2)
        for line in range(max(y, 0), min(y + h, self._height)):
            at = line * self._width + left + 1 >> 1
            self._buffer[at : at + len(pairs)] = pairs
            if left & 1:
                self.pixel(left, line, c)
            if right & 1:
                self.pixel(right - 1, line, c)

    def hline(self, x: int, y: int, w: int, c: int) -> None:
        self.fill_rect(x, y, w, 1, c)

    def vline(self, x: int, y: int, h: int, c: int) -> None:
        self.fill_rect(x, y, 1, h, c)

    def rect(self, x: int, y: int, w: int, h: int, c: int, f: bool = False) -> None:
        if f:
            self.fill_rect(x, y, w, h, c)
            return
        for line in y, y + h - 1:
            self.hline(x, line, w, c)
        for column in x, x + w - 1:
            self.vline(column, y, h, c)

    def line(self, x1: int, y1: int, x2: int, y2: int, c: int) -> None:
        dx, dy = abs(x2 - x1), abs(y2 - y1)
        right, down = 1 if x2 > x1 else -1, 1 if y2 > y1 else -1
        steps = max(dx, dy)
        for step in range(steps):  # A half rounds away from the start.
            across = (2 * step * dx + steps) // (2 * steps)
            along = (2 * step * dy + steps) // (2 * steps)
            self.pixel(x1 + right * across, y1 + down * along, c)
        self.pixel(x2, y2, c)

    def ellipse(
        self, x: int, y: int, xr: int, yr: int, c: int, f: bool = False, m: int = 15
    ) -> None:
        points = [(0, 0)]
        if xr or yr:
            points = [*_arc(xr, yr), *((dx, dy) for dy, dx in _arc(yr, xr))]
        for quarter, (right, down) in enumerate(((1, -1), (-1, -1), (-1, 1), (1, 1))):
            for dx, dy in points if m >> quarter & 1 else ():
                if f:
                    self.hline(min(x, x + right * dx), y + down * dy, dx + 1, c)
                else:
                    self.pixel(x + right * dx, y + down * dy, c)

    def poly(self, x: int, y: int, coords: Sequence[int], c: int, f: bool = False) -> None:
        corners = list(zip(coords[::2], coords[1::2], strict=False))
        path = corners[:1] + corners[::-1]
        edges = list(zip(path, path[1:], strict=False))  # noqa: RUF007
        crossings: dict[int, list[int]] = {}
        for (x1, y1), (x2, y2) in edges:
            if not f or y1 == y2:
                self.line(x + x1, y + y1, x + x2, y + y2, c)
                continue
            self.pixel(x + (x1 if y1 > y2 else x2), y + max(y1, y2), c)
            for row in range(min(y1, y2), max(y1, y2)):
                run = _towards_zero(32 * (x2 - x1) * (row - y1), y2 - y1)
                crossings.setdefault(row, []).append(_towards_zero(32 * x1 + run + 16, 32))
        for row, places in crossings.items():
            places.sort()
            for left, right in zip(places[::2], places[1::2], strict=True):
                self.hline(x + left, y + row, right - left + 1, c)

    def scroll(self, xstep: int, ystep: int) -> None:
        self.blit(self, xstep, ystep)

    def blit(self, fbuf: "_Nibbles", x: int, y: int) -> None:
        """A pixel is one hex digit here."""
        left, right = max(x, 0), min(x + fbuf._width, self._width)
        lines = range(max(y, 0), min(y + fbuf._height, self._height))
        if left >= right or not lines:
            return
        source, size = fbuf._buffer.hex(), self._width // 2
        for line in lines:
            old = self._buffer[line * size : (line + 1) * size].hex()
            start = (line - y) * fbuf._width - x
            new = old[:left] + source[start + left : start + right] + old[right:]
            self._buffer[line * size : (line + 1) * size] = bytes.fromhex(new)


def _arc(a: int, b: int) -> Iterator[tuple[int, int]]:
    """The steep part of an ellipse's quarter, from (a, 0) on, by the least error at each step."""

    def error(x: int, y: int) -> int:
        return (b * x) ** 2 + (a * y) ** 2 - (a * b) ** 2

    x, y = a, 0
    while b * b * x >= a * a * y:
        yield x, y
        y += 1
        if error(x, y) + error(x - 1, y) > 0:
            x -= 1


def _towards_zero(numerator: int, denominator: int) -> int:
    quotient = abs(numerator) // abs(denominator)
    return quotient if (numerator < 0) == (denominator < 0) else -quotient
