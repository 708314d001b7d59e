"""Scoundretscii on the emulated chip: its worst ticks, changes of screen and heap."""

from host_sim.headless import Headless
from tests.bench.rig import Rig
from tests.support import scoundretscii
from tests.support.chip_play import ohms, ok, state


def measure(video):
    rig = Rig(video)
    chip = rig.chip
    rig.tour()
    ok(chip, scoundretscii.start_line("KS KC QS QC"), "tap joy1.down", "tap joy1.down")
    rig.change("the ending", {"phase": "ending"}, "joy1.fire", 3)
    ok(chip, "step 150")
    rig.heap("ending")
    rig.change("the title and initials", {"phase": "title"}, "joy1.fire", 3)
    rig.heap("initials")
    ok(chip, "tap menu", "tap joy1.up", "tap joy1.up")
    rig.change("the help", {"phase": "help"}, "joy1.fire", 3)
    ok(chip, "tap joy1.left", "tap joy1.up", "tap joy1.up")
    rig.change("the keypad", {"phase": "entry"}, "joy1.fire", 3)
    ok(chip, "tap joy1.left", "tap joy1.fire")
    rig.change("the table", {"phase": "play"}, "joy1.fire", 3)

    start, *taps = scoundretscii.winning_lines(1)
    ok(chip, start)
    rig.tick("dealing rooms", 30, *[tap.split()[1] for tap in taps[:16]], 25)
    twin = Headless()
    twin.ok(start, *taps[:16])
    assert state(chip) == twin.state(), "a tap was lost"
    ok(chip, "step 40")
    rig.heap("play")
    rig.press_to_picture("joy1.right")
    ok(chip, "hold menu")
    rig.change("the pause menu", {"paused": True}, 3)
    rig.heap("under the pause menu")
    ok(chip, "release menu", "tap joy1.down", "tap joy1.down")
    rig.change("the pause menu's help", {"paused": True}, "joy1.fire", 3)
    ok(chip, "tap menu", "tap joy1.up", "tap joy1.up", "tap joy1.fire")  # Start over
    rig.change("the resumed run", {"phase": "play"}, "joy1.fire", 3)

    ok(chip, "hold joy1.right", "step 28")
    rig.tick("the cards left", 24)
    ok(chip, "release joy1.right", "step 12")
    chip.plug_paddle(0, ohms(3))
    ok(chip, "step 20")
    chip.plug_paddle(0, ohms(20))
    rig.tick("a paddle", 10, "pad1.button", 20)
    return rig.figures
