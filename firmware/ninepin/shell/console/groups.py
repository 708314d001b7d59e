"""Finds and wires the group of commands that has a name. It is in memory only while it does so."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.shell.console import Group
    from ninepin.shell.parts import Parts


def group(name: str, parts: "Parts") -> "Group":
    """It is empty if there is no such command."""
    runner = parts.runner
    if name in ("pause", "resume", "step", "hold", "release", "tap", "turn", "state"):
        from ninepin.shell.console.driving import Driving

        return Driving(runner, parts.remote, parts.sound, parts.meter).commands()
    if name in ("help", "screen", "scores", "crash", "notes"):
        from ninepin.shell.console.reports import Reports

        reports = Reports(parts.screen, runner, parts.scores, parts.crashes, parts.notices)
        return reports.commands()
    if name in ("start", "demo"):
        from ninepin.shell.console import start

        return start.commands(parts.library, runner)
    if name in ("get", "set"):
        from ninepin.shell.console import settings

        return settings.commands(parts.settings, runner)
    if name in ("record", "replay"):
        from ninepin.shell.console import replays

        return replays.commands(runner, parts.recordings, lambda: parts.settings, parts.disk)
    if name == "stats":
        from ninepin.shell.console import stats

        return stats.commands(parts.board, parts.meter, parts.sound, parts.in_force)
    if name == "ports":
        from ninepin.shell.console import ports

        return ports.commands(parts.ports, runner)
    if name in ("cells", "pixels"):
        from ninepin.shell.console import video

        return video.commands(parts.screen)
    return {}
