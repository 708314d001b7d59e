"""Keeps a compiled module from holding on to memory that is not its own.

MicroPython puts a module's names and its constant objects in one piece of the heap, and keeps a
pointer to where the objects begin. If there are none, and the names fill their last block, that is
the address of the next block. The collector then never frees what lies there, nor anything that
this refers to: that may be an open file, or a function and all of its module.

py/persistentcode.c describes the format.
"""

import io

_HEADER_BYTES = 4
_NAMES_A_WORD = 2
_WORDS_A_BLOCK = 4
_NONE = b"\1"  # as a constant object


def without_stray_pointer(code: bytes) -> bytes:
    """Gives such a module one constant, which it never uses."""
    file = io.BytesIO(code)
    file.seek(_HEADER_BYTES)
    names = _number(file)
    objects_at = file.tell()
    if _number(file) or (names + 1) // _NAMES_A_WORD % _WORDS_A_BLOCK:
        return code
    for _ in range(names):
        length, is_built_in = divmod(_number(file), 2)
        if not is_built_in:
            file.read(length + 1)
    end = file.tell()
    return code[:objects_at] + b"\1" + code[objects_at + 1 : end] + _NONE + code[end:]


def _number(file: io.BytesIO) -> int:
    """Seven bits to a byte, the high ones first. All bytes but the last have bit 7 set."""
    number = 0
    while (byte := file.read(1)[0]) & 0x80:
        number = number << 7 | byte & 0x7F
    return number << 7 | byte
