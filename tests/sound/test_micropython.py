"""The mixer as real viper, on unix MicroPython."""

import contextlib
import io

import pytest

from tests.support.listening import SETS, shipped

PLAYER = """
import binascii
from array import array
from ninepin.engine.sound import Sound
from ninepin.base.audio import BLOCK, BLOCKS, SILENCE

class Speaker:
    ring = array("H", [SILENCE] * (BLOCKS * BLOCK))
    head = 0
    def room(self): return 3 + self.head % 5
    def queue(self, blocks): self.head = (self.head + blocks) % BLOCKS
    def rest(self): pass

speaker = Speaker()
speaker.head = 0
sound = Sound(speaker)
sound.load({path!r})
tunes, effects = {tunes!r}.split(), {effects!r}.split()

def play(ticks, after_tick):
    for tick in range(ticks):
        if tick % 100 == 0:
            sound.music(tunes[tick // 100 % len(tunes)])
        if tick % 9 == 0:
            sound.play(effects[tick // 9 % len(effects)])
        if tick % 70 == 69:
            sound.hush()
        sound.volume = 10 - tick // 60
        sound.tick()
        after_tick()
"""


def player(folder):
    tunes, effects = SETS[folder]
    return PLAYER.format(path=str(shipped(folder)), tunes=tunes, effects=effects)


@pytest.mark.parametrize("folder", SETS)
def test_the_samples_are_those_of_cpython(micropython, folder):
    source = player(folder) + "play(400, lambda: print(binascii.crc32(speaker.ring)))"
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    assert len(set(printed.getvalue().split())) > 390
    assert micropython(source) == printed.getvalue()


def test_playing_allocates_nothing(micropython):
    locked = """
import micropython
def locked(check):
    micropython.heap_lock()
    play(400, check)
    sound.music(None)
    sound.stop()
    micropython.heap_unlock()
locked(lambda: sound.busy)
print(len(set(speaker.ring)) > 10)
"""
    assert micropython(player("games/quadbination") + locked) == "True\n"
