"""Music and effects: four voices for the one and three for the other, so neither cuts the other.

Each tick mixes as much as the speaker has room for. The speaker's own clock therefore sets the
tempo, however unevenly the ticks come.
"""

import json

from micropython import const

from ninepin.base.audio import SILENCE, glide
from ninepin.base.loading import transient
from ninepin.devices.mixer import mix, new_state, park

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.base.board import Speaker

_MUSIC_VOICES = const(4)
_VOICES = const(7)
_MOST_BLOCKS = const(6)  # a tick uses up five, so this catches up without one long tick
_LATENCY_TICKS = const(3)
_NO_PIECES: dict[str, tuple[int, ...]] = {}


class Sound:
    def __init__(self, speaker: "Speaker") -> None:
        self.volume = 10
        self.speaker = speaker
        self.busy = False  # with an effect. It counts ticks, so it is the same on every board.
        self._state, self._cursors = new_state()
        self.score = b""
        # By name: the length in ticks, then where each voice starts in the score.
        self.pieces = _NO_PIECES
        self._voice = _MUSIC_VOICES
        self._tune: str | None = None
        self._ticks = 0  # until the effects have been heard
        self._hushed = True

    def load(self, path: str) -> None:
        """Replaces the set of sounds. A fault in the file is a ValueError, and changes nothing."""
        try:
            with open(path, "rb") as file, transient():
                from ninepin.formats.notation import compile_set

                compiled = compile_set(file, path)
        except OSError:  # the build installs sounds.bin in place of sounds.txt, to load faster
            with open(path[:-3] + "bin", "rb") as file:
                compiled = file.read(file.seek(0, 2) - file.seek(0))  # in one allocation
        index, self.score = compiled.split(b"\n", 1)
        self.pieces = pieces = json.loads(index)
        for name in pieces:
            pieces[name] = tuple(pieces[name])  # half the size of a list
        self.stop()

    def unload(self) -> None:
        """Give up the memory of the set of sounds, which must be silent. The system calls this."""
        self.score = b""
        self.pieces = _NO_PIECES

    def play(self, name: str) -> None:
        """Starts an effect, on the effect voices that were taken longest ago."""
        piece = self.pieces[name]
        voice = self._voice
        for part in range(1, len(piece)):
            self._cursors[voice] = piece[part]
            voice = voice + 1 if voice < _VOICES - 1 else _MUSIC_VOICES
        self._voice = voice
        self.busy = True
        if self._ticks < piece[0] + _LATENCY_TICKS:
            self._ticks = piece[0] + _LATENCY_TICKS

    def music(self, name: str | None) -> None:
        """Starts a tune, unless it is already playing. None ends it."""
        if name != self._tune:
            piece = () if name is None else self.pieces[name]
            for voice in range(_MUSIC_VOICES):
                self._cursors[voice] = piece[voice + 1] if voice + 1 < len(piece) else 0
            self._tune = name

    def stop(self) -> None:
        for voice in range(_VOICES):
            self._cursors[voice] = 0
        self._tune = None
        self._ticks = 0
        self.busy = False

    def tick(self) -> None:
        if self._ticks:
            self._ticks -= 1
            self.busy = self._ticks > 0
        speaker = self.speaker
        blocks = speaker.room()
        if blocks > 0:
            if blocks > _MOST_BLOCKS:
                blocks = _MOST_BLOCKS
            mix(self._state, self.score, self.volume, speaker.ring, speaker.head, blocks)
            speaker.queue(blocks)
            self._hushed = False

    def hush(self) -> None:
        """Glides to silence, for when no tick will come for a while. The next tick carries on."""
        speaker = self.speaker
        if not self._hushed:
            self._hushed = True
            glide(speaker.ring, speaker.head, 1, SILENCE)
            park(self._state)
            speaker.queue(1)
        speaker.rest()
