"""Sound on the emulated chip: what the PWM on GP22 plays."""

import json
from array import array

import numpy as np
import pytest

from ninepin.base.audio import BLOCK, BLOCKS, RATE, SILENCE
from ninepin.devices import mixer
from tests.support.chip_sound import played, set_up
from tests.support.listening import Listener, biggest_step, shipped

pytestmark = [pytest.mark.chip, pytest.mark.xdist_group("sound")]

RING = BLOCK * BLOCKS
SECOND = 151_200_000
VGA = "[(1, 16667)]"
PAL = "([(1, 19987)] * 4 + [(2, 19987)])"


def start(chip, hertz=SECOND):
    set_up(chip, hertz).exec("speaker.start(); time.sleep_ms(60)")
    played(chip)
    return chip


@pytest.fixture
def chip(bare):
    return start(bare())


def mixed(ticks, effect=None):
    listener = Listener(shipped("games/quadbination"))
    listener.sound.music("play")
    if effect:
        listener.sound.play(effect)
    return np.trim_zeros(listener.hear(ticks), "f")


def underruns(chip):
    return int(chip.exec("print(speaker.underruns)"))


def test_the_pwm_plays_the_mixers_samples_through_pal_and_a_change_of_screen(bare):
    chip = start(bare(), 154_000_000)
    schedule = f"{PAL} * 2 + [(1, 39974), (2, 19987), (2, 19987)] + {PAL}"
    chip.exec(f"sound.music('play'); sound.play('bonus'); frames(*{schedule})")
    heard = np.trim_zeros(played(chip), "f")[:11_000]
    assert heard.tolist() == mixed(30, "bonus")[:11_000].tolist()
    assert underruns(chip) == 0


@pytest.mark.parametrize("hertz", [151_200_000, 157_500_000, 154_000_000])
def test_the_sample_rate_follows_the_system_clock(chip, hertz):
    chip.exec(f"clock.set_system_hz({hertz}); speaker.start()")
    played(chip)
    chip.run(chip.system_hz // 2)
    assert chip.system_hz == hertz
    assert abs(len(played(chip)) - RATE / 2) <= 1.5  # a sixth of a cent


@pytest.mark.parametrize("stall", ["machine.disable_irq()\nwhile True: pass", "pass"])
def test_a_stalled_or_ended_program_falls_silent_without_repeating_a_sample(chip, stall):
    chip.write(f"sound.music('play'); frames(*{VGA} * 6)\n{stall}\x04".encode())
    chip.run(SECOND * 22 // 100)
    heard = np.trim_zeros(played(chip), "f")
    end = np.flatnonzero(np.diff(heard))[-1] + 2
    assert end > 6 * 500
    assert len(heard) - end > RING
    assert heard[:end].tolist() == mixed(12)[:end].tolist()


def test_after_an_underrun_it_counts_one_and_carries_on_from_the_same_sample(chip):
    chip.exec(f"sound.music('play'); frames(*{VGA} * 4 + [(1, 150_000)] + {VGA} * 6)")
    heard, expected = np.diff(np.trim_zeros(played(chip), "f")), np.diff(mixed(20))
    assert len(heard) > 7000
    assert heard[heard != 0].tolist() == expected[expected != 0][: (heard != 0).sum()].tolist()
    assert underruns(chip) == 1


def test_a_hush_round_a_flash_write_is_smooth_silent_and_no_underrun(chip):
    chip.exec(
        "sound.load('/ninepin/shell/screens/sounds.txt'); sound.play('tone')\n"
        f"frames(*{VGA} * 4); sound.hush(); sound.hush()\n"
        "with open('save', 'wb') as file: file.write(bytes(600))\n"
        f"time.sleep_ms(150); frames(*{VGA} * 5)"
    )
    heard = np.trim_zeros(played(chip), "f")
    assert np.diff(np.flatnonzero(heard)).max() > RING
    assert biggest_step(heard) <= 161  # the tone's own stairs
    assert underruns(chip) == 0


def test_start_and_stop_glide_and_give_the_channels_back(bare):
    chip = set_up(bare())
    chip.exec("speaker.start(); time.sleep_ms(60); speaker.stop(); speaker.stop()")
    levels = played(chip) + SILENCE
    assert (levels[0], levels.max(), levels[-1]) == (0, SILENCE, 0)
    assert biggest_step(levels) <= 4
    assert chip.exec("import rp2; print(rp2.DMA(), rp2.DMA())") == "DMA(0) DMA(1)\n"


def test_ticks_allocate_nothing(chip):
    chip.exec(
        "import micropython\n"
        "def locked():\n"
        "    micropython.heap_lock()\n"
        "    sound.music('play'); sound.play('go')\n"
        "    for tick in range(8):\n"
        "        sound.tick(); time.sleep_ms(70 if tick == 3 else 16)\n"
        "    sound.hush(); micropython.heap_unlock()\n"
        "locked()"
    )
    assert played(chip).std() > 100


def test_a_text_on_the_board_compiles_to_what_the_pc_makes(chip, tmp_path):
    text = "instrument x wave noise level 9>.25*4\neffect e 3 x a4 - . +2 bb2"
    (tmp_path / "s.txt").write_text(text)
    said = chip.exec(
        f"with open('s.txt', 'w') as file: file.write({text!r})\n"
        "sound.load('s.txt'); print(sound.score.hex())"
    )
    assert said.strip() == Listener(tmp_path / "s.txt").sound.score.hex()


def test_the_console_boots_to_music_and_ctrl_c_leaves_the_pin_low(boot):
    chip = boot()
    played(chip)
    chip.run_frames(10)
    assert played(chip)[-2000:].std() > 50
    chip.write(b"\x03")
    chip.read_until(b">>> ")
    chip.run_frames(1)
    assert set(played(chip)[-400:]) == {-SILENCE}


INTEGRATE = """
import random
from array import array
from ninepin.devices import mixer_thumb
random.seed(1)
level = 0x3800
for start in range(0, 6 * 106, 106):
    halves = [0x3000 + random.randint(-start, start) * 3 for _ in range(2 * 106)]
    changes = array("H", halves)
    ring = array("H", [7] * (7 * 106))
    after = mixer_thumb.integrate(changes, ring, start, level)
    print([halves, start, level, after, list(changes), list(ring)])
    level = 0x3000 + random.randrange(4096)
"""


def test_the_assembler_integrates_and_clips_as_its_twin_does(bare):
    seen = set()
    for line in bare().exec(INTEGRATE).splitlines():
        halves, start, level, *on_chip = json.loads(line)
        changes = array("H", halves)
        ring = array("H", [7] * (7 * BLOCK))
        after = mixer.integrate(memoryview(changes).cast("B").cast("I"), ring, start, level)
        assert on_chip == [after, list(changes), list(ring)]
        seen |= set(ring)
    assert {0, 4095} < seen and len(seen) > 100
