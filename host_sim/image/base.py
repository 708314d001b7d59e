"""Finding the stock MicroPython image, and making sure that it is the right one."""

import hashlib
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from host_sim.errors import UserError
from host_sim.files import cache_folder, write_whole
from host_sim.image import binary, uf2
from host_sim.image.boards import (
    BOARDS,
    LARGEST_FLASH,
    MICROPYTHON_VERSION,
    PICO,
    PICO_W,
    Board,
    is_tested,
)

VARIABLE = "MICROPYTHON_UF2"
RELEASES = "https://micropython.org/resources/firmware/"

_LARGEST = 2 * LARGEST_FLASH  # A UF2 is twice the size of what it holds.
_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class BaseImage:
    board: Board
    version: str
    pages: uf2.Pages


def is_named() -> bool:
    return bool(os.environ.get(VARIABLE))


def board_for(option: str | None) -> Board | None:
    """The board whose image a `--board` option asks for, or None if that is left open.

    Our games do not fit beside a Pico W's own image, so it gets that only if this is spelt out.
    """
    if option == PICO_W.key:
        return PICO_W if is_named() and find().board != PICO else None
    return next((board for board in BOARDS.values() if board.option == option), None)


def local_path(board: Board = PICO) -> Path | None:
    """Where the image is, if it can be had without a download."""
    if named := os.environ.get(VARIABLE):
        return Path(named).expanduser()
    cached = cache_folder() / board.image_name
    return cached if cached.exists() else None


def find(board: Board | None = None) -> BaseImage:
    """The image for `board`. With no board: whichever MICROPYTHON_UF2 names, or the Pico's."""
    path = local_path(board or PICO)
    if path is None:
        return _download(board or PICO)
    if is_named():
        source, remedy = f"{path}, which {VARIABLE} names,", f"Unset {VARIABLE}"
    else:
        source, remedy, board = str(path), "Delete it", board or PICO
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
        image = _check(data, board)
        if not is_named():
            _check_is_as_downloaded(path, data)
        return image
    except OSError as error:
        fault = f"cannot be read ({error.strerror})"
    except uf2.Uf2Error as error:
        fault = str(error)
    raise UserError(
        f"{source} {fault}. {remedy} to have the right image downloaded, "
        f"or get it from {RELEASES}{(board or PICO).image_name}"
    )


def _check(data: bytes, wanted: Board | None) -> BaseImage:
    chip = uf2.chip_of(data)
    if len(data) > _LARGEST:
        raise uf2.Uf2Error("is larger than a Pico's flash")
    pages = uf2.read(data)
    contents = b"".join(pages[address] for address in sorted(pages))
    banner = re.search(rb"MicroPython v(\d+\.\d+\.[\w.-]+)", contents)
    if not banner:
        raise uf2.Uf2Error("does not hold MicroPython")
    board = next((each for each in BOARDS.values() if each.machine.encode() in contents), None)
    if board is None or board.chip != chip:
        raise uf2.Uf2Error("is MicroPython for a board other than Raspberry Pi's four Picos")
    if wanted and board != wanted:
        raise uf2.Uf2Error(f"is for the {board.name}, not the {wanted.name}")
    version = banner[1].decode()
    if not is_tested(version):
        raise uf2.Uf2Error(f"is MicroPython {version}, and Ninepin needs {MICROPYTHON_VERSION}")
    if max(pages) >= board.mirror_start:
        raise uf2.Uf2Error("reaches into the room for your files, so it is not a stock image")
    binary.check(pages, board)
    return BaseImage(board, version, pages)


def _check_is_as_downloaded(path: Path, data: bytes) -> None:
    """A file that the user put in the cache has no record, and needs none."""
    record = _record_of(path)
    if record.exists() and record.read_bytes() != _digest(data):
        raise uf2.Uf2Error("has changed since it was downloaded")


def _record_of(path: Path) -> Path:
    return path.with_suffix(".sha256")


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _download(board: Board) -> BaseImage:
    import httpx  # It brings its own certificates, which Python on macOS may lack.

    url = RELEASES + board.image_name
    print(f"Downloading {url}", file=sys.stderr)
    try:
        data = b""
        with httpx.stream("GET", url, timeout=_TIMEOUT_SECONDS, follow_redirects=True) as response:
            response.raise_for_status()
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > _LARGEST:
                    break
        image = _check(data, board)
    except httpx.HTTPStatusError as error:
        fault = f"could not be downloaded ({error.response.reason_phrase})"
    except httpx.HTTPError as error:
        fault = f"could not be downloaded ({error})"
    except uf2.Uf2Error as error:
        fault = f"sent a file that {error}"
    else:
        with suppress(OSError):  # Without a cache, the next build downloads it again.
            path = cache_folder() / board.image_name
            write_whole(_record_of(path), _digest(data))
            write_whole(path, data)
        return image
    raise UserError(f"{url} {fault}. Fetch it another way, and set {VARIABLE} to its path.")
