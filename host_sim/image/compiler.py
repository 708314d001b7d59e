"""Python source to .mpy, through mpy-cross and a cache."""

import hashlib
import importlib.metadata
import importlib.util
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import mpy_cross  # type: ignore[import-untyped]

from host_sim.errors import UserError
from host_sim.files import cache_folder, write_whole
from host_sim.image.boards import INLINE, TINY
from host_sim.image.mpy import without_stray_pointer

_ARCHITECTURE = "-march=armv6m"


def compiled(path: Path, shown_as: str, line_numbers: bool = True) -> bytes:
    """The module as a board gets it. Its tracebacks name it `shown_as`."""
    code = _cached(path, shown_as, (_ARCHITECTURE, "-O0" if line_numbers else "-O3"))
    code = without_stray_pointer(code)
    # Pad a small module, which would slow every look-up in its folder. Loading ignores that.
    return code if len(code) <= TINY else code.ljust(INLINE + 1, b"\0")


def source_text(path: Path) -> str:
    """A module's text, as the simulator's Python reads it."""
    try:
        return importlib.util.decode_source(path.read_bytes())
    except (SyntaxError, UnicodeError) as error:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def _cached(path: Path, shown_as: str, flags: tuple[str, ...]) -> bytes:
    """A cache entry is a digest of what was compiled, then the result."""
    text = source_text(path).encode()
    digest = hashlib.sha256(f"{_version()} {flags} {shown_as}\n".encode() + text).digest()
    entry = cache_folder() / "mpy" / shown_as.replace("/", ".")
    with suppress(OSError):
        if (cached := entry.read_bytes()).startswith(digest):
            return cached[len(digest) :]
    code = _run(text, path, shown_as, flags)
    with suppress(OSError):
        write_whole(entry, digest + code)
    return code


@cache
def _version() -> str:
    return importlib.metadata.version("mpy-cross")


def _run(text: bytes, path: Path, shown_as: str, flags: tuple[str, ...]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.py").write_bytes(text)
        arguments = (*flags, "-s", shown_as, "-o", "module.mpy", "module.py")
        process = mpy_cross.run(
            *arguments, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        report = process.communicate()[0].decode(errors="replace").strip()
        if process.returncode:
            report = report.replace('"module.py"', f'"{path}"')
            raise UserError(f"MicroPython cannot compile {path}:\n{report}")
        return Path(folder, "module.mpy").read_bytes()
