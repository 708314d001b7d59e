"""The dial, the combination under it, and the hints over it."""

import micropython
from micropython import const

from ninepin.engine.screen import COLUMNS, Screen, pen

from .look import (
    BLACK,
    COMBINATION_ROW,
    DARK_GREEN,
    DARK_RED,
    DIAL_ROW,
    GREEN,
    GREY,
    HATS,
    HINT_ROW,
    PALE,
    PLAYER,
    SLATE,
    SPACE,
    tall_digit,
)
from .rules import EMPTY, Match

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8

_SEATS = const(4)  # for viper, which cannot use an imported constant
_SMALL_DIGITS = const(b"0123456789AbcdEf")
_SLOT = const(0x2025)  # ‥
_SHAFT = const(0x257B)  # ╻
_ARROW = const(0x25BE)  # ▾
_NO_HINT = pen(PALE, PALE)
_VACANT = pen(GREY, SLATE)
_HINTS_AT_ONCE = const(2)
_SET_ALREADY = const(1 << _SEATS)  # in a hint, beside a bit for each seat


@micropython.viper
def _next_entry(digits: object, players: object, entries: object, length: int) -> int:
    """The first column whose entry differs from `entries`, which it brings up to date, or -1."""
    dial = ptr8(digits)
    owners = ptr8(players)
    shown = ptr8(entries)
    column = 0
    while column < length:
        entry = owners[column] << 5 | dial[column]
        if entry != shown[column]:
            shown[column] = entry
            return column
        column += 1
    return -1


@micropython.viper
def _next_hint(digits: object, wanted: object, seats: object, hints: object, length: int) -> int:
    """Likewise for hints. They mark the columns that lack a digit, or else those that have it."""
    dial = ptr8(digits)
    combination = ptr8(wanted)
    seekers = ptr8(seats)
    shown = ptr8(hints)
    lacking = 0  # a bit for each digit
    column = 0
    while column < length:
        if dial[column] != combination[column]:
            lacking |= 1 << combination[column]
        column += 1
    column = 0
    while column < length:
        digit = combination[column]
        hint = seekers[digit]
        if hint and dial[column] == digit:
            hint = 0 if lacking >> digit & 1 else hint | _SET_ALREADY
        if hint != shown[column]:
            shown[column] = hint
            return column
        column += 1
    return -1


def _hint_pen(seats: int, row: int) -> int:
    """For a hint's upper or lower cell. Players who hold one digit share its papers, then inks."""
    colours = [PLAYER + seat for seat in range(_SEATS) if seats >> seat & 1] or [PALE]
    if len(colours) == 1:
        colours *= 2
    if len(colours) == 2:
        colours.append(BLACK if seats else PALE)
    colours.append(colours[1])
    return pen(colours[3 - row], colours[1 - row])


_HINT_PENS = bytes([_hint_pen(seats, row) for seats in range(1 << _SEATS) for row in (0, 1)])


class Dial:
    """Compares itself with a match, and catches up a column at a time."""

    def __init__(self, screen: Screen, match: Match) -> None:
        self.match = match  # or later another that has the same combination
        self.seekers = bytearray(EMPTY + 1)  # for each digit, the seats that want hints for it
        self._screen = screen
        self._pitch = COLUMNS // match.length
        # What the screen shows: each column's owner times 32 plus its digit, and its hint.
        self._entries = bytearray([EMPTY] * match.length)
        self._hints = bytearray(match.length)
        screen.fill(0, DIAL_ROW, COLUMNS, 2, SPACE, _VACANT)
        screen.text(0, DIAL_ROW + 1, (chr(_SLOT) + " " * (self._pitch - 1)) * match.length, _VACANT)
        for column, digit in enumerate(match.combination):
            x = column * self._pitch  # Stripes keep neighbours apart.
            tall_digit(screen, x, COMBINATION_ROW, digit, pen(PALE, DARK_RED + (x & 1)))

    def catch_up(self) -> bool:
        """Draws one landing, or else a few hints. False if nothing is out of date."""
        match = self.match
        column = _next_entry(match.dial, match.owners, self._entries, match.length)
        if column >= 0:
            self._draw_entry(column)
            return True
        for drawn in range(_HINTS_AT_ONCE):
            column = _next_hint(
                match.dial, match.combination, self.seekers, self._hints, match.length
            )
            if column < 0:
                return drawn > 0
            self._draw_hint(column)
        return True

    def _draw_entry(self, column: int) -> None:
        screen = self._screen
        x = column * self._pitch
        digit = self.match.dial[column]
        if digit == EMPTY:
            screen.put(x, DIAL_ROW, SPACE, _VACANT)
            screen.put(x, DIAL_ROW + 1, _SLOT, _VACANT)
        else:
            seat = self.match.owners[column] - 1
            colours = pen(PLAYER + seat, SLATE)
            screen.put(x, DIAL_ROW, HATS[seat], colours)
            screen.put(x, DIAL_ROW + 1, _SMALL_DIGITS[digit], colours)
        if digit == self.match.combination[column]:
            colours = pen(GREEN, DARK_GREEN + (x & 1))
        else:
            colours = pen(PALE, DARK_RED + (x & 1))
        screen.tint(x, COMBINATION_ROW, 1, 2, colours)

    def _draw_hint(self, column: int) -> None:
        x = column * self._pitch
        hint = self._hints[column]
        upper = _HINT_PENS[2 * (hint & ~_SET_ALREADY)]
        lower = _HINT_PENS[2 * (hint & ~_SET_ALREADY) + 1]
        if hint & _SET_ALREADY and upper >> 4 == lower >> 4:  # worth less, and one player's alone
            upper = _NO_HINT
        self._screen.put(x, HINT_ROW, SPACE if upper == _NO_HINT else _SHAFT, upper)
        self._screen.put(x, HINT_ROW + 1, _ARROW if hint else SPACE, lower)
