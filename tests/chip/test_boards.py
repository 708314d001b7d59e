"""One firmware on every board and version of MicroPython.

MICROPYTHON_IMAGES names a folder of stock UF2 files, and each test runs on every one of them.
Without it, they run on the one image that the other chip tests use.
"""

import os
from pathlib import Path

import numpy as np
import pytest

from host_sim import image
from host_sim.emulator import Chip
from host_sim.image import base, boards, firmware
from ninepin.base.audio import RATE
from ninepin.pico import rp2040, rp2350, wiring
from ninepin.video import standards
from tests.support import decode
from tests.support.chip_play import ohms, ok, state, stats

pytestmark = [pytest.mark.chip, pytest.mark.xdist_group("boards")]

FOLDER = os.environ.get("MICROPYTHON_IMAGES")
IMAGES = sorted(Path(FOLDER).glob("*.uf2")) if FOLDER else [None]
GPIO_OUT = 0xD000_0010
INPUT_ENABLE, PULL_DOWN = 1 << 6, 1 << 2
LEAST_HEAP = 16 * 1024


@pytest.fixture(scope="module", params=IMAGES, ids=lambda path: path.stem if path else "default")
def micropython_image(request):
    if request.param is None:
        return request.getfixturevalue("stock")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(base.VARIABLE, str(request.param))
        return base.find()


@pytest.fixture(scope="module")
def at_menu(micropython_image, program):
    chip = Chip(image.build(micropython_image, program))
    assert state(chip)["game"] == "menu"
    return chip


@pytest.fixture
def chip(at_menu):
    return at_menu.clone()


@pytest.fixture
def board(micropython_image):
    return micropython_image.board


@pytest.fixture
def registers(board):
    return rp2350 if board.chip == boards.RP2350 else rp2040


def test_stats_names_the_board_and_its_micropython(chip, micropython_image):
    told = stats(chip)
    assert told["board"] == micropython_image.board.machine
    assert micropython_image.version.startswith(told["micropython"])


@pytest.mark.parametrize("game", ["scoundretscii", "quadbination"])
def test_a_game_plays_as_on_the_pc_with_heap_to_spare(chip, sim, game, board, request):
    if board == boards.PICO_W:
        reason = "a goal that is missed: see docs/boards.md"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    lines = ["pause", f"start {game} seed=26", "hold pad1.button", "turn pad1 300", "step 200"]
    for line in (
        lines + ["release pad1.button"] + ["tap joy1.right", "tap joy1.fire", "step 40"] * 4
    ):
        ok(chip, line)
        sim.ok(line)
    assert state(chip) == sim.state()
    assert chip.framebuffer() == sim.machine.screen.frame
    assert stats(chip)["heap_free"] >= LEAST_HEAP


@pytest.mark.parametrize("name", ["vga", "ntsc", "pal"])
def test_each_standard_comes_out_of_the_pins_with_sound_at_its_pitch(chip, sim, name):
    ok(chip, f"set video {name}", "start menu")
    chip.run_frames(2)
    del chip.audio[:]
    chip.run(chip.system_hz // 10)
    assert abs(len(chip.audio) - RATE / 10) <= 1 and np.std(chip.audio) > 10
    assert chip.system_hz == standards.find(name).system_hz
    ok(chip, "pause")
    screen = sim.machine.screen
    decode.assert_shows_framebuffer(chip, screen.colours, screen.border, screen.bands)
    told = stats(chip)
    assert (told["video_underruns"], told["timeouts"]) == (0, 0)


def test_the_flash_keeps_its_speed_after_a_save(chip, board, registers):
    divider = 2 if board.chip == boards.RP2040 else 3
    assert chip.read_word(registers.FLASH_DIVIDER) & 0xFF == divider
    ok(chip, "set volume 3")
    assert b"volume = 3" in chip.files()[firmware.SETTINGS]
    assert chip.read_word(registers.FLASH_DIVIDER) & 0xFF == divider
    told = stats(chip)
    assert (told["system_hz"], told["flash_hz"]) == (chip.system_hz, chip.system_hz // divider)


def test_ctrl_c_leaves_micropython_with_the_clock_that_it_believes_in(chip, registers):
    believed = int(chip.exec("import machine; print(machine.freq())"))
    assert believed == chip.system_hz == registers.STOCK_HZ


def test_a_stick_and_paddles_are_read_from_the_pins(chip):
    chip.plug_paddle(2, ohms(30))
    chip.plug_paddle(3, ohms(5))
    chip.press("joy1.left")
    ok(chip, "pause")
    reply = chip.send("ports")
    assert "3 left LOW" in reply
    assert reply.index("column 30") < reply.index("pad4") < reply.index("column 5")


def test_no_input_is_left_on_with_a_pull_down(micropython_image, program, registers):
    """On an RP2350 such a pad leaks (erratum E9). Floating pots and idle video pins have one."""
    chip = Chip(image.build(micropython_image, program | {firmware.SETTINGS: b"video = pal\n"}))
    probed = []

    def floating(port, channel):
        probed.append(chip.read_word(registers.PADS + 4 * (wiring.POT_FIRST + channel)))
        return 10 if probed[-1] & PULL_DOWN else 4090

    chip.adc = floating
    ok(chip, "pause")
    assert not any(pad & INPUT_ENABLE for pad in probed)
    for gpio in (8, 9, 10, 11, wiring.POT_FIRST, wiring.POT_SECOND):
        assert chip.read_word(registers.PADS + 4 * gpio) & (INPUT_ENABLE | PULL_DOWN) == PULL_DOWN


def test_the_regulator_is_made_quiet_by_this_boards_pin(micropython_image, program, board):
    """The emulator has no radio, so on a W the sign is that its driver tried to start."""
    chip = Chip(image.build(micropython_image, program))
    chip.write(b"state\n")
    said = chip.read_until(b"ok {")
    if board in (boards.PICO_W, boards.PICO2_W):
        assert b"CYW43" in said
    else:
        assert chip.read_word(GPIO_OUT) >> wiring.REGULATOR_MODE & 1


def test_a_risc_v_build_is_refused_with_the_remedy(bare):
    """The emulator has only Arm cores, so the chip is told that it has the others."""
    chip = bare()
    said = chip.exec("from ninepin.pico import boot, chip\nchip.IS_RISCV = True\nboot.main()")
    assert "RISC-V" in said and "--reinstall" in said
