"""`ninepin check`, and the steps of the tutorial that need a chip."""

import re
import subprocess
import sys

import pytest

from host_sim.check import rehearsal
from host_sim.cli import main
from host_sim.emulator import Chip
from host_sim.emulator.bridge import Bridge
from tests.support import games, tutorial
from tests.support.chip_play import ok, state

pytestmark = pytest.mark.chip

WALKS_A_DICT = """
from ninepin.engine.game import Game

class Play(Game):
    def draw(self):
        for y, name in enumerate({"orc": 1, "elf": 2, "imp": 3, "rat": 4, "bat": 5}):
            self.screen.text(0, y, name, 1)
"""


@pytest.fixture
def check(stock, tmp_path_factory, monkeypatch, capsys):
    monkeypatch.setattr(rehearsal, "TICKS", 150)

    def check(source):
        data = tmp_path_factory.mktemp("data")
        games.install(data, mine=source)
        status = main(["check", str(data / "games/mine")])
        return status, "".join(capsys.readouterr())

    return check


def holding(kilobytes):
    return f"held = [bytearray(1024) for _ in range({kilobytes})]\n"


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (holding(100) + games.play("pass"), r"too much memory to start. It can count on 6\d KB"),
        (holding(77) + games.play("pass"), r"too much memory: [78]\d KB, which is 1\d KB more"),
        ("held = bytearray(100_000)\n" + games.play("pass"), "98 KB in one piece"),
        ("held = []\n" + games.play("pass", draw="held.append(bytes(900))"), "since, in play"),
    ],
    ids=["at the start", "at the pause menu", "in one piece", "in play"],
)
def test_a_game_that_takes_too_much_memory_is_told_how(check, source, advice):
    status, said = check(source)
    assert status == 1 and re.search(advice, said), said


def test_a_game_can_take_the_room_that_it_is_told_of(check):
    def room(kilobytes):
        status, said = check(holding(kilobytes) + games.play("pass"))
        assert status == 0, said
        return int(re.search(r"with room for (\d+) KB more", said)[1])

    offered = room(0)
    assert offered >= 60 and room(offered - 2) <= 2  # Each of these pieces takes 16 bytes more.


def test_a_game_that_needs_a_restart_is_weighed_like_any_other(check, tmp_path, capsys):
    def taken():
        main(["check", str(tmp_path / "pebble")])
        said = "".join(capsys.readouterr())
        return int(re.search(r"(\d+) KB, (with room|which is)", said)[1])

    main(["new", str(tmp_path / "pebble")])
    alone = taken()
    with (tmp_path / "pebble/__init__.py").open("a") as source:
        source.write(holding(54))
    assert 54 <= taken() - alone <= 57


def test_the_tutorial_ends_on_a_pico(boot, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(rehearsal, "TICKS", 400)
    chip = boot()
    for program, *words in tutorial.commands(tmp_path):
        if program == "python3":
            subprocess.run([sys.executable, *words], check=True)
        elif words[0] == "games":
            with Bridge(chip) as bridge:
                assert main([*words, "--port", bridge.url]) == 0
        elif words[0] in ("new", "check", "build"):
            assert main(words) == 0
    said = capsys.readouterr().out
    assert re.search(r"Allocated in a tick +0 bytes", said) and "played as on the PC" in said
    for pico in (chip, Chip((tmp_path / "pebble.uf2").read_bytes())):
        ok(pico, "pause", "start pebble seed=1", "step 100")
        assert "ice" in state(pico)


def test_a_game_that_allocates_passes_with_its_bytes(check):
    status, said = check(games.play("pass", draw="self.kept = bytearray(200)"))
    assert status == 0 and "garbage collections" in said
    assert re.search(r"Allocated in a tick +2[0-4]\d bytes at most, in (\d+) of \1 ticks", said)
    assert re.search(r"Worst tick +\d\.\d ms", said) and re.search(r"Memory +\d KB", said)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("self.levels = [bytes(1000) for _ in range(500)]", "MemoryError"),
        ("import random; random.sample([1], 1)", "random.sample"),
        ("[3, 1].sort(key=abs, reverse=1); 'abc'[::-1]", "On a Pico"),
        ("1 // 0", "Even on the PC"),
    ],
)
def test_a_game_that_fails_is_named_with_its_line(check, slip, cause):
    status, said = check(games.play(slip))
    assert status == 1 and "__init__.py:6" in said and cause in said


@pytest.mark.parametrize(
    ("source", "difference"),
    [
        (WALKS_A_DICT, "the picture differs"),
        (games.play("pass", state="return {'sum': int(16777217.0)}"), "16777217 on the PC"),
    ],
    ids=["dict", "float"],
)
def test_a_game_that_plays_differently_fails(check, source, difference):
    status, said = check(source)
    assert status == 1 and difference in said
