"""Makes the activity for a launch. It is in memory only while it does so."""

from micropython import const

from ninepin.shell.screens import TAKEN_NAMES
from ninepin.system.activities import CRASH_SCREEN, MENU_SCREEN, REPLAY, replay_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.shell.parts import Parts
    from ninepin.system.activities import Activity, Launch

_SEEDS = const(1_000_000)  # short enough to write down


def activity(launch: "Launch", parts: "Parts") -> "Activity":
    parts.sound.volume = int(parts.in_force["volume"])  # whatever the last game did to it
    if launch.mode == REPLAY:
        launch = replay_of(parts.recordings.open(launch.name))
    if launch.name not in (MENU_SCREEN, CRASH_SCREEN):
        parts.last_started[launch.mode] = launch.name
    return _screen(launch, parts) if launch.name in TAKEN_NAMES else _game(launch, parts)


def _screen(launch: "Launch", parts: "Parts") -> "Activity":
    name = launch.name
    devices = (parts.screen, parts.sound, parts.inputs)
    if name == MENU_SCREEN:
        from ninepin.shell.screens.menu import Menu

        return Menu(
            *devices,
            parts.library,
            parts.scores,
            parts.in_force,
            parts.notices,
            parts.last_started.get("title", ""),
            parts.last_started.get("demo", ""),
        )
    if name == "scores":
        from ninepin.shell.screens.scores import HighScores

        return HighScores(*devices, parts.library, parts.scores)
    if name == "settings":
        from ninepin.shell.screens.settings import SettingsPage

        return SettingsPage(*devices, parts.settings)
    if name == "service":
        from ninepin.shell.screens.service import Service

        return Service(*devices, parts.ports)
    if name == "testcard":
        from ninepin.shell.screens.testcard import TestCard

        return TestCard(*devices)
    from ninepin.shell.screens.crash import Crash

    report = parts.crashes.last or parts.crashes.stored()  # There may have been a restart since.
    return Crash(*devices, report, launch.options)


def _game(launch: "Launch", parts: "Parts") -> "Activity":
    """With its session, and all that the session may reach. The game loads when this is opened."""
    from ninepin.base.requests import Requests
    from ninepin.engine.controls import Controls
    from ninepin.engine.session import Session
    from ninepin.system.activities.playing import Playing
    from ninepin.system.scores import GameScores

    inputs, load, playback = parts.inputs, parts.library.load, launch.playback
    live = not playback and launch.mode != "demo"
    source = playback.recording if playback else inputs
    requests = Requests()
    session = Session(
        launch.name,
        parts.board.entropy() % _SEEDS if launch.seed is None else launch.seed,
        launch.options,
        launch.mode,
        parts.screen,
        parts.sound,
        Controls(source.sample, source.positions),
        GameScores(parts.scores, launch.name, parts.library.owns_score, live),
        requests,
    )
    if playback:
        from ninepin.system.activities.replaying import Replaying

        session.saved = playback.recording.saved
        return Replaying(session, requests, load, inputs, playback)
    if not live:
        from ninepin.system.activities.demo import Demo

        return Demo(session, requests, load, inputs)
    session.saved = parts.saves.load(launch.name)
    if launch.recorded is None:
        launch.recorded = parts.in_force["record"] == "on"
    elif not launch.recorded:
        parts.notices.report(f"{launch.name} leaves no memory for recording it")
    recordings = parts.recordings if launch.recorded else None
    return Playing(session, requests, load, inputs, parts.saves, recordings, parts.notices.report)
