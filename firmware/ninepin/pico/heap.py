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
_TIGHT = const(28 * 1024)  # bytes free. With fewer, nothing is preloaded.
_ENOUGH = const(18 * 1024)  # bytes free, for pausing and saving. Half may lie in small holes.
_MOST_AT_BOOT = const(48_000)  # when the heap is nearly empty
_CHANGE_WORDS = const(1024)  # enough for the garbage of a change of screen
_FRAME_WORDS = const(128)  # enough for the frames of the deepest calls in a tick
_MOST_HOLES = const(4000)

_tight = False  # whether the running game has left too little to preload anything
_can_look_ahead = True


def lay_out() -> bytearray:
    """Make the framebuffer, and start the names near the top. Call it while the heap is empty.

    The framebuffer lies over the false pointer, since an object that began there could never be
    freed. That could be a function of a game that has ended, and with it all of that game's code.

    MicroPython adds each name to the end of the one before while there is room, and else puts it
    in the first hole. Among a game's code, names would cut the heap to pieces once that has gone.
    So we make one where nothing else will come until the rest is full, and all others follow it.
    """
    gc.threshold(-1)  # It outlasts a soft reset, and a collection would open the holes again.
    free = id((0,) * 256)
    below = [0] * max(0, (_FALSE_POINTER - FRAME_BYTES // 2 - free) // 4)
    frame = bytearray(FRAME_BYTES)
    while id((0,) * (_LONGEST_NAME // 5)) < _FALSE_POINTER:
        pass  # That garbage fills each hole that could hold the name.
    above = [0] * ((gc.mem_free() - _NAMES_BYTES) // 4)
    hasattr(gc, "_" * _LONGEST_NAME)
    below.clear()  # This frees a list's items at once, without a collection.
    above.clear()
    gc.threshold(_MOST_AT_BOOT)
    return frame


def before_load() -> None:
    """Collect now, and again after a little garbage. The less room there is, the sooner."""
    global _can_look_ahead
    _can_look_ahead = True
    gc.collect()
    gc.threshold(min(gc.mem_free() // 2, _MOST_GARBAGE))


def has_room() -> bool:
    global _tight
    _tight = gc.mem_free() < _TIGHT
    if _tight:  # A collection takes 25 ms, so it is made only if in doubt.
        before_load()
        _tight = gc.mem_free() < _TIGHT
    return not _tight


def has_enough() -> bool:
    before_load()
    _look_ahead()
    return _can_look_ahead and gc.mem_free() >= _ENOUGH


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
    if _can_look_ahead:
        _look_ahead()
    try:
        _fill_holes()
    except MemoryError:
        pass  # Then ticks are only slower.


def _look_ahead() -> None:
    """If the next change of screen would have to wait for a collection, bring that on now."""
    global _can_look_ahead
    try:
        ([0] * _CHANGE_WORDS).clear()
    except MemoryError:  # The game has left no piece so large, and each try would collect.
        _can_look_ahead = False


def _fill_holes() -> None:
    room = [0] * _FRAME_WORDS
    beyond = id((0,) * _FRAME_WORDS)
    for _ in range(_MOST_HOLES):
        if id(object()) > beyond:
            break
    room.clear()
