"""A checkup as text for an issue, with what looks wrong."""

import importlib.metadata
import platform
import re

from host_sim.doctor.checkup import Checkup, Run
from ninepin.base.text import printable
from ninepin.devices.ports.diagnosis import DIRTY, NOISY
from ninepin.video import standards

_TICK_US = 1e6 / 60
RATE_TOLERANCE = 0.2  # of 60 ticks a second. A short checkup times them only roughly.
_LABEL = 18
_COLUMN = 16
_TRACE = re.compile(r"\s*[▁-█]+")
_BAD_PADDLE = re.compile(rf"(pad\d): ({NOISY}|{DIRTY})")


def report(checkup: Checkup) -> str:
    """Markdown: one block of code, so that the columns keep their places when pasted."""
    ports = [line for line in checkup.ports if not _TRACE.fullmatch(line)]
    sections = [
        _identity(checkup),
        _table(checkup.runs),
        ports,
        checkup.notes,
        checkup.crash and ["The last crash:", *checkup.crash],
        [f"FAULT: {fault}" for fault in faults(checkup)] or ["No fault was found."],
    ]
    text = "\n\n".join("\n".join(map(printable, lines)) for lines in sections if lines)
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}text\n{text}\n{fence}"


def faults(checkup: Checkup) -> list[str]:
    stats = checkup.stats
    found = []
    expected = standards.find(stats["video"]).system_hz
    if stats["system_hz"] != expected:
        found.append(f"the system clock should be {_megahertz(expected)}")
    if stats["video_underruns"]:
        found.append(f"the video ran short of pixels ({stats['video_underruns']} since power-up)")
    if stats["timeouts"]:
        found.append(f"waits for the hardware ran out ({stats['timeouts']} since power-up)")
    for run in checkup.runs:
        if run.ended_on == "crash":
            found.append(f"{run.name} crashed")
        elif run.after["missed_frames"]:
            found.append(f"frames failed to come in {run.name}")
        elif not run.ended_on and run.during("audio_underruns"):
            found.append(f"the sound ran dry in {run.name}")
        elif not run.ended_on and abs(run.rate / 60 - 1) > RATE_TOLERANCE:
            found.append(f"{run.name} ran at {run.rate:.0f} ticks a second by the PC's clock")
    for paddle, verdict in _BAD_PADDLE.findall("\n".join(checkup.ports)):
        found.append(f"{paddle}: {verdict}")
    return found


def _identity(checkup: Checkup) -> list[str]:
    stats = checkup.stats
    rows = {
        "board": f"{stats['board']}, stepping {stats['stepping']}",
        "MicroPython": stats["micropython"],
        "PC": f"Ninepin {importlib.metadata.version('ninepin')}, Python "
        f"{platform.python_version()}, {platform.system()} {platform.release()}",
        "video": stats["video"],
        "system clock": _megahertz(stats["system_hz"]),
        "flash clock": _megahertz(stats["flash_hz"]),
    }
    return [f"{label:{_LABEL}}{value}" for label, value in rows.items()]


def _table(runs: list[Run]) -> list[str]:
    if not runs:
        return ["No game on this board has a demo, so nothing was played."]
    rows = {
        "": [run.name for run in runs],
        "load": [f"{run.before['load_us'] / 1000:.0f} ms" for run in runs],
        "ticks a second": [f"{run.rate:.1f}" for run in runs],
        "mean tick": [_share(run.after["mean_us"]) for run in runs],
        "worst tick": [_share(run.after["worst_us"]) for run in runs],
        "late ticks": [run.after["late_ticks"] for run in runs],
        "missed frames": [run.after["missed_frames"] for run in runs],
        "video underruns": [run.during("video_underruns") for run in runs],
        "audio underruns": [run.during("audio_underruns") for run in runs],
        "heap free": [f"{run.before['heap_free']:,}" for run in runs],
    }
    width = max(_COLUMN, *(len(run.name) + 2 for run in runs))
    lines = [
        f"{label:{_LABEL}}" + "".join(f"{cell:>{width}}" for cell in cells)
        for label, cells in rows.items()
    ]
    return lines + [
        f"The demo of {run.name} ended early, so its figures include the {run.ended_on} screen."
        for run in runs
        if run.ended_on
    ]


def _share(micros: int) -> str:
    return f"{micros / 1000:.1f} ms, {micros / _TICK_US:.0%}"


def _megahertz(hertz: int) -> str:
    return f"{hertz / 1e6:g} MHz"
