"""Running out of memory: a soft reset for a game that an empty heap can hold, or else a crash."""

import pytest

from host_sim.headless import Headless
from tests.support import games
from tests.support.chip_play import ok, state, stats

pytestmark = [pytest.mark.chip, pytest.mark.xdist_group("restart")]

# Names are never freed, so this leaves too little for `large` until the next reset.
WASTER = """
from ninepin.engine.game import Game

class Play(Game):
    def draw(self):
        for number in range(200):
            hasattr(self, f"{number:0200}")

    def leave(self):
        self.session.save_soon()

    def snapshot(self):
        return "kept"
"""
HOLDER = """
from ninepin.engine.game import Game

class Play(Game):
    def __init__(self, session):
        super().__init__(session)
        self.held = [bytearray(1024) for _ in range(%d)]

    def state(self):
        return {"seed": self.session.seed, "columns": list(self.controls.columns)}
"""
GROWER = """
from ninepin.engine.game import Game

class Play(Game):
    def update(self):
        self.update = self.draw
        self.held = [bytearray(1024) for _ in range(60)]
"""
FILL = "held = [None] * 999\ndef fill():\n for n in range(999): held[n] = bytearray(160)\n"
GREEDY = {
    "in_import": FILL + "fill()",
    "in_play": FILL
    + "from ninepin.engine.game import Game\nclass Play(Game):\n update = lambda self: fill()",
}
GAMES = {f"games/{name}/__init__.py": source.encode() for name, source in GREEDY.items()} | {
    "games/waster/__init__.py": WASTER.encode(),
    "games/grower/__init__.py": GROWER.encode(),
    "games/large/__init__.py": (HOLDER % 50).encode(),
    "games/large/about.txt": b"place = 0",
    "games/larger/__init__.py": (HOLDER % 64).encode(),
    "games/sized/__init__.py": HOLDER.replace("%d", "session.seed").encode(),
    "games/huge/__init__.py": (HOLDER % 200).encode(),
}


@pytest.fixture(scope="module")
def wasted(boot):
    chip = boot(files=GAMES)
    ok(chip, "pause", "start waster")
    return chip


def test_start_gets_its_one_reply_and_nothing_is_lost(wasted):
    chip = wasted.clone()
    ok(chip, "turn pad2 1000", "record on")
    assert chip.send("start large seed=7").split("\n") == ["MPY: soft reboot", "ok"]
    ok(chip, "step 1")
    assert state(chip) == {"game": "large", "seed": 7, "columns": [0, 39, 0, 0]}
    assert chip.send("record save") == "ok"
    files = chip.files()
    assert b"kept" in files["saves/waster.sav"] and "restart.json" not in files


def test_fire_that_is_still_held_from_the_menu_is_no_safe_boot(wasted):
    chip = wasted.clone()
    ok(chip, "start menu", "turn pad1 0", "step 1", "resume")
    chip.press("joy1.fire")
    chip.read_until(b"soft reboot\r\n")
    assert state(chip)["game"] == "large"


def test_a_game_with_no_room_beside_a_recording_is_played_without(wasted):
    chip = wasted.clone()
    ok(chip, "record on")
    reply = chip.send("start larger")
    assert reply.count("soft reboot") == 1 and reply.endswith("ok")
    ok(chip, "step 1", "tap menu")
    assert "larger leaves no memory for recording it" in chip.send("notes")
    assert state(chip)["game"] == "larger"


def test_a_game_that_would_leave_too_little_to_pause_gets_an_empty_heap(wasted):
    restarted = set()
    for kilobytes in range(16, 26, 2):
        chip = wasted.clone()
        restarted.add("soft reboot" in chip.send(f"start sized seed={kilobytes}"))
        assert stats(chip)["heap_free"] > 17 * 1024  # of 18, less what `stats` itself holds
        ok(chip, "tap menu")
        assert state(chip)["paused"]
    assert restarted == {False, True}


def test_a_game_that_runs_out_in_play_gets_an_empty_heap_the_next_time(wasted):
    chip = wasted.clone()
    ok(chip, "start grower")
    assert "MemoryError" in chip.send("step 1")
    assert chip.send("start grower").split("\n") == ["MPY: soft reboot", "ok"]
    ok(chip, "step 2")
    assert state(chip)["game"] == "grower"


def test_a_game_that_never_fits_is_tried_twice_and_then_crashes(wasted):
    chip = wasted.clone()
    reply = chip.send("start huge")
    assert reply.count("soft reboot") == 1
    assert reply.split("\n")[-1].startswith("error: huge crashed: MemoryError")
    assert state(chip)["game"] == "crash"


def test_a_replay_that_has_no_room_after_a_restart_is_named_by_its_game(boot, tmp_path):
    games.install(tmp_path, huge=HOLDER % 200)
    Headless(tmp_path).ok("record on", "start huge", "step 1", "record save")
    chip = boot(files=GAMES | {"replay.txt": (tmp_path / "replay.txt").read_bytes()})
    reply = chip.send("replay")
    assert "soft reboot" in reply and "huge crashed\nat __init__.py:7" in reply


@pytest.mark.parametrize("name", GREEDY)
def test_a_game_whose_modules_hold_all_the_memory_reaches_the_crash_screen(wasted, name):
    chip = wasted.clone()
    chip.send(f"start {name}", limit=20 * chip.system_hz)
    chip.send("step 1", limit=20 * chip.system_hz)
    assert state(chip)["error"].startswith("MemoryError")
    ok(chip, "start menu")
