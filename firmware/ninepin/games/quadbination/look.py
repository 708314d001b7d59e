"""The colours, the lettering and the layout that all the screens share."""

from micropython import const

from ninepin.engine.modules import beside
from ninepin.engine.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Art = dict[str, list[bytearray]]

# Atari colour codes, and their places in the palette.
COLOURS = b"\x00\x0e\x0c\x04\xaa\x2a\xea\x5a\x42\x44\xc0\xc2\x48\xc8\xfc\x08"
BLACK = const(0)
PALE = const(1)
SHADE = const(2)
SLATE = const(3)
PLAYER = const(4)  # plus the seat
DARK_RED = const(8)  # and a lighter one after it
DARK_GREEN = const(10)  # likewise
RED = const(12)
GREEN = const(13)
GOLD = const(14)
GREY = const(15)

# Code points of glyphs.txt. Indexing a str would allocate.
HATS = tuple(map(ord, "▴▪⊔♁"))
UPPER_HALF = const(0x2C6)  # ˆ, plus the digit
LOWER_HALVES = tuple(map(ord, "⁰¹²³⁴⁵⁶⁷⁸⁹ᴬᵇᶜᵈᴱᶠ"))
SPACE = const(32)

# The rows of the screen. Each of these three is two high.
HINT_ROW = const(13)
DIAL_ROW = const(15)
COMBINATION_ROW = const(17)

LAST_SECONDS = const(10)  # of which the clock warns
CHANGES_A_TICK = const(2)  # to the picture, which is all that a Pico has time for

_NUMERAL_WIDTH = const(3)
_NUMERAL_HEIGHT = const(4)
_NUMBER_WIDTH = const(10)


def load_art(screen: Screen) -> "Art":
    """Lists the pictures by the first word of their names: "burst 1" is `art["burst"][0]`."""
    pictures = screen.load_art(beside(__file__, "art.txt"))
    art: Art = {}
    for name in sorted(pictures):
        art.setdefault(name.split()[0], []).append(pictures[name])
    return art


def tall_digit(screen: Screen, x: int, y: int, digit: int, colours: int) -> None:
    """Writes a digit in two cells, one above the other."""
    screen.put(x, y, UPPER_HALF + digit, colours)
    screen.put(x, y + 1, LOWER_HALVES[digit], colours)


def large_number(
    screen: Screen, art: "Art", x: int, y: int, number: int, shown: int, ink: int
) -> None:
    """Writes up to three numerals in the middle of ten cells, over the number `shown`, or -1."""
    places = 1 if number < 10 else 2 if number < 100 else 3
    if not 10 ** (places - 1) <= shown < 10**places:
        shown = -1
        screen.fill(x, y, _NUMBER_WIDTH, _NUMERAL_HEIGHT, SPACE, ink)
    right = x + (_NUMBER_WIDTH + places * _NUMERAL_WIDTH + 1) // 2
    for _ in range(places):
        right -= _NUMERAL_WIDTH
        if number != shown:
            screen.draw(right, y, art["numeral"][number % 10])
            screen.tint(right, y, _NUMERAL_WIDTH, _NUMERAL_HEIGHT, ink)
        number //= 10
        shown //= 10


def seat_label(seat: int, level: int) -> str:
    """A player's hat, and who wears it."""
    return chr(HATS[seat]) + (" CPU" if level else f" P{seat + 1}")
