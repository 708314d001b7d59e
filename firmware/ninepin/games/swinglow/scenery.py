"""Loads the towns and the sprites. It is in memory only while it does so."""

from micropython import const

from ninepin.engine import modules
from ninepin.engine.sprites import Sheet, Sprite
from ninepin.engine.tilemap import TileMap

from .rules import TILE, TOP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.engine.screen import Screen

    from .rules import Worm

# fmt: off
_PALETTE = const((
    0x000000, 0xFFFFFF, 0x1C1850, 0x302C74, 0x100C28, 0x504C90, 0xA8A4DC, 0xFFE478,
    0xF89838, 0xD04848, 0x58345C, 0xA05850, 0x184878, 0x68C8E8, 0xC0FC68, 0x48A850,
))
# Each night swaps colours 2 and 3 for a sky and a skyline of its own.
_SKIES = const((
    (0x34205C, 0x4C3078), (0x1C1850, 0x302C74), (0x10304C, 0x204868), (0x20142C, 0x382848),
    (0x301C24, 0x502C38), (0x28306C, 0x444888),
))
# fmt: on

_LARGEST_TOWN = const(140 * 26)  # tiles
_DARK_TILE = const(3)
_SIGHT = const(2)  # the frame after the bat's two
_BEAD = const(3)  # the frame after the three segments of the tail
_MOST_BATS = const(4)  # in a map


def load(screen: "Screen", town: TileMap | None, night: int, worm: "Worm") -> TileMap:
    """Put the worm into a night's town, which takes the place of the last one."""
    screen.palette(_PALETTE)  # the one that the art is drawn in
    path = modules.beside(__file__, f"night{night}.tmx")
    if town:
        town.load(path)
    else:
        town = TileMap(screen, path, TOP, room=_LARGEST_TOWN)
    screen.palette(_PALETTE[:2] + _SKIES[night - 1] + _PALETTE[4:])
    worm.enter(town)
    town.objects.clear()  # the rules have what they need, and a Pico needs the memory
    for lantern in worm.lanterns:
        town.set_tile(lantern.x // TILE, lantern.y // TILE, _DARK_TILE)
    return town


def sprites(
    screen: "Screen", town: TileMap
) -> tuple[list[Sprite], Sprite, list[Sprite], list[Sprite], Sprite, list[Sprite]]:
    """The bats, the sight, the thread's beads, the tail, the head and the sparks."""
    path = modules.beside(__file__, "sprites.png")
    large = Sheet(screen, path, 16, 16, (0, 0, 48, 16))
    plain = Sheet(screen, path, 16, 16, (48, 0, 48, 16), mirror=False)
    small = Sheet(screen, path, 8, 8, (0, 16, 56, 8), mirror=False)
    return (
        [Sprite(town, plain, visible=False) for _ in range(_MOST_BATS)],
        Sprite(town, plain, frame=_SIGHT, visible=False),
        [Sprite(town, small, frame=_BEAD, visible=False) for _ in range(4)],
        [Sprite(town, small, frame=frame) for frame in range(3)],
        Sprite(town, large),
        [Sprite(town, small, visible=False) for _ in range(4)],
    )
