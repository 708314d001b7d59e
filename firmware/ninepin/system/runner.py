"""Runs the one current activity, and changes it between ticks."""

import sys

from micropython import const

from ninepin.base.board import MICROS_MASK
from ninepin.base.loading import batch, drop_failed_imports, unload
from ninepin.system.activities import CRASH_SCREEN, MENU_SCREEN, Activity, Launch
from ninepin.system.library import PACKAGE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from ninepin.base.board import Board
    from ninepin.devices.inputs import Inputs
    from ninepin.engine.screen import Screen
    from ninepin.engine.sound import Sound
    from ninepin.system.crashes import Crashes
    from ninepin.system.saves import Saves
    from ninepin.system.timing import Meter

    T = TypeVar("T")

_RESERVE_WORDS = const(96)  # of heap, for the first steps after a game has taken all the rest


class Runner:
    """Whatever an activity raises leads to the crash screen. Only Ctrl-C passes through.

    But if one has no room to load where others have run, `start_afresh` is tried first, and then
    doing without a recording. One that has run out of memory also starts afresh the next time.
    """

    def __init__(
        self,
        board: "Board",
        screen: "Screen",
        sound: "Sound",
        inputs: "Inputs",
        meter: "Meter",
        saves: "Saves",
        crashes: "Crashes",
        before_stall: "Callable[[], None]",
        make_activity: "Callable[[Launch], Activity]",
        start_afresh: "Callable[[Launch], None]",
    ) -> None:
        self.activity = Activity()
        self.halted = False  # by the console's `pause`
        self.ticks = 0
        self._board = board
        self._screen = screen
        self._sound = sound
        self._inputs = inputs
        self._meter = meter
        self._saves = saves
        self._crashes = crashes
        self._before_stall = before_stall
        self._make_activity = make_activity
        self._start_afresh = start_afresh
        self._used = False
        self._starved = ""  # the last game to run out of memory
        self._reserve: list[None] = []
        # A PC's tools may have imported a game.
        unload([name for name in sys.modules if name.startswith(PACKAGE + ".")])
        self.keep_loaded()

    def keep_loaded(self) -> None:
        """Make the code in memory now resident. All else is unloaded at each change of activity."""
        self._resident = tuple(sys.modules)

    def run(self, ticks: int) -> bool:
        """Run whole ticks. True if the picture changed."""
        changed = False
        while ticks:  # `Board.tidy` needs this function's frame to be small
            ticks -= 1
            if self._meter.allocated:
                self._meter.allocated = False
                self._board.tidy()
            if outcome := self._tick():
                changed = True
                if outcome is not True:
                    self._inputs.ignore_held()
                    self.start(outcome)
        return changed

    def start(self, launch: Launch) -> None:
        """End what runs, and start a game or a screen.

        A Pico's stack has 8 KB, and each of a game's nested imports takes 0.7. So keep the calls
        few that lead here, and from here to the game.
        """
        began = self._board.micros()
        crashed = self.close()
        if crashed and launch.name == MENU_SCREEN:
            launch = crashed
        if launch.name == self._starved:
            self._start_afresh(launch)
        while instead := self._open(launch):
            self.close()
            self._inputs.ignore_held()
            launch = instead
        self._meter.load_us = (self._board.micros() - began) & MICROS_MASK

    def call(self, method: "Callable[[Activity], T]") -> "T":
        """Call the activity between ticks. If it crashes, the crash screen gets the call.

        A MemoryError is the caller's, whose own code may have taken the room. The game goes on.
        """
        try:
            return method(self.activity)
        except MemoryError:
            raise
        except BaseException as error:
            launch = self._crash(self.activity.name, error)
        self._inputs.ignore_held()
        self.start(launch)
        return method(self.activity)

    def state(self) -> dict[str, object]:
        state = self.call(lambda activity: activity.state())
        state["game"] = self.activity.name
        return state

    def save(self) -> None:
        """Write now what waits to be saved."""
        try:
            self.call(self._save)
        except MemoryError:
            self._saves.postpone()

    def _save(self, activity: Activity) -> None:
        with batch():
            activity.save()
            self._saves.flush(in_play=True)

    def close(self) -> Launch | None:
        """End what runs, and write its saves. If that crashes, return the crash screen's launch."""
        self._before_stall()
        self._sound.stop()
        crashed = None
        try:
            try:
                self.activity.close()
            except BaseException as error:
                crashed = self._crash(self.activity.name, error)
                self.activity.close()
            self.activity = Activity()
        finally:
            self._saves.flush()
        return crashed

    def render(self) -> bool:
        """Bring the framebuffer and the board's palette up to date. True if either changed."""
        screen = self._screen
        recoloured = screen.recoloured
        if recoloured:
            screen.recoloured = False
            self._board.set_palette(screen.colours, screen.border, screen.bands)
        return screen.render() or recoloured

    def _tick(self) -> Launch | bool:
        """What must start next, or else whether the picture changed."""
        began = self._board.micros()
        self.ticks = (self.ticks + 1) & MICROS_MASK
        self._inputs.poll()
        activity = self.activity
        launch = None
        try:
            if request := activity.tick():
                if isinstance(request, Launch):
                    launch = request
                elif request is not activity:
                    self.activity = activity = request
                    self._before_stall()
            if not activity.silent:
                self._sound.tick()
            changed = self.render()
        except BaseException as error:
            launch = self._crash(activity.name, error)
        self._meter.count(began, self._board.micros())
        return launch or changed

    def _open(self, launch: Launch) -> Launch | None:
        """If that fails, return what must start instead."""
        self._clear()
        used, self._used = self._used, True
        try:
            self.activity = self._make_activity(launch)
            with batch():
                self.activity.open()
                self.render()
                if roomy := self._board.has_room():
                    self.activity.preload()
            # No variable here may hold the game, or `_abort` could not free it.
            self._inputs.diagonals = getattr(self.activity.game, "DIAGONALS", False)
            # Make room now, sooner than run out in play. A demo neither pauses nor saves.
            playing = self.activity.game is not None and launch.mode != "demo"
            if playing and (used or launch.recorded) and not (roomy or self._board.has_enough()):
                raise MemoryError("too little is left for pausing and saving")
        except BaseException as error:
            if isinstance(error, MemoryError) and self._made_room(launch, used, error):
                return launch
            return self._crash(self.activity.name or launch.name, error)  # A replay names a file.
        return None

    def _clear(self) -> None:
        """Give back all that the last activity has held."""
        had_bands = self._screen.bands
        self._screen.reset()
        if had_bands:
            self.render()  # A Pico holds 3 KB for each until it is shown another palette.
        self._sound.unload()
        self._unload()
        self._board.before_load()
        self._reserve = [None] * _RESERVE_WORDS

    def _made_room(self, launch: Launch, used: bool, error: MemoryError) -> bool:
        """Whether a launch that ran out of memory is worth another try. A restart never returns."""
        self._abort(error)
        if used:
            self._start_afresh(launch)
        if not launch.recorded:
            return False
        launch.recorded = False
        self._used = False  # A restart would try the recording again, for ever.
        self.activity = Activity()  # whose end leaves the last recording alone
        return True

    def _unload(self) -> None:
        unload([name for name in sys.modules if name not in self._resident])

    def _abort(self, error: BaseException) -> None:
        """Let go of the game and its modules, which may hold all of the memory."""
        self._reserve.clear()  # This frees its items at once.
        self.activity.abort(error)
        self._unload()
        if sys.implementation.name == "micropython":
            drop_failed_imports()

    def _crash(self, name: str, error: BaseException) -> Launch:
        if isinstance(error, KeyboardInterrupt) or name == CRASH_SCREEN:
            raise error
        self._abort(error)
        if isinstance(error, MemoryError) and name != MENU_SCREEN:
            self._starved = name
        self._crashes.record(name, error)
        verdict = self.activity.status().get("replay")
        return Launch(CRASH_SCREEN, options={"replay": verdict} if verdict else {})
