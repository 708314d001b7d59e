"""Which 8x8 glyph shows which character. There is room for 256 at a time."""

from array import array

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16, uint

_SPARE_GLYPHS = const(160)  # 128-255, then 0-31: a hash table for all that is not ASCII
_QUESTION_MARK = const(63)


class Font:
    def __init__(self) -> None:
        self.bits = bytearray(256 * 8)  # a byte a line, with the left pixel in the high bit
        self.codes = array("H", bytes(512))  # each glyph's code point, or 0 while it is free
        self.codes[32] = 32
        self.added = bytearray()  # the glyphs that the running game has loaded

    @micropython.viper
    def read(self, text: object, at: int) -> int:
        """The glyph of the character at byte `at`, plus 256 times the place of the next.

        Indexing a str would allocate, so its UTF-8 is decoded here. Bytes are a character each.
        """
        source = ptr8(text)
        code = source[at]
        at += 1
        if code >= 0xC0 and isinstance(text, str):
            more = 0x40  # each further high bit of the first byte announces six more bits
            while code & more:
                code = code << 6 | source[at] & 0x3F
                at += 1
                more <<= 5
            code &= more - 1
        return int(self.glyph(code, 0)) | at << 8

    @micropython.viper
    def glyph(self, code: int, claim: int) -> int:
        """The glyph of a code point, or the question mark's if it has none.

        With `claim`, a code point that has none gets a free one, while there is one.
        """
        codes = ptr16(self.codes)
        if uint(code - 32) < uint(95):  # ASCII
            if claim:
                codes[code] = code
            return code
        probe = code * 37 >> 2 & 127
        for _ in range(_SPARE_GLYPHS):
            glyph = (128 + probe) & 255
            if codes[glyph] == 0:
                if not claim:
                    break
                codes[glyph] = code
            if codes[glyph] == code:
                return glyph
            probe += 1
            if probe == _SPARE_GLYPHS:
                probe = 0
        return _QUESTION_MARK
