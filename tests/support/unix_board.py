"""The least board that runs the firmware on unix MicroPython. This file runs there."""

import gc
import time
from array import array

from ninepin.base.audio import BLOCK, BLOCKS
from ninepin.base.board import FRAME_BYTES
from ninepin.shell.machine import Machine


class NothingPlugged:
    timeouts = 0

    def read(self, readings):
        return 0


class EagerSpeaker:
    """Wants a tick's worth of samples in every tick, so that the mixer runs."""

    def __init__(self):
        self.ring = array("H", bytes(2 * BLOCK * BLOCKS))
        self.head = self.underruns = 0

    def room(self):
        return 5

    def queue(self, blocks):
        self.head = (self.head + blocks) % BLOCKS

    def rest(self):
        pass


class UnixBoard:
    recording_bytes = 64 * 1024

    def __init__(self, root="."):
        self.root = root
        self.frame = bytearray(FRAME_BYTES)
        self.pins = NothingPlugged()
        self.speaker = EagerSpeaker()
        self.serial_in = b""
        self.serial_out = bytearray()
        self._read = 0

    def set_video(self, standard):
        pass

    def set_palette(self, colours, border, bands):
        pass

    def micros(self):
        return time.ticks_us() & 0x3FFFFFFF

    def entropy(self):
        return self.micros()

    def read_byte(self):
        if self._read == len(self.serial_in):
            return -1
        self._read += 1
        return self.serial_in[self._read - 1]

    def write(self, data, start):
        self.serial_out.extend(data[start:])
        return len(data) - start

    def locked(self, action):
        return action()

    def mirror(self):
        pass

    def before_load(self):
        gc.collect()

    def has_room(self):
        return True

    def has_enough(self):
        return True

    def tidy(self):
        pass

    def stats(self):
        gc.collect()
        return {"heap_free": gc.mem_free(), "video_underruns": 0}

    def send(self, machine, line):
        """The console's reply to a line."""
        self.serial_in = line.encode() + b"\n"
        self._read = 0
        self.serial_out = bytearray()
        while machine.service():
            pass
        return bytes(self.serial_out).decode().replace("\r\n", "\n")[:-1]


def boot(root="."):
    """A paused machine at its menu, and a function that sends its console a line."""
    board = UnixBoard(root)
    machine = Machine(board)
    machine.runner.halted = True
    return machine, lambda line: board.send(machine, line)
