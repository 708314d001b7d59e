"""The rule book. Nothing here draws or reads a file, and no move allocates."""

from micropython import const

from ninepin.engine.random import Random

# A card is one byte: its suit plus its rank, from ace (1) to king (13).
CLUBS = const(0x00)
SPADES = const(0x10)
HEARTS = const(0x20)
DIAMONDS = const(0x30)
RANK = const(0x0F)
_NO_CARD = const(0)
_ACE = const(1)
_TEN = const(10)
_KING = const(13)
_CLASSIC_ACE_VALUE = const(14)
RANK_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")

DEALS = const(1_000_000)
MAX_HP = const(20)
ROOM_SIZE = const(4)
_CARDS_LEFT_BEHIND = const(1)
_DECK_NEEDED_TO_FLEE = const(4)

# What a move does...
STRIKE = const(0)
PUNCH = const(1)
DRINK = const(2)
EQUIP = const(3)
DISCARD = const(4)
FLEE = const(5)
# ...or why it is refused.
TOO_STRONG = const(6)
JUST_FLED = const(7)
ROOM_TOUCHED = const(8)
DECK_TOO_THIN = const(9)

# The attributes of a `Run` that a snapshot holds under their own names.
KEPT = ("classic", "hp", "score", "weapon", "last_kill", "fled", "cursor", "touched", "drank")


def full_deck(classic: bool) -> bytearray:
    """Every card, in order. Classic rules leave out the red aces and the red court cards."""
    deck = bytearray()
    for suit in (CLUBS, SPADES, HEARTS, DIAMONDS):
        short = classic and suit >= HEARTS
        deck.extend(bytes(range(suit + _ACE + short, suit + (_TEN if short else _KING) + 1)))
    return deck


def shuffled(deal: int, classic: bool) -> bytearray:
    """The deck of a numbered deal, top first."""
    deck = full_deck(classic)
    Random(deal).shuffle(deck)
    return deck


def card_name(card: int) -> str:
    """Such as AS or 10H."""
    return RANK_NAMES[card & RANK] + "CSHD"[card >> 4]


def is_monster(card: int) -> bool:
    return _NO_CARD < card < HEARTS


class Run:
    """One way down through the dungeon, from the first room to victory or death."""

    def __init__(self, cards: "bytes | bytearray", classic: bool = False) -> None:
        self.classic = classic
        self.hp = MAX_HP
        self.score = 0
        self.result: str | None = None  # "won" or "died"
        self.weapon = 0  # its value; 0 is bare hands
        self.last_kill = _NO_CARD  # the card on top of the weapon
        self.room = bytearray(ROOM_SIZE)
        self.cursor = 0
        self.rooms_dealt = 0
        self.touched = False
        self.fled = False
        self.drank = False
        self.cards_left = len(cards)
        self._ring = bytearray(cards)  # the deck, from _top onwards and round
        self._top = 0
        self._deal(_NO_CARD)

    def snapshot(self, deal: int | None) -> dict[str, object]:
        """All that stored.py needs to make this run again."""
        saved = {key: getattr(self, key) for key in KEPT}
        saved["deal"] = deal
        saved["cards"] = list(self.room) + [self.peek(depth) for depth in range(self.cards_left)]
        return saved

    def value(self, card: int) -> int:
        rank = card & RANK
        return _CLASSIC_ACE_VALUE if self.classic and rank == _ACE else rank

    def peek(self, depth: int) -> int:
        """The card that lies `depth` below the top of the deck."""
        return self._ring[(self._top + depth) % len(self._ring)]

    def reach(self, kill: int) -> int:
        """The strongest monster that a weapon can fight after it has killed this one."""
        return self.value(kill) if self.classic else self.value(kill) - 1

    def foresee(self, card: int, fire: bool) -> int:
        """What fire, or else down, would do with a card."""
        if card >= HEARTS:
            if not fire:
                return DISCARD
            return EQUIP if card >= DIAMONDS else DRINK
        if not (fire and self.weapon):
            return PUNCH
        if self.last_kill and self.value(card) > self.reach(self.last_kill):
            return TOO_STRONG
        return STRIKE

    def hp_change(self, card: int, deed: int) -> int:
        """What a deed with a card would heal, or (below 0) cost."""
        value = self.value(card)
        if deed == PUNCH:
            return -value
        if deed == STRIKE:
            return min(0, self.weapon - value)
        if deed == DRINK and not (self.classic and self.drank):
            return min(value, MAX_HP - self.hp)
        return 0

    def foresee_flight(self) -> int:
        if self.cards_left < _DECK_NEEDED_TO_FLEE:
            return DECK_TOO_THIN
        if self.fled:
            return JUST_FLED
        return ROOM_TOUCHED if self.touched else FLEE

    def move(self, step: int) -> None:
        """Move the cursor to the next card on the left (-1) or right (1), wrapping round."""
        for _ in range(ROOM_SIZE):
            self.cursor = (self.cursor + step) % ROOM_SIZE
            if self.room[self.cursor]:
                return

    def resolve(self, fire: bool) -> int:
        """Play the card under the cursor. Returns the deed, or the refusal."""
        room = self.room
        card = room[self.cursor]
        deed = self.foresee(card, fire)
        if deed == TOO_STRONG:
            return deed
        value = self.value(card)
        self.hp = max(0, self.hp + self.hp_change(card, deed))
        if deed == STRIKE:
            self.last_kill = card
        elif deed == DRINK:
            self.drank = True
        elif deed == EQUIP:
            self.weapon = value
            self.last_kill = _NO_CARD
        if card < HEARTS and not self.classic:
            self.score += value
        room[self.cursor] = _NO_CARD
        self.touched = True

        in_room = leftmost = 0
        for slot in range(ROOM_SIZE - 1, -1, -1):
            if room[slot]:
                in_room += 1
                leftmost = slot
        self.cursor = leftmost
        if self.hp == 0:
            self._die()
        elif in_room == 0:
            self._win(value if deed == DRINK else 0)
        elif in_room == _CARDS_LEFT_BEHIND and self.cards_left:
            self.fled = False
            self._deal(room[leftmost])
        return deed

    def flee(self) -> int:
        """Put the room under the deck and deal another. Returns FLEE, or the refusal."""
        deed = self.foresee_flight()
        if deed == FLEE:
            for card in self.room:
                self._ring[(self._top + self.cards_left) % len(self._ring)] = card
                self.cards_left += 1
            self.fled = True
            self._deal(_NO_CARD)
        return deed

    def _deal(self, kept: int) -> None:
        room, ring = self.room, self._ring
        top, left = self._top, self.cards_left
        for slot in range(ROOM_SIZE):
            if slot == 0 and kept:
                room[slot] = kept
            elif left:
                room[slot] = ring[top]
                top = (top + 1) % len(ring)
                left -= 1
            else:
                room[slot] = _NO_CARD
        self._top, self.cards_left = top, left
        self.rooms_dealt += 1
        self.cursor = 0
        self.touched = self.drank = False

    def _win(self, bonus: int) -> None:
        self.result = "won"
        self.score += self.hp
        if self.classic and self.hp == MAX_HP:
            self.score += bonus

    def _die(self) -> None:
        self.result = "died"
        if self.classic:
            for index in range(-ROOM_SIZE, self.cards_left):
                card = self.room[index] if index < 0 else self.peek(index)
                if card < HEARTS:
                    self.score -= self.value(card)
