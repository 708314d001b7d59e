"""settings.ini: what an owner can set, and to what."""

from micropython import const

from ninepin.base import ini
from ninepin.base.text import quote

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

FILE = const("settings.ini")
LIMIT = const(16 * 1024)  # bytes
CHOICES = {
    "video": ("vga", "ntsc", "pal"),
    "volume": ("0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"),
    "attract": ("on", "off"),
    "record": ("on", "off"),
}
DEFAULTS = {"video": "vga", "volume": "7", "attract": "on", "record": "off"}

_MOST_REPORTED = const(20)  # bad lines


def check_key(key: str) -> None:
    if key not in CHOICES:
        raise ValueError(f"no setting {quote(key)}: there are {', '.join(sorted(CHOICES))}")


def check(key: str, value: str) -> str:
    """The value as it is kept, or a ValueError."""
    check_key(key)
    value = value.lower()
    choices = CHOICES[key]
    if "on" in choices and (on := ini.switch(value)) is not None:
        return "on" if on else "off"
    if value.isdigit():
        value = value.lstrip("0") or "0"
    if value not in choices:
        allowed = "0 to 10" if key == "volume" else " or ".join(choices)
        raise ValueError(f"{key} must be {allowed}, not {quote(value)}")
    return value


def read(data: bytes, report: "Callable[[str], None]") -> dict[str, str]:
    """Every setting. What the file lacks or has wrong is at its default."""
    values = dict(DEFAULTS)
    faults = 0
    for number, key, value in ini.read(data):
        try:
            if value is None:
                raise ValueError(f"{quote(key)} is not like key = value")
            values[key] = check(key, value)
        except ValueError as error:
            faults += 1
            if faults <= _MOST_REPORTED:
                report(f"settings.ini line {number} is skipped: {error}")
    if faults > _MOST_REPORTED:
        report(f"settings.ini has {faults - _MOST_REPORTED} more bad lines")
    return values


def update(data: bytes, key: str, value: str) -> bytes:
    """The file with one setting changed, and all else that the owner wrote there as it was."""
    data = ini.update(data, key, value)
    if len(data) > LIMIT:
        raise ValueError(f"it would pass the limit of {LIMIT // 1024} KB")
    return data
