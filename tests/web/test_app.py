"""The Python that runs in the browser, here on CPython, with a string in place of IndexedDB."""

import io
import json
import random
import zipfile
from itertools import count

import pytest

from host_sim import backup
from host_sim.errors import UserError
from host_sim.web.browser.app import App
from ninepin.formats import save
from ninepin.games.scoundretscii.rules import card_name

EAGER = """
from ninepin.engine.game import Game

class Play(Game):
    ticks = 0

    def update(self):
        self.ticks += 1
        self.session.save_soon()

    def snapshot(self):
        return self.ticks
"""


class Browser:
    def __init__(self, folder):
        self.record = "{}"
        self.is_full = False
        self._folders = (folder / str(number) for number in count())

    def tab(self, query=""):
        return Tab(self, App(str(next(self._folders))), query)

    def files(self):
        return {name: text.encode("latin-1") for name, text in json.loads(self.record).items()}


class Tab:
    """Does what worker.js does."""

    def __init__(self, browser, app, query):
        self._browser, self._app = browser, app
        self.ask("boot", query)

    def ask(self, request, *arguments):
        storage = self._app.storage
        storage.begin(self._browser.record)
        reply = self._app.answer(request, list(arguments))
        record = storage.end()
        if not self._browser.is_full:
            self._browser.record = record or self._browser.record
            storage.committed()
        if "refusal" in reply:
            raise UserError(reply["refusal"])
        return reply["value"]

    def run(self, ticks=1, events=()):
        reply = self._app.answer("frame", [ticks, events, 0])
        if reply["writes"]:
            self.ask("sync")
        return " ".join(reply["value"]["news"])

    def tap(self, code):
        return self.run(40, [["key", code, ""], ["release", code]])

    def state(self):
        return json.loads(self.ask("command", "state").rpartition("ok ")[2])

    def open(self, name, data):
        return self.ask("open", name, memoryview(data))


@pytest.fixture
def browser(tmp_path):
    return Browser(tmp_path)


def zipped(files):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return contents.getvalue()


def stored_deal(browser, suffix="sav"):
    return save.unpack(browser.files()[f"saves/scoundretscii.{suffix}"])["deal"]


def test_a_link_starts_its_deal_and_is_the_link_that_the_page_offers(browser):
    tab = browser.tab("game=Scoundretscii&deal=42&rules=classic&utm_source=chat")
    assert (tab.state()["deal"], tab.state()["rules"]) == (42, "classic")
    assert tab.ask("link") == "game=scoundretscii&deal=000042&rules=classic"


def test_a_link_never_replaces_a_stored_run(browser):
    browser.tab("deal=1").tap("Space")
    before = browser.record
    guest = browser.tab("deal=2")
    for _ in range(4):
        guest.tap("Space")
    assert guest.state()["deal"] == 2
    guest.ask("command", "start menu")
    assert browser.record == before
    assert stored_deal(browser) == 1


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("game=nothing", "'nothing', which is not on this site"),
        ("game=crash", "not on this site"),
        ("game=..%2Fshell", "not on this site"),
        ("game=quadbination&deal=1", "has none"),
        ("deal=1000000", "six digits"),
        ("deal=-1", "six digits"),
        ("deal=%D9%A3", "six digits"),
        ("deal=1&rules=mine", "standard or classic"),
    ],
)
def test_a_bad_link_opens_the_menu_and_says_why(browser, query, cause):
    tab = browser.tab(query)
    assert cause in tab.run()
    assert tab.state()["game"] == "menu"


def test_two_tabs_keep_each_others_settings_and_runs(browser):
    first, second = browser.tab("deal=1"), browser.tab("deal=2")
    first.run()
    second.run()
    assert "saved elsewhere too" in second.run()
    assert (stored_deal(browser), stored_deal(browser, "other")) == (2, 1)
    first.ask("command", "set volume 3")
    second.ask("command", "set attract off")
    assert browser.files()["settings.ini"].split() == b"volume = 3 attract = off".split()


def test_a_tab_that_is_left_straight_after_a_save_was_asked_for_stores_it(browser):
    tab = browser.tab("deal=1")
    assert browser.files() == {}
    tab.ask("pause")
    assert stored_deal(browser) == 1


def stored_room(browser):
    room = save.unpack(browser.files()["saves/scoundretscii.sav"])["cards"][:4]
    return [card_name(card) if card else None for card in room]


@pytest.mark.parametrize("apart", [2, 6, 20])
def test_each_move_is_stored_with_the_frame_that_shows_it(browser, apart):
    """So a tab that is closed without warning loses none, however quickly they were made."""
    tab = browser.tab("deal=42")
    rooms = set()
    for _ in range(2):
        tab.run(apart - 1)
        tab.run(1, [["key", "ArrowDown", ""], ["release", "ArrowDown"]])
        stored = stored_room(browser)
        assert stored == tab.state()["room"]
        rooms.add(tuple(stored))
    assert len(rooms) == 2


def test_a_game_that_saves_at_every_tick_is_written_four_times_a_second(browser, tmp_path):
    game = tmp_path / "0" / "games" / "eager"
    game.mkdir(parents=True)
    (game / "__init__.py").write_text(EAGER)
    tab = browser.tab("game=eager")
    records = []
    for _ in range(240):
        tab.run()
        records.append(browser.record)
    assert len(set(records[-61:])) == 1 + 4


def test_what_a_full_storage_refused_is_stored_once_there_is_room(browser):
    browser.is_full = True
    tab = browser.tab("deal=7")
    tab.run()
    assert browser.files() == {}
    browser.is_full = False
    tab.ask("sync")
    assert stored_deal(browser) == 7


def test_a_backup_is_loaded_only_after_a_yes_and_the_game_in_play_does_not_undo_it(browser):
    tab = browser.tab("deal=1")
    tab.run()
    earlier = tab.ask("backup")["data"]
    tab.tap("Space")
    later = browser.record
    assert "replaces your saves/scoundretscii.sav" in tab.open("mine.zip", earlier)
    assert browser.record == later
    tab.tap("Space")
    tab.ask("restore")
    tab.run(200)
    name = "saves/scoundretscii.sav"
    assert browser.files()[name] == zipfile.ZipFile(io.BytesIO(earlier)).read(name)


def test_no_code_is_taken_from_a_backup(browser):
    tab = browser.tab()
    files = {"settings.ini": b"volume = 2", "games/moon/__init__.py": b"1 / 0"}
    assert "left out" in tab.open("pico.zip", backup.pack(files))
    tab.ask("restore")
    assert tab.ask("command", "get volume").endswith("2")
    assert "no game" in tab.ask("command", "start moon")


BAD_FILES = {
    "empty.txt": (b"", "does not begin like a Ninepin file"),
    "..": (b"", "does not begin like a Ninepin file"),
    "語" * 90: (b"", "does not begin like a Ninepin file"),
    "scores.sav": (save.pack({}), "not a recording"),
    "cut.zip": (zipped({"settings.ini": b""})[:-9], "damaged, or not a zip"),
    "photos.zip": (zipped({"cat.jpg": b""}), "no settings.ini"),
    "outside.zip": (zipped({"saves/../../x": b""}), "points outside"),
    "bomb.zip": (zipped({"saves/x": bytes(5_000_000)}), "too large"),
    "long.zip": (zipped({"settings.ini": bytes(20_000)}), "over the limit"),
    "many.zip": (zipped({f"saves/{number}": b"" for number in range(300)}), "too many"),
    "torn.zip": (zipped({"settings.ini": b"", "saves/scores.sav": b"nine"}), "scores.sav in torn"),
}


@pytest.mark.parametrize("name", BAD_FILES, ids=lambda name: name[:12])
def test_a_bad_file_names_its_fault_and_changes_nothing(browser, name):
    tab = browser.tab("deal=1")
    tab.run()
    before = browser.record, tab.state()
    data, cause = BAD_FILES[name]
    with pytest.raises(UserError, match=cause):
        tab.open(name, data)
    assert (browser.record, tab.state()) == before


def test_no_spoilt_file_stops_the_console(browser):
    tab = browser.tab("deal=1")
    tab.tap("Space")
    chance = random.Random(1)
    refused = 0
    for request in ("backup", "recording") * 100:
        file = tab.ask(request)
        data = bytearray(file["data"])
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        try:
            tab.open(file["name"], data)
        except UserError:
            refused += 1
    assert refused > 120


def test_the_last_game_can_still_be_saved_after_a_demo(browser):
    tab = browser.tab()
    with pytest.raises(UserError, match="Play a game first"):
        tab.ask("recording")
    tab.ask("command", "start scoundretscii seed=5")
    tab.tap("Space")
    for line in ("start menu", "demo quadbination"):
        tab.ask("command", line)
        tab.run()
    tab.open("mine.txt", tab.ask("recording")["data"])
    assert "the result that was recorded" in tab.run(60)
    assert tab.state()["deal"] == 5
