"""Draws all but the cards: HP and score, the last move, what a press would do, and the buttons."""

from micropython import const

from ninepin.engine.controls import DOWN, FIRE, LEFT, RIGHT, UP
from ninepin.engine.screen import COLUMNS, pen
from ninepin.video import c64

from .rules import DRINK, EQUIP, FLEE, MAX_HP, PUNCH, STRIKE, TOO_STRONG, Run
from .stage import BAND, CHOSEN, SPACE, WARNING, WEAPONS, Stage, picture_of

# Pause, flee and the cards left, along the foot of the screen: the first column, and the width.
BUTTONS = ((0, 13), (14, 8), (23, 17))

# Pictures in album.txt. The words of a preview are one, so that they take no memory.
_FIST = const(40)
_PREVIEWS = const(50)  # one for each deed and refusal, and then these:
_LAST_STRIKE = const(60)
_SPARING_PUNCH = const(61)
_DRINK_TOO_MUCH = const(62)
_SECOND_DRINK = const(63)
_SWAP = const(64)
_PAUSE = const(65)
_OPEN_DECK = const(66)
_DECK_BY_STICK = const(67)
_DECK_BY_PADDLE = const(68)

# The columns at which a preview's numbers follow its words.
_AFTER_ACTION = (13, 12, 12, 23)  # by deed
_AFTER_REACH = const(17)
_AFTER_REFUSAL = const(14)

_STATUS_ROW = const(0)
_NEWS_ROW = const(15)
_PREVIEW_ROW = const(17)
_DETAIL_ROW = const(19)
_WEAPON_ROW = const(22)
_BUTTON_ROW = const(24)
_BAR_X = const(7)
_PICTURE_X = const(32)
_LOW_HP = const(6)
_BAR_SPEED = const(2)  # HP in a tick

_STALE_NEWS = const(1)
_STALE_PREVIEW = const(2)
_STALE_NUMBERS = const(4)
_STALE_BUTTONS = const(8)

_NEWS = (  # by deed or refusal
    "You strike the ",
    "You punch the ",
    "You drink the ",
    "You take up the ",
    "You discard the ",
    "You flee to another room",
    "Weapon too worn for the ",
    "You cannot flee two rooms running",
    "You cannot flee a room once begun",
    "Too few cards are left to flee",
)


class Panel:
    def __init__(self, stage: Stage, run: Run) -> None:
        self._stage = stage
        self._screen = stage.session.screen
        self._run = run
        self._deed = self._card = self._change = 0  # of the last move
        self._aim = FIRE
        self._by_paddle = self._deck_is_open = self._in_blow = False
        self._bar = run.hp  # lags behind the HP, so that the bar drains and fills
        self._weapon_shown = self._kill_shown = self._buttons_shown = -1
        self._stale = 0

    def open(self, greeting: str) -> None:
        screen, deal_name = self._screen, self._stage.deal_name()
        screen.text(1, _STATUS_ROW, "HP    ▌▌▌▌▌▌▌▌▌▌  Score       High", c64.LIGHT_GREY)
        screen.number(36, _STATUS_ROW, self._stage.best(), 3, c64.WHITE)
        screen.fill(0, _NEWS_ROW, COLUMNS, 1, SPACE, BAND)
        screen.text(1, _NEWS_ROW, greeting, BAND)
        screen.text(COLUMNS - 1 - len(deal_name), _NEWS_ROW, deal_name, BAND)
        self._draw_numbers()
        self._draw_bar()
        self._draw_preview()
        self._draw_buttons()
        self._draw_weapon()

    def report(self, deed: int, card: int, change: int) -> None:
        self._deed, self._card, self._change = deed, card, change
        self._stale = _STALE_NEWS | _STALE_PREVIEW | _STALE_NUMBERS | _STALE_BUTTONS

    def cursor_moved(self) -> None:
        self._stale |= _STALE_PREVIEW

    def aim(self, aim: int, by_paddle: bool, deck_is_open: bool) -> bool:
        """Say which input of a stick the next press stands for. True if that is a change."""
        if aim == self._aim and by_paddle == self._by_paddle and deck_is_open == self._deck_is_open:
            return False
        self._aim, self._by_paddle, self._deck_is_open = aim, by_paddle, deck_is_open
        self._stale |= _STALE_PREVIEW | _STALE_BUTTONS
        return True

    def draw(self, in_blow: bool) -> bool:
        """Draw what is most urgent. True if that was a whole tick's work.

        During a blow the last card is still lit, so the next one's preview waits.
        """
        stale = self._stale
        if stale & _STALE_NEWS:
            self._stale = stale & ~_STALE_NEWS
            self._draw_news()
            return True
        if not stale and in_blow == self._in_blow:
            return False
        self._stale, self._in_blow = 0, in_blow
        self._draw_preview()
        if stale & _STALE_NUMBERS:
            self._draw_numbers()
        if stale & _STALE_BUTTONS:
            self._draw_buttons()
        return True

    def catch_up(self) -> None:
        """Draw something that could wait for a quiet tick."""
        run = self._run
        if self._weapon_shown != run.weapon or self._kill_shown != run.last_kill:
            self._draw_weapon()
        elif self._bar != run.hp:
            self._bar += max(-_BAR_SPEED, min(run.hp - self._bar, _BAR_SPEED))
            self._draw_bar()

    def _draw_weapon(self) -> None:
        screen, run = self._screen, self._run
        if self._weapon_shown != run.weapon:
            picture = WEAPONS + run.weapon - 1 if run.weapon else _FIST
            self._stage.album.draw(_PICTURE_X, _NEWS_ROW + 1, picture)
        self._weapon_shown, self._kill_shown = run.weapon, run.last_kill
        screen.fill(1, _WEAPON_ROW, _PICTURE_X - 1, 1, SPACE, 0)
        if not run.weapon:
            screen.text(1, _WEAPON_ROW, "You have no weapon", c64.CYAN)
            return
        x = screen.text(1, _WEAPON_ROW, "Blocks", c64.CYAN)
        x = self._draw_value(x, _WEAPON_ROW, run.weapon)
        if not run.last_kill:
            screen.text(x, _WEAPON_ROW, ", any foe", c64.CYAN)
        elif run.reach(run.last_kill):
            x = screen.text(x, _WEAPON_ROW, ", foes up to", c64.CYAN)
            self._draw_value(x, _WEAPON_ROW, run.reach(run.last_kill))
        else:
            screen.text(x, _WEAPON_ROW, ", but is worn out", c64.CYAN)

    def _draw_numbers(self) -> None:
        self._screen.number(4, _STATUS_ROW, self._run.hp, 2, c64.WHITE)
        self._screen.number(24, _STATUS_ROW, self._run.score, 4, c64.YELLOW)

    def _draw_bar(self) -> None:
        """A cell's ink is one HP, and its paper the next."""
        hp = self._run.hp
        self._screen.tint(_BAR_X, _STATUS_ROW, MAX_HP // 2, 1, pen(c64.DARK_GREY, c64.DARK_GREY))
        self._fill_bar(max(hp, self._bar), c64.WHITE, c64.DARK_GREY)
        colour = c64.LIGHT_RED if hp <= _LOW_HP else c64.LIGHT_GREEN
        self._fill_bar(min(hp, self._bar), colour, c64.DARK_GREY if hp == self._bar else c64.WHITE)

    def _fill_bar(self, hp: int, colour: int, beyond: int) -> None:
        self._screen.tint(_BAR_X, _STATUS_ROW, hp // 2, 1, pen(colour, colour))
        if hp % 2:
            self._screen.tint(_BAR_X + hp // 2, _STATUS_ROW, 1, 1, pen(colour, beyond))

    def _draw_news(self) -> None:
        screen, run, deed = self._screen, self._run, self._deed
        band = WARNING if deed >= TOO_STRONG or not run.hp else BAND
        news = _NEWS[deed] if run.hp else "You fall to the "
        screen.fill(0, _NEWS_ROW, COLUMNS, 1, SPACE, band)
        if deed < FLEE or deed == TOO_STRONG:
            title = self._stage.album.title(picture_of(run, self._card))
            indent = (title[0] == SPACE) + (title[1] == SPACE)  # since the title is centred
            screen.text(1 + len(news) - indent, _NEWS_ROW, title, band)
        screen.text(1, _NEWS_ROW, news, band)
        if deed <= DRINK:
            self._draw_change(32, _NEWS_ROW, deed, self._change, band)

    def _draw_preview(self) -> None:
        run, aim, album = self._run, self._aim, self._stage.album
        if run.result or self._in_blow:
            self._screen.fill(0, _PREVIEW_ROW, _PICTURE_X, 3, SPACE, 0)
            return
        if aim == LEFT:
            album.draw(1, _PREVIEW_ROW, _PAUSE)
        elif aim == RIGHT:
            closing = _DECK_BY_PADDLE if self._by_paddle else _DECK_BY_STICK
            album.draw(1, _PREVIEW_ROW, closing if self._deck_is_open else _OPEN_DECK)
        elif aim == UP:
            album.draw(1, _PREVIEW_ROW, _PREVIEWS + run.foresee_flight())
        else:
            self._draw_deed(run.room[run.cursor])
        if self._by_paddle or aim != RIGHT:
            self._screen.text(1, _PREVIEW_ROW, "PRESS" if self._by_paddle else "●FIRE", c64.YELLOW)

    def _draw_deed(self, card: int) -> None:
        screen, run = self._screen, self._run
        deed = run.foresee(card, self._aim != DOWN)
        value, change, reach = run.value(card), run.hp_change(card, deed), 0
        picture = _PREVIEWS + deed
        if deed == STRIKE:
            reach = run.reach(card)
            picture = picture if reach else _LAST_STRIKE
        elif deed == PUNCH and run.weapon:
            picture = _SPARING_PUNCH
        elif deed == DRINK and change < value:
            picture = _SECOND_DRINK if run.classic and run.drank else _DRINK_TOO_MUCH
        elif deed == EQUIP and run.weapon:
            picture = _SWAP
        self._stage.album.draw(1, _PREVIEW_ROW, picture)
        if deed == EQUIP:
            self._draw_value(_AFTER_ACTION[deed], _PREVIEW_ROW, value)
        elif deed == TOO_STRONG:
            self._draw_change(_AFTER_REFUSAL, _DETAIL_ROW, PUNCH, -value, c64.LIGHT_RED)
        elif deed <= DRINK:
            ink = c64.LIGHT_RED if change < 0 else c64.LIGHT_GREEN
            x = self._draw_change(_AFTER_ACTION[deed], _PREVIEW_ROW, deed, change, ink)
            if run.hp + change <= 0:
                screen.text(x + 1, _PREVIEW_ROW, "☠ KILLS YOU", WARNING)
            elif deed != DRINK and not run.classic:
                x = screen.text(x + 2, _PREVIEW_ROW, "scores", c64.WHITE)
                self._draw_value(x, _PREVIEW_ROW, value)
            if reach:
                self._draw_value(_AFTER_REACH, _DETAIL_ROW, reach)

    def _draw_value(self, x: int, y: int, value: int) -> int:
        """Write a space and a card's value. Returns the column after it."""
        width = 3 if value > 9 else 2
        self._screen.number(x, y, value, width, c64.YELLOW)
        return x + width

    def _draw_change(self, x: int, y: int, deed: int, change: int, ink: int) -> int:
        """Write such as " -3 HP". Returns the column after it."""
        width = 4 if abs(change) > 9 else 3
        self._screen.number(x, y, change, width, ink)
        if change >= 0:
            self._screen.text(x + 1, y, "+" if deed == DRINK else "-", ink)
        return self._screen.text(x + width, y, " HP", ink)

    def _draw_buttons(self) -> None:
        screen, run, aim = self._screen, self._run, self._aim
        can_flee = run.foresee_flight() == FLEE
        lit = aim & (LEFT | UP | RIGHT)
        look = (run.cards_left << 2 | can_flee << 1 | self._by_paddle) << 8 | lit
        if look == self._buttons_shown:
            return
        self._buttons_shown = look
        if self._by_paddle:
            screen.text(0, _BUTTON_ROW, "    Pause      ▲ Flee      cards left   ", 0)
        else:
            screen.text(0, _BUTTON_ROW, " hold◀ Pause   ▲ Flee   hold▶    cards  ", 0)
        screen.number(24 if self._by_paddle else 30, _BUTTON_ROW, run.cards_left, 2, 0)
        self._tint_button(0, CHOSEN if lit == LEFT else BAND)
        self._tint_button(1, CHOSEN if lit == UP else BAND if can_flee else c64.DARK_GREY)
        self._tint_button(2, CHOSEN if lit == RIGHT else BAND)

    def _tint_button(self, button: int, colours: int) -> None:
        x, width = BUTTONS[button]
        self._screen.tint(x, _BUTTON_ROW, width, 1, colours)
