"""Records the game in play into memory, so that the flash is not written during action."""

import json
from array import array

import micropython
from micropython import const

from ninepin.base.loading import transient

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from viper import ptr8, ptr16

    from ninepin.devices.inputs import Inputs
    from ninepin.engine.session import Session

# Viper folds in only the constants of its own file, so these copy those of base/sample.py and of
# formats/replay.py, which explains the events. A game then starts without loading that module.
_SAMPLE_BYTES = const(6)
_FIRST_PADDLE = const(2)
_PADDLES = const(4)
_MOST_TICKS = const(24 * 60 * 60 * 60)
_SET = const(8)
_WAIT = const(14)
_EXTENDED = const(15)
_CHOICE = const(0)
_ASKED = const(63)
_ANSWER = const(64)
_MOVE = const(128)
_STEP = const(16)

_TICK_BYTES = const(200)  # more than the events of a tick can take
_RESERVE = const(2 * _TICK_BYTES)  # for the last tick, and for the events that end a recording
_LONGEST_WAIT = const(255 * 16)  # ticks


class Recorder:
    """Notes each change to the inputs. Once it has a `result`, it notes nothing more."""

    def __init__(self, session: "Session", inputs: "Inputs", room: int) -> None:
        self.ticks = 0
        self.result = ""  # as JSON
        self._inputs = inputs
        self._sample = bytearray(inputs.sample)
        self._positions = array("H", inputs.positions)
        start = {
            "game": session.name,
            "seed": session.seed,
            "options": session.options,
            "mode": session.mode,
            "saved": session.saved,
            "sample": list(self._sample),
            "positions": list(self._positions),
        }
        # As JSON it is small, and safe from what the game does to its own objects.
        self._start = json.dumps(start)
        self._events = bytearray(room)
        self._size = 0
        self._limit = room - _RESERVE
        self._waited = 0  # ticks since the last event, but for a WAIT that is still growing

    def is_full(self) -> bool:
        return self._size > self._limit or self.ticks == _MOST_TICKS

    def note_tick(self, with_positions: bool) -> None:
        """Note the input of the tick that has just run.

        Positions take most of the room, so they are noted only for a game that reads them.
        """
        if self.result:
            return
        inputs = self._inputs
        self._note(inputs.sample, inputs.positions if with_positions else self._positions)
        self.ticks += 1
        self._waited = waited = self._waited + 1
        if not waited & 15:
            if waited == 16:
                self._events[self._size] = _WAIT << 4
                self._size += 2
            self._events[self._size - 1] = waited >> 4
            self._waited = waited % _LONGEST_WAIT

    def note_positions(self) -> None:
        if not self.result:
            self._note(self._sample, self._inputs.positions)

    def note_choice(self, number: int) -> None:
        self._note_decision(_CHOICE + number)

    def note_question(self) -> None:
        self._note_decision(_ASKED)

    def note_answer(self, number: int) -> None:
        self._note_decision(_ANSWER + number)

    def finish(self, result: object) -> None:
        self.result = self.result or json.dumps(result)

    def file(self, state: object = None) -> "Iterator[bytes]":
        """All so far, in parts. Unless it has finished, it ends on this `state`."""
        with transient():
            from ninepin.formats import replay
        events = memoryview(self._events)[: self._size]
        return replay.pack(self._start, self.ticks, self.result or json.dumps(state), events)

    def _note(self, sample: bytearray, positions: "array[int]") -> None:
        at = self._size
        if at < self._limit + _TICK_BYTES:  # Viper checks no bounds.
            at = _write_changes(self._events, at, sample, self._sample, positions, self._positions)  # type: ignore[arg-type]
            if at != self._size:
                self._events[self._size] |= self._waited & 15
                self._waited = 0
                self._size = at

    def _note_decision(self, value: int) -> None:
        if not self.result:
            self._events[self._size] = _EXTENDED << 4 | self._waited & 15
            self._events[self._size + 1] = value
            self._waited = 0
            self._size += 2


@micropython.viper
def _write_changes(
    events: ptr8, at: int, sample: ptr8, last: ptr8, positions: ptr16, last_positions: ptr16
) -> int:
    """Writes the events that lead from the last input to this one, and returns where they end."""
    for place in range(_SAMPLE_BYTES):
        value = sample[place]
        step = value - last[place]
        last[place] = value
        if place >= _FIRST_PADDLE and step * step == 1:
            events[at] = (2 * (place - _FIRST_PADDLE) + int(step > 0)) << 4
            at += 1
        elif step:
            events[at] = (place + _SET) << 4
            events[at + 1] = value
            at += 2
    for paddle in range(_PADDLES):
        value = positions[paddle]
        change = value - last_positions[paddle]
        last_positions[paddle] = value
        while change:
            step = change
            if (step + _STEP) >> 5:  # It is too much for one event.
                step = _STEP - 1 if step > 0 else -_STEP
            change -= step
            events[at] = _EXTENDED << 4
            events[at + 1] = paddle * (2 * _STEP) + step + (_MOVE + _STEP)
            at += 2
    return at
