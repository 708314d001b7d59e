"""The settings that are in force, and keeping them in settings.ini."""

from micropython import const

from ninepin.base import files
from ninepin.formats import settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ninepin.system.disk import Disk


class Settings:
    """Changes `values`, and tells `apply` of each change. It holds nothing else of its own."""

    def __init__(
        self,
        values: dict[str, str],
        disk: "Disk",
        report: "Callable[[str], None]",
        apply: "Callable[[str, str], None]",
    ) -> None:
        self.values = values
        self._disk = disk
        self._report = report
        self._apply = apply

    def load(self, video: str | None) -> None:
        """Put the file's settings into force, but for a `video` standard that was just chosen."""
        try:
            data = self._disk.read(settings.FILE, settings.LIMIT)
        except (OSError, ValueError) as error:
            self._report(f"{settings.FILE} is refused: {files.cause(error)}")
            data = None
        values = settings.read(data or b"", self._report)
        if video:
            del values["video"]
            self.change_anyway("video", video)
        for key, value in values.items():
            self.change(key, value, store=False)

    def change(self, key: str, value: str, store: bool = True) -> None:
        """Put a setting into force, and `store` it in the file. A ValueError changes nothing."""
        value = settings.check(key, value)

        def write() -> bool:
            old = self._disk.read(settings.FILE, settings.LIMIT) or b""
            new = settings.update(old, key, value)
            if new != old:
                files.replace(self._disk.path(settings.FILE), new)
            return new != old

        if store:
            try:
                self._disk.update(write)
                self._disk.mirror()
            except (OSError, ValueError) as error:
                raise ValueError(f"{settings.FILE} could not be saved: {files.cause(error)}")
        if value != self.values.get(key):
            self.values[key] = value
            self._apply(key, value)

    def change_anyway(self, key: str, value: str) -> None:
        """If the file cannot take the setting, report that, and let it last until power-off."""
        try:
            self.change(key, value)
        except ValueError as error:
            self._report(str(error))
            self.change(key, value, store=False)
