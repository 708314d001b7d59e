"""The picture of a match: the falling pieces, the bonus, the points that they earn, and the dial.

A Pico has time for only a few changes in a tick. The most urgent are drawn first, and the others
follow within a few ticks. The pieces take all 16 glyph sprites, and the rest is drawn in cells.
Colour sprites would take more of the heap than this game can spare.

Each thing that moves is a generator, which takes a step when it is resumed, and yields whether it
drew anything. It remembers what it shows in local variables, which are quicker than attributes.
"""

from micropython import const

from ninepin.engine.screen import COLUMNS, SPRITES, Screen, pen

from . import rules
from .dial import Dial
from .look import (
    BLACK,
    COMBINATION_ROW,
    DARK_GREEN,
    DARK_RED,
    DIAL_ROW,
    GOLD,
    HINT_ROW,
    LOWER_HALVES,
    PALE,
    PLAYER,
    SHADE,
    SPACE,
    UPPER_HALF,
)
from .rules import EMPTY, SEATS, TICKS_A_ROW, TICKS_A_ROW_HELD

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .look import Art
    from .rules import Bonus, Match, Player

_CELL = const(8)  # pixels
_SPRITES_A_PIECE = const(4)  # the two halves of a tile, and of the digit on it
_BLOCK = const(0x2588)  # █
_GUIDE = const(0xA6)  # ¦
_MARKER_ROW = COMBINATION_ROW + 2
_FIELD = pen(SHADE, PALE)
_NOWHERE = const(255)

_POINTS_WIDTH = const(3)
_POINTS_TICKS = const(36)

_CATCH = f"+{rules.BONUS_POINTS}"
_BURST_WIDTH = const(7)
_BURST_HEIGHT = const(3)
_STEPS_A_BURST_FRAME = const(4)


class View:
    def __init__(self, screen: Screen, art: "Art") -> None:
        self.art = art
        self._screen = screen
        self._hinted = 0
        self._ageing = 0  # the seat whose points were last looked at
        self._turn = 0  # the seat whose piece was last looked at
        self._digits = [0] * SEATS  # as they are shown

    def open(self, match: "Match", top: int) -> None:
        """Clears the screen, and shows a new combination under a field from the `top` row down.

        A shorter field has the same rows, closer.
        """
        self._top = top
        self._pitch = COLUMNS // match.length
        self._screen.clear(BLACK)
        self._screen.fill(0, HINT_ROW, COLUMNS, DIAL_ROW - HINT_ROW, SPACE, _FIELD)
        self._dial = Dial(self._screen, match)
        self.follow(match)

    def follow(self, match: "Match") -> None:
        """Empties the field, and shows another match that has the same combination."""
        self._match = self._dial.match = match
        self._hide_pieces()
        self.wipe(0, self._top, COLUMNS, HINT_ROW - self._top)
        self._screen.fill(0, _MARKER_ROW, COLUMNS, 1, SPACE, BLACK)
        self._landed = self._caught = 0  # seats whose points, or explosion, have yet to be shown
        self._behind = True  # whether the dial may be out of date
        self._dial.seekers = bytearray(EMPTY + 1)
        self._points_columns = [0] * SEATS
        self._points_ticks = [0] * SEATS  # until each seat's points are wiped
        row_height = (DIAL_ROW - 1 - self._top) * _CELL // rules.DIAL_ROW
        columns = [_NOWHERE] * SEATS
        self._pieces = [self._fall(player, row_height, columns) for player in match.players]
        self._bonus = self._fly(match.bonus, row_height)

    def hint(self, seats: int) -> None:
        """Marks the columns that want the digits of these seats, from now on."""
        self._hinted = seats
        for seat in range(SEATS):
            self._digits[seat] = _NOWHERE

    def settle(self) -> None:
        """Brings the pieces and the dial up to date, however long it takes."""
        for piece in self._pieces:
            next(piece)
        while self._dial.catch_up():
            pass

    def close(self) -> None:
        """Leaves the dial as the match ended, and no pieces."""
        self.hint(0)
        self.settle()
        self._hide_pieces()

    def wipe(self, x: int, y: int, width: int, height: int) -> None:
        """Puts back the empty field. Its dots lead the eye down a column."""
        for row in range(y, y + height):
            self._screen.fill(x, row, width, 1, SPACE if row & 1 else _GUIDE, _FIELD)

    def draw(self, changes: int) -> None:
        """Call this in every tick. It makes at most so many changes."""
        match = self._match
        if match.right | match.wrong | match.touched:  # The rules have used up this tick's time.
            self._landed |= match.right | match.wrong
            self._caught |= match.touched
            return
        if changes and ((match.ticks & 1 and next(self._bonus)) or self._catch_up()):
            changes -= 1
        turn = self._turn
        for _ in range(SEATS):
            if not changes:
                break
            turn = (turn + 1) % SEATS
            if next(self._pieces[turn]):
                changes -= 1
        self._turn = turn
        if changes and not (self._ageing or self._behind):  # There is time to check the dial.
            self._behind = self._dial.catch_up()

    def _catch_up(self) -> bool:
        """Makes the most urgent change to the points or the dial. False if there is none."""
        if self._landed:
            seat = _first_seat(self._landed)
            self._landed ^= 1 << seat
            self._show_landing(self._match.players[seat])
            self._behind = True
            return True
        self._ageing = seat = (self._ageing + 1) % SEATS
        ticks = self._points_ticks[seat]
        if ticks > SEATS:
            self._points_ticks[seat] = ticks - SEATS
        elif ticks:
            self._wipe_points(seat)
            return True
        if self._behind:
            self._behind = self._dial.catch_up()
        return self._behind

    def _hide_pieces(self) -> None:
        for number in range(SPRITES):
            self._screen.hide(number)

    def _fall(self, player: "Player", row_height: int, columns: list[int]) -> "Iterator[bool]":
        """A player's piece, and the marker under it. All the pieces share `columns`, as shown."""
        match, pitch, top = self._match, self._pitch, self._top * _CELL
        digits, seekers, markers = self._digits, self._dial.seekers, self.art["marker"]
        text, draw, sprite = self._screen.text, self._screen.draw, self._screen.sprite
        seat = player.seat
        first, ink = _SPRITES_A_PIECE * seat, PLAYER + seat
        height, sought = 0, EMPTY
        while True:
            while not player.joined and columns[seat] == _NOWHERE:
                yield False
            column, digit = player.column if player.joined else _NOWHERE, player.digit
            pace = TICKS_A_ROW_HELD if match.buttons >> seat & 1 else TICKS_A_ROW
            y = (player.row * pace + player.fallen) * row_height // pace
            if 0 < height - y <= row_height:  # Only a landing lifts it.
                y = height
            if column != columns[seat]:
                left, columns[seat] = columns[seat], column
                text(left * pitch, _MARKER_ROW, " ", BLACK)
                for other in range(SEATS):
                    if other == seat or columns[other] == left:  # It may have hidden another's.
                        draw(columns[other] * pitch, _MARKER_ROW, markers[other])
            elif y == height and digit == digits[seat]:
                yield False
                continue
            height, digits[seat] = y, digit
            wanted = digit if player.joined and self._hinted >> seat & 1 else EMPTY
            if wanted != sought:
                seekers[sought] &= ~(1 << seat)
                seekers[wanted] |= 1 << seat
                sought = wanted
                self._behind = True
            x, y = column * pitch * _CELL, top + y
            sprite(first, x, y, _BLOCK, ink)
            sprite(first + 1, x, y + _CELL, _BLOCK, ink)
            sprite(first + 2, x, y, UPPER_HALF + digit, BLACK)
            sprite(first + 3, x, y + _CELL, LOWER_HALVES[digit], BLACK)
            yield True

    def _fly(self, bonus: "Bonus", row_height: int) -> "Iterator[bool]":
        """The bonus: its flight, and its explosion if somebody catches it."""
        screen = self._screen
        y = self._top + (rules.BONUS_ROW * row_height + row_height * 3 // 2) // _CELL
        while True:
            while bonus.away and not self._caught:
                yield False
            x = _NOWHERE
            while x == _NOWHERE or not bonus.away:  # It shows even if it is caught as it comes.
                left, x = x, (bonus.x * self._pitch + _CELL // 2) // rules.COLUMN_WIDTH
                if x != left:
                    self.wipe(left - 1, y, 3, 1)
                    screen.draw(x - 1, y, self.art["wings"][x & 1])
                yield x != left
            self.wipe(x - 1, y, 3, 1)
            yield True
            if not self._caught:
                continue
            sparks, self._caught = pen(PLAYER + _first_seat(self._caught), PALE), 0
            left = max(1, min(x, COLUMNS - 2)) - _BURST_WIDTH // 2
            top = y - _BURST_HEIGHT  # above the piece, which would hide the points
            for frame in self.art["burst"]:
                screen.draw(left, top, frame)
                screen.tint(left, top, _BURST_WIDTH, _BURST_HEIGHT, sparks)
                screen.text(left + 2, top + 1, _CATCH, pen(BLACK, GOLD))
                for step in range(_STEPS_A_BURST_FRAME):
                    yield not step
            self.wipe(left, top, _BURST_WIDTH, _BURST_HEIGHT)
            yield True

    def _show_landing(self, player: "Player") -> None:
        points = player.last_points
        x = max(0, min(player.last_column * self._pitch - 1, COLUMNS - _POINTS_WIDTH))
        for seat in range(SEATS):  # Half of another's number would mislead.
            overlaps = -_POINTS_WIDTH < self._points_columns[seat] - x < _POINTS_WIDTH
            if self._points_ticks[seat] and (overlaps or seat == player.seat):
                self._wipe_points(seat)
        self._points_columns[player.seat] = x
        self._points_ticks[player.seat] = _POINTS_TICKS
        colours = pen(PALE, (DARK_GREEN if points > 0 else DARK_RED) + 1)
        self._screen.number(x, HINT_ROW - 1, points, _POINTS_WIDTH, colours)
        if points > 0:
            self._screen.text(x + (points < 10), HINT_ROW - 1, "+", colours)

    def _wipe_points(self, seat: int) -> None:
        self._points_ticks[seat] = 0
        self.wipe(self._points_columns[seat], HINT_ROW - 1, _POINTS_WIDTH, 1)


def _first_seat(seats: int) -> int:
    return 0 if seats & 1 else 1 if seats & 2 else 2 if seats & 4 else 3
