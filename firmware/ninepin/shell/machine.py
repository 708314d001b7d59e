"""The console as a whole. This module wires its long-lived parts together.

Every front end makes a `Machine` from its board, and then calls `advance`, `service` and `close`.
"""

from micropython import const

import ninepin
from ninepin.base.loading import transient
from ninepin.devices.inputs import Inputs
from ninepin.devices.ports import Ports
from ninepin.engine.modules import beside
from ninepin.engine.screen import Screen
from ninepin.engine.sound import Sound
from ninepin.shell.console import Console
from ninepin.shell.screens import TAKEN_NAMES
from ninepin.system.activities import CRASH_SCREEN, Launch, replay_of
from ninepin.system.crashes import Crashes
from ninepin.system.disk import Disk
from ninepin.system.library import Library
from ninepin.system.notices import Notices
from ninepin.system.runner import Runner
from ninepin.system.saves import Saves
from ninepin.system.scores import Scores
from ninepin.system.timing import Meter

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ninepin.base.board import Board
    from ninepin.engine.game import Region
    from ninepin.shell.console import Group
    from ninepin.system.activities import Activity
    from ninepin.system.playback import Playback
    from ninepin.system.recordings import Recordings
    from ninepin.system.settings import Settings


class Machine:
    """It starts at the menu. `games` are (name, folder) pairs, besides those on the board.

    A board with little memory gives `restart`. That makes a new machine in an empty heap and hands
    it its argument as the `note`, or else returns.
    """

    def __init__(
        self,
        board: "Board",
        games: "Sequence[tuple[str, str]]" = (),
        restart: "Callable[[bytes], None] | None" = None,
        note: bytes | None = None,
    ) -> None:
        self._restart = restart
        self.board = board
        self.in_force: dict[str, str] = {}  # the value of each setting
        self.last_started: dict[str, str] = {}  # by mode, for the menu to carry on from
        self._ready_for_games = False
        self._recordings: Recordings | None = None
        self.sound = Sound(board.speaker)
        self.ports = Ports(board.pins)
        self.inputs = Inputs(self.ports)
        self.remote = self.inputs.attach()  # the console's
        self.meter = Meter()
        self.console = Console(board, self.meter, self._commands, self._launch)
        self.service = self.console.service
        self.notices = Notices(self.console.note)
        report = self.notices.report
        self.disk = disk = Disk(board, self._before_stall)
        self.saves = Saves(disk, report)
        folders = (beside(ninepin.__file__, "games"), disk.path("games"))
        self.library = Library(folders, report)
        self.crashes = Crashes(disk, self.library.folder, self.console.note, report)
        # These two load code for a moment. What is made after them would lie beyond its hole.
        self.screen = Screen(board.frame)
        self.scores = Scores(self.saves)
        self.runner = Runner(
            board,
            self.screen,
            self.sound,
            self.inputs,
            self.meter,
            self.saves,
            self.crashes,
            self._before_stall,
            self._activity,
            self._start_afresh,
        )
        with transient():
            from ninepin.shell.power_up import power_up
        launch = power_up(self, self.console, games, note)
        del power_up  # so that the first game can have its memory
        if launch:
            self.runner.start(launch)

    @property
    def settings(self) -> "Settings":
        """What changes a setting. Its code is in memory only while it is held."""
        with transient():
            from ninepin.system.settings import Settings
        return Settings(self.in_force, self.disk, self.notices.report, self._apply)

    @property
    def recordings(self) -> "Recordings":
        """It is made when it is first wanted, and lasts until the next game starts."""
        if not self._recordings:
            with transient():
                from ninepin.system.recordings import Recordings
            room = self.board.recording_bytes
            self._recordings = Recordings(self.disk, self.inputs, room, self.library.has)
        return self._recordings

    def advance(self, ticks: int = 1) -> bool:
        """Run ticks, unless the console has paused, and save what is due.

        True if the picture changed.
        """
        if self.runner.halted:
            return False
        changed = self.runner.run(ticks)
        if self.saves.waiting and self.saves.is_due(ticks, self.sound.busy):
            self.runner.save()
        return changed

    def close(self) -> None:
        """End what runs, and write its saves and its recording."""
        self.runner.close()

    def start(
        self,
        name: str,
        seed: int | None = None,
        options: "dict[str, Any] | None" = None,
        mode: str | None = None,
    ) -> None:
        """Start a game or a screen. With a seed, the usual `mode` is "play", and else "title"."""
        mode = mode or ("title" if seed is None else "play")
        self.runner.start(Launch(name, seed, options, mode))

    def replay(self, path: str) -> "Playback":
        """Play a recording back. A ValueError says why not, and changes nothing."""
        playback = self.recordings.open(path)
        self.runner.start(replay_of(playback))
        return playback

    def state(self) -> dict[str, object]:
        return self.runner.state()

    def regions(self) -> "Sequence[Region] | None":
        """What a pointer can point at now, or None if it is a paddle's knob."""
        return self.runner.call(lambda activity: activity.regions())

    def type(self, character: str) -> bool:
        """Offer a character from a keyboard to what runs. False if it has no use for it."""
        return self.runner.call(lambda activity: activity.type(character))

    def _before_stall(self) -> None:
        """Before what takes longer than a frame: loading code, or writing to the flash."""
        self.sound.hush()
        self.meter.stalled = self.meter.allocated = True

    def _launch(self, launch: Launch) -> str:
        """Start what a console command asks for, and return the command's reply."""
        self.inputs.catch_up()
        self.runner.start(launch)
        if self.runner.activity.name != CRASH_SCREEN or launch.playback:
            return "ok"
        lines = self.crashes.last.split("\n")
        return f"error: {lines[0]}: {lines[-1]}"

    def _apply(self, key: str, value: str) -> None:
        if key == "volume":
            self.sound.volume = int(value)
        elif key == "video":
            self._before_stall()
            self.board.before_load()
            self.board.set_video(value)
            self.screen.recoloured = True

    def _activity(self, launch: Launch) -> "Activity":
        self.console.forget_commands()
        if launch.name not in TAKEN_NAMES:
            self._recordings = None  # The game gets the memory of the last one.
            if not self._ready_for_games:
                self._prepare_for_games()
        with transient():
            from ninepin.shell import launcher

            return launcher.activity(launch, self)

    def _start_afresh(self, launch: Launch) -> None:
        if self._restart:
            with transient():
                from ninepin.shell import power_up
            self._restart(power_up.note_for(launch, self, self.console))

    def _prepare_for_games(self) -> None:
        """Load what every game needs, for good.

        Nobody waits for it at power-up, and by now it can fill the holes that starting up has left.
        """
        from ninepin.engine import controls, session  # noqa: F401

        self.board.before_load()
        from ninepin.system.activities import playing  # noqa: F401

        self.runner.keep_loaded()
        self.board.before_load()
        self._ready_for_games = True

    def _commands(self, name: str) -> "Group":
        self._before_stall()
        self.board.before_load()
        with transient():
            from ninepin.shell.console import groups

            return groups.group(name, self)
