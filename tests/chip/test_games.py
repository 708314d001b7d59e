"""Both games on the emulated chip: played through GPIO and the ADC, and watched on the VGA pins."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from host_sim import image
from host_sim.emulator import Chip
from host_sim.headless import Headless
from host_sim.image import base
from tests.support import scoundretscii
from tests.support.chip_play import SHORT_GAME, ohms, ok, on_the_pins, state, stats
from tests.support.decode import assert_shows_framebuffer

pytestmark = [pytest.mark.chip, pytest.mark.xdist_group("games")]

CATCH = Path(__file__).parents[2] / "docs" / "catch" / "__init__.py"
ROW_BYTES = 8 * 160

# Quadbination, first in the menu, with a first game that is soon over and sets a high score.
RIGGED_GAME = {
    "ninepin/games/rigged/about.txt": b"place = 0\n",
    "ninepin/games/rigged/__init__.py": b"""
from ninepin.games import quadbination

def Play(session):
    game = quadbination.Play(session)
    game.match.clock = 2
    game.match.players[0].score = 500
    return game
""",
}


def decoded(chip, sim):
    screen = sim.machine.screen
    return assert_shows_framebuffer(chip, screen.colours, screen.border, screen.bands)


def test_it_boots_to_the_menu_and_a_stick_starts_a_game(boot):
    chip = boot()
    assert chip.framebuffer() == Headless().machine.screen.frame
    chip.press("joy2.fire")
    chip.run_frames(20)
    assert (state(chip)["game"], state(chip)["phase"]) == ("scoundretscii", "title")


def test_a_stick_wins_scoundretscii_and_the_score_and_replay_are_kept(boot, reference, tmp_path):
    chip, sim = boot(), Headless()
    ok(chip, "pause", "record on")
    start, *taps = scoundretscii.winning_lines(26)
    for line in [start, *taps[:19], "step 60"]:
        on_the_pins(chip, line)
        sim.ok(line)
    assert state(chip) == sim.state()
    assert chip.framebuffer() == sim.machine.screen.frame
    reference("vga-scoundretscii", decoded(chip, sim))
    for line in taps[19:]:
        on_the_pins(chip, line)
    end = state(chip)
    assert end["result"] == "won"
    ok(chip, "record save")

    (tmp_path / "replay.txt").write_bytes(chip.files()["replay.txt"])
    viewer = Headless(tmp_path)
    viewer.ok("replay", "step 2000")
    assert viewer.state() == end | {"replay": "same"}
    chip.power_cycle()
    chip.run(200_000_000)
    assert json.loads(ok(chip, "scores"))["scoundretscii"] == end["score"]


def test_four_paddles_play_quadbination(boot, reference):
    chip, sim = boot(), Headless()
    sim.ok("start quadbination")
    ok(chip, "pause")
    for seat, column in enumerate((0, 39, 0, 39)):
        chip.plug_paddle(seat, ohms(column))
    ok(chip, "step 8", "start quadbination seed=7")
    for seat in range(4):
        chip.press(f"pad{seat + 1}.button")
    ok(chip, "step 360")
    assert [player["column"] for player in state(chip)["players"]] == [0, 39, 0, 39]
    for _ in range(4):
        now, aims = state(chip), []
        for seat, player in enumerate(now["players"]):
            free = [at for at in range(40) if now["dial"][at] == "." and at not in aims]
            aims.append(min(free, key=lambda at: now["combination"][at] != player["digit"]))
            chip.plug_paddle(seat, ohms(aims[-1]))
        ok(chip, "step 30")
        assert [state(chip)["owners"][at] for at in aims] == ["1", "2", "3", "4"]
    ok(chip, "step 9")
    reference("vga-quadbination", decoded(chip, sim))


def test_a_game_added_as_one_folder_is_in_the_menu(boot):
    chip = boot(files={"ninepin/games/catch/__init__.py": CATCH.read_bytes()})
    ok(chip, "pause")
    for _ in range(10):
        if state(chip)["selected"] != "catch":
            ok(chip, "tap joy1.down")
    ok(chip, "tap joy1.fire", "step 20")
    assert (state(chip)["game"], state(chip)["lives"]) == ("catch", 3)


def test_quadbination_runs_out_of_time_and_the_team_gets_no_high_score(boot):
    chip = boot(files=SHORT_GAME)
    chip.plug_paddle(0, ohms(20))
    ok(chip, "pause", "start short seed=1", "step 8")
    chip.press("pad1.button")
    ok(chip, "step 490")
    end = state(chip)
    assert end["phase"] == "over" and end["owners"][20] == "1" and end["team"] > 0
    assert not json.loads(ok(chip, "scores")).get("short.team")


@pytest.fixture
def pico_w(program, monkeypatch):
    """The board with the smallest heap, from among the images that test_boards.py uses."""
    folder = os.environ.get("MICROPYTHON_IMAGES")
    images = sorted(Path(folder).glob("RPI_PICO_W*.uf2")) if folder else []
    if not images:
        pytest.skip("MICROPYTHON_IMAGES names no folder with a Pico W's image")
    monkeypatch.setenv(base.VARIABLE, str(images[-1]))
    chip = Chip(image.build(base.find(), program | RIGGED_GAME))
    chip.run(3 * 151_200_000)  # three seconds, in which it boots
    return chip


@pytest.mark.xfail(reason="a goal that is missed: see docs/boards.md", strict=True)
def test_every_screen_of_quadbination_fits_a_pico_w(pico_w, sim):
    """In real time and with a stick alone, since the console's commands need heap of their own."""

    def wait(ticks):
        sim.advance(ticks)
        pico_w.run_frames(ticks)
        for _ in range(3):  # An import lasts several frames.
            pico_w.run_until(lambda: pico_w.asleep, limit=5 * pico_w.system_hz)
            pico_w.run_frames(1)

    def push(ways, ticks=3):
        for way in ways.split():
            sim.ok(f"hold joy1.{way}")
            pico_w.press(f"joy1.{way}")
            wait(ticks)
            sim.ok(f"release joy1.{way}")
            pico_w.release(f"joy1.{way}")
            wait(1)

    def see(words):
        wait(8)
        row = next(y for y, text in enumerate(sim.text().split("\n")) if words in text)
        pixels = slice(row * ROW_BYTES, (row + 1) * ROW_BYTES)
        assert pico_w.framebuffer()[pixels] == sim.machine.screen.frame[pixels], pico_w.read()

    def pause_and_read_the_help():
        push("up")
        see("PAUSED")
        while "▶ How to play" not in sim.text():
            push("down")
        for words in ("HOW TO PLAY", "POINTS", "PAUSED"):
            push("fire")
            see(words)
        push("fire")

    push("fire")
    sim.ok("start quadbination")
    sim.game.match.clock, sim.game.match.players[0].score = 2, 500
    see("to join")
    pause_and_read_the_help()
    push("fire", 200)
    wait(330)
    see("Press to skip")
    push("fire")
    see("Press to sign")
    pause_and_read_the_help()
    push("fire")
    see("NEW HIGH SCORE")
    wait(30)
    push("fire fire fire")
    wait(50)
    see("to join")
    push("down down down")
    see("CPU★★★")
    pause_and_read_the_help()
    push("fire", 200)
    see("seconds")
    pause_and_read_the_help()
    see("seconds")
    assert "saves/scores.sav" in pico_w.files()


def test_no_object_can_begin_where_viper_code_seems_to_point(boot):
    """The collector scans code too."""
    chip = boot()
    ram = chip.ram()
    words = np.frombuffer(ram, np.uint32)
    after_a_zero = words[1:][words[:-1] & 0xFFFF_F0FF == 0x2000_D001]  # a branch; `movs r0, #0`
    false = np.bincount(after_a_zero[after_a_zero >> 18 == 0x800] - 0x2000_0000).argmax()
    assert false == 0x1E000 and 0 < false - ram.index(chip.framebuffer()) < 32000


def test_the_main_loop_allocates_nothing_in_play(boot):
    """With the real video, sound, pins and USB. An allocation would end in a MemoryError."""
    chip = boot(files={"main.py": WATCHED})
    chip.press("joy2.down")
    chip.run_frames(4)
    for line in ["start scoundretscii seed=1", "start quadbination computers=0,3,3,3"]:
        ok(chip, line, "hold pad1.button" if "quad" in line else "hold pad4.button")
        ok(chip, "step 360" if "quad" in line else "step 60", "resume")
        chip.run_frames(4)
        chip.release("joy2.down")
        chip.run_frames(30)
        chip.press("joy2.down")
        chip.run_frames(3)
        assert chip.read().split() == [b"locked", b"unlocked"]
        assert state(chip)["game"] in line
    assert stats(chip)["timeouts"] == 0
    ok(chip, "start testcard")  # its palette bands must find room on a heap that games have used


# The firmware's own loop, with the heap locked from when stick 2 is let go until it is pushed down
# again. The push itself is a move in Scoundretscii, which allocates to save it.
WATCHED = """
import machine, micropython
from ninepin.pico.boot import main

locked = False

def watch(pin):
    global locked
    if pin():
        print("locked")
        micropython.heap_lock()
    elif locked:
        micropython.heap_unlock()
        print("unlocked")
    locked = pin()

machine.Pin(18, machine.Pin.IN, machine.Pin.PULL_UP).irq(watch)
main()
"""
