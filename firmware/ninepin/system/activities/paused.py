"""The menus over a game: the pause menu with its help pages, and a game's own question."""

from micropython import const

from ninepin.base.requests import check_choices
from ninepin.base.sample import BUTTONS, FIRE, LEFT, MENU, RIGHT
from ninepin.devices.cover import Cover
from ninepin.engine.game import list_regions
from ninepin.engine.screen import COLUMNS, ROWS
from ninepin.system.activities.overlay import Overlay

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ninepin.base.requests import Question
    from ninepin.engine.game import Region
    from ninepin.system.activities import Activity, Launch
    from ninepin.system.activities.overlay import Covered

_RESUME = const("Resume")
_HELP = const("How to play")
_START_OVER = const("Start over")
_QUIT = const("Back to the menu")
_SURPRISE_TICKS = const(60)  # in which the other players may still think that they are playing


class _BoxedMenu(Overlay):
    """A heading and a list in a frame, with a free row between lines while they fit."""

    def show(self, heading: str, labels: list[str], index: int) -> None:
        screen = self.screen
        self.labels = labels
        self.index = index
        lines = heading.split("\n")
        self._width = min(max([len(text) for text in labels + lines]) + 5 & ~1, COLUMNS - 2)
        rows = screen.bands[0][0] if screen.bands else ROWS  # below it, the colours are others
        count = len(lines) + len(labels)
        self._pitch = 2 if 2 * count + 1 <= rows else 1
        height = self._pitch * count + (3 if 2 * count + 3 <= rows else 3 - self._pitch)
        top = max(0, (rows - height) // 2)
        self._left = (COLUMNS - self._width) // 2
        screen.box(self._left - 1, top, self._width + 2, height, self.plain)
        y = top + (height - self._pitch * (count - 1)) // 2
        for line in lines:
            screen.centre(y, line, self.plain)
            y += self._pitch
        self._top = y
        for item in range(len(labels)):
            screen.text(self._left + 3, y + self._pitch * item, labels[item], self.plain)
        self._mark("▶", self.marked)

    def browse(self) -> None:
        index = self.controls.choose(self.index, len(self.labels))
        if index != self.index:
            self._mark(" ", self.plain)
            self.index = index
            self._mark("▶", self.marked)

    def status(self) -> dict[str, object]:
        return {"paused": True}

    def regions(self) -> "Sequence[Region] | None":
        return list_regions(self._left, self._top, self._width, len(self.labels), self._pitch)

    def _mark(self, arrow: str, pen: int) -> None:
        y = self._top + self._pitch * self.index
        self.screen.text(self._left + 1, y, arrow, pen)
        self.screen.tint(self._left, y, self._width, 1, pen)


class Asking(_BoxedMenu):
    def __init__(self, playing: "Covered", question: "Question") -> None:
        super().__init__(playing)
        self._question = question
        self.show(question.text, [label for label, _ in question.choices], question.selected)

    def tick(self) -> "Activity | Launch | None":
        controls = self.controls
        controls.feed(self.inputs.sample)
        self.browse()
        if not (controls.confirm or controls.pressed & MENU):
            return None
        self.cover.lift()
        if controls.confirm:
            self.playing.answer(self._question, self.index)
        return self.leave()


class Paused(_BoxedMenu):
    def __init__(self, playing: "Covered") -> None:
        super().__init__(playing)
        # Paddles are ignored for a moment, but for one that is alone or that asked for the pause.
        game = playing.session.controls
        self._surprised = game.plugged
        if game.plugged == 1 << game.knob or (game.held & BUTTONS and not game.pressed & MENU):
            self._surprised &= ~(1 << game.knob)
        self._ticks = 0
        self._page = -1  # of the help, while that shows
        self._show_menu(0)

    def tick(self) -> "Activity | Launch | None":
        controls = self.controls
        controls.feed(self.inputs.sample)
        if self._ticks < _SURPRISE_TICKS:
            self._ticks += 1
            if self._surprised >> controls.knob & 1:
                controls.turned = 0
                controls.confirm = bool(controls.stick & FIRE)
        if self._page >= 0:
            self._read_help()
            return None
        self.browse()
        if controls.pressed & MENU:
            return self._choose(0)
        return self._choose(self.index) if controls.confirm else None

    def regions(self) -> "Sequence[Region] | None":
        return Overlay.regions(self) if self._page >= 0 else super().regions()

    def _show_menu(self, index: int) -> None:
        game = self.playing.game
        choices = game.choices()
        check_choices(choices, "what Play.choices() returns")
        self._choices = len(choices)
        labels = [_RESUME] + [label for label, _ in choices]
        labels += [_HELP, _START_OVER, _QUIT] if game.help_pages() else [_START_OVER, _QUIT]
        self.show("PAUSED", labels, min(index, len(labels) - 1))

    def _choose(self, index: int) -> "Activity | Launch | None":
        playing = self.playing
        label = self.labels[index]
        if index > self._choices and label == _HELP:
            self._turn_to(0)
            return None
        self.cover.lift()
        if index > self._choices:
            (playing.session.quit if label == _QUIT else playing.session.restart)()
        elif index and not playing.choose(index - 1):
            self.cover = Cover(self.screen.renderer)
            self._show_menu(index)
            return None
        return self.leave()

    def _read_help(self) -> None:
        controls = self.controls
        if controls.pressed & MENU:
            self._turn_to(-1)
        elif controls.stick & LEFT:
            self._turn_to(self._page - 1)
        elif controls.confirm or controls.stick & RIGHT:
            self._turn_to(self._page + 1)

    def _turn_to(self, page: int) -> None:
        """Show a page of the help. Past either end is the menu again."""
        pages = self.playing.game.help_pages()
        if 0 <= page < len(pages):
            self._page = page
            self.screen.clear(self.plain)
            pages[page]()
        else:
            self._page = -1
            self.cover.lift()
            self.cover = Cover(self.screen.renderer)
            self._show_menu(0)
