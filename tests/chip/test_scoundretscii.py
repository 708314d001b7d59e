"""Every screen of Scoundretscii, played with a stick in real time.

A Pico W's own image has the smallest heap. It is RPI_PICO_W*.uf2 in the folder that
MICROPYTHON_IMAGES names.
"""

import os
from pathlib import Path

import pytest

from host_sim import image
from host_sim.emulator import Chip
from host_sim.image import base
from tests.support.scoundretscii import taps

pytestmark = pytest.mark.chip

FOLDER = os.environ.get("MICROPYTHON_IMAGES")
ROW_BYTES = 8 * 160
SAVE = "step 80"  # long enough for a move to be written
PAUSE = ["hold joy1.left", "step 40", "tap joy1.fire", "release joy1.left", SAVE]
SIGN = taps("fire fire fire fire")
DEAL_37 = taps("right right right right up up up right down down down fire")  # Two punches kill.

# What the stick does, and words that are then on the screen.
WALK = [
    (taps("fire"), "Back to the menu"),
    (taps("up up fire"), "Page 1"),
    (taps("left up up fire"), "A number always gives"),
    ([*DEAL_37, SAVE], "You enter the dungeon"),
    ([*taps("down"), SAVE], "You punch"),
    (["hold joy1.right", "step 90"], "Yellow cards"),
    (["release joy1.right", "step 9", *PAUSE, *taps("down down fire")], "Page 1"),
    (taps("fire fire"), "Page 3"),
    (taps("fire"), "PAUSED"),
    (taps("up up fire"), "Back to the menu"),
    (taps("down fire"), "Give up your stored run?"),
    (taps("fire up fire"), "Your run goes on"),
    ([*taps("down"), "step 200"], "Y O U   D I E D"),
    (taps("down fire"), "The same deal"),
    ([*taps("fire"), "step 60"], "NEW HIGH SCORE"),  # over a new table
    ([*SIGN, "step 150"], "You enter the dungeon"),
    ([*taps("down down"), "step 200", *taps("fire")], "Back to the menu"),
]


SHORT_OF_HEAP = pytest.mark.xfail(reason="a goal that is missed: see docs/boards.md", strict=True)


@pytest.fixture(params=["default", pytest.param("pico_w", marks=SHORT_OF_HEAP)])
def chip(request, program, monkeypatch):
    if request.param == "default":
        stock = request.getfixturevalue("stock")
    else:
        images = sorted(Path(FOLDER).glob("RPI_PICO_W*.uf2")) if FOLDER else []
        if not images:
            pytest.skip("MICROPYTHON_IMAGES names no folder with a Pico W's image")
        monkeypatch.setenv(base.VARIABLE, str(images[-1]))
        stock = base.find()
    chip = Chip(image.build(stock, program))
    chip.run(450_000_000)  # to the menu
    return chip


def play(chip, line):
    """Do what a console line says, in real time on the pins, so that the console needs no heap."""
    command, word = line.split()
    if command == "step":
        chip.run_frames(int(word))
        return
    moves = {"hold": [chip.press], "release": [chip.release], "tap": [chip.press, chip.release]}
    for move in moves[command]:
        move(word)
        chip.run_frames(3)
        chip.run_until(lambda: chip.asleep, limit=20 * chip.system_hz)


def shows(chip, sim, words):
    """Whether the row with these words is on the chip's screen as on the simulator's."""
    row = next(y for y, text in enumerate(sim.text().split("\n")) if words in text)
    pixels = slice(row * ROW_BYTES, (row + 1) * ROW_BYTES)
    return chip.framebuffer()[pixels] == sim.machine.screen.frame[pixels]


def test_every_screen_fits_the_heap(chip, sim):
    for lines, words in WALK:
        sim.ok(*lines)
        for line in lines:
            play(chip, line)
        assert shows(chip, sim, words), f"{words}: {chip.read()}"
    assert {"saves/scoundretscii.sav", "saves/scores.sav"} <= chip.files().keys()
