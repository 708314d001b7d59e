"""A game that people play: with pauses, saves and perhaps a recording."""

from micropython import const

from ninepin.base.loading import transient
from ninepin.base.sample import BUTTON, BUTTONS, DIRECTIONS, JOY2, MENU, PADDLES, STICK
from ninepin.system.activities import Activity, Launch
from ninepin.system.activities.running import Running, check_json, crash_result

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from ninepin.base.requests import Question, Requests
    from ninepin.devices.inputs import Inputs
    from ninepin.engine.controls import Controls
    from ninepin.engine.game import Region
    from ninepin.engine.session import Session
    from ninepin.system.activities.running import Load
    from ninepin.system.recorder import Recorder
    from ninepin.system.recordings import Recordings
    from ninepin.system.saves import Saves

# The gesture that pauses.
_PRESSES = const(3)
_LONGEST_GAP_TICKS = const(30)  # from one press to the next
_HOLD_TICKS = const(60)
_LAST_COLUMN = const(1)  # that counts as fully left


class Playing(Running):
    def __init__(
        self,
        session: "Session",
        requests: "Requests",
        load: "Load",
        inputs: "Inputs",
        saves: "Saves",
        recordings: "Recordings | None",
        report: "Callable[[str], None]",
    ) -> None:
        super().__init__(session, requests, load)
        self.inputs = inputs
        self._saves = saves
        self._recordings = recordings
        self._report = report
        self._recorder: Recorder | None = None
        if recordings:
            check_json(session.options, "session.options")
            self._recorder = recordings.begin(session)
        self._gesture = _PauseGesture()

    def preload(self) -> None:
        super().preload()
        from ninepin.system.activities import paused, signing  # noqa: F401

    def tick(self) -> Activity | Launch | None:
        game = self.game
        controls = self.session.controls
        recorder = self._recorder
        if recorder and recorder.is_full():
            self._end_recording(recorder)
        controls.feed(self.inputs.sample)
        try:
            game.update()
            game.draw()
        finally:
            if recorder:
                recorder.note_tick(controls.positions_used)
        self.inputs.diagonals = game.DIAGONALS
        if (controls.held or self._gesture.begun) and self._wants_pause():
            self.session.pause()
        return self.next_activity() if self._requests.any else None

    def next_activity(self) -> Activity | Launch:
        """Act on the most pressing of the game's requests."""
        requests = self._requests
        if requests.save:
            self._saves.waiting = True
        if requests.signatures:
            with transient():
                from ninepin.system.activities.signing import Signing
            signatures, requests.signatures = requests.signatures, []
            return Signing(self, signatures)
        if requests.quit:
            return Launch(self.name, options=self.session.options) if requests.again else Launch()
        if requests.question:
            question, requests.question = requests.question, None
            if self._recorder:
                self._recorder.note_question()
            with transient():
                from ninepin.system.activities.paused import Asking
            return Asking(self, question)
        requests.any = False
        if requests.pause:
            requests.pause = False
            with transient():
                from ninepin.system.activities.paused import Paused
            return Paused(self)
        return self

    def choose(self, number: int) -> bool:
        """Run one of the game's items in the pause menu. True if that closes the menu."""
        if self._recorder:
            if self._recorder.is_full():
                self._end_recording(self._recorder)
            self._recorder.note_choice(number)
        return self.game.choices()[number][1]() is True or bool(self._requests.question)

    def answer(self, question: "Question", number: int) -> None:
        if self._recorder:
            self._recorder.note_answer(number)
        question.answer(number)

    def save(self) -> None:
        if self._requests.save:
            snapshot = self.game.snapshot()
            check_json(snapshot, "what Play.snapshot() returns")
            self._saves.store(self.name, snapshot)
            self._requests.save = False

    def abort(self, error: BaseException) -> None:
        super().abort(error)
        if self._recorder:
            self._recorder.finish(crash_result(error))

    def close(self) -> None:
        super().close()
        self.save()
        if self._recorder and self._recordings:
            self._recorder.finish(self._result(self._recorder))
            self.release_game()  # to make room for writing
            recorder, self._recorder = self._recorder, None
            try:
                self._recordings.end(recorder)
            except (MemoryError, ValueError) as error:
                self._report(str(error))

    def recording(self) -> "Iterator[bytes] | None":
        return self._recorder.file(self._result(self._recorder)) if self._recorder else None

    def regions(self) -> "Sequence[Region] | None":
        return self.game.pointer_regions()

    def _wants_pause(self) -> bool:
        controls = self.session.controls
        if self._gesture.completed(controls) or controls.pressed & MENU:
            return True
        pause = self.game.PAUSE
        if controls.stick & pause:
            for shift in (0, JOY2):  # A stick that slips into a corner does not mean to pause.
                ways = controls.held >> shift & STICK
                if controls.pressed >> shift & STICK & pause and not ways & DIRECTIONS & ~pause:
                    return True
        return False

    def _result(self, recorder: "Recorder") -> object:
        """The state that a replay must arrive at, unless the recording has ended before."""
        if recorder.result:
            return None
        state = self.state()
        if self.session.controls.positions_used:  # `state` may have been the first to read them
            recorder.note_positions()
        return state

    def _end_recording(self, recorder: "Recorder") -> None:
        if not recorder.result:
            recorder.finish(self._result(recorder))
            self._report(f"the recording is full, and ends at {recorder.ticks // 60} seconds")


class _PauseGesture:
    """How a paddle alone asks for the pause menu: with its knob fully left, tap, tap, and hold.

    Turning and pressing are all that a paddle has, so this is a rhythm that no game asks for.
    """

    def __init__(self) -> None:
        self.begun = 0  # a bit for each paddle that has made a part of it
        self._presses = [0] * PADDLES
        self._ticks = [0] * PADDLES  # since the last press

    def completed(self, controls: "Controls") -> bool:
        """Follow one tick. It need not be called while nothing is held and nothing has `begun`."""
        if not (self.begun or controls.pressed & BUTTONS):
            return False
        for paddle in range(PADDLES):
            bit = 1 << paddle
            at_wall = controls.columns[paddle] <= _LAST_COLUMN and controls.plugged & bit
            if at_wall and controls.pressed & BUTTON << paddle:
                self._presses[paddle] = self._presses[paddle] + 1 if self.begun & bit else 1
                self._ticks[paddle] = 0
                self.begun |= bit
            elif self.begun & bit:
                self._ticks[paddle] = ticks = self._ticks[paddle] + 1
                holding = self._presses[paddle] == _PRESSES and controls.held & BUTTON << paddle
                if not at_wall or (ticks >= _LONGEST_GAP_TICKS and not holding):
                    self.begun &= ~bit
                elif ticks == _HOLD_TICKS:
                    self.begun = 0
                    return True
        return False
