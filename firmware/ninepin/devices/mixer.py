"""Plays the score that formats/notation compiles, as 12-bit samples, 31,500 a second.

Every wave is a staircase, so a voice costs time only at its edges. It adds each edge to a list of
changes, and one running sum of that list is the mix. The sample in which an edge falls gets only
its share of it, which keeps aliasing down. A voice takes up a new wave or loudness only between
cycles, and every cycle averages zero, so no join clicks.
"""

import sys
from array import array

import micropython
from micropython import const

from ninepin.base.audio import SILENCE
from ninepin.base.loading import transient

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32

# Viper folds in only the constants of its own file, so these follow those of base/audio.py.
_TICK = const(31_500 // 60)  # samples
_BLOCK = const(106)
_BLOCKS = const(16)
_TOP = const(4095)  # the highest sample

_BIAS = const(0x3000)  # is added to whatever can be negative, as viper's memory is unsigned
_NO_CHANGE = const(_BIAS << 16 | _BIAS)

# The score's codes. One below _REST is a note, in semitones above c1.
_REST = const(0x60)
_RETURN = const(0x61)
_HOLD = const(0x80)  # plus a number of steps
_SET = const(0xC0)  # 11rr vvvv vvvv vvvv sets row r to v; setting the cursor calls a phrase
_ZERO = const(128)  # of a transposition, a level or a pitch
_OCTAVE = const(48)  # pitch is in quarters of a semitone
_TOP_PITCH = const(8 * _OCTAVE - 1)
_UNITS = const(2)  # where the score lists the lowest octave's units, in 2048ths of a sample

# The state is an array of words. It starts with one for each sample of a block. The high half has
# the change of level during that sample, and the low half has the part that comes too late for it.
# Then there are rows of words, with one for each voice, and at last three single words.
_VOICES = const(7)
_CURSOR = const(_BLOCK)  # the ticks to wait << 12, plus the place in the score, or 0 when idle
_INSTRUMENT = const(_CURSOR + 1 * _VOICES)
_STEP_TICKS = const(_CURSOR + 2 * _VOICES)
_TRANSPOSE = const(_CURSOR + 3 * _VOICES)
_RETURN_PLACE = const(_CURSOR + 4 * _VOICES)
_NOTE = const(_CURSOR + 5 * _VOICES)
_LANES = const(_CURSOR + 6 * _VOICES)  # three rows: how far the wave, level and pitch have got
_WAVE = const(_CURSOR + 9 * _VOICES)
_LOUDNESS = const(_CURSOR + 10 * _VOICES)
_UNIT = const(_CURSOR + 11 * _VOICES)  # a 32nd of the period, in 65536ths of a sample
_STAIR = const(_CURSOR + 12 * _VOICES)  # where the next is in the score; 0 when the voice is parked
_TIME = const(_CURSOR + 13 * _VOICES)  # of the next edge, in 65536ths of a sample
_HEIGHT = const(_CURSOR + 14 * _VOICES)  # the loudness of this cycle
_LEVEL = const(_CURSOR + 15 * _VOICES)
_SEED = const(_CURSOR + 16 * _VOICES)
_AGE = const(_SEED + 1)  # samples since the voices were last advanced
_SUM = const(_SEED + 2)  # of all changes so far


def new_state() -> "tuple[array[int], memoryview]":
    """The state, and its cursors. Setting one to a place starts that voice, and 0 ends it."""
    state = array("I", [_NO_CHANGE] * _BLOCK + [0] * (_SUM + 1 - _BLOCK))
    park(state)
    return state, memoryview(state)[_CURSOR:_INSTRUMENT]


def park(state: "array[int]") -> None:
    """Puts every voice at rest, between cycles."""
    for at in range(_STAIR, _SEED):
        state[at] = _BIAS if at >= _HEIGHT else 0
    state[_AGE] = _TICK - 1  # the tones are out of date
    state[_SUM] = SILENCE + _BIAS


@micropython.viper
def mix(
    state: object, score: object, volume: object, ring: object, block: int, count: int
) -> object:
    """Fills `count` blocks of the ring, from `block` on."""
    words = ptr32(state)
    while count:
        age = words[_AGE] + _BLOCK
        if age >= _TICK:
            age -= _TICK
            _advance(0, state, score, volume)  # type: ignore[arg-type]
        words[_AGE] = age
        _add_edges(0, 0, state, score)  # type: ignore[arg-type]
        start = (block & _BLOCKS - 1) * _BLOCK
        words[_SUM] = int(integrate(state, ring, start, words[_SUM]))  # type: ignore[arg-type]
        block += 1
        count -= 1
    return None


# Viper keeps only a function's first two variables in registers, and arguments come first. So the
# next two take their busiest variables as arguments, which start at 0.


@micropython.viper
def _advance(voice: int, state: ptr32, score: ptr8, volume: int) -> object:
    """Moves every voice on by a 60th of a second."""
    while voice < _VOICES:
        place = state[voice + _CURSOR]
        wait = place >> 12
        place &= 0xFFF
        while place and not wait:
            code = score[place]
            place += 1
            if code >= _SET:
                value = (code & 15) << 8 | score[place]
                place += 1
                row = (code >> 4 & 3) * _VOICES + _CURSOR
                if row == _CURSOR:
                    row = _RETURN_PLACE
                    place, value = value, place
                state[voice + row] = value
            elif code >= _HOLD:
                wait = code - _HOLD
            elif code == _RETURN:
                place = state[voice + _RETURN_PLACE]
            else:
                wait = 1
                state[voice + _NOTE] = code
                value = state[voice + _INSTRUMENT]
                for row in range(_LANES, _WAVE, _VOICES):
                    state[voice + row] = value + 1
                    value += score[value]  # each lane starts with its length
            wait *= state[voice + _STEP_TICKS]
        state[voice + _CURSOR] = (wait - 1) << 12 | place if place else 0

        loudness = 0
        code = state[voice + _NOTE]
        if place and code != _REST:
            value = 0
            for row in range(_LANES, _WAVE, _VOICES):
                place = state[voice + row]
                if not score[place]:  # the lane's end, and how far back it loops
                    place -= score[place + 1]
                value = value << 8 | score[place]
                state[voice + row] = place + 1
            state[voice + _WAVE] = value >> 16
            # The volume's steps are wider at the top, as the ear expects.
            loudness = ((value >> 8 & 255) - _ZERO) * volume * (volume + 4) * 3 >> 5
            pitch = (code + state[voice + _TRANSPOSE]) * 4 + (value & 255) - 5 * _ZERO
            if pitch < 0:
                pitch = 0
            if pitch > _TOP_PITCH:
                pitch = _TOP_PITCH
            place = _UNITS + pitch % _OCTAVE * 2
            value = (score[place] << 8 | score[place + 1]) << 5
            state[voice + _UNIT] = value >> pitch // _OCTAVE
        state[voice + _LOUDNESS] = loudness
        voice += 1
    return None


@micropython.viper
def _add_edges(time: int, stair: int, state: ptr32, score: ptr8) -> object:
    """A stair in the score is a length in 32nds of the period, then a level about 128.

    Length 0 ends a cycle. A wave at an odd place is noise: each cycle has a random height.
    """
    voice = _VOICES
    while voice:
        voice -= 1
        stair = state[voice + _STAIR]
        loudness = state[voice + _LOUDNESS]
        if stair | loudness:
            time = state[voice + _TIME]
            height = state[voice + _HEIGHT] - _BIAS
            level = state[voice + _LEVEL] - _BIAS
            unit = state[voice + _UNIT]
            while time < _BLOCK << 16:
                if not score[stair]:
                    stair = state[voice + _WAVE]
                    height = loudness
                    if stair & 1:
                        seed = state[_SEED] * 1221 + 1 & 0xFFFFF
                        state[_SEED] = seed
                        height = ((seed >> 12) - 128) * height >> 7
                change = ((score[stair + 1] - 128) * height >> 7) - level
                level += change
                late = (time >> 8 & 255) * change >> 8
                total = state[time >> 16]  # `+=` on an item would be slower
                state[time >> 16] = (change << 16) + late + total
                time += score[stair] * unit
                stair += 2
            time -= _BLOCK << 16
            if not height | loudness:
                stair = time = 0
            state[voice + _STAIR] = stair
            state[voice + _TIME] = time
            state[voice + _HEIGHT] = height + _BIAS
            state[voice + _LEVEL] = level + _BIAS
    return None


def integrate(changes: "array[int]", ring: "array[int]", start: int, level: int) -> int:
    """Turns a block's changes into samples, and clears them. Returns the level after them.

    Both levels have the bias added. A Pico runs the same steps in assembler.
    """
    for at in range(_BLOCK):
        word = changes[at]
        changes[at] = _NO_CHANGE
        level += (word >> 16) - _BIAS
        sample = level - (word & 0xFFFF)  # The two biases cancel.
        ring[start + at] = 0 if sample < 0 else _TOP if sample > _TOP else sample
    return level


if sys.platform == "rp2":
    with transient():
        from ninepin.devices.mixer_thumb import integrate
