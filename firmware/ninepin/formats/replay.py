"""A recording as a file. docs/formats.md describes it, and events.py what it holds.

Format 2 only adds to format 1, so one reader serves both.
"""

from array import array
from binascii import a2b_base64, b2a_base64

from micropython import const

from ninepin.base.sample import (
    COLUMN_MASK,
    FIRST_PADDLE,
    KNOB_COLUMNS,
    KNOB_POSITIONS,
    PADDLES,
    SAMPLE_BYTES,
)
from ninepin.formats import save
from ninepin.formats.events import MOST_TICKS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_FORMAT = const(2)
_PART = const(384)  # bytes of events, which make 512 of base64
_FIELDS = (
    ("game", str),
    ("seed", int),
    ("options", dict),
    ("mode", str),
    ("sample", list),
    ("ticks", int),
    ("result", dict),
    ("events", str),
)


class Recording:
    """A recording that has been read from its file. A ValueError says what is wrong with that."""

    def __init__(self, data: bytes) -> None:
        fields = save.unpack(data, _FORMAT)
        for name, kind in _FIELDS:
            if not isinstance(fields, dict) or not isinstance(fields.get(name), kind):
                raise ValueError("it is not a recording")
        self.game: str = fields["game"]
        self.seed: int = fields["seed"]
        self.options: dict[str, Any] = fields["options"]
        self.mode: str = fields["mode"]
        self.saved: Any = fields.get("saved")
        self.ticks: int = fields["ticks"]
        self.result: dict[str, Any] = fields["result"]
        self.events: bytes = a2b_base64(fields["events"])
        self.sample = bytearray(_numbers(fields["sample"], SAMPLE_BYTES, 256))
        positions = fields.get("positions", [0] * PADDLES)
        self.positions = array("H", _numbers(positions, PADDLES, KNOB_POSITIONS))
        if not 0 <= self.ticks <= MOST_TICKS:
            raise ValueError(f"its length must be 0 to {MOST_TICKS} ticks, which is 24 hours")
        if any(byte & COLUMN_MASK >= KNOB_COLUMNS for byte in self.sample[FIRST_PADDLE:]):
            raise ValueError("it has a knob beyond the last column")


def pack(start: str, ticks: int, result: str, events: memoryview) -> "Iterator[bytes]":
    """The file, in small parts. `start` and `result` are JSON: how the game began and ended."""

    def body() -> "Iterator[bytes]":
        yield f'{start[:-1]}, "ticks": {ticks}, "result": {result}, "events": "'.encode()
        for at in range(0, len(events), _PART):
            yield b2a_base64(events[at : at + _PART], newline=False)  # type: ignore[arg-type]
        yield b'"}'

    yield save.heading(_FORMAT, body())
    yield from body()
    yield b"\n"


def _numbers(values: object, count: int, limit: int) -> list[int]:
    if not isinstance(values, list) or len(values) != count:
        raise ValueError("its inputs are cut short")
    if not all(type(value) is int and 0 <= value < limit for value in values):
        raise ValueError("its inputs are out of range")
    return values
