"""The picture. Cells hold all that stands still, and sprites the bats, balls and flying pins."""

from micropython import const

from ninepin.engine import modules
from ninepin.engine.screen import COLUMNS, pen
from ninepin.engine.sprites import Sheet, Sprite

from .rules import FENCE, KINGPIN, NETS, STAR, WIND_LEFT, WIND_RIGHT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.engine.screen import Screen

    from .rules import Match, Player

# fmt: off
_PALETTE = const((
    0x000000, 0xFFFFFF, 0x2C1C14, 0x44301E, 0x58C8F0, 0xF88088, 0x70D868, 0xC8A0F8,
    0x104868, 0x702830, 0x185420, 0x48307C, 0xFFD840, 0xF07820, 0xB0B0B0, 0x686868,
))
# fmt: on
_WHITE = const(1)
_FLOOR = const(2)
_GRAIN = const(3)
BRIGHT = const(4)  # and up, for each seat
_DARK = const(8)  # likewise
_GOLD = const(12)
_ORANGE = const(13)
_GREY = const(14)
_SLATE = const(15)

_COMPUTER_BAT = const(8)  # bats.png has a long and a small bat for each seat, and then these
_FIREBALL = const(4)  # balls.png has a ball for each seat, then each on fire,
_TUMBLING_PIN = const(8)  # then four turns of a pin,
_CROWN = const(12)  # and the kingpin's crown
_BAT_OFFSET = const(70)  # pixels from the net
_FLIGHT_TICKS = const(24)
_RECOIL_TICKS = const(4)

_LINES = const((((1, 0), (23, 0)), ((1, 24), (23, 24))))  # where each player's figures start
_NET_LOOKS = {
    WIND_LEFT: (ord("◀"), pen(_GREY, _FLOOR)),
    WIND_RIGHT: (ord("▶"), pen(_GREY, _FLOOR)),
    FENCE: (ord("▒"), pen(_WHITE, _SLATE)),
    STAR: (ord("★"), pen(_GOLD, _FLOOR)),
}
_ROUNDS = const(
    (
        ("OPEN ALLEY", "Aim with the ends of your bat"),
        ("CROSSWINDS", "Arrows blow the ball aside"),
        ("FENCES", "Bounce back to rob your neighbour"),
        ("SHOOTING STARS", "A star turns any shot into a smash"),
        ("THE BIG HEIST", "Winds, fences and stars at once"),
    )
)
_LOGO = const(
    (
        "█▀▙ █ █▖█ ▟▀▙ █ █ █▀▙ █ █▖█",
        "█▄▛ █ ███ █   █▄█ █▄▛ █ ███",
        "█   █ █▝█ ▜▄▛ █ █ █   █ █▝█",
    )
)


class FlyingPin(Sprite):
    """A pinched pin, on its way from one slot to another."""

    def __init__(self, screen: "Screen", sheet: Sheet) -> None:
        super().__init__(screen, sheet, visible=False)
        self.ticks = self.slot = self.to_x = self.to_y = self.back_x = self.back_y = 0

    def throw(self, source: int, slot: int, frame: int) -> None:
        self.ticks = _FLIGHT_TICKS
        self.slot = slot
        self.to_x = 8 * (slot % COLUMNS) - 2
        self.to_y = 8 * _row_of(slot) + 2
        self.back_x = 8 * (source % COLUMNS - slot % COLUMNS)
        self.back_y = 8 * (_row_of(source) - _row_of(slot))
        self.frame = frame
        self.visible = True

    def fly(self) -> None:
        self.ticks = ticks = self.ticks - 1
        self.x = self.to_x + self.back_x * ticks // _FLIGHT_TICKS
        self.y = self.to_y + self.back_y * ticks // _FLIGHT_TICKS
        if self.frame != _CROWN:
            self.frame = _TUMBLING_PIN + ticks // 2 % 4


class View:
    def __init__(self, screen: "Screen", match: "Match") -> None:
        self._screen = screen
        self._match = match
        screen.palette(_PALETTE)
        screen.load_glyphs(modules.beside(__file__, "glyphs.txt"))
        bats = Sheet(screen, modules.beside(__file__, "bats.png"), 32, 8, mirror=False)
        balls = Sheet(screen, modules.beside(__file__, "balls.png"), 12, 12, mirror=False)
        self._bats = [
            (one, Sprite(screen, bats, 0, 96 + _BAT_OFFSET * one.end)) for one in match.players
        ]
        self._pins = [FlyingPin(screen, balls) for _ in range(3)]
        self._balls = [(one, Sprite(screen, balls, visible=False)) for one in match.balls]
        self._next_pin = 0
        self._recoiling = self._bats[0]
        self._recoil_ticks = 0

    def draw(self) -> None:
        for player, sprite in self._bats:
            sprite.x = player.x - 16
            long = 2 * player.seat if player.joined else _COMPUTER_BAT
            sprite.frame = long + 1 if player.smashing else long
        for ball, sprite in self._balls:
            sprite.visible = live = ball.live
            if live:
                sprite.x = (ball.x >> 8) - 6
                sprite.y = 94 + ball.end * (ball.along >> 8)
                sprite.frame = ball.owner.seat + _FIREBALL if ball.smashed else ball.owner.seat
        for pin in self._pins:
            if pin.ticks:
                pin.fly()
                if not pin.ticks:
                    pin.hide()
                    self.show_slot(pin.slot)
        if self._recoil_ticks:
            self._set_recoil(self._recoil_ticks - 1)

    def recoil(self, seat: int) -> None:
        """A bat flashes and gives way as it hits."""
        self._set_recoil(0)
        self._recoiling = self._bats[seat]
        self._recoil_ticks = _RECOIL_TICKS

    def _set_recoil(self, ticks: int) -> None:
        self._recoil_ticks = ticks
        player, sprite = self._recoiling
        sprite.y = 96 + (_BAT_OFFSET + ticks) * player.end
        sprite.ink = _WHITE if ticks else None

    def throw_pin(self, source: int, slot: int) -> None:
        self.show_slot(source)
        pin = self._pins[self._next_pin]
        self._next_pin = (self._next_pin + 1) % len(self._pins)
        if pin.ticks:  # all are in the air, so the oldest lands early
            self.show_slot(pin.slot)
        pin.throw(source, slot, _CROWN if self._match.pins[slot] == KINGPIN else _TUMBLING_PIN)

    def show_slot(self, slot: int) -> None:
        """Draw a slot as it is now, and the figures of its alley."""
        pin = self._match.pins[slot]
        player = self._match.owner_of(slot)
        shape = "♔\n♜" if pin == KINGPIN else "♙\n♜" if pin else " \n "
        colours = pen(_GOLD if pin == KINGPIN else _WHITE, _DARK + player.seat)
        self._screen.text(slot % COLUMNS, _row_of(slot), shape, colours)
        self.show_player(player, False)

    def show_player(self, player: "Player", named: bool = True) -> None:
        """A player's line: the name, what the pins are worth, and the score."""
        x, y = _line_of(player)
        colours = pen(BRIGHT + player.seat)
        if named:
            self._screen.text(x, y, f"{_name(player):6}♟", colours)
        self._screen.number(x + 7, y, player.worth, 2, colours)
        self._screen.number(x + 11, y, player.score, 5, colours)

    def show_clock(self, seconds: int, urgent: bool) -> None:
        for y in (0, 24):
            self._screen.number(19, y, seconds, 2, pen(_GOLD if urgent else _WHITE))

    def say(self, y: int, words: str, ink: int = _WHITE) -> None:
        self._screen.centre(y, words, pen(ink, _FLOOR))

    def _racks(self) -> None:
        for player in self._match.players:
            self._rack(player, "♙ " * 9 + "\n" + "♜ " * 9, _WHITE)
            self.show_player(player)

    def _rack(self, player: "Player", pins: str, ink: int) -> None:
        slot = player.first_slot + 1
        self._screen.text(slot % COLUMNS, _row_of(slot), pins, pen(ink, _DARK + player.seat))

    def _panel(self) -> None:
        self._screen.fill(0, 3, COLUMNS, 19, 32, pen(0, _FLOOR))

    def title(self, best: str) -> None:
        self._screen.clear(0)
        self._panel()
        for row in range(3):
            self.say(5 + row, _LOGO[row], (_WHITE, _GOLD, _ORANGE)[row])
        self.say(9, "Hit a rival's pin, and it is yours!", _GOLD)
        self.say(11, "Turn or push ← → to guard your own")
        self.say(13, "Hold the button: small bat, big smash")
        self.say(15, "▶ PRESS YOUR BUTTON TO JOIN ◀", _GOLD)
        self.say(17, best, _GREY)
        self.say(19, "Help: stick ↑, or far left tap tap hold", _GREY)
        self._racks()

    def announce_round(self) -> None:
        match = self._match
        name, hint = _ROUNDS[match.round]
        self._panel()
        self.say(6, f"ROUND {match.round + 1} OF {len(NETS)}", _GREY)
        self.say(8, name, _GOLD)
        self.say(10, hint)
        self._net()
        self._racks()
        self.show_slot(match.pins.find(bytes((KINGPIN,))))
        points = match.pin_points()
        self.say(15, f"At the bell, each ♟ you hold pays {points}")
        self.say(17, f"The kingpin ♚ pays {KINGPIN * points}", _GOLD)

    def open_play(self) -> None:
        """Lay the boards on both sides of the net, over the round's title."""
        for y in (3, 13):
            self._screen.fill(0, y, COLUMNS, 9, ord("▏"), pen(_GRAIN, _FLOOR))

    def _net(self) -> None:
        screen = self._screen
        screen.fill(0, 12, COLUMNS, 1, ord("─"), pen(_GRAIN, _FLOOR))
        for x, piece in enumerate(NETS[self._match.round]):
            if piece in _NET_LOOKS:
                screen.put(x, 12, *_NET_LOOKS[piece])

    def results(self, ranking: "list[Player]", record: bool) -> None:
        self._panel()
        tied = ranking[0].score == ranking[1].score
        self.say(6, "A DEAD HEAT!" if tied else f"★ {_name(ranking[0])} WINS ★", _GOLD)
        for place, player in enumerate(ranking):
            if player.score == ranking[0].score:
                self._rack(player, "♔ " * 9 + "\n" + "♜ " * 9, _GOLD)
            x, y = _line_of(player)
            self._screen.text(x + 6, y, "   ", 0)  # The pins have been cashed in.
            self.say(9 + 2 * place, f"{_name(player):6}{player.score:8}", BRIGHT + player.seat)
        if record:
            self.say(17, "A NEW HIGH SCORE!", _GOLD)

    def help(self) -> None:
        self._screen.clear(pen(0, _FLOOR))
        self.say(1, "HOW TO PLAY", _GOLD)
        lines = (
            "Guard your pins with your bat.",
            "Its ends angle the shot.",
            "Hit a ball to make it yours. Each pin",
            "that it hits is then yours, for 10.",
            "Hold the button for a small bat. It",
            "smashes the ball through several pins.",
            "At the bell, each ♟ pays 10 to 50,",
            "and the kingpin ♚ five times as much.",
            "The top score after five rounds wins.",
            "Press a button to join at any time.",
        )
        for row, line in enumerate(lines):
            self._screen.text(1, 4 + 2 * row, line, pen(_GREY if row & 2 else _WHITE, _FLOOR))


def _name(player: "Player") -> str:
    return ("P" if player.joined else "CPU ") + str(player.seat + 1)


def _line_of(player: "Player") -> tuple[int, int]:
    return _LINES[player.end > 0][player.first_slot % COLUMNS > 0]


def _row_of(slot: int) -> int:
    """The upper of the two rows of cells that a pin stands in."""
    return 22 if slot < COLUMNS else 1
