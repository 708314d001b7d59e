"""The built UF2 on the emulated chip, playing in real time with sound, and its goals."""

import os

import numpy as np

from host_sim import image
from host_sim.emulator import Chip
from host_sim.image import base, firmware
from ninepin.video import standards
from tests.bench.figure import Figure
from tests.support import chip_wear
from tests.support.chip_play import ok, state, stats

TICK_PERCENT = 25  # of a sixtieth of a second, which in PAL is less than a frame
CHANGE_FRAMES = 2
LOAD_MS = 300
RECORD = "NINEPIN_BENCH_RECORD"  # If this variable is set, games are recorded.

_LOOK_EVERY = 20_000  # clocks
_TAP_FRAMES = 3


class Rig:
    """A new board at the moment of power-up. Its methods add to `figures`."""

    def __init__(self, video, files=None):
        self.video = video
        self.chip = Chip(image.build(base.find(), firmware.new_board_files(video) | (files or {})))
        self.figures = []
        self._stumbles = 0

    def add(self, *figure, **goal):
        self.figures.append(Figure(*figure, **goal))

    def tour(self):
        """Make what follows the worst case: after a save, and with a used heap."""
        chip_wear.tour(self.chip)
        if os.environ.get(RECORD):
            ok(self.chip, "record on")

    def live(self, *steps):
        """Run in real time, and return the worst tick in microseconds.

        A step is a number of frames, or a switch to tap on the pins.
        """
        chip = self.chip
        before = stats(chip)
        ok(chip, "resume")
        for step in steps:
            if isinstance(step, str):
                self._tap(step)
            else:
                chip.run_frames(step)
        ok(chip, "pause")
        after = stats(chip)
        self._stumbles = after["late_ticks"] + after["audio_underruns"] - before["audio_underruns"]
        return after["worst_us"]

    def _tap(self, switch):
        for move in (self.chip.press, self.chip.release):
            # Two taps during one save would count as one.
            self.chip.run_until(lambda: self.chip.asleep)
            move(switch)
            self.chip.run_frames(_TAP_FRAMES)

    def tick(self, name, *steps, limit=TICK_PERCENT):
        percent = self.live(*steps) * 60 / 10_000
        self.add(f"worst tick: {name}", percent, "% of 1/60 s", limit=limit)
        self.add("  late ticks and audio underruns", self._stumbles, "", limit=0)

    def change(self, name, expected, *steps):
        """`expected` is part of the state that the steps must lead to."""
        self.add_change(name, self.live(*steps))
        self.add("  late ticks and audio underruns", self._stumbles, "")
        now = state(self.chip)
        assert expected.items() <= now.items(), f"the steps to {name} led to {now}"

    def add_change(self, name, micros):
        frames = micros * self.chip.system_hz / 1e6 / self.chip.frame_clocks
        self.add(f"change to {name}", frames, "frames", limit=CHANGE_FRAMES)

    def load(self, name, line):
        ok(self.chip, line, "step 2")
        self.add(f"loading {name}", stats(self.chip)["load_us"] / 1000, "ms", limit=LOAD_MS)

    def heap(self, name):
        free = stats(self.chip)["heap_free"]
        self.add(f"heap free: {name}", free, "bytes")  # The goal is in memory.py.

    def press_to_picture(self, switch):
        """In which frame after a press the beam first meets its effect, and in which all of it."""
        chip, standard = self.chip, standards.find(self.video)
        ok(chip, "resume")
        chip.run_frames(5.5)
        chip.press(switch)
        frames = chip.video.frames
        while chip.video.frames == frames:
            chip.run(_LOOK_EVERY // 10)
        began = chip.clocks
        lines = np.frombuffer(chip.framebuffer(), np.uint8).reshape(200, -1)
        first, last = np.full(200, np.inf), np.zeros(200)
        while chip.clocks < began + 5 * chip.frame_clocks:
            chip.run(_LOOK_EVERY)
            before, lines = lines, np.frombuffer(chip.framebuffer(), np.uint8).reshape(200, -1)
            changed = (before != lines).any(axis=1)
            last[changed] = chip.clocks - began
            first[changed] = np.minimum(first, last)[changed]
        chip.release(switch)
        ok(chip, "pause", "step 3")
        assert last.any(), "the press changed nothing"
        # The interrupt comes after the picture's last line.
        beam_at = (standard.lines - np.arange(200, 0, -1) * standard.repeat) / standard.lines
        first, last = (1 + np.ceil(at / chip.frame_clocks - beam_at) for at in (first, last))
        self.add("a press shows in frame", int(first.min()), "", limit=1)
        self.add("all that it changes has shown by frame", int(last.max()), "")
