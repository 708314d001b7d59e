"""A recording, played back through the real game."""

from micropython import const

from ninepin.formats.events import ANSWER, ASKED, CHOICE
from ninepin.system.activities import Launch
from ninepin.system.activities.running import Running, crash_result

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ninepin.base.requests import Requests
    from ninepin.devices.inputs import Inputs
    from ninepin.engine.session import Session
    from ninepin.system.activities.running import Load
    from ninepin.system.playback import Playback


class Replaying(Running):
    """At the end the picture stays. A viewer's press leads to the menu."""

    def __init__(
        self,
        session: "Session",
        requests: "Requests",
        load: "Load",
        inputs: "Inputs",
        playback: "Playback",
    ) -> None:
        super().__init__(session, requests, load)
        self._viewer = inputs.sample
        self._playback = playback
        inputs.ignore_held()

    def tick(self) -> Launch | None:
        playback = self._playback
        if not playback.done:
            self._catch_up()
            if playback.ticks < playback.recording.ticks:
                playback.ticks += 1
                self.session.controls.feed(playback.recording.sample)
                self.game.update()
                self.game.draw()
            if playback.ticks == playback.recording.ticks:
                self._catch_up()
                playback.finish(self.state())
        return Launch() if self._viewer[0] or self._viewer[1] else None

    def abort(self, error: BaseException) -> None:
        super().abort(error)
        if not self._playback.done:
            self._playback.finish(crash_result(error))

    def status(self) -> dict[str, object]:
        return {"replay": self._playback.verdict()}

    def _catch_up(self) -> None:
        """Bring the inputs up to date, and repeat what was chosen in menus since the last tick."""
        requests = self._requests
        asked = None
        while (decision := self._playback.next_decision()) >= 0:
            if decision == ASKED:
                asked, requests.question = requests.question, None
            elif decision >= ANSWER:
                if asked:
                    asked.answer(decision - ANSWER)
            else:
                self._assume_answer()
                self.game.choices()[decision - CHOICE][1]()
        self._assume_answer()

    def _assume_answer(self) -> None:
        """A recording that is older than a game's question takes the first answer."""
        question, self._requests.question = self._requests.question, None
        if question:
            question.answer(0)
