"""Reads a recording's events back, tick by tick, and compares how it ends."""

import json

from micropython import const

from ninepin.base import files
from ninepin.base.sample import FIRST_PADDLE
from ninepin.base.text import quote
from ninepin.formats.events import EXTENDED, MOVE, SET, STEP, WAIT
from ninepin.formats.replay import Recording

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


def load(path: str, limit: int, is_game: "Callable[[str], bool]") -> "Playback":
    """A ValueError says why a file cannot be played."""
    try:
        data = files.read(path, limit)
        if data is None:
            raise ValueError("there is no such file")
        recording = Recording(data)
        if not is_game(recording.game):
            raise ValueError(f"its game {quote(recording.game)} is not installed")
    except (OSError, ValueError) as error:
        name = path.replace("\\", "/").split("/")[-1]
        raise ValueError(f"cannot replay {name[:40]}: {files.cause(error)}")
    return Playback(recording, path)


class Playback:
    """Keeps the recording's `sample` and `positions` as they were at each tick."""

    def __init__(self, recording: Recording, path: str) -> None:
        self.path = path
        self.recording = recording
        self.ticks = 0
        self.done = False
        self.matches = False
        self.result: object = None
        self._at = self._last_event = 0

    def next_decision(self) -> int:
        """Take the events that are due, up to one that was made in a menu.

        Returns the value of that EXTENDED event, or -1 when no more are due.
        """
        recording = self.recording
        events = recording.events
        while self._at < len(events):
            kind = events[self._at] >> 4
            value = events[self._at + 1] if kind >= SET else 0
            due = self._last_event + (events[self._at] & 15) + (16 * value if kind == WAIT else 0)
            if due > self.ticks:
                break
            self._last_event = due
            self._at += 1 + (kind >= SET)
            if kind < SET:
                recording.sample[FIRST_PADDLE + (kind >> 1)] += 1 if kind & 1 else -1
            elif kind < WAIT:
                recording.sample[kind - SET] = value
            elif kind == EXTENDED:
                if value < MOVE:
                    return value
                recording.positions[(value - MOVE) // (2 * STEP)] += value % (2 * STEP) - STEP
        return -1

    def finish(self, result: object) -> None:
        self.result = json.loads(json.dumps(result))  # as a file would hold it
        self.done = True
        self.matches = self.result == self.recording.result and self.ticks == self.recording.ticks

    def verdict(self) -> str:
        return "playing" if not self.done else "same" if self.matches else "different"
