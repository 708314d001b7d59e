"""What a map, a canvas and colour sprites add to the cells, coarse enough for a terminal."""

import micropython
from micropython import const

from ninepin.devices.compositor import compositor_of
from ninepin.devices.renderer import HEIGHT, WIDTH

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32

    from ninepin.devices.renderer import Renderer

# A cell's first byte in a sketch. Its second holds the colours of its upper and lower halves.
PLAIN = const(0)  # the cell shows as it is
BLOCKS = const(1)  # the two colours show instead
BEHIND = const(2)  # its character shows on the upper colour

_COLUMNS = const(40)
_ROWS = const(25)
_NIBBLES = const(0x11111111)
_SPACE = const(32)


def sketch(renderer: "Renderer") -> bytearray:
    """Two bytes for each cell."""
    blocks = bytearray(2 * _COLUMNS * _ROWS)
    cells = renderer.visible_cells()
    layers = compositor_of(renderer)
    for row in range(_ROWS):
        _compare(renderer, cells, blocks, row, bool(layers.backed_rows >> row & 1))
    for sprite in layers.overlay.sprites if layers.overlay else ():  # or a ball would vanish
        x = sprite.x - sprite._origin[0] + sprite.sheet.width // 2
        y = sprite.y - sprite._origin[1] + sprite.sheet.height // 2
        at = 2 * (y // 8 * _COLUMNS + x // 8)
        if sprite.visible and 0 <= x < WIDTH and 0 <= y < HEIGHT and blocks[at] != PLAIN:
            colour = renderer.frame[(y * WIDTH + x) // 2] >> (0 if x & 1 else 4) & 15
            both = blocks[at + 1]
            blocks[at] = BLOCKS
            blocks[at + 1] = both & 0xF0 | colour if y & 4 else both & 15 | colour << 4
    return blocks


@micropython.viper
def _compare(renderer: object, visible: object, result: object, row: int, backed: bool) -> object:
    """Give each half of a cell the colour of a pixel that the cell alone would not have drawn."""
    frame = ptr32(renderer.frame)  # type: ignore[attr-defined]
    bits = ptr8(renderer.bits)  # type: ignore[attr-defined]
    masks = ptr32(renderer.masks)  # type: ignore[attr-defined]
    cells = ptr16(visible)
    blocks = ptr8(result)
    for at in range(row * _COLUMNS, (row + 1) * _COLUMNS):
        cell = cells[at]
        paper = (cell >> 12) * _NIBBLES
        flip = (cell >> 8 & 15) * _NIBBLES ^ paper
        colours = halves = 0
        for half in range(2):
            colour = cell >> 12
            for turn in range(4):
                line = half * 4 + (turn + 2 & 3)  # from the middle of the half
                word = frame[at + (row * 7 + line) * _COLUMNS]
                other = word ^ masks[bits[(cell & 0xFF) * 8 + line]] & flip ^ paper
                if other:
                    shift = 16  # and from the middle of the line
                    while not other >> shift & 15:
                        shift = shift + 4 & 31
                    colour = word >> shift & 15
                    halves += 1
                    break
            colours = colours << 4 | colour
        if halves:
            written = cell & 0xFF != _SPACE and (backed or halves == 1)
            blocks[2 * at] = BEHIND if written else BLOCKS
            blocks[2 * at + 1] = colours
    return None
