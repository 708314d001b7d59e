"""Stand-ins for the viper functions that would be too slow as plain Python.

Each gives the same pixels as its original, which tests/graphics/test_twins.py checks. They use only
the standard library, so that a browser can run them. A line of pixels is one big number here.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

_LINE_BYTES = 160
_MARGIN = 32
_SWAP_NIBBLES = bytes((byte & 15) << 4 | byte >> 4 for byte in range(256))


def copy_lines(frame: bytearray, bitmaps: bytearray, job: Sequence[int]) -> None:
    first, end, top, line, count, shift = job[:6]
    starts = [4 * (place + line) for place in job[6 + first : 7 + end]]
    words = memoryview(b"".join([bitmaps[at : at + 4 * count] for at in starts])).cast("I")
    size = 4 * (end - first)
    at = top * _LINE_BYTES + 4 * first
    for y in range(count):
        pixels = int.from_bytes(words[y::count].tobytes(), "little") >> shift
        frame[at : at + size] = pixels.to_bytes(size + 4, "little")[:size].translate(_SWAP_NIBBLES)
        at += _LINE_BYTES


def stamp(frame: bytearray, _: object, image: bytearray, job: Sequence[int]) -> None:
    x, y, look, ink, top, bottom, first, end = job[:8]
    x, y = x - _MARGIN, y - _MARGIN
    width, height = image[:2]
    first, end = max(first, x >> 3), min(end, x + width + 7 >> 3)
    if first >= end:
        return
    lines = _lines(bytes(image), look & 3)
    size = 4 * (end - first)
    window = (1 << 8 * size) - 1
    solid = window // 15 * (ink & 15)
    shift = 4 * (8 * end - x)  # from the image's left edge to the window's right
    for line in range(max(top, y), min(bottom, y + height)):
        mask, pixels = lines[line - y]
        mask = mask << shift >> 128 & window
        at = line * _LINE_BYTES + 4 * first
        old = int.from_bytes(frame[at : at + size], "big")
        new = solid if look & 4 else pixels << shift >> 128
        frame[at : at + size] = ((old ^ new) & mask ^ old).to_bytes(size, "big")


@lru_cache(maxsize=1024)
def _lines(image: bytes, flip: int) -> list[tuple[int, int]]:
    """Each line's mask and pixels, as 32 nibbles with the left one highest."""
    width, height = image[:2]
    step = 4 + (width + 7) // 8 * 4
    start = 4 + (flip & 1) * height * step
    lines = []
    for at in range(start, start + height * step, step):
        bits = int.from_bytes(image[at : at + 4], "little")
        pixels = image[at + 4 : at + step].translate(_SWAP_NIBBLES).ljust(16, b"\0")
        lines.append((int(f"{bits:b}", 16) * 15, int.from_bytes(pixels, "big")))
    return lines[::-1] if flip & 2 else lines


def paint_bitmap(bitmap: Any, row: int, first: int, end: int) -> None:
    frame, pixels, top = bitmap._buffers
    above = top * _LINE_BYTES
    size = 4 * (end - first)
    for at in range(8 * row * _LINE_BYTES + 4 * first, 8 * (row + 1) * _LINE_BYTES, _LINE_BYTES):
        frame[at : at + size] = pixels[at - above : at - above + size]


TWINS: dict[str, Callable[..., None]] = {
    "ninepin.devices.blit_viper.copy_lines": copy_lines,
    "ninepin.devices.blit_viper.stamp": stamp,
    "ninepin.devices.bitmap.Bitmap.paint": paint_bitmap,
}
ORIGINALS: dict[str, Callable[..., Any]] = {}
"""The functions that were replaced so far, under the same names."""


def choose(function: Callable[..., Any]) -> Callable[..., Any]:
    """This is `micropython.viper` on a PC."""
    name = f"{function.__module__}.{function.__qualname__}"
    if name not in TWINS:
        return function
    ORIGINALS[name] = function
    return TWINS[name]
