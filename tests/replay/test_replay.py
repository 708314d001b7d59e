"""A recording gives the same game again, on either Python."""

import base64
import json
import random

import numpy as np
import pytest

from host_sim.headless import Headless
from host_sim.sim.board import SimBoard
from ninepin.formats import save
from ninepin.formats.save import pack
from tests.support import games

CONTROLS = [f"joy1.{way}" for way in ("up", "down", "left", "right", "fire", "fire")]
CONTROLS += ["pad1.button", "pad3.button"]
POSITIONS = """
from ninepin.engine.game import Game

class Play(Game):
    total = 0

    def update(self):
        if "METHOD" == "update":
            self.total = (self.total * 7 + sum(self.controls.positions)) % 9973

    def state(self):
        return {"total": self.total, "positions": list(self.controls.positions)}
"""
ASKS = """
from ninepin.engine.game import Game

class Play(Game):
    answers = ()

    def update(self):
        if self.controls.confirm:
            choices = [(word, lambda word=word: self.take(word)) for word in ("yes", "no")]
            self.session.ask("Are you sure?", choices, 1)

    def take(self, word):
        self.answers += (word,)

    def state(self):
        return {"answers": self.answers}
"""


def unpack(data):
    return save.unpack(data, 2)


def monkey(seed, length):
    """Console lines that press, hold and turn at random."""
    rng = random.Random(seed)
    for _ in range(length):
        yield rng.choice(
            [
                f"{rng.choice(['hold', 'release', 'tap', 'tap'])} {rng.choice(CONTROLS)}",
                f"turn pad{rng.choice('13')} {rng.randrange(1001)}",
                f"step {rng.choice([1, 3, 40, 200])}",
            ]
        )


def play(sim, game, seed, length=120):
    """Play at random, stopping short of any line that would leave the game."""
    sim.ok("record on", f"start {game} seed={seed}")
    for line in monkey(seed, length):
        if sim.state().get("paused"):
            sim.ok("tap menu")
        if sim.state().get("phase") != "title":
            sim.ok(line)
    if sim.state().get("paused"):
        sim.ok("tap menu")
    sim.ok("record save")
    return sim.state()


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", ["scoundretscii", "quadbination"])
def test_a_replay_ends_the_same_on_both_pythons(tmp_path, unix, game, seed):
    end = play(Headless(tmp_path), game, seed)
    ticks = unpack((tmp_path / "replay.txt").read_bytes())["ticks"]
    saves = {path: path.read_bytes() for path in tmp_path.glob("saves/*")}
    viewer = Headless(tmp_path)
    viewer.ok("replay", f"step {ticks - 1}")
    assert viewer.state()["replay"] == "playing"
    viewer.ok("step 50")
    assert viewer.state() == end | {"replay": "same"}
    assert json.loads(unix(["replay", f"step {ticks}", "state"])[-1][3:]) == viewer.state()
    assert {path: path.read_bytes() for path in tmp_path.glob("saves/*")} == saves


def test_micropython_records_what_cpython_replays(tmp_path, unix):
    unix(["record on", "start quadbination seed=4", "hold pad1.button", "step 900", "start menu"])
    sim = Headless(tmp_path)
    sim.ok("replay", "step 900")
    assert (sim.state()["replay"], sim.state()["phase"]) == ("same", "play")


def test_choices_in_the_pause_menu_and_long_waits_are_replayed(sim):
    sim.ok("record on", "start quadbination seed=1", "step 9000")
    sim.ok("tap menu", "tap joy1.down", "tap joy1.fire", "tap menu")
    sim.ok("hold pad4.button", "step 600")
    end, picture = sim.state(), sim.picture()
    assert sum(player["joined"] for player in end["players"]) == 2
    sim.ok("replay", "step 9700")
    assert sim.state() == end | {"replay": "same"}
    assert np.array_equal(sim.picture(), picture)


@pytest.mark.parametrize("wait", [15, 16, 17, 32, 4079, 4080, 4081, 4096])
def test_a_turn_after_any_wait_is_replayed_in_its_own_tick(tmp_path, wait):
    sim = games.simulator(tmp_path, reader=POSITIONS.replace("METHOD", "update"))
    sim.ok("record on", "start reader", "turn pad1 100", f"step {wait}", "turn pad1 900", "step 40")
    end = sim.state()
    sim.ok("replay", f"step {wait + 50}")
    assert sim.state() == end | {"replay": "same"}


def test_a_knob_turned_column_by_column_takes_a_byte_a_step(tmp_path):
    sim = Headless(tmp_path)
    sim.ok("turn pad3 0", "step 1", "record on", "start quadbination seed=1")
    for column in [*range(1, 40), *range(38, 20, -1)]:
        sim.ok(f"turn pad3 {column * 25 + 12}", "step 2")
    sim.ok("record save")
    assert len(base64.b64decode(unpack((tmp_path / "replay.txt").read_bytes())["events"])) == 57
    sim.ok("replay", "step 200")
    assert (sim.state()["players"][2]["column"], sim.state()["replay"]) == (21, "same")


@pytest.mark.parametrize("method", ["update", "state"])
def test_a_replay_holds_the_positions_of_a_game_that_reads_them(tmp_path, unix, method):
    sim = games.simulator(tmp_path, bat=POSITIONS.replace("METHOD", method))
    sim.ok("turn pad2 777", "step 1", "record on", "start bat")
    rng = random.Random(1)
    for _ in range(60):
        sim.ok(f"turn pad{rng.randint(1, 4)} {rng.choice([0, 499, 503, 509, 1000])}", "step 1")
    end = sim.state() | {"replay": "same"}
    sim.ok("replay", "step 60")
    assert sim.state() == end
    assert json.loads(unix(["replay", "step 60", "state"])[-1][3:]) == end


@pytest.mark.parametrize(
    ("presses", "answers"),
    [
        (["tap joy1.fire"], ["no"]),
        (["tap joy1.up", "tap joy1.fire"], ["yes"]),
        (["tap menu"], []),
        ([], []),
    ],
)
def test_the_answer_to_a_games_question_is_replayed(tmp_path, presses, answers):
    sim = games.simulator(tmp_path, asks=ASKS)
    sim.ok("record on", "start asks", "tap joy1.fire")
    assert "Are you sure?" in sim.text()
    sim.ok(*presses)
    assert sim.state()["answers"] == answers
    sim.ok("replay", "step 30")
    assert sim.state() == {"game": "asks", "answers": answers, "replay": "same"}


def test_a_recording_that_cannot_be_written_is_reported_and_kept(tmp_path):
    (tmp_path / "replay.txt").mkdir()
    sim = Headless(tmp_path)
    sim.ok("record on", "start quadbination seed=3", "step 7")
    assert "replay.txt could not be saved" in sim.send("start menu")
    assert unpack(sim.machine.recordings.last)["ticks"] == 7


def test_a_replay_that_ends_otherwise_says_so(tmp_path):
    sim = Headless(tmp_path)
    sim.ok("record on", "start scoundretscii seed=1", "tap joy1.fire", "start menu")
    file = tmp_path / "replay.txt"
    file.write_bytes(pack(unpack(file.read_bytes()) | {"seed": 2}))
    sim.ok("replay", "step 9")
    assert sim.state()["replay"] == "different"
    sim.ok("tap joy1.fire")
    assert sim.state()["game"] == "menu"


def test_a_crash_is_recorded_and_comes_again(tmp_path):
    games.install(tmp_path, broken=games.BROKEN)
    sim = Headless(tmp_path)
    sim.ok("record on", "start broken", "step 33", "tap joy1.fire", "replay", "step 33")
    assert sim.state() == {"game": "broken", "replay": "playing"}
    sim.ok("step 1")
    assert (sim.state()["game"], sim.state()["replay"]) == ("crash", "same")


def test_a_full_recording_says_so_and_is_good_up_to_there(monkeypatch):
    monkeypatch.setattr(SimBoard, "recording_bytes", 500)
    sim = Headless()
    sim.ok("record on", "start quadbination seed=1", *["tap pad1.button"] * 30)
    assert "the recording is full" in sim.send("notes")
    sim.ok("replay", "step 120")
    assert sim.state()["replay"] == "same"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda replay: b"hello", "does not begin like a Ninepin file"),
        (lambda replay: pack(replay)[:-9], "checksum is wrong"),
        (lambda replay: pack([1]), "not a recording"),
        (lambda replay: pack(replay | {"game": "pong"}), "'pong' is not installed"),
        (lambda replay: pack(replay | {"sample": [1]}), "cut short"),
        (lambda replay: pack(replay).replace(b" 1 ", b" 3 ", 1), "newer Ninepin"),
        (lambda replay: pack(replay | {"ticks": 10**12}), "which is 24 hours"),
        (lambda replay: pack(replay | {"ticks": -1}), "must be 0 to"),
        (lambda replay: pack(replay | {"sample": [0, 0, 63, 0, 0, 0]}), "beyond the last column"),
        (lambda replay: pack(replay | {"positions": [0, 0, 0, 320]}), "out of range"),
        (lambda replay: save.seal(1, b"[" * 99_999), "nested too deeply"),
        (lambda replay: bytes(3_000_000), "over the limit"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, spoil, cause):
    sim = Headless(tmp_path)
    sim.ok("record on", "start scoundretscii seed=1", "step 5", "record save")
    (tmp_path / "bad.txt").write_bytes(spoil(unpack((tmp_path / "replay.txt").read_bytes())))
    before = sim.state()
    reply = sim.send("replay bad.txt")
    assert reply.startswith("error: cannot replay bad.txt: ") and cause in reply
    assert sim.state() == before


def test_a_game_that_leaves_no_room_to_write_its_recording_is_ended_and_replayed(sim, monkeypatch):
    def run_out(action):
        if sim.game is game:
            raise MemoryError
        return action()

    sim.ok("record on", "start scoundretscii seed=3", "tap joy1.fire")
    game, played = sim.game, sim.state()
    monkeypatch.setattr(sim.board, "locked", run_out)
    sim.ok("replay", "step 10")
    assert sim.state() == played | {"replay": "same"}
