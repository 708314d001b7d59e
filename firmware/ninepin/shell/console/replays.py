"""The commands that record games and play them back."""

from micropython import const

from ninepin.shell.console.words import expect
from ninepin.system.activities import REPLAY, Launch, replay_of
from ninepin.system.recordings import FILE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ninepin.shell.console import Group, Reply
    from ninepin.system.disk import Disk
    from ninepin.system.recordings import Recordings
    from ninepin.system.runner import Runner
    from ninepin.system.settings import Settings


def commands(
    runner: "Runner", recordings: "Recordings", settings: "Callable[[], Settings]", disk: "Disk"
) -> "Group":
    """`settings` loads their code, which would take the room that saving a recording needs."""

    def write_so_far() -> bool:
        parts = runner.call(lambda activity: activity.recording())
        if parts:
            recordings.write(parts)
        return bool(parts)

    def record(words: list[str]) -> "Reply":
        expect(words, 1, "record on, record off or record save")
        if words[0] != "save":
            settings().change("record", words[0], store=False)
        elif not write_so_far():
            raise ValueError("nothing is being recorded: use record on, then start a game")
        yield "ok"

    def replay(words: list[str]) -> "Reply":
        if words:
            expect(words, 1, "replay [FILE]")
        path = disk.path(words[0] if words else FILE)
        try:
            if not words:
                write_so_far()  # The game in play is the last one recorded.
            launch = replay_of(recordings.open(path))
        except MemoryError:  # The game in play has to end first, which also writes its recording.
            launch = Launch(path, mode=REPLAY)
        yield launch

    return {"record": record, "replay": replay}
