"""Sprites of up to 32x32 pixels, in all 16 colours, with frames from a PNG file.

    sheet = Sheet(screen, modules.beside(__file__, "ship.png"), 16, 16)
    ship = Sprite(screen, sheet, 152, 170)
    ship.x += 2

They lie over cells, a canvas or a tile map. Only making and removing them allocates.
"""

from micropython import const

from ninepin.base.loading import transient
from ninepin.devices.compositor import compositor_of
from ninepin.devices.overlay import Overlay, check_flip, touch

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ninepin.engine.screen import Screen
    from ninepin.engine.tilemap import TileMap

_LARGEST = const(32)
_ON_SCREEN = const((0, 0, (1 << 25) - 1))  # an origin, as devices/overlay.py describes it

FLIP_X = const(1)
"""For a sprite's `flip`: swaps left and right."""
FLIP_Y = const(2)
"""For a sprite's `flip`: swaps top and bottom. `FLIP_X | FLIP_Y` does both."""


class Sheet:
    """The frames in a PNG, counted from 0, left to right and then down. `len` counts them.

    Each frame has `width` x `height` pixels, up to 32x32. Left at 0, either is the picture's own.
    `area` is the (x, y, width, height) of the part of the PNG to use. Its colours must be in the
    screen's palette, so set that first. Pixels with no alpha, or of the colour `key`, are
    transparent. `mirror=False` halves the sheet's memory, and rules out FLIP_X.
    """

    width: int
    """The width of a frame, in pixels."""
    height: int
    """The height of a frame, in pixels."""

    def __init__(
        self,
        screen: "Screen",
        path: str,
        width: int = 0,
        height: int = 0,
        area: tuple[int, int, int, int] | None = None,
        key: int | None = 0xFF00FF,
        mirror: bool = True,
    ) -> None:
        compositor = compositor_of(screen.renderer)
        self._overlay: Overlay = compositor.overlay or Overlay(compositor)
        with transient():
            from ninepin.base import assets
            from ninepin.formats.picture import Picture
        picture = Picture(assets.open_converted(path, assets.PICTURE), path)
        with picture.file:
            picture.match(screen.colours, key)
            self._images = picture.frames(width, height, area, bool(mirror))
        self.width = self._images[0][0]
        self.height = self._images[0][1]

    def __len__(self) -> int:
        return len(self._images)

    def recoloured(self, changes: dict[int, int]) -> "Sheet":
        """A copy with some colours replaced, such as `{RED: BLUE}` for a second player."""
        with transient():
            from ninepin.formats.picture import recoloured
        sheet = object.__new__(Sheet)
        sheet._overlay = self._overlay
        sheet.width = self.width
        sheet.height = self.height
        sheet._images = recoloured(self._images, changes)
        return sheet

    def _image(self, frame: int, flip: int) -> bytearray:
        if not 0 <= frame < len(self._images):
            raise ValueError(f"frame must be from 0 to {len(self._images) - 1}, not {frame}")
        check_flip(self._images[frame], flip)
        return self._images[frame]


class Sprite:
    """One frame of a sheet, shown at any pixel. Change its attributes to change the picture.

    On the screen, it has the screen's coordinates. On a tile map it has the map's, so that it
    scrolls with the map and passes under a score bar. A game has at most 64, and later ones lie on
    top. Make them at the start, and hide those that are not in play.
    """

    x: int
    """Its left edge, in pixels."""
    y: int
    """Its top edge, in pixels."""
    sheet: Sheet
    """Where its frames come from. To change both, set this before `frame`."""
    frame: int
    """Which frame of the sheet it shows."""
    flip: int
    """0, FLIP_X, FLIP_Y, or both."""
    ink: int | None
    """None for its own colours, or one colour for its whole shape, as when it flashes."""
    visible: bool
    """A sprite that is not visible costs little time, and collides with nothing."""

    def __init__(
        self,
        on: "Screen | TileMap",
        sheet: Sheet,
        x: int = 0,
        y: int = 0,
        frame: int = 0,
        visible: bool = True,
    ) -> None:
        self._origin = getattr(on, "_origin", _ON_SCREEN)
        self.sheet = sheet
        self.x = x
        self.y = y
        self.frame = frame
        self.flip = 0
        self.ink = None
        self.visible = visible
        self._animation: Sequence[int] | None = None
        self._animation_ticks = 0
        sheet._overlay.add(self)

    def move(self, x: int, y: int) -> None:
        """Put its top left corner at a pixel, and make it visible."""
        self.x = x
        self.y = y
        self.visible = True

    def hide(self) -> None:
        """Make it invisible, until `move`."""
        self.visible = False

    def to_front(self) -> None:
        """Lay it over all other sprites."""
        sprites = self.sheet._overlay.sprites
        if self in sprites:
            sprites.remove(self)
            sprites.append(self)

    def remove(self) -> None:
        """Take it away for good, which makes room for another."""
        self.visible = False
        sprites = self.sheet._overlay.sprites
        if self in sprites:
            sprites.remove(self)

    def animate(self, frames: "Sequence[int]", ticks: int) -> bool:
        """Call this once a tick to show each of `frames` for so many ticks, round and round.

        Other frames than the last call's start from their first. It returns True in the last
        tick of a round, which is when to hide an explosion.
        """
        if frames != self._animation:
            self._animation = frames
            self._animation_ticks = 0
        length = len(frames) * ticks
        now = self._animation_ticks % length
        self.frame = frames[now // ticks]
        self._animation_ticks = now + 1
        return now + 1 == length

    def overlaps(self, other: "Sprite") -> bool:
        """Whether the boxes of two sprites overlap. Both must be on the screen, or on one map."""
        return (
            -_LARGEST < other.x - self.x < _LARGEST  # most pairs are far apart
            and -other.sheet.height < other.y - self.y < self.sheet.height
            and -other.sheet.width < other.x - self.x < self.sheet.width
            and bool(self.visible and other.visible)
        )

    def overlaps_box(self, x: int, y: int, width: int, height: int) -> bool:
        """Whether its box overlaps a rectangle."""
        return (
            -width < x - self.x < self.sheet.width
            and -height < y - self.y < self.sheet.height
            and bool(width > 0 and height > 0 and self.visible)
        )

    def touches(self, other: "Sprite") -> bool:
        """Whether a solid pixel of one lies on a solid pixel of the other."""
        return self.overlaps(other) and (
            _touch(self, other) if self.x < other.x else _touch(other, self)
        )


def _touch(left: Sprite, right: Sprite) -> bool:
    one = left.sheet._image(left.frame, left.flip)
    other = right.sheet._image(right.frame, right.flip)
    return touch(one, left.flip, other, right.flip, right.x - left.x, right.y - left.y)
