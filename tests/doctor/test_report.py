"""What `ninepin doctor` makes of a checkup. tests/chip/test_doctor.py runs it on the chip."""

from dataclasses import replace

import pytest

from host_sim.doctor.checkup import Checkup, Run
from host_sim.doctor.report import faults, report

STATS = {
    "board": "Raspberry Pi Pico2 with RP2350",
    "stepping": "A2",
    "micropython": "1.28.0",
    "video": "ntsc",
    "system_hz": 157_500_000,
    "flash_hz": 52_500_000,
    "load_us": 250_000,
    "ticks": 900,
    "mean_us": 2000,
    "worst_us": 4167,
    "late_ticks": 0,
    "missed_frames": 0,
    "video_underruns": 0,
    "audio_underruns": 5,
    "timeouts": 0,
    "heap_free": 90_000,
}
RUN = Run("catch", 15, STATS, STATS, None)
HEALTHY = Checkup(STATS, [RUN], ["  pad1: good; code 3003, jitter 4", "      ▁▂▃"], [], [])


def test_a_healthy_board_has_its_figures_and_no_fault():
    lines = [" ".join(line.split()) for line in report(HEALTHY).splitlines()]
    assert {"ticks a second 60.0", "worst tick 4.2 ms, 25%", "audio underruns 0"} <= set(lines)
    assert lines[-4:] == ["pad1: good; code 3003, jitter 4", "", "No fault was found.", "```"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"stats": STATS | {"system_hz": 125_000_000}}, "should be 157.5 MHz"),
        ({"stats": STATS | {"video_underruns": 2}}, "short of pixels"),
        ({"stats": STATS | {"timeouts": 1}}, "waits for the hardware"),
        ({"runs": [replace(RUN, after=STATS | {"audio_underruns": 6})]}, "sound ran dry in catch"),
        ({"runs": [replace(RUN, seconds=20)]}, "catch ran at 45 ticks a second"),
        ({"runs": [replace(RUN, seconds=10)]}, "catch ran at 90 ticks a second"),
        ({"ports": ["  pad3: noisy; code 900, jitter 80"]}, "pad3: noisy"),
        ({"ports": ["  pad2: needs cleaning; code 900"]}, "pad2: needs cleaning"),
    ],
)
def test_each_fault_is_named(change, fault):
    (found,) = faults(replace(HEALTHY, **change))
    assert fault in found


def test_what_the_board_says_cannot_steer_the_terminal():
    assert "\x1b" not in report(replace(HEALTHY, notes=["note: \x1b[2J"]))


def test_a_board_with_no_demo_still_gets_a_report():
    assert "nothing was played" in report(replace(HEALTHY, runs=[]))
