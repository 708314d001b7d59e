"""Reading and replacing whole files, so that a power cut leaves the old or the new one."""

import os
from errno import ENOENT

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_CTRL_C = const(3)
_NO_SPACE = const(28)

# Both replace the target in one step. CPython's `rename` would refuse to on Windows.
rename = getattr(os, "replace", os.rename)
# On a PC, a file may be a link to another, and must stay one. A Pico has no links.
_target_of = getattr(getattr(os, "path", None), "realpath", str)


def read(path: str, limit: int) -> bytes | None:
    """A file's bytes, or None if there is none. ValueError if it has more than `limit`."""
    try:
        with open(path, "rb") as file:
            size = file.seek(0, 2)
            if size > limit:
                raise ValueError(f"it is over the limit of {limit // 1024} KB")
            file.seek(0)
            data: bytes = file.read(size)
    except OSError as error:
        if error.args[0] == ENOENT:
            return None
        raise
    return data


def uninterrupted(change: "Callable[..., None]", *arguments: object) -> None:
    """Change the file system with Ctrl-C held back, as it would strike inside littlefs.

    The byte then reaches the console as data, and takes effect there.
    """
    micropython.kbd_intr(-1)
    try:
        change(*arguments)
    finally:
        micropython.kbd_intr(_CTRL_C)


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def replace(path: str, data: "bytes | Iterable[bytes]") -> None:
    """Data that comes in parts need never be in memory all at once."""
    uninterrupted(_replace, _target_of(path), (data,) if isinstance(data, bytes) else data)


def _replace(path: str, parts: "Iterable[bytes]") -> None:
    draft = path + ".new"
    try:
        with open(draft, "wb") as file:
            if hasattr(os, "chmod") and exists(path):  # A Pico's files have no permissions.
                os.chmod(draft, os.stat(path)[0] & 0o7777)
            for part in parts:
                file.write(part)
            file.flush()
            if hasattr(os, "fsync"):  # littlefs needs none: closing a file commits it
                os.fsync(file.fileno())
        rename(draft, path)
    except (MemoryError, OSError):
        try:
            os.remove(draft)
        except OSError:
            pass  # it was never made
        raise


def cause(error: Exception) -> str:
    """Why a file could not be used, in words."""
    if isinstance(error, OSError) and error.args[0] == _NO_SPACE:
        return "the flash is full"
    return str(getattr(error, "strerror", None) or error)
