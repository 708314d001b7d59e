"""The menu: every game in the library, then the console's own screens."""

from micropython import const

from ninepin.base.sample import KNOB_POSITIONS
from ninepin.engine import modules
from ninepin.engine.controls import DOWN, LEFT, RIGHT, UP
from ninepin.engine.screen import COLUMNS, pen
from ninepin.formats import art
from ninepin.formats.about import About
from ninepin.shell.screens.page import Page, load_sounds
from ninepin.system.activities import MENU_SCREEN, Launch
from ninepin.video.c64 import BLACK, BLUE, CYAN, LIGHT_BLUE, LIGHT_GREY, WHITE, YELLOW

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ninepin.devices.inputs import Inputs
    from ninepin.engine.game import Region
    from ninepin.engine.screen import Screen
    from ninepin.engine.sound import Sound
    from ninepin.system.library import Library
    from ninepin.system.notices import Notices
    from ninepin.system.scores import Scores

_SCREENS = (
    ("scores", "High scores", "The best of every game"),
    ("settings", "Settings", "Video standard, volume and more"),
    ("service", "Controllers", "Test sticks, paddles and sound"),
    ("testcard", "Test card", "Colours and edges, to set up a screen"),
)
_ATTRACT_AFTER = const(30 * 60)  # ticks
_PRELOADED = const(6)  # covers. Sixty would take a second, so the others wait until they show.
_LEFT = const(2)
_TOP = const(8)
_SHOWN = const(5)
_WIDTH = const(18)
_PICTURE_X = const(23)
_BLURB_Y = const(19)
_SPACE = const(32)
_PLAIN = pen(WHITE, BLUE)
_CHOSEN = pen(BLACK, YELLOW)
_EDGE = pen(YELLOW, BLUE)
_ASIDE = pen(CYAN, BLUE)


class Menu(Page):
    """It opens on the entry `last_chosen`. Left alone, it starts the demo after `last_demo`."""

    name = MENU_SCREEN

    def __init__(
        self,
        screen: "Screen",
        sound: "Sound",
        inputs: "Inputs",
        library: "Library",
        scores: "Scores",
        settings: dict[str, str],
        notices: "Notices",
        last_chosen: str,
        last_demo: str,
    ) -> None:
        super().__init__(screen, sound, inputs)
        self._entries = library.abouts() + [About(*entry) for entry in _SCREENS]
        names = [entry.name for entry in self._entries]
        self._index = names.index(last_chosen) if last_chosen in names else 0
        self._demo = _next_demo(self._entries, last_demo)
        self._settings = settings
        self._library = library
        self._notices = notices
        self._bests = [_best(scores, name) for name in names]
        self._art = art.load(modules.beside(__file__, "menu.txt"), screen.font)
        self._covers: dict[str, bytearray] = {}
        self._unread = [entry.name for entry in self._entries if entry.has_pictures]
        self._first = self._idle = 0
        self._listed = self._described = self._position = self._noticed = -1
        self._draw_frame()
        load_sounds(sound)
        sound.music("menu")

    def open(self) -> None:
        self.draw()  # the list
        self.draw()  # and the cover

    def preload(self) -> None:
        for entry in self._entries[:_PRELOADED]:
            self._cover(entry)

    def update(self) -> None:
        controls = self.controls
        index = self._pick()
        if index != self._index:
            self._index = index
            self.sound.play("move")
        self._idle = 0 if controls.held or controls.turned else self._idle + 1
        if controls.confirm:
            self.launch = Launch(self._entries[index].name)
        elif self._idle == _ATTRACT_AFTER and self._demo and self._settings["attract"] == "on":
            self.launch = Launch(self._demo, mode="demo")

    def draw(self) -> None:
        """The entry's cover follows the list a tick later, so that neither tick is long."""
        if self._described != self._listed:
            self._described = self._listed
            self._draw_entry(self._listed)
        elif self._listed != self._index:
            self._listed = self._index
            self._draw_list()
        if len(self._notices.texts) != self._noticed:
            self._noticed = len(self._notices.texts)
            self._draw_hint()
        if self.launch:
            self._draw_blurb("Loading", "", _EDGE)

    def state(self) -> dict[str, object]:
        return {"selected": self._entries[self._index].name}

    def regions(self) -> "Sequence[Region]":
        """The rows in view, and the two arrows, which stand for the entries next to those."""
        count = len(self._entries)
        regions = []
        for index in range(max(0, self._first - 1), min(count, self._first + _SHOWN + 1)):
            row = index - self._first
            position = (2 * index + 1) * KNOB_POSITIONS // (2 * count)
            if 0 <= row < _SHOWN:
                regions.append((_LEFT, _TOP + 2 * row, _WIDTH, 2, position, ""))
            else:
                y, arrow = (_TOP, "▲") if row < 0 else (_TOP + 2 * _SHOWN - 2, "▼")
                regions.append((_LEFT + _WIDTH, y - 1, 2, 3, position, arrow))
        return regions

    def _pick(self) -> int:
        """A knob goes by its fine position here, so that it reaches more entries than 40."""
        controls = self.controls
        count = len(self._entries)
        if controls.stick_repeat & (UP | DOWN):
            self._position = -1
            return (self._index + (1 if controls.stick_repeat & DOWN else -1)) % count
        if controls.stick_repeat & (LEFT | RIGHT):
            self._position = -1
            step = _SHOWN if controls.stick_repeat & RIGHT else -_SHOWN
            return max(0, min(count - 1, self._index + step)) if count > 2 * _SHOWN else self._index
        position = controls.positions[controls.knob]
        if controls.turned or (position != self._position >= 0 and not controls.pressed):
            self._position = position
            return position * count // KNOB_POSITIONS
        if self._position >= 0:
            self._position = position
        return self._index

    def _draw_list(self) -> None:
        screen, index, count = self.screen, self._index, len(self._entries)
        self._first = first = min(max(self._first, index - _SHOWN + 1), index)
        screen.fill(_LEFT, _TOP - 1, _WIDTH, 2 * _SHOWN + 1, _SPACE, _PLAIN)
        y = _TOP + 2 * (index - first)
        screen.fill(_LEFT, y - 1, _WIDTH, 1, 0x2582, _EDGE)  # ▂
        screen.fill(_LEFT, y, _WIDTH, 1, _SPACE, _CHOSEN)
        screen.fill(_LEFT, y + 1, _WIDTH, 1, 0x2594, _EDGE)  # ▔
        screen.text(_LEFT + 1, y, "▶", _CHOSEN)
        for row in range(min(_SHOWN, count)):
            colours = _CHOSEN if first + row == index else _PLAIN
            screen.text(_LEFT + 3, _TOP + 2 * row, self._entries[first + row].title, colours)
        x = _LEFT + _WIDTH
        screen.text(x, _TOP, "▲" if first else " ", _ASIDE)
        more = first + _SHOWN < count
        screen.text(x, _TOP + 2 * _SHOWN - 2, "▼" if more else " ", _ASIDE)

    def _draw_entry(self, index: int) -> None:
        entry = self._entries[index]
        self.screen.fill(_PICTURE_X, _TOP, 14, 9, _SPACE, _PLAIN)  # A cover may be smaller.
        self.screen.draw(_PICTURE_X, _TOP, self._cover(entry))
        self._draw_blurb(entry.blurb, self._bests[index], _PLAIN)

    def _cover(self, entry: About) -> bytearray:
        if entry.name in self._unread:
            self._unread.remove(entry.name)
            folder = self._library.folder(entry.name)
            try:
                pictures = art.load(folder + "/about.txt", self.screen.font)
                if "cover" in pictures:
                    self._covers[entry.name] = pictures["cover"]
            except (OSError, ValueError) as error:
                self._notices.report(str(error).replace(folder, entry.name))
        return self._covers.get(entry.name) or self._art.get(entry.name, self._art["game"])

    def _draw_blurb(self, blurb: str, best: str, colours: int) -> None:
        self.screen.fill(0, _BLURB_Y, COLUMNS, 3, _SPACE, _PLAIN)
        self.screen.centre(_BLURB_Y, blurb, colours)
        self.screen.centre(_BLURB_Y + 2, best, _ASIDE)

    def _draw_frame(self) -> None:
        screen = self.screen
        screen.fill(0, _TOP - 1, COLUMNS, 16, _SPACE, _PLAIN)
        screen.box(_PICTURE_X - 1, _TOP - 1, 16, 11, pen(LIGHT_BLUE, BLUE))
        screen.draw(0, 1, self._art["logo"])

    def _draw_hint(self) -> None:
        """The latest trouble takes the place of the hint."""
        screen, notices = self.screen, self._notices.texts
        if notices:
            screen.fill(0, 24, COLUMNS, 1, _SPACE, pen(YELLOW, BLACK))
            screen.fill(0, 22, COLUMNS, 1, _SPACE, pen(YELLOW, BLACK))
            screen.text(0, 22, notices[-1][:COLUMNS], pen(YELLOW, BLACK))
            screen.text(0, 24, notices[-1][COLUMNS:], pen(YELLOW, BLACK))
        else:
            screen.centre(24, "Stick or knob picks · Fire starts", pen(LIGHT_GREY, BLACK))


def _next_demo(entries: list[About], last: str) -> str | None:
    names = [entry.name for entry in entries if entry.demo]
    if not names:
        return None
    return names[(names.index(last) + 1) % len(names) if last in names else 0]


def _best(scores: "Scores", game: str) -> str:
    """A line on a game's highest score of any kind."""
    keys = scores.keys(game)
    if not keys:
        return ""
    key = max(keys, key=scores.best)
    initials = scores.initials(key)
    return f"High score {scores.best(key)}" + (" by " + initials if initials else "")
