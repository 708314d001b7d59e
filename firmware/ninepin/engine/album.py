"""Pictures that stay on the flash, for a game that has too many to keep in memory."""

import micropython
from micropython import const

from ninepin.base.loading import transient

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16, uint

    from ninepin.engine.screen import Screen

_COLUMNS = const(40)  # for viper, which cannot use an imported constant
_ROWS = const(25)
_TITLE_WORDS = const(4)
_PIECE_WORDS = const(128)  # read at a time. A cell is a word, and so is a picture's size.


class Album:
    """The pictures of an album.txt, counted from 0. Load the glyphs that they use first.

    Drawing allocates nothing, however large the picture is.
    """

    def __init__(self, screen: "Screen", path: str) -> None:
        with transient():
            from ninepin.formats import art
        self._file, self._body, self._places, self._glyphs = art.open_pictures(path, screen.font)
        self._screen = screen
        self._piece = bytearray(2 * _PIECE_WORDS)
        self._title = bytearray(2 * _TITLE_WORDS)

    @micropython.viper
    def draw(self, x: int, y: int, index: int) -> object:
        """Draw a picture, with its top left corner at a cell."""
        piece = ptr16(self._read(index, self._piece))
        glyphs = ptr8(self._glyphs)
        cells = ptr16(self._screen.cells)
        dirty = ptr8(self._screen.dirty)
        at = _TITLE_WORDS
        size = piece[at]
        for row in range(y, y + (size >> 8)):
            for column in range(x, x + (size & 0xFF)):
                at += 1
                if at == _PIECE_WORDS:
                    self._file.readinto(self._piece)  # type: ignore[attr-defined]
                    at = 0
                if uint(column) < uint(_COLUMNS) and uint(row) < uint(_ROWS):
                    cells[row * _COLUMNS + column] = glyphs[piece[at] & 0xFF] | piece[at] & 0xFF00
                    dirty[row] = 1
        return None

    def title(self, index: int) -> bytearray:
        """The first word of a heading, centred in eight bytes that the next call overwrites."""
        return self._read(index, self._title)

    def close(self) -> None:
        """Close the file. Call this from the game's `leave`."""
        self._file.close()

    def _read(self, index: int, buffer: bytearray) -> bytearray:
        """Fill a buffer from the start of a picture, as formats/art.py describes it."""
        if not 0 <= index < len(self._places) - 1:
            raise IndexError(f"the album has no picture {index}")
        self._file.seek(self._body + 2 * self._places[index])
        self._file.readinto(buffer)  # type: ignore[attr-defined]
        return buffer
