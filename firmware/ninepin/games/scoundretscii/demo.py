"""The attract mode: plays a winnable deal along the solver's line, at a person's pace."""

from micropython import const

from ninepin.engine.controls import DOWN, FIRE, LEFT, RIGHT, UP

from .stage import Scene, Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .stage import Step
    from .table import Table

_MOVE_TICKS = const(10)
_THINK_TICKS = const(40)


class Demo(Scene):
    """Stands in front of an open table, and presses for it."""

    def __init__(self, stage: Stage, table: "Table", moves: bytes) -> None:
        super().__init__(stage)
        self._table = table
        self._moves = moves
        self._played = 0
        self._wait = 2 * _THINK_TICKS

    def update(self) -> "Step | None":
        self._wait -= 1
        if self._table.run.result:
            return self._table.update()
        if self._wait <= 0:
            self._table.act(self._next_press())
        return None

    def draw(self) -> None:
        self._table.draw()

    def close(self) -> None:
        self._table.close()

    def _next_press(self) -> int:
        """Moves are 1-4 for fire on a slot, a-d for down on a slot, and ^ for a flight."""
        move, cursor = self._moves[self._played], self._table.run.cursor
        slot = (move & 7) - 1
        if move != ord("^") and slot != cursor:
            self._wait = _MOVE_TICKS
            return RIGHT if slot > cursor else LEFT
        self._played += 1
        self._wait = _THINK_TICKS
        return UP if move == ord("^") else DOWN if move >= ord("a") else FIRE
