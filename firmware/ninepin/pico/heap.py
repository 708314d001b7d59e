"""Keeping MicroPython's heap in one piece. Its collector never moves an object.

Whatever stays for good should lie together, so that the rest is whole for the next game. Resident
code and buffers lie at the bottom, since garbage is collected early while code loads. Names lie at
the top. MicroPython keeps every name that it has ever loaded, as a qstr.
"""

import gc

from micropython import const

from ninepin.base.board import FRAME_BYTES

# The collector also scans machine code for pointers, and every comparison in viper ends in two
# instructions, `b +0; movs r0, #1`, that read as this address.
_FALSE_POINTER = const(0x2001_E000)
_NAMES_BYTES = const(26_000)  # of the firmware and four games
_LONGEST_NAME = const(250)
_MOST_GARBAGE = const(20_000)  # bytes that may be allocated between collections, during a load
_TIGHT = const(24_000)  # bytes free. With fewer, nothing is preloaded.
_MOST_AT_BOOT = const(48_000)  # when the heap is nearly empty
_SLACK = const(8000)  # bytes of garbage that may gather in play, however large the game is
_FRAME_WORDS = const(128)  # enough for the frames of the deepest calls in a tick
_MOST_HOLES = const(4000)

_names = _high_water = 0  # addresses
_tight = False  # when the heap was last measured


def lay_out() -> bytearray:
    """Make the framebuffer, and start the names near the top. Call it while the heap is empty.

    The framebuffer lies over the false pointer, since an object that began there could never be
    freed. That could be a function of a game that has ended, and with it all of that game's code.

    MicroPython adds each name to the end of the one before while there is room, and else puts it
    in the first hole. Among a game's code, names would cut the heap to pieces once that has gone.
    So we make one where nothing else will come until the rest is full, and all others follow it.
    """
    global _names
    gc.threshold(-1)  # It outlasts a soft reset, and a collection would open the holes again.
    free = id((0,) * 256)
    below = [0] * max(0, (_FALSE_POINTER - FRAME_BYTES // 2 - free) // 4)
    frame = bytearray(FRAME_BYTES)
    while id((0,) * (_LONGEST_NAME // 5)) < _FALSE_POINTER:
        pass  # That garbage fills each hole that could hold the name.
    above = [0] * ((gc.mem_free() - _NAMES_BYTES) // 4)
    hasattr(gc, "_" * _LONGEST_NAME)
    _names = id((0,) * 256)
    below.clear()  # This frees a list's items at once, without a collection.
    above.clear()
    gc.threshold(_MOST_AT_BOOT)
    return frame


def before_load() -> None:
    """Collect now, and again after a little garbage. The less room there is, the sooner."""
    global _high_water, _tight
    _high_water = _names - _SLACK
    gc.collect()
    free = gc.mem_free()
    _tight = free < _TIGHT
    gc.threshold(min(free // 3, _MOST_GARBAGE))


def has_room() -> bool:
    if gc.mem_free() < _TIGHT:  # A collection takes 25 ms, so it is made only if in doubt.
        before_load()
    return not _tight


def make_room() -> None:
    """Code that loads among garbage would cut up what little a large game has left."""
    if _tight:
        before_load()


def tidy() -> None:
    """Make the heap's first hole a large one, by filling the small ones before it with garbage.

    A call whose frame is over 11 words borrows it from the heap, and searches for room from the
    first hole on. Across a full heap that takes 100,000 clocks, a dozen times in a busy tick. A
    frame that is given back after this leaves a new hole, so the caller's must be small.
    """
    gc.threshold(-1)  # Those frames would count towards it, and bring on collections in play.
    try:
        _fill_holes()
    except MemoryError:
        pass  # Then ticks are only slower.


def _fill_holes() -> None:
    global _high_water
    room = [0] * _FRAME_WORDS
    beyond = id((0,) * _FRAME_WORDS)
    if beyond > _high_water:  # Garbage is about to get in the names' way.
        room.clear()
        gc.collect()
        room = [0] * _FRAME_WORDS
        beyond = id((0,) * _FRAME_WORDS)
        _high_water = max(_high_water, beyond + _SLACK)
    for _ in range(_MOST_HOLES):
        if id(object()) > beyond:
            break
    room.clear()
