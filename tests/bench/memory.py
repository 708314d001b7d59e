"""How much memory a game can have on the emulated chip, new and after everything has run."""

from tests.bench.rig import Rig
from tests.support import chip_wear


def measure(video):
    rig = Rig(video, chip_wear.PROBES)
    chip = rig.chip
    chip.send("state")
    _room(rig, "after power-up")
    chip_wear.wear_out(chip)
    _room(rig, "after everything")
    _hold(rig, "after everything, with a restart", restart=True)
    rig.add("deepest C stack", chip_wear.deepest_stack(chip), "bytes", limit=chip_wear.STACK_LIMIT)
    return rig.figures


def _room(rig, when):
    _hold(rig, when, restart=False)
    for game in chip_wear.OUR_GAMES:
        left = chip_wear.left_by(rig.chip.clone(), game)
        rig.add(f"{game} leaves, {when}", left, "bytes", floor=chip_wear.LEFT_BY_OUR_GAMES)


def _hold(rig, when, restart):
    largest, held = chip_wear.room_for_a_game(rig.chip.clone(), restart)
    rig.add(f"a game can hold, {when}", held, "bytes", floor=chip_wear.ROOM_FOR_A_GAME)
    rig.add("  its largest piece", largest, "bytes", floor=chip_wear.ONE_PIECE)
