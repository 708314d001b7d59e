"""Ninepin's modules and small files as one file, which takes half the flash that they take apart.

littlefs spends a block of 4 KB on each file and two on each folder, and a Pico W has only 212.
firmware/ninepin/pico/pack.py mounts the result over /ninepin.

A pack has the files' contents, a hash table, and the number of its slots. The board reads the table
from the flash, so that it takes none of the heap. A slot is a key, an offset and a size, or zeros.
A file has the first free slot from its key modulo their number on. Numbers are 32 bits, and
little-endian. A key is the low 30 bits of the CRC-32 of a path below /ninepin. A folder's path ends
in a slash, and it holds its names, one to a line.
"""

import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping

from host_sim.image import manifest
from host_sim.image.boards import PICO_W, Board

_KEY_MASK = 0x3FFF_FFFF  # More bits would make a long integer on the board.
_LARGEST_DATA = 2048  # A packed file that is not a module is read into the heap when it is opened.
_READER = "ninepin/pico/pack.mpy"
# These are imported while the pack is not mounted.
_LOOSE = (_READER, "ninepin/__init__.mpy", "ninepin/pico/__init__.mpy", "ninepin/pico/mirror.mpy")


def layouts(board: Board | None, files: Mapping[str, bytes]) -> Iterator[Mapping[str, bytes]]:
    """The ways in which a board can hold these files, the best first."""
    can_pack = _READER in files and manifest.PROGRAM in files and manifest.PACK not in files
    if board != PICO_W or not can_pack:
        yield files
    if can_pack:
        yield packed(files)


def packed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same board, with most of what Ninepin's manifest lists moved into a pack."""
    listed = manifest.read(manifest.PROGRAM, files[manifest.PROGRAM])
    inside = {path: files[path] for path in listed if path in files and _fits(path, files[path])}
    program = {path: files[path] for path in listed if path in files and path not in inside}
    program[manifest.PACK] = _pack({p.removeprefix("ninepin"): d for p, d in inside.items()})
    others = {path: data for path, data in files.items() if path not in listed}
    return others | manifest.added(manifest.PROGRAM, program)


def _fits(path: str, data: bytes) -> bool:
    is_ours = path.startswith("ninepin/") and path not in _LOOSE
    return is_ours and (path.endswith(".mpy") or len(data) <= _LARGEST_DATA)


def _pack(files: Mapping[str, bytes]) -> bytes:
    folders: defaultdict[str, set[str]] = defaultdict(set)
    for path in files:
        while path:
            path, _, name = path.rpartition("/")
            folders[path + "/"].add(name)
    contents = {**files} | {
        path: "\n".join(sorted(names)).encode() for path, names in folders.items()
    }
    by_key = {zlib.crc32(path.encode()) & _KEY_MASK: data for path, data in contents.items()}
    if len(by_key) < len(contents) or 0 in by_key:
        raise ValueError("Two paths in the pack have the same key. Rename the newest file.")
    empty = bytes(12)
    table = [empty] * (3 * len(by_key))  # Most look-ups fail, and then end at an empty slot.
    body = bytearray()
    for key, data in sorted(by_key.items()):
        slot = key
        while table[slot % len(table)] != empty:
            slot += 1
        table[slot % len(table)] = struct.pack("<3I", key, len(body), len(data))
        body += data
    return b"".join([body, *table, struct.pack("<I", len(table))])
