"""A soft reset, as the last resort for a game that does not fit in a heap that has been used.

Nothing else frees the names of all the code that has run since power-up, or closes the holes in
the heap. A note on the flash says what to start afterwards. It is in memory only to do this.
"""

import os

from ninepin.base import files

NOTE = "restart.json"  # startup.py looks for it
_LIMIT = 16 * 1024


def request(note: bytes) -> None:
    """Stop the main loop as Ctrl-C does, which saves everything. Returns if the flash is full."""
    try:
        files.replace("/" + NOTE, note)
    except OSError:
        return
    raise KeyboardInterrupt(NOTE)


def take_note() -> bytes | None:
    """The note is gone afterwards, so that it cannot lead to a second restart."""
    try:
        return files.read("/" + NOTE, _LIMIT)
    finally:
        files.uninterrupted(os.remove, "/" + NOTE)
