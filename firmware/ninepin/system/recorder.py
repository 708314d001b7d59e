"""Records the game in play into memory, so that the flash is not written during action."""

import json
from array import array

from micropython import const

from ninepin.base.loading import transient
from ninepin.formats.events import ANSWER, ASKED, CHOICE, EXTENDED, MOST_TICKS, WAIT, write_changes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ninepin.devices.inputs import Inputs
    from ninepin.engine.session import Session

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
        return self._size > self._limit or self.ticks == MOST_TICKS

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
                self._events[self._size] = WAIT << 4
                self._size += 2
            self._events[self._size - 1] = waited >> 4
            self._waited = waited % _LONGEST_WAIT

    def note_positions(self) -> None:
        if not self.result:
            self._note(self._sample, self._inputs.positions)

    def note_choice(self, number: int) -> None:
        self._note_decision(CHOICE + number)

    def note_question(self) -> None:
        self._note_decision(ASKED)

    def note_answer(self, number: int) -> None:
        self._note_decision(ANSWER + number)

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
            at = write_changes(self._events, at, sample, self._sample, positions, self._positions)  # type: ignore[arg-type]
            if at != self._size:
                self._events[self._size] |= self._waited & 15
                self._waited = 0
                self._size = at

    def _note_decision(self, value: int) -> None:
        if not self.result:
            self._events[self._size] = EXTENDED << 4 | self._waited & 15
            self._events[self._size + 1] = value
            self._waited = 0
            self._size += 2
