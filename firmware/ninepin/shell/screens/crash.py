"""Shows where a game crashed. The game is unloaded first, in case memory is what ran out."""

from micropython import const

from ninepin.engine.screen import COLUMNS, pen
from ninepin.shell.screens.page import Page
from ninepin.system.activities import CRASH_SCREEN, Launch
from ninepin.video.c64 import BLACK, LIGHT_GREY, RED, WHITE, YELLOW

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.devices.inputs import Inputs
    from ninepin.engine.screen import Screen
    from ninepin.engine.sound import Sound

_LINES = const(10)
_WIDTH = const(38)
# The error may come from a line of ours, such as in the pause menu, and name none of the game's.
_MEMORY_ADVICE = const('The game takes too much memory. On a PC, "ninepin check" says how much.')


class Crash(Page):
    name = CRASH_SCREEN

    def __init__(
        self,
        screen: "Screen",
        sound: "Sound",
        inputs: "Inputs",
        report: str,
        status: dict[str, object],
    ) -> None:
        super().__init__(screen, sound, inputs)
        self._status = status
        heading, *lines = report.split("\n")
        self._cause = lines[-1]
        screen.palette(screen.colours, RED)
        screen.fill(0, 0, COLUMNS, 1, ord(" "), pen(WHITE, RED))
        screen.centre(0, heading.upper(), pen(WHITE, RED))
        frames = [_shorten(line) for line in lines if line.startswith('  File "')]
        last_frame = max([0] + [at for at, line in enumerate(lines) if line.startswith(" ")])
        rows = _wrap(lines[0], WHITE) if lines[0].startswith("at ") else []
        for line in lines[last_frame + 1 :] or lines:
            rows += _wrap(line, YELLOW)
        if self._cause.startswith("MemoryError"):
            rows += _wrap(_MEMORY_ADVICE, WHITE)
        for line in reversed(frames):
            rows += _wrap(line, LIGHT_GREY)
        for y, (row, ink) in enumerate(rows[:_LINES]):
            screen.text(1, 2 + 2 * y, row, pen(ink, BLACK))
        screen.centre(23, "Press fire or a button for the menu", pen(WHITE, BLACK))

    def update(self) -> None:
        if self.controls.pressed:
            self.launch = Launch()

    def state(self) -> dict[str, object]:
        return {"error": self._cause}

    def status(self) -> dict[str, object]:
        return self._status


def _wrap(line: str, ink: int) -> list[tuple[str, int]]:
    rows: list[tuple[str, int]] = []
    while line and len(rows) < _LINES:
        end = len(line) if len(line) <= _WIDTH else line.rfind(" ", 1, _WIDTH + 1)
        end = end if end > 0 else _WIDTH
        rows.append((line[:end], ink))
        line = line[end:].lstrip()
    return rows


def _shorten(frame: str) -> str:
    """A traceback's line as `file.py:12 in function`."""
    path, _, rest = frame[8:].partition('", line ')
    parts = path.replace("\\", "/").split("/")
    shown = parts[-2:] if parts[-1] == "__init__.py" else parts[-1:]
    return "/".join(shown) + ":" + rest.replace(",", "")
