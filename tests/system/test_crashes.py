"""A game harms only itself: its author gets an error at their line, and the console goes on."""

import json

import pytest

from host_sim.headless import Headless
from host_sim.sim import importer
from ninepin.formats.save import pack
from tests.support import games

SCORES = pack({"scoundretscii": [123, "ABC"]})


def test_a_crash_is_shown_printed_and_kept(tmp_path):
    games.install(tmp_path, broken=games.BROKEN)
    sim = Headless(tmp_path)
    assert sim.send("crash") == "ok no crash"
    sim.ok("start broken")
    *printed, reply = sim.send("tap joy1.fire").split("\n")
    assert reply == "ok" and "RuntimeError: ok then" in printed
    assert not any(line.startswith(("ok", "error:")) for line in printed)
    assert sim.state()["game"] == "crash" and "the sky fell" in sim.text()
    sim.ok("tap pad2.button")
    assert sim.state()["game"] == "menu"
    assert "the sky fell" in Headless(tmp_path).send("crash")


@pytest.mark.parametrize("source", ["def (", "import nothing", "", "Play = lambda session: 1 / 0"])
def test_a_game_that_cannot_start_leaves_the_rest_working(tmp_path, source):
    games.install(tmp_path, broken=source)
    sim = Headless(tmp_path)
    assert sim.send("start broken").split("\n")[-1].startswith("error: broken crashed: ")
    sim.ok("tap joy1.fire", "tap joy1.fire")
    assert sim.state()["game"] == "scoundretscii"


def test_a_palette_that_the_board_cannot_show_is_a_crash_like_any_other(sim, monkeypatch):
    def set_palette(colours, border, bands):
        if bands:
            raise MemoryError("no room")

    monkeypatch.setattr(sim.board, "set_palette", set_palette)
    sim.ok("tap joy1.up", "tap joy1.fire")
    assert sim.state() == {"game": "crash", "error": "MemoryError: no room"}


@pytest.mark.parametrize("error", ["MemoryError", "ValueError"])
def test_only_a_want_of_memory_is_explained_as_one(tmp_path, error):
    sim = games.simulator(tmp_path, mine=games.play(f"raise {error}"))
    sim.ok("start mine", "tap joy1.fire")
    assert ("too much memory" in sim.text()) == (error == "MemoryError")


SLIPS = {
    'self.session.offer("laps", 250 / 2)': "score must be an int, not 125.0",
    'self.session.offer("laps", "9")': "score must be an int",
    'self.session.offer("laps", True)': "score must be an int",
    'self.session.offer("laps", 10**5000)': "at most 18 digits",
    "self.session.offer(7, 7)": "key must be a str",
    'self.session.offer("x" * 20_000, 7)': "at most 40 characters",
    "[self.session.offer(str(n), 7) for n in range(999)]": "at most 32 high scores",
    'self.session.sign("laps", None)': "initials must be a str",
    'self.session.ask_initials("laps", 4)': "player must be 0 to 3",
    'self.session.ask("Why?", [1])': "(label, function) pairs",
    'self.session.ask("Why?", ())': "selected must be",
    "self.session.system": "system",
    'self.session.quit("../x")': "TypeError",
    "import sys; sys.exit(3)": "SystemExit",
    "raise BaseException()": "BaseException",
    "raise GeneratorExit()": "GeneratorExit",
    "self.update()": "recursion",
}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves/scores.sav").write_bytes(SCORES)
    return tmp_path


def assert_the_rest_is_whole(sim, data):
    sim.ok("start scoundretscii seed=1", "tap joy1.fire", "start menu")
    again = Headless(data)
    assert json.loads(again.ok("scores"))["scoundretscii"] == 123
    assert again.machine.notices.texts == []


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_names_its_line_and_costs_nobody_else(data, slip):
    sim = games.simulator(data, mine=games.play(slip))
    sim.ok("start mine", "tap joy1.fire")
    assert SLIPS[slip] in sim.state()["error"]
    assert sim.text().split("\n")[2].startswith(" at __init__.py:6 in ")
    assert_the_rest_is_whole(sim, data)


def test_micropython_names_the_same_lines(tmp_path, unix):
    games.install(tmp_path, **{f"g{n}": games.play(slip) for n, slip in enumerate(SLIPS)})
    script = [line for n in range(len(SLIPS)) for line in (f"start g{n}", "tap joy1.fire")]
    for reply in unix(script)[1::2]:
        assert reply.split("\n")[1].startswith("at __init__.py:6 in ")


@pytest.mark.parametrize(
    ("method", "statement", "cause"),
    [
        ("state", "return None", "must return a dict"),
        ("state", "return {'a': {1, 2}}", "Play.state() returns holds a set"),
        ("state", "return {(1, 2): 3}", "has a tuple as a key"),
        ("state", "1 / 0", "ZeroDivisionError"),
        ("snapshot", "return b'x'", "Play.snapshot() returns holds a bytes"),
        ("snapshot", "return float('nan')", "holds nan"),
        ("snapshot", "return 'x' * 20_000", "a save has at most 16 KB"),
        ("choices", "return ['Cheat']", "Play.choices() returns must be a tuple of"),
        ("leave", "raise SystemExit", "SystemExit"),
    ],
)
@pytest.mark.parametrize("record", ["on", "off"])
def test_a_method_that_fails_or_returns_nonsense_is_a_crash(data, method, statement, cause, record):
    source = games.play("self.session.save_soon()", **{method: statement})
    sim = games.simulator(data, mine=source)
    sim.ok(f"record {record}", "start mine", "tap joy1.fire", "state", "tap menu")
    sim.machine.start("menu")
    assert cause in sim.send("crash")
    assert_the_rest_is_whole(sim, data)


def test_a_games_options_cannot_end_the_console(tmp_path):
    games.install(tmp_path, mine=games.BROKEN)
    (tmp_path / "games/mine/options.py").write_text("raise SystemExit")
    assert Headless(tmp_path).send("start mine a=b") == "error: SystemExit()"


def test_a_game_cannot_change_the_volume_for_the_next(tmp_path):
    sim = games.simulator(tmp_path, mine=games.play("self.sound.volume = 0"))
    sim.ok("start mine", "tap joy1.fire", "start menu")
    assert sim.machine.sound.volume == 7


def test_an_exceptions_text_stays_text(tmp_path):
    sim = games.simulator(tmp_path, mine=games.play(r'raise ValueError("\x1b[2J\x9b")'))
    said = sim.send("start mine") + sim.send("tap joy1.fire") + sim.send("crash")
    assert said.count(r"\x1b[2J\x9b") >= 2 and not {"\x1b", "\x9b"} & set(said)


def test_a_game_with_no_room_beside_a_recording_is_played_without(tmp_path):
    source = games.play("pass") + (
        "    def __init__(self, session):\n"
        "        super().__init__(session)\n"
        "        import os\n"
        "        if os.path.exists(__file__ + '.full'):\n"
        "            os.remove(__file__ + '.full')\n"
        "            raise MemoryError\n"
    )
    sim = games.simulator(tmp_path, big=source)
    (tmp_path / "games/big/__init__.py.full").touch()
    sim.ok("record on")
    assert sim.send("start big") == "note: big leaves no memory for recording it\nok"
    assert "nothing is being recorded" in sim.send("record save")
    assert not (tmp_path / "replay.txt").exists()


SHORT = """
from ninepin.engine.game import Game

class Play(Game):
    failures = %d

    def update(self):
        if self.controls.confirm:
            self.session.save_soon()

    def snapshot(self):
        self.state()
        return "kept"

    def state(self):
        if self.failures:
            self.failures -= 1
            raise MemoryError
        return {}
"""


@pytest.mark.parametrize("command", ["state", "record save"])
@pytest.mark.parametrize("failures, reply", [(1, "ok"), (2, "error: MemoryError")])
def test_a_command_with_no_memory_is_tried_twice_and_the_game_goes_on(
    tmp_path, command, failures, reply
):
    sim = games.simulator(tmp_path, short=SHORT % failures)
    sim.ok("record on", "start short")
    assert sim.send(command).startswith(reply)
    assert sim.state() == {"game": "short"}


def test_a_save_that_finds_no_memory_is_reported_and_written_when_the_game_ends(tmp_path):
    sim = games.simulator(tmp_path, short=SHORT % 1)
    sim.ok("start short")
    assert "no memory for saving now" in sim.send("tap joy1.fire")
    assert sim.state() == {"game": "short"}
    sim.ok("start menu")
    assert b"kept" in (tmp_path / "saves/short.sav").read_bytes()


def test_a_game_added_to_one_simulator_does_not_stand_in_for_anothers_of_its_name(tmp_path):
    games.install(tmp_path / "first", twin=games.BROKEN)
    games.install(tmp_path / "second", twin=games.play("pass"))
    importer.add_game(Headless().machine.library, "twin", tmp_path / "first/games/twin")
    sim = Headless(tmp_path / "second")
    sim.ok("start twin", "tap joy1.fire")
    assert sim.state()["game"] == "twin"
