"""Freezes a game's picture, so that the system can write cells over it, and puts it back."""

import micropython
from micropython import const

from ninepin.devices.renderer import KEPT, fill

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr16

    from ninepin.devices.renderer import Renderer

_PIECE = const(400)  # bytes of covered cells. A large game may leave no room for them in one.


class Cover:
    """The picture stays as it is, less its glyph sprites, wherever no cell is written."""

    def __init__(self, renderer: "Renderer") -> None:
        self._renderer = renderer
        self._sprites = bytes(renderer.sprites)
        renderer.hide_sprites()
        renderer.render()
        if renderer.layers:
            renderer.layers.paint()
        cells = renderer.cells
        self._pieces = [cells[at : at + _PIECE] for at in range(0, len(cells), _PIECE)]
        fill(cells, KEPT)
        fill(renderer.shown, KEPT)
        renderer.cover = self

    def lift(self) -> None:
        renderer = self._renderer
        renderer.cover = None
        fill(renderer.cells, KEPT)
        self._show_through(renderer.cells)
        if renderer.layers:
            renderer.redraw()
        else:
            self._show_through(renderer.shown)
        renderer.sprites[:] = self._sprites
        renderer.dirty[:] = b"\1" * len(renderer.dirty)

    def visible_cells(self) -> bytearray:
        cells = bytearray(self._renderer.cells)
        self._show_through(cells)
        return cells

    def _show_through(self, cells: bytearray) -> None:
        for number, piece in enumerate(self._pieces):
            _fill_in(cells, number * _PIECE // 2, piece, KEPT)


@micropython.viper
def _fill_in(above: object, start: int, below: object, kept: int) -> object:
    upper = ptr16(above)
    lower = ptr16(below)
    for at in range(_PIECE // 2):
        if upper[start + at] == kept:
            upper[start + at] = lower[at]
    return None
