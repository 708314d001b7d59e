"""What Swinglow looks like: the town, the worm, the score bar and the messages."""

from micropython import const

from ninepin.engine.modules import transient
from ninepin.engine.screen import pen
from ninepin.engine.sprites import FLIP_X

from .rules import TILE, TOP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.engine.screen import Screen

    from .rules import Worm

_WHITE = const(1)
_INK = const(4)
_SLATE = const(5)
_LILAC = const(6)
_YELLOW = const(7)
_ORANGE = const(8)
_RED = const(9)
_CYAN = const(13)
_LIME = const(14)

_TILESET_COLUMNS = const(8)
_HALO = const((18, 0, 16, 2, 17, 1, 10, 8, 9))  # the tileset's top left nine, from the edge inwards

# Frames of the head, and of a spark.
_CALM = const(0)
_GLAD = const(1)
_DAZED = const(2)
_SPARK = const(4)  # and the next two

_SHAKE_TICKS = const(12)
_SPARK_TICKS = const(18)


class View:
    def __init__(self, screen: "Screen", worm: "Worm", night: int) -> None:
        self._screen = screen
        self._worm = worm
        with transient():
            from . import scenery
        self._town = town = scenery.load(screen, None, night, worm)
        self._bats, self._sight, self._beads, self._tail, self._head, self._sparks = (
            scenery.sprites(screen, town)
        )
        self._ticks = self._spark_ticks = self._shake = 0
        self._enter()

    def load(self, night: int) -> None:
        with transient():
            from . import scenery
        scenery.load(self._screen, self._town, night, self._worm)
        self._enter()

    def _enter(self) -> None:
        worm = self._worm
        self._flock = list(zip(worm.bats, self._bats))
        self._show_worm(True)
        self._camera_x, self._camera_y = worm.x, worm.y
        self._newest = worm.lanterns[0]  # whose halo is spreading
        self._halo_left = 0
        self._bar_is_due = False

    def begin(self, night: int) -> None:
        """Clear the screen for play."""
        screen, worm = self._screen, self._worm
        screen.clear(0)
        screen.text(19, 0, "Night   Time", pen(_LILAC))
        screen.number(25, 0, night, 1, pen(_WHITE))
        screen.fill(0, 1, 40, 1, ord("▂"), pen(_SLATE))
        self._show_worm(True)
        self._show_bar()
        self.show("second")
        if not worm.ticks:
            self.say(3, worm.town.properties["caption"])

    def say(self, row: int, text: str) -> None:
        self._screen.centre(row, text, pen(_WHITE, _INK))

    def panel(self, heading: str, first: str, second: str) -> None:
        screen = self._screen
        while self._halo_left:
            self._spread_halo()
        screen.fill(0, 2, 40, 23, ord(" "), 0)
        screen.box(6, 3, 28, 9, pen(_ORANGE, _INK))
        screen.centre(5, heading, pen(_YELLOW, _INK))
        self.say(7, first)
        self.say(9, second)
        while self._flock:
            self._flock.pop()[1].hide()  # a bat would lie over the words
        self._show_bar()

    def show(self, event: str) -> None:
        """Show an event of the rules."""
        worm = self._worm
        if event == "second":
            self._screen.number(32, 0, worm.seconds, 2, pen(_WHITE if worm.seconds > 9 else _RED))
        elif event == "light" and worm.held:
            while self._halo_left:
                self._spread_halo()
            self._newest = worm.held
            self._halo_left = len(_HALO)
            self._burst(worm.held.x, worm.held.y, _YELLOW)
        elif event in ("splash", "bat"):
            self._shake = _SHAKE_TICKS
            self._show_worm(event == "bat")
            self._burst(worm.x >> 8, worm.y >> 8, _RED if event == "bat" else _CYAN)
        elif event in ("pearl", "bank"):
            self._burst(worm.x >> 8, worm.y >> 8, _WHITE if event == "pearl" else _LIME)

    def _show_worm(self, visible: bool) -> None:
        self._head.visible = visible
        for segment in self._tail:
            segment.x = self._worm.x >> 8
            segment.y = self._worm.y >> 8
            segment.visible = visible

    def _show_bar(self) -> None:
        """The score, the purse, the chain and the lives, over a line that fills with light."""
        screen, worm = self._screen, self._worm
        self._bar_is_due = False
        screen.number(0, 0, worm.score, 6, _WHITE)
        screen.text(7, 0, "+     x" if worm.purse else "         ", _YELLOW)
        if worm.purse:
            screen.number(8, 0, worm.purse, 4, _YELLOW)
            screen.number(14, 0, max(1, worm.chain), 2, _YELLOW)
        screen.text(35, 0, "     ", _RED)
        screen.fill(35, 0, worm.lives, 1, ord("♥"), _RED)
        screen.tint(0, 1, 40 - 40 * worm.dark // len(worm.lanterns), 1, _ORANGE)

    def _burst(self, x: int, y: int, ink: int) -> None:
        """Sparks fly whenever the score bar changes."""
        self._bar_is_due = True
        self._spark_ticks = _SPARK_TICKS
        for spark in self._sparks:
            spark.x = x - 4
            spark.y = y - 4
            spark.ink = ink

    def draw(self) -> None:
        self._ticks = ticks = self._ticks + 1 & 255
        self._draw_worm()
        self._follow()
        if self._halo_left:  # one of these a tick, as all at once would make a slow tick
            self._spread_halo()
        elif self._bar_is_due:
            self._show_bar()
        elif ticks & 7 == 0:
            self._point()
        if self._spark_ticks:
            self._draw_sparks()
        for bat, sprite in self._flock:
            sprite.visible = bat.awake
            if bat.awake:
                sprite.x = bat.x - 8
                sprite.y = bat.y - 8
                sprite.frame = ticks >> 3 & 1

    def _draw_worm(self) -> None:
        worm, head = self._worm, self._head
        head.x = x = (worm.x >> 8) - 8
        head.y = y = (worm.y >> 8) - 9
        head.frame = _DAZED if worm.hurt else _CALM if worm.standing or worm.held else _GLAD
        if abs(worm.dx) > 64:
            head.flip = FLIP_X if worm.dx < 0 else 0
        x += 4
        y += 7
        held, target = worm.held, worm.target
        if held or self._beads[0].visible:
            along = 0
            gaps = len(self._beads) + 1
            for bead in self._beads:
                bead.visible = held is not None
                if held:
                    along += 1
                    bead.x = x + (held.x - 4 - x) * along // gaps
                    bead.y = y + (held.y - y) * along // gaps - 2
        self._sight.visible = target is not None
        if target:
            self._sight.move(target.x - 8, target.y - 8)
        behind = 6 if head.flip else -5
        x += behind >> 1
        droop = 0 if worm.standing else 3
        for segment in self._tail:  # each goes half way to its place behind the one before
            segment.x = x = segment.x + x + behind >> 1
            segment.y = y = segment.y + y + droop + 1 >> 1

    def _follow(self) -> None:
        """Ease the view towards where the worm is going."""
        worm, town = self._worm, self._town
        self._camera_x += worm.x + 24 * worm.dx - self._camera_x >> 4
        self._camera_y += worm.y + 6 * worm.dy - self._camera_y >> 4
        if self._shake:
            self._shake -= 1
        town.scroll((self._camera_x >> 8) - 160 + (self._shake & 2) * 2, (self._camera_y >> 8) - 88)
        town.animate()

    def _point(self) -> None:
        """Blink an arrow towards the first dark lantern, if that is out of sight."""
        self._screen.hide(0)
        lantern = self._worm.goal
        if lantern and self._ticks & 24 and self._worm.lives:
            x = lantern.x - self._town.x - 4
            y = lantern.y - self._town.y - 4 + TOP
            arrow = "◀" if x < -8 else "▶" if x > 320 else "▲" if y < 8 else "▼" if y > 200 else " "
            self._screen.sprite(0, max(2, min(x, 310)), max(34, min(y, 190)), ord(arrow), _YELLOW)

    def _spread_halo(self) -> None:
        """Put down one more tile of the newest light, and with the last show its caption."""
        self._halo_left -= 1
        tile = _HALO[self._halo_left]
        column = self._newest.x // TILE + tile % _TILESET_COLUMNS - 1
        self._town.set_tile(column, self._newest.y // TILE + tile // _TILESET_COLUMNS - 1, tile)
        if not self._halo_left:
            self._screen.fill(0, 3, 40, 1, ord(" "), 0)
            self.say(3, self._newest.caption)

    def _draw_sparks(self) -> None:
        self._spark_ticks = left = self._spark_ticks - 1
        frame = _SPARK + 2 - left // 6
        across = (left + 5) // 6
        down = across - 1
        for spark in self._sparks:
            spark.x += across
            spark.y += down
            spark.frame = frame
            spark.visible = left > 0
            across, down = -down, across  # a quarter of a turn
