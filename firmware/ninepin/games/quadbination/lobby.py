"""The title screen, where people join and practise. Until someone does, it shows how to play."""

from micropython import const

from ninepin.engine.screen import COLUMNS, pen

from . import rules
from .look import BLACK, CHANGES_A_TICK, GOLD, GREEN, GREY, HATS, PALE, PLAYER, SPACE, seat_label
from .tutor import LESSON_TICKS, LESSONS, act_out

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ninepin.engine.screen import Screen

    from .rules import Match
    from .view import View

_LOGO_COLUMN = const(3)
_CREDIT_ROW = const(4)
_LESSON_ROW = const(6)
_FIELD_ROW = const(8)
_SEAT_ROW = const(20)
_START_ROW = const(22)
_TIP_ROW = const(24)

_START = const("TAP the button to join, HOLD to start")
_TIPS = const(  # one with each lesson, by turns
    (
        "Menu and help: stick ↑, or Esc",
        "Menu: knob far left, tap, tap, hold",
        "Stick ↓ seats computer players",
    )
)
_TUTORS_CUE = const(3)  # ticks; those before have the lobby to draw


def show(screen: "Screen", view: "View", match: "Match", levels: bytearray) -> "Iterator[None]":
    yield  # The mixer catches up, after a new match and perhaps the signing screen.
    view.open(match, _FIELD_ROW)
    yield
    screen.draw(_LOGO_COLUMN, 0, view.art["logo"][0])
    screen.centre(_CREDIT_ROW, "After supurloop's Atari XL/XE game", GREY)
    screen.text(1, _START_ROW, _START, PALE)
    _draw_bar(screen, 0)
    view.settle()
    tutor = None
    seated = b""  # the levels as shown
    empty = False
    ticks = filled = 0
    while True:
        if match.claimed or levels != seated:
            seated = bytes(levels)
            _draw_seats(screen, match, levels)
            empty = not any(player.joined for player in match.players)
            if empty:
                ticks = 0
            elif tutor:
                tutor = None
                view.follow(match)
        if empty and not tutor and ticks == _TUTORS_CUE:
            tutor = act_out(view, match)
        if not ticks % LESSON_TICKS:
            lesson = ticks // LESSON_TICKS
            _draw_line(screen, _LESSON_ROW, LESSONS[lesson], GOLD)
            _draw_line(screen, _TIP_ROW, _TIPS[lesson % len(_TIPS)], GREY)
        if (match.buttons or filled) and filled != (hold := _longest_hold(match)):
            filled = hold
            _draw_bar(screen, filled)
        if tutor:
            next(tutor)
        view.draw(CHANGES_A_TICK if ticks % LESSON_TICKS else 0)
        ticks = (ticks + 1) % (len(LESSONS) * LESSON_TICKS)
        yield


def _draw_line(screen: "Screen", y: int, text: str, ink: int) -> None:
    screen.fill(0, y, COLUMNS, 1, SPACE, ink)
    screen.centre(y, text, ink)


def _draw_seats(screen: "Screen", match: "Match", levels: bytearray) -> None:
    for seat, level in enumerate(levels):
        label, colours = " " + chr(HATS[seat]) + " join", PLAYER + seat
        if match.players[seat].joined:
            label, colours = seat_label(seat, level) + ("★" * level or " IN!"), pen(BLACK, colours)
        label += " " * (8 - len(label))  # A format would pad it by bytes on MicroPython.
        screen.text(COLUMNS // rules.SEATS * seat + 1, _SEAT_ROW, label, colours)


def _longest_hold(match: "Match") -> int:
    """How near a held button is to starting the game, in columns of the screen."""
    held = 0
    for player in match.players:
        if player.held > held:
            held = player.held
    return held * COLUMNS // rules.START_HOLD if held > rules.LONGEST_JOINING_PRESS else 0


def _draw_bar(screen: "Screen", filled: int) -> None:
    """Colours the line that tells how to start, with a bar across so many columns."""
    screen.tint(0, _START_ROW, COLUMNS, 1, PALE)
    screen.tint(1, _START_ROW, 3, 1, GREEN)
    screen.tint(1 + _START.find("HOLD"), _START_ROW, 4, 1, GREEN)
    screen.tint(0, _START_ROW, filled, 1, pen(BLACK, GREEN))
