"""The scene of a game: the countdown over the field, and the scores and the clock under it."""

from micropython import const

from ninepin.engine.screen import pen

from .look import (
    BLACK,
    CHANGES_A_TICK,
    GREY,
    LAST_SECONDS,
    PALE,
    PLAYER,
    RED,
    SPACE,
    large_number,
    seat_label,
    tall_digit,
)
from .rules import SECOND

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ninepin.engine.screen import Screen

    from .look import Art
    from .rules import Match
    from .view import View

_PANEL_ROW = const(20)
_PANEL_COLUMNS = const((0, 7, 27, 34))
_PANEL_WIDTH = const(6)
_PANEL_HEIGHT = const(4)
_LABEL_ROW = const(24)
_CLOCK_COLUMN = const(15)

_COUNT_X = const(17)
_COUNT_Y = const(5)
_COUNT_WIDTH = const(6)
_COUNT_HEIGHT = const(7)


def show(screen: "Screen", view: "View", match: "Match", levels: bytearray) -> "Iterator[None]":
    view.open(match, 0)
    yield
    scores = [player.score for player in match.players]  # as shown, like the next two
    clock = count = -1
    screen.text(_CLOCK_COLUMN + 2, _LABEL_ROW, "seconds", GREY)
    for player in match.players:
        if player.joined:
            _draw_panel(screen, view.art, player.seat, levels[player.seat])
            _draw_score(screen, player.seat, player.score, 0)
    view.settle()
    while True:
        for player in match.players:  # Each tick looks at one score.
            changes = CHANGES_A_TICK
            if match.right | match.wrong | match.touched:
                changes = 0
            elif match.clock != clock:
                ink = RED if match.clock <= LAST_SECONDS else PALE
                recoloured = (clock <= LAST_SECONDS) != (ink == RED)
                shown = -1 if recoloured else clock
                large_number(screen, view.art, _CLOCK_COLUMN, _PANEL_ROW, match.clock, shown, ink)
                changes = 1 if match.clock // 10 == shown // 10 else 0
                clock = match.clock
            elif count and count != (seconds := (match.countdown + SECOND - 1) // SECOND):
                count = seconds
                if count:
                    screen.draw(_COUNT_X, _COUNT_Y, view.art["count"][count - 1])
                else:
                    view.wipe(_COUNT_X, _COUNT_Y, _COUNT_WIDTH, _COUNT_HEIGHT)
                changes = 0
            elif player.score != scores[player.seat]:
                _draw_score(screen, player.seat, player.score, scores[player.seat])
                scores[player.seat] = player.score
                changes -= 1
            view.draw(changes)
            yield


def _draw_panel(screen: "Screen", art: "Art", seat: int, level: int) -> None:
    x = _PANEL_COLUMNS[seat]
    label = seat_label(seat, level)
    screen.draw(x, _PANEL_ROW, art["panel"][0])
    screen.tint(x, _PANEL_ROW, _PANEL_WIDTH, _PANEL_HEIGHT, PLAYER + seat)
    screen.text(x + (_PANEL_WIDTH - len(label)) // 2, _LABEL_ROW, label, PLAYER + seat)


def _draw_score(screen: "Screen", seat: int, score: int, shown: int) -> None:
    """Writes the digits that differ from those shown, from the right."""
    colours = pen(BLACK, PLAYER + seat)
    x = units = _PANEL_COLUMNS[seat] + _PANEL_WIDTH - 2
    while score != shown:
        if score or x == units:
            tall_digit(screen, x, _PANEL_ROW + 1, score % 10, colours)
        else:
            screen.fill(x, _PANEL_ROW + 1, 1, 2, SPACE, colours)
        score //= 10
        shown //= 10
        x -= 1
