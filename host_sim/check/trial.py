"""Plays a rehearsed game on an emulated Pico, compares it with the PC's, and measures it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from host_sim import image
from host_sim.check.memory import EMPTY_GAME, Weight, advice
from host_sim.check.rehearsal import Script, Step
from host_sim.emulator import Chip, ChipError
from host_sim.errors import UserError
from host_sim.image import firmware
from host_sim.image.base import BaseImage
from host_sim.picture import slots
from host_sim.progress import Progress
from ninepin.formats import save

# The emulator runs some 150 million clocks a second, and a slow game must not take all day.
_MOST_STEPPED_CLOCKS = 4_000_000_000
_TIMED_FRAMES = 900
_FRAMES_AT_ONCE = 60
_MARGIN_TICKS = 30  # before a recording's end, where comparing its result takes time
_PROBED_TICKS = 300
_OTHER_MODE_FRAMES = 120
_PATIENCE = 3_000_000_000  # clocks for one reply: 20 seconds on the chip

_RECORDING = "check.txt"
_PROBED_RECORDING = "probed.txt"
_EMPTY_NAME = "empty_probe"
_PROBE_NAME = "allocation_probe"
# A game that plays the real one, and notes how far the heap grows in each of its ticks.
_PROBE = """
import gc
from ninepin.games import {name} as real

def Play(session):
    game = real.Play(session)
    update, draw = game.update, game.draw
    start = [gc.mem_alloc()]
    found = [0, 0, 0]

    def measured_update():
        start[0] = gc.mem_alloc()
        update()

    def measured_draw():
        draw()
        grown = gc.mem_alloc() - start[0]
        if found[0] and grown > 0:
            found[1] += 1
            found[2] = max(found[2], grown)
        found[0] += 1

    game.update, game.draw = measured_update, measured_draw
    game.state = lambda: dict(ticks=found[0] - 1, allocating=found[1], most=found[2])
    return game
"""


@dataclass
class Figures:
    compared_ticks: int = 0
    worst_us: int = 0
    mean_us: int = 0
    load_us: int = 0
    weight: Weight = field(default_factory=Weight)
    probed_ticks: int = 0
    allocating_ticks: int = 0
    most_allocated: int = 0


def play(stock: BaseImage, name: str, game: Mapping[str, bytes], script: Script) -> Figures:
    """A UserError if the game fails on the chip, or differs from the script."""
    files = firmware.new_board_files() | {**game, _RECORDING: script.recording}
    files[f"games/{_PROBE_NAME}/__init__.py"] = _PROBE.format(name=name).encode()
    files[f"games/{_EMPTY_NAME}/__init__.py"] = EMPTY_GAME.encode()
    version = int(script.recording.split()[1])
    recording = save.unpack(script.recording, version)
    probed = json.dumps(recording | {"game": _PROBE_NAME})
    files[_PROBED_RECORDING] = save.seal(version, probed.encode())
    stepped = sum(step.ticks for step in script.steps)
    total = stepped + _TIMED_FRAMES + _PROBED_TICKS + 2 * _OTHER_MODE_FRAMES
    print(f"Starting an emulated {stock.board.name}", flush=True)
    with Progress("Playing", total) as progress:
        trial = _Trial(Chip(image.build(stock, files)), name, progress)
        trial.weigh()
        trial.compare(script.steps)
        trial.time(recording["ticks"])
        trial.probe()
        trial.start_as_an_owner_would(script.has_demo)
    return trial.figures


class _Trial:
    def __init__(self, chip: Chip, name: str, progress: Progress) -> None:
        self.figures = Figures()
        self._chip = chip
        self._name = name
        self._progress = progress

    def weigh(self) -> None:
        """Also open the pause menu, which random input may miss. This uses copies of the chip."""
        self._send("pause")
        fresh, self._chip = self._chip, self._chip.clone()
        weight = self.figures.weight
        weight.free_before = self._free_beside(_EMPTY_NAME)
        free = self._free_beside(self._name)
        playing, self._chip = self._chip, self._chip.clone()
        # A large game has had a restart. The names that this freed will come back, so count them.
        free -= self._free_beside(_EMPTY_NAME)
        self._send("tap menu")
        self._send("start menu")
        weight.free_after = free + self._free_beside(_EMPTY_NAME)
        self._chip = playing
        self._send("tap menu")
        self._chip = fresh

    def _free_beside(self, game: str) -> int:
        self._send(f"start {game} seed=1")
        return int(self._json("stats")["heap_free"])

    def compare(self, steps: list[Step]) -> None:
        figures = self.figures
        end = self._chip.clocks + _MOST_STEPPED_CLOCKS
        for step in steps:
            if self._chip.clocks < end:
                for line in step.lines:
                    self._send(line)
                figures.compared_ticks += step.ticks
                if step.state is not None:
                    self._compare_with(step)
                    figures.load_us = figures.load_us or self._json("stats")["load_us"]
            self._progress.advance(step.ticks, "beside the PC")

    def time(self, recorded_ticks: int) -> None:
        """In real time, so that sound is mixed, and from a recording, which has no pauses."""
        for line in ("start menu", f"replay {_RECORDING}", "stats", "resume"):
            self._send(line)
        frames = min(_TIMED_FRAMES, max(recorded_ticks - _MARGIN_TICKS, 1))
        for start in range(0, frames, _FRAMES_AT_ONCE):
            self._run_frames(min(_FRAMES_AT_ONCE, frames - start), "in real time")
        self._progress.advance(_TIMED_FRAMES - frames, "in real time")
        self._send("pause")
        stats = self._json("stats")
        self.figures.worst_us, self.figures.mean_us = stats["worst_us"], stats["mean_us"]

    def probe(self) -> None:
        for line in ("start menu", f"replay {_PROBED_RECORDING}", f"step {_PROBED_TICKS}"):
            self._send(line)
        found = self._json("state")
        figures = self.figures
        figures.probed_ticks, figures.allocating_ticks = found["ticks"], found["allocating"]
        figures.most_allocated = found["most"]
        self._progress.advance(_PROBED_TICKS, "watching the heap")

    def start_as_an_owner_would(self, has_demo: bool) -> None:
        """From the menu and in attract mode, a game has another `mode` than from the console."""
        self._send("start menu")
        while self._json("state")["selected"] != self._name:
            self._send("tap joy2.down")
        for line in ("tap joy2.fire", "resume"):
            self._send(line)
        self._run_frames(_OTHER_MODE_FRAMES, "from the menu")
        self._send(f"demo {self._name}" if has_demo else "start menu")
        self._run_frames(_OTHER_MODE_FRAMES, "from the menu")

    def _compare_with(self, step: Step) -> None:
        assert step.state is not None
        state = self._json("state")
        differences = [
            f"{key} is {json.dumps(step.state.get(key))[:60]} on the PC, "
            f"but {json.dumps(state.get(key))[:60]} on the Pico"
            for key in sorted({*state, *step.state})
            if state.get(key) != step.state.get(key)
        ]
        if not differences and (frame := self._chip.framebuffer()) != step.frame:
            ys, xs = (slots(frame) != slots(step.frame)).nonzero()
            differences = [f"the picture differs, first at x={xs[0]}, y={ys[0]}"]
        if differences:
            raise UserError(
                f"{self._name} plays differently on a Pico, after {self.figures.compared_ticks} "
                f"ticks: {'; '.join(differences)}.\nThe usual causes are walking a dict or a set, "
                "whose order differs (use sorted), floats, and the modules random and time."
            )

    def _run_frames(self, frames: int, doing: str) -> None:
        self._chip.run_frames(frames)
        self._check(self._chip.read().decode(errors="replace"))
        self._progress.advance(frames, doing)

    def _json(self, line: str) -> Any:
        return json.loads(self._send(line).removeprefix("ok "))

    def _send(self, line: str) -> str:
        try:
            reply = self._chip.send(line, _PATIENCE)
        except ChipError as error:
            raise UserError(f"{self._name} stopped the Pico, at `{line}`: {error}") from error
        self._check(reply)
        last = reply.rpartition("\n")[2]
        if last.startswith("error:"):
            raise self._failure(f"The Pico refused `{line}`:{last.removeprefix('error:')}")
        return last

    def _check(self, said: str) -> None:
        if "Traceback" in said and " crashed" in said:
            crash = self._chip.send("crash", _PATIENCE).split("\n")[:-1]
            raise self._failure("On a Pico, " + "\n".join(line[2:] for line in crash))

    def _failure(self, message: str) -> UserError:
        if "MemoryError" in message:
            message += "\n" + advice(message, self.figures.weight)
        return UserError(message)
