"""Using a console as an owner would who tries everything, and measuring what memory is left."""

from host_sim.check.memory import EMPTY_GAME
from host_sim.image import firmware
from tests.support.chip_play import ok, state, stats

KB = 1024
ROOM_FOR_A_GAME = 88 * KB
ONE_PIECE = 32 * KB
LEFT_BY_OUR_GAMES = 32 * KB
# MicroPython refuses a call within 256 bytes of the end of its 8 KB stack. If that call is the
# frame interrupt's, which can come at any depth, the chip panics. The interrupt takes 640 bytes.
STACK_LIMIT = 8 * KB - 256 - 640
_STACK = 0x2004_0000, 0x2004_2000

OUR_GAMES = sorted(path.parent.name for path in firmware.PACKAGE.glob("games/*/__init__.py"))

_SCREENS = ("settings", "service", "testcard")
_COMMANDS = ("help", "state", "screen", "cells", "scores", "ports", "notes", "stats", "get video")

# MicroPython never frees a name that it has read, so each module costs a little for good.
_VISITOR = """
import sys
from ninepin.base.loading import unload
from ninepin.engine.game import Game as Play

before = sys.modules.copy()
for line in open("ninepin/manifest"):
    name, _, suffix = line.split()[-1].replace("/", ".").rpartition(".")
    if suffix == "mpy":
        __import__(name.replace(".__init__", ""))
        unload([name for name in sys.modules if name not in before])
"""

_CRASHER = """
from ninepin.engine.game import Game

class Play(Game):
    def update(self):
        raise ZeroDivisionError
"""

_HOARDER = """
import gc
from ninepin.engine.game import Game

def largest_piece():
    size = 0
    for bit in range(17, 9, -1):
        try:
            ([0] * ((size + (1 << bit)) // 4)).clear()  # which frees it at once
            size += 1 << bit
        except MemoryError:
            pass
    return size

class Play(Game):
    def __init__(self, session):
        super().__init__(session)
        gc.collect()
        self.pieces = pieces = [None] * (gc.mem_free() // 1024)
        self.largest = largest_piece()
        self.held = 0
        try:
            for index in range(len(pieces)):
                size = 1024 if index else min(self.largest, 32768)
                pieces[index] = bytearray(size)
                self.held += size
        except MemoryError:
            if session.seed:
                self.update()

    def update(self):
        for index in range(len(self.pieces)):
            self.pieces[index] = None

    def state(self):
        return {"largest": self.largest, "held": self.held}
"""

_GAMES = {"visitor": _VISITOR, "crasher": _CRASHER, "frugal": EMPTY_GAME, "hoarder": _HOARDER}
PROBES = {f"ninepin/games/{name}/__init__.py": text.encode() for name, text in _GAMES.items()}
"""The games that the functions here need on the chip."""


def tour(chip):
    """Save a setting, and visit each game and its pause menu. It ends paused, at the menu."""
    ok(chip, "pause", "set volume 9")
    for game in OUR_GAMES:
        assert chip.send(f"start {game} seed=1") == "ok", "a restart would undo the wear"
        ok(chip, "step 2", "tap menu", "tap menu")
    ok(chip, "start menu")


def wear_out(chip):
    """The tour, each screen and command, a replay, a crash, and then every module.

    It ends paused, with the default settings.
    """
    tour(chip)
    for screen in _SCREENS:
        ok(chip, f"start {screen}", "step 2")
    ok(chip, *_COMMANDS, "record on")
    ok(chip, "start menu", "step 2", "tap joy1.fire")  # the deepest way to a load
    ok(chip, "replay", "step 2", "start crasher")
    chip.send("step 2")
    assert state(chip)["game"] == "crash"
    assert chip.send("start visitor", limit=30 * chip.system_hz) == "ok"
    ok(chip, "record off", "start menu")


def left_by(chip, game):
    """The bytes that a game leaves free, with nothing preloaded, since it can do without that."""
    ok(chip, "pause", "start frugal", f"start {game} seed=1", "step 2")
    return stats(chip)["heap_free"]


def deepest_stack(chip):
    """The most of the RP2040's C stack that was ever used, since RAM is all zeros at power-up."""
    return len(chip.ram(*_STACK).lstrip(b"\0"))


def room_for_a_game(chip, restart=True):
    """In bytes: the largest piece that a game can have, and all that it can hold at once.

    It holds one piece of 32 KB, or else the largest, and the rest in pieces of 1 KB. It keeps them
    until its first tick, which like any game that fills a used heap earns it a restart. Without
    `restart`, it lets go of them before the system can notice.
    """
    ok(chip, "resume")
    reply = chip.send(f"start hoarder seed={int(not restart)}")
    assert reply.endswith("ok") and ("soft reboot" in reply) == restart, reply
    chip.run_frames(5)
    found = state(chip)
    return found["largest"], found["held"]
