"""The simulator as the firmware's board."""

import importlib
import os
import secrets
import tempfile
import time
import zlib
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from host_sim.errors import UserError
from host_sim.sim.controllers import VirtualPorts
from host_sim.sim.silence import SilentSpeaker
from ninepin.base.board import FRAME_BYTES

if TYPE_CHECKING:
    from ninepin.base.board import Bands, Colours

T = TypeVar("T")

_LOCKS = 16  # A lock's file stays for good, so all data folders share these few.


class SimBoard:
    """`root` stands for the Pico's flash. `serial_in` and `serial_out` stand for its USB port."""

    recording_bytes = 1024 * 1024

    def __init__(self, root: str | Path, speaker: Any = None) -> None:
        try:
            Path(root).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"cannot use {root} as the data folder: {error.strerror}") from error
        self.root = str(root)
        self.frame = bytearray(FRAME_BYTES)
        self.pins = VirtualPorts()
        self.speaker = speaker or SilentSpeaker()
        self.video = "vga"
        self.serial_in: deque[int] = deque()
        self.serial_out = bytearray()

    def set_video(self, standard: str) -> None:
        self.video = standard

    def set_palette(self, colours: "Colours", border: int, bands: "Bands") -> None:
        """There are no tables to rewrite: `picture` reads the screen's own palette."""

    def micros(self) -> int:
        return time.perf_counter_ns() // 1000 & 0x3FFF_FFFF

    def entropy(self) -> int:
        return secrets.randbits(30)

    def read_byte(self) -> int:
        return self.serial_in.popleft() if self.serial_in else -1

    def write(self, data: bytes, start: int) -> int:
        self.serial_out += data[start:]
        return len(data) - start

    def locked(self, action: Callable[[], T]) -> T:
        """Two simulators may share a data folder. It may be read-only, so the lock is elsewhere."""
        from filelock import FileLock  # slow to import, and most scripts never save

        number = zlib.crc32(os.fsencode(os.path.realpath(self.root))) % _LOCKS
        with FileLock(Path(tempfile.gettempdir(), f"ninepin-{number}.lock"), mode=0o666):
            return action()

    def mirror(self) -> None:
        """Nothing replaces a PC's files, so they need no second copy."""

    def before_load(self) -> None:
        importlib.invalidate_caches()  # A game's files may be new.

    def has_room(self) -> bool:
        return True

    def has_enough(self) -> bool:
        return True

    def tidy(self) -> None:
        """CPython's heap needs nothing."""

    def stats(self) -> dict[str, object]:
        """A PC has no heap of a fixed size, and no scan-out to starve."""
        return {"heap_free": 0, "video_underruns": 0}
