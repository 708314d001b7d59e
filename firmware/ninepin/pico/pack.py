"""Runs Ninepin from one packed file, on a board with too little flash for a block to each module.

The pack is mounted over /ninepin, and what it lacks shows through from the folder beneath.
host_sim/image/pack.py writes it, and describes it.
"""

import io
import struct
from binascii import crc32

import vfs
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_PACK = const("/ninepin.pack")
_ROOT = const("/ninepin")
_KEY_MASK = const(0x3FFF_FFFF)
_SLOT_BYTES = const(12)
_FOLDER = const(0x4000)
_FILE = const(0x8000)
_NO_SUCH_FILE = const(2)
_GET_BUFFER_SIZE = const(11)  # a stream's ioctl
_BUFFER_BYTES = const(128)


def mount() -> None:
    system: Any = vfs
    disk = next(volume for volume, point in system.mount() if point == "/")
    system.mount(_Pack(disk), _ROOT)


class _Module(io.IOBase):
    """The pack as an import reads it: to the module's end, before anything else is opened."""

    def __init__(self, file: "Any") -> None:
        self.readinto = file.readinto

    def ioctl(self, request: int, argument: int) -> int:
        """Closing does nothing."""
        return _BUFFER_BYTES if request == _GET_BUFFER_SIZE else 0


class _Pack:
    """A file system, as `vfs` expects one. Its paths start below /ninepin."""

    def __init__(self, disk: "Any") -> None:
        self._disk = disk
        # Opening a file takes 1.1 KB in one piece, which a game's heap may lack. So it stays open.
        self._file = disk.open(_PACK, "rb")
        end = self._file.seek(-4, 2)
        (self._slots,) = struct.unpack("<I", self._file.read(4))
        self._table = end - _SLOT_BYTES * self._slots

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def stat(self, path: str) -> "Any":
        if place := self._find(path):
            return (_FILE, 0, 0, 0, 0, 0, place[1], 0, 0, 0)
        if self._find(path.rstrip("/") + "/"):
            return (_FOLDER, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        # An import asks for a folder and for source first. Spare it two slow look-ups.
        if self._find((path[:-3] if path.endswith(".py") else path) + ".mpy"):
            raise OSError(_NO_SUCH_FILE)
        return self._disk.stat(_ROOT + path)

    def open(self, path: str, mode: str) -> "Any":
        place = self._find(path)
        if not place:
            return self._disk.open(_ROOT + path, mode)
        self._file.seek(place[0])
        if path.endswith(".mpy"):
            return _Module(self._file)
        data = self._file.read(place[1])
        return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())

    def ilistdir(self, path: str) -> "Iterator[tuple[str, int, int]]":
        folder = path.rstrip("/") + "/"
        names = self.open(folder, "r").read().split("\n") if self._find(folder) else []
        found = {name: _FILE if self._find(folder + name) else _FOLDER for name in names}
        try:
            found.update({entry[0]: entry[1] for entry in self._disk.ilistdir(_ROOT + path)})
        except OSError:
            if not found:
                raise
        return iter([(name, found[name], 0) for name in sorted(found)])

    def __getattr__(self, name: str) -> "Any":
        """Removing, renaming and the like go to the folder beneath."""
        action = getattr(self._disk, name)
        return lambda *paths: action(*[_ROOT + path for path in paths])

    def _find(self, path: str) -> tuple[int, int] | None:
        """The offset and size of a file, or of a folder's list of names."""
        key = slot = crc32(path.encode()) & _KEY_MASK
        while True:
            self._file.seek(self._table + _SLOT_BYTES * (slot % self._slots))
            found, offset, size = struct.unpack("<3I", self._file.read(_SLOT_BYTES))
            if found == key:
                return offset, size
            if not found:
                return None
            slot += 1
