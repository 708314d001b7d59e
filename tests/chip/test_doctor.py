"""`ninepin doctor` against the emulated chip, through real pyserial."""

import re

import pytest

from host_sim.cli import main
from host_sim.emulator.bridge import Bridge
from tests.support.chip_play import ohms, ok, state

pytestmark = [pytest.mark.chip, pytest.mark.xdist_group("doctor")]

BROKEN = {
    "games/broken/about.txt": "title = Broken\ndemo = yes\n",
    "games/broken/__init__.py": "raise ValueError('``` on purpose')",
}


@pytest.fixture
def doctor(monkeypatch, capsys):
    """doctor(chip): the exit status, the report, and what else was said."""
    monkeypatch.setattr("host_sim.terminal.board_link.REPLY_SECONDS", 300)
    monkeypatch.setattr("host_sim.doctor.report.RATE_TOLERANCE", 99)  # It keeps its own time.

    def doctor(chip):
        with Bridge(chip) as served:
            status = main(["doctor", "--seconds", "2", "--port", served.url])
        return status, *capsys.readouterr()

    return doctor


def test_a_healthy_board_is_reported_and_its_flash_is_untouched(boot, doctor):
    chip = boot("pal")
    ok(chip, "set record on", "start scoundretscii seed=1", "tap joy1.fire", "start menu")
    chip.plug_paddle(0, ohms(30))
    chip.run_frames(60)
    before = chip.flash()
    status, report, _ = doctor(chip)
    assert status == 0, report
    for line in (
        r"board +Raspberry Pi Pico with RP2040, stepping .*",
        r"system clock +154 MHz",
        r"flash clock +77 MHz",
        r".* quadbination .*scoundretscii.*",
        r"worst tick( +[\d.]+ ms, [1-9]\d*%){2,}",
        r"heap free( +\d+,\d{3}){2,}",
        r" +pad1: good; .* column 30, jitter 0.*",
        r"No fault was found.",
    ):
        assert re.search(f"(?m)^{line}$", report), report
    assert chip.flash() == before
    assert state(chip)["game"] == "menu"


def test_it_will_not_end_a_game_in_play(boot, doctor):
    chip = boot()
    ok(chip, "start quadbination")
    status, report, said = doctor(chip)
    assert (status, report) == (1, "") and "Go to the board's menu" in said
    assert state(chip)["game"] == "quadbination"


def test_faults_are_named_and_what_the_board_says_stays_inside_the_block(boot, doctor):
    chip = boot(files=BROKEN)
    chip.video.stalled = True
    status, report, _ = doctor(chip)
    assert status == 1
    assert "FAULT: broken crashed" in report and "``` on purpose" in report
    assert "FAULT: frames failed to come in quadbination" in report
    assert report.startswith("````text\n") and report.endswith("\n````\n")
