"""The Pico's main loop: ticks when frames come, and the console in the time between."""

import sys

from machine import idle, soft_reset
from micropython import const

import __main__  # type: ignore[import-not-found]
from ninepin.base import loading
from ninepin.pico import heap
from ninepin.shell.machine import Machine
from ninepin.system.timing import Pacer

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.pico.board import PicoBoard

_CHECK_EVERY = const(15)  # a mask of ticks: how often to look for a video underrun
_NAPS = const(4)  # between looks at an idle console


def run(board: "PicoBoard", note: bytes | None) -> None:
    """Run until Ctrl-C, which leaves everything saved.

    `note` is from before a restart: see restart.py.
    """
    try:
        machine = Machine(board, restart=_restart, note=note)
        try:
            # MicroPython's own start-up leaves `rp2`, with its assembler, in two places.
            sys.modules.pop("rp2", None)
            __main__.__dict__.pop("rp2", None)
            loading.make_room = heap.make_room
            board.mirror()  # The menu is showing. Files may have been edited since the last run.
            _loop(board, machine)
        except MemoryError:  # Not even the crash screen had room.
            print("\nNinepin ran out of memory, and starts again.")
            soft_reset()
        finally:
            machine.close()
    except KeyboardInterrupt as stop:
        if stop.args:  # It is from `_restart`.
            soft_reset()
        print("\nNinepin has stopped. Ctrl-D starts it again.")


def _restart(note: bytes) -> None:
    with loading.transient():
        from ninepin.pico import restart
    restart.request(note)


def _loop(board: "PicoBoard", machine: Machine) -> None:
    scanout = board.scanout
    frames = scanout.frames
    runner = machine.runner
    pacer = Pacer(machine.meter)
    renderer = machine.screen.renderer
    micros = board.micros
    while True:
        seen = frames()
        machine.meter.stalled |= runner.halted
        due = pacer.due(seen, scanout.frame_us, micros())
        if renderer.layers and (due or runner.halted):
            ticks = 0 if runner.halted else due
            machine.meter.painting_us = renderer.layers.begin_frame(ticks, micros, scanout.frame_us)
        while due and not runner.halted:
            due -= 1
            machine.advance()
            if not runner.ticks & _CHECK_EVERY:
                scanout.underruns()
            if due:
                machine.service()
        if machine.service():
            continue
        for _ in range(_NAPS):
            if frames() != seen:
                break
            idle()  # until the next interrupt, and for a millisecond at most
