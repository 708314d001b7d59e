"""Saved games and scores: when they are written, and what happens when that fails."""

from micropython import const

from ninepin.base import files
from ninepin.base.loading import transient

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ninepin.system.disk import Disk
    from ninepin.system.save_files import Merge, SaveFiles

# A write stops a Pico for a moment, so it waits for the action to end.
_DELAY_TICKS = const(30)
_LONGEST_DELAY_TICKS = const(150)  # even if a sound effect is still playing


class Saves:
    """Never raises over a file: it reports the trouble, and play goes on.

    What could not be written is kept in memory, and tried again with the next write.
    """

    def __init__(self, disk: "Disk", report: "Callable[[str], None]") -> None:
        self.waiting = False  # something is to be written once the delay is over
        self._disk = disk
        self._report = report
        self._waited = 0
        self._unwritten: dict[str, bytes | Merge] = {}
        self._seen: dict[str, int] = {}  # each file's checksum when this console last used it

    def load(self, name: str, is_valid: "Callable[[Any], bool] | None" = None) -> "Any":
        """A save's value, or None if there is none that can be believed."""
        unwritten = self._unwritten.get(name)
        if isinstance(unwritten, bytes):
            with transient():
                from ninepin.formats import save
            return save.unpack(unwritten)
        self._seen[name] = 0
        if files.exists(self._disk.path(f"saves/{name}.sav")):
            return self._files().load(name, is_valid)
        return None

    def store(self, name: str, value: object) -> None:
        """Have a save replaced by the next `flush`. A ValueError if the value is too large."""
        with transient():
            from ninepin.system.save_files import packed
        self._unwritten[name] = packed(value)

    def merge(self, name: str, merge: "Merge") -> None:
        """Soon have a save replaced by `merge` of what its file holds by then."""
        self._unwritten[name] = merge
        self.waiting = True

    def is_due(self, ticks: int, sounding: bool) -> bool:
        """Count ticks of waiting, and say whether the delay is over."""
        self._waited += ticks
        return self._waited >= (_LONGEST_DELAY_TICKS if sounding else _DELAY_TICKS)

    def flush(self, in_play: bool = False) -> None:
        """`in_play`, a game's own save does not yet go to the mirror: it may come at every move."""
        self.waiting = False
        self._waited = 0
        has_scores = any(map(callable, self._unwritten.values()))
        try:
            if self._unwritten:
                self._disk.update(lambda: self._files().write_all(self._unwritten))
        except MemoryError:
            self.postpone()
        if not self._unwritten:
            self._unwritten.clear()  # This frees its table, which may lie in the next game's way.
        if has_scores or not in_play:
            self._disk.mirror()

    def postpone(self) -> None:
        """Memory has run out. There will be room once the game has ended."""
        self.waiting = False
        self._report("no memory for saving now: leave the game before you switch off")

    def _files(self) -> "SaveFiles":
        with transient():
            from ninepin.system.save_files import SaveFiles
        return SaveFiles(self._disk, self._report, self._seen)
