"""Draws the upper half of the table: the four cards of the room, or the cards still to come.

An animation is only a way of catching up with the rules, which have already moved on. Each slot
has a "look", a small integer that says all about its picture, and is drawn when that changes.
"""

from micropython import const

from ninepin.engine.controls import DOWN, FIRE
from ninepin.engine.screen import COLUMNS, pen
from ninepin.video import c64

from .rules import DISCARD, DRINK, EQUIP, FLEE, HEARTS, RANK, RANK_NAMES, ROOM_SIZE, Run, full_deck
from .stage import BAND, BRICK, CHOSEN, SPACE, WARNING, Stage, picture_of

# Pictures in album.txt.
_CARD_FRAME = const(41)
_BURST = const(42)
_GLOW = const(43)
_CARD_BACK = const(49)

# A card, in cells. The tab under it does what down does.
TOP = const(1)
WIDTH = const(10)
HEIGHT = const(12)
TAB_ROW = const(TOP + HEIGHT)

# A look is a card, or 0 for the bare wall, plus these flags...
_CARD = const(0x3F)
_LIT = const(0x40)
_TAB_LIT = const(0x80)
_TAB_FATAL = const(0x100)
_FLASH = const(0x200)
_UNTRIMMED = const(0x400)
# ...or a card's back, plus the number of rows that it has slid in from the top.
_BACK = const(0x800)
_UNKNOWN = const(0x1000)

# The timetable of an animation, in ticks.
_BLOW_TICKS = const(12)
_STEP_TICKS = const(3)  # between one card's move and the next
_SLIDE = (4, 8, 8, 12, 12, 12)  # rows of the back on show, tick by tick
_END = const(27)

# Three sparks fly from the card to the health bar, or to the weapon, before any card is dealt.
_SPARKS = const(3)
_SPARK_TICKS = const(8)
_SPARK_GLYPHS = (ord("✦"), ord("✦"), ord("♥"), ord("†"))  # by deed
_SPARK_INKS = (c64.YELLOW, c64.LIGHT_RED, c64.LIGHT_GREEN, c64.CYAN)

_SUITS = ("♣", "♠", "♥", "♦")
_KINDS = ("☠", "☠", "+", "†")  # by suit
# A card's colours, plain and lit: its frame, the heading, and a red suit in the heading.
_TRIMS = (
    (c64.LIGHT_GREY, pen(c64.BLACK, c64.LIGHT_GREY), pen(c64.RED, c64.LIGHT_GREY)),
    (c64.YELLOW, CHOSEN, pen(c64.RED, c64.YELLOW)),
)
_GONE = const(0)  # in place of the colour of a card that has been played
_CARDS_A_TICK = const(4)  # of the cards to come; both decks are a multiple of it


class RoomView:
    def __init__(self, stage: Stage, run: Run) -> None:
        self._screen = stage.session.screen
        self._sound = stage.session.sound
        self._album = stage.album
        self._run = run
        self._shown = [_UNKNOWN] * ROOM_SIZE
        self._before = bytearray(ROOM_SIZE)  # the room as it was before the last move
        self._after = bytearray(run.room)  # and after it
        self._cursor_look = _LIT
        self._age = _END
        self._deed = self._slot = 0
        self._settled = False
        self.in_blow = False  # the first part of an animation, which shows the room as it was

    def open(self) -> None:
        while self.draw():
            pass

    def aim(self, aim: int) -> None:
        """Light the card under the cursor for fire, its tab for down, and otherwise nothing."""
        self._cursor_look = _LIT if aim == FIRE else _TAB_LIT if aim == DOWN else 0
        self._settled = False

    def animate(self, deed: int, played: int) -> None:
        """Show a deed that was just done with the card in a slot."""
        self.finish()
        room, after = self._run.room, self._before
        self._before, self._after = self._after, after
        for slot in range(ROOM_SIZE):
            after[slot] = room[slot]
        self._deed, self._slot = deed, played
        self._age = 0
        self.in_blow = True

    def finish(self) -> None:
        """Cut any animation short."""
        if self.in_blow:
            for spark in range(_SPARKS):
                self._screen.hide(spark)
        self._age = _END
        self._settled = self.in_blow = False

    def forget(self) -> None:
        """Something else is drawn over the cards."""
        self.finish()
        for slot in range(ROOM_SIZE):
            self._shown[slot] = _UNKNOWN

    def draw(self) -> bool:
        """Move the animation on, and draw at most one slot. True if one was drawn."""
        if self._settled:
            return False
        if self._age < _END:
            self._age += 1
            self.in_blow = self._age < _BLOW_TICKS
            if self._age == _BLOW_TICKS + _STEP_TICKS and not self._run.touched:
                self._sound.play("deal")
            if self._deed < DISCARD and self.in_blow:
                self._fly_sparks()
        first = self._slot if self.in_blow else self._run.cursor
        for step in range(ROOM_SIZE):
            slot = (first + step) % ROOM_SIZE
            look = self._look(slot)
            if look != self._shown[slot]:
                self._draw_slot(slot, look)
                return True
        self._settled = self._age == _END
        return False

    def _look(self, slot: int) -> int:
        run, age, deed = self._run, self._age, self._deed
        card = run.room[slot]
        if age < _BLOW_TICKS:
            if deed == FLEE:
                return _BACK + HEIGHT if age < 2 * slot + 5 else 0
            card = self._before[slot]
            if slot == self._slot:
                if deed == DISCARD:
                    return _BACK + HEIGHT
                return card | _LIT | (0 if deed == EQUIP else _FLASH)
            return card | self._shown[slot] & _TAB_FATAL if card else 0
        if not card:
            return 0
        if age < _END and not run.touched and (slot or deed == FLEE):  # It was just dealt.
            sliding = age - _BLOW_TICKS - _STEP_TICKS * slot
            if sliding < len(_SLIDE):
                return 0 if sliding < 0 else _BACK + _SLIDE[sliding]
        if run.result:
            return card
        look = card | self._cursor_look if slot == run.cursor else card
        return look | _TAB_FATAL if card < HEARTS and run.value(card) >= run.hp else look

    def _draw_slot(self, slot: int, look: int) -> None:
        """Take one step towards a look: a card's face comes first, then its trim, then a flash."""
        shown, x = self._shown[slot], slot * WIDTH
        if look >= _BACK or not look:
            self._draw_back(x, look and look - _BACK)
        elif shown >= _BACK or (shown ^ look) & _CARD or shown & ~look & _FLASH:
            self._draw_face(x, look & _CARD)
            look = look & _CARD | _UNTRIMMED
        elif look == shown | _FLASH:
            self._album.draw(x + 2, TOP + 3, _GLOW if self._deed == DRINK else _BURST)
        else:
            look &= ~_FLASH
            self._draw_trim(x, look)
        self._shown[slot] = look

    def _draw_back(self, x: int, rows: int) -> None:
        screen = self._screen
        screen.fill(x, TOP + rows, WIDTH, HEIGHT + 1 - rows, BRICK, c64.BLUE)
        if rows == HEIGHT:
            self._album.draw(x, TOP, _CARD_BACK)
        elif rows:
            screen.fill(x, TOP, WIDTH, rows - 1, ord("┃"), c64.LIGHT_GREY)
            screen.fill(x + 1, TOP, WIDTH - 2, rows - 1, ord("▩"), pen(c64.LIGHT_BLUE, c64.BLUE))
            screen.fill(x, TOP + rows - 1, WIDTH, 1, ord("▀"), c64.LIGHT_GREY)

    def _draw_face(self, x: int, card: int) -> None:
        album, picture = self._album, picture_of(self._run, card)
        album.draw(x, TOP, _CARD_FRAME)
        self._screen.text(x + 1, TOP + 10, album.title(picture), c64.LIGHT_GREY)
        album.draw(x + 1, TOP + 2, picture)

    def _draw_trim(self, x: int, look: int) -> None:
        """The frame's colour, the heading and the tab."""
        screen, card, lit = self._screen, look & _CARD, look & _LIT
        frame, black, red = _TRIMS[lit != 0]
        screen.tint(x, TOP, WIDTH, 2, frame)
        screen.tint(x, TOP + 2, 1, 8, frame)
        screen.tint(x + WIDTH - 1, TOP + 2, 1, 8, frame)
        screen.tint(x, TOP + 10, WIDTH, 2, frame)
        screen.text(x, TOP + 6, "◀" if lit else "┃", frame)
        screen.text(x + WIDTH - 1, TOP + 6, "▶" if lit else "┃", frame)

        after_rank = screen.text(x + 1, TOP + 1, RANK_NAMES[card & RANK], black)
        screen.text(after_rank, TOP + 1, _SUITS[card >> 4], red if card >= HEARTS else black)
        screen.text(x + 6, TOP + 1, _KINDS[card >> 4], black)
        screen.number(x + 7, TOP + 1, self._run.value(card), 2, black)

        tab = CHOSEN if look & _TAB_LIT else WARNING if look & _TAB_FATAL else BAND
        label = "▼Discard" if card >= HEARTS else "▼Punch ☠" if look & _TAB_FATAL else "▼ Punch "
        if self._shown[x // WIDTH] & _UNTRIMMED:
            screen.fill(x, TAB_ROW, WIDTH, 1, SPACE, 0)
        screen.text(x + 1, TAB_ROW, label, tab)

    def _fly_sparks(self) -> None:
        deed, x, y = self._deed, self._slot * WIDTH * 8 + 36, 52
        across = (276 if deed == EQUIP else 52 + 4 * self._run.hp) - x
        down = (156 if deed == EQUIP else 0) - y
        for spark in range(_SPARKS):
            flown = self._age - spark
            if 0 < flown <= _SPARK_TICKS:
                self._screen.sprite(
                    spark,
                    x + across * flown // _SPARK_TICKS,
                    y + down * flown * flown // (_SPARK_TICKS * _SPARK_TICKS),
                    _SPARK_GLYPHS[deed],
                    _SPARK_INKS[deed],
                )
            elif flown == _SPARK_TICKS + 1:
                self._screen.hide(spark)


class DeckView:
    """The cards that are still in the dungeon. It tells which they are, and never their order."""

    def __init__(self, stage: Stage, run: Run) -> None:
        self.is_open = False
        self._screen = stage.session.screen
        self._run = run
        self._cards = full_deck(run.classic)
        self._colours = bytearray(_CARD + 1)  # by card
        self._totals = [0] * len(_SUITS)
        self._step = 0

    def show(self, is_open: bool) -> None:
        self.is_open = is_open
        self._step = 0

    def draw(self) -> bool:
        """Take one step: prepare, lay out a few cards, or sum up. False once all is done."""
        first = (self._step - 3) * _CARDS_A_TICK
        if first > len(self._cards):
            return False
        if self._step == 0:
            self._screen.fill(0, TOP, COLUMNS, HEIGHT + 1, SPACE, 0)
        elif self._step == 1:
            self._reset()
            self._mark_deck(0)
        elif self._step == 2:
            self._mark_deck(1)
        elif first < len(self._cards):
            for at in range(first, first + _CARDS_A_TICK):
                self._draw_card(self._cards[at])
        else:
            self._draw_totals()
        self._step += 1
        return True

    def _reset(self) -> None:
        colours = self._colours
        for card in self._cards:
            colours[card] = _GONE
        for card in self._run.room:
            colours[card] = c64.YELLOW
        for suit in range(len(_SUITS)):
            self._totals[suit] = 0

    def _mark_deck(self, first: int) -> None:
        """Every other card of it, which is a tick's work."""
        run, colours = self._run, self._colours
        for depth in range(first, run.cards_left, 2):
            colours[run.peek(depth)] = c64.LIGHT_GREY

    def _draw_card(self, card: int) -> None:
        screen, colour, value = self._screen, self._colours[card], self._run.value(card)
        x, y = 3 * (value - self._run.classic) - 1, TOP + 3 * (card >> 4)
        if colour == _GONE:
            screen.text(x, y + 1, "·", c64.DARK_GREY)
        else:
            self._totals[card >> 4] += value
            screen.text(x, y, "▄▄\n██\n▀▀", colour)
            screen.text(x, y + 1, RANK_NAMES[card & RANK], pen(c64.BLACK, colour))

    def _draw_totals(self) -> None:
        screen, totals = self._screen, self._totals
        screen.text(0, TOP + 1, "♣\n\n\n♠", c64.WHITE)
        screen.text(0, TOP + 7, "♥\n\n\n♦", c64.LIGHT_RED)
        screen.text(0, TAB_ROW, " Monsters      Potions     Weapons      ", c64.CYAN)
        screen.number(10, TAB_ROW, totals[0] + totals[1], 3, c64.WHITE)
        screen.number(23, TAB_ROW, totals[2], 2, c64.WHITE)
        screen.number(35, TAB_ROW, totals[3], 2, c64.WHITE)
