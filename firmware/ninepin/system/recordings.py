"""Where recordings begin and end: replay.txt, and any other file that is to be played back."""

from micropython import const

from ninepin.base import files
from ninepin.base.loading import transient

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ninepin.devices.inputs import Inputs
    from ninepin.engine.session import Session
    from ninepin.system.disk import Disk
    from ninepin.system.playback import Playback
    from ninepin.system.recorder import Recorder

FILE = const("replay.txt")


class Recordings:
    """The code for recording and playing back is in memory only while it is in use."""

    def __init__(
        self, disk: "Disk", inputs: "Inputs", room: int, is_game: "Callable[[str], bool]"
    ) -> None:
        self._disk = disk
        self._inputs = inputs
        self._room = room
        self._is_game = is_game
        self._last: Recorder | bytes | None = None

    @property
    def last(self) -> bytes | None:
        """The file of the game before, even if it was not written. Only a PC asks for it."""
        if not (self._last is None or isinstance(self._last, bytes)):
            self._last = b"".join(self._last.file())
        return self._last

    def begin(self, session: "Session") -> "Recorder":
        with transient():
            from ninepin.system.recorder import Recorder
        return Recorder(session, self._inputs, self._room)

    def end(self, recorder: "Recorder") -> None:
        self._last = recorder
        self.write(recorder.file())

    def write(self, parts: "Iterable[bytes]") -> None:
        """Replace replay.txt, or raise a ValueError."""
        try:
            self._disk.write(FILE, parts)
        except OSError as error:
            raise ValueError(f"{FILE} could not be saved: {files.cause(error)}")

    def open(self, path: str) -> "Playback":
        """A ValueError says why a file cannot be played."""
        with transient():
            from ninepin.system.playback import load
        return load(path, 2 * self._room, self._is_game)  # base64 takes less than twice
