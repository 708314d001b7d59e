"""All that the page can ask of the console. worker.js passes each request to `App.answer`."""

import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from host_sim import backup
from host_sim.errors import UserError
from host_sim.web.browser import links
from host_sim.web.browser.board import BrowserBoard
from host_sim.web.browser.devices import Devices
from host_sim.web.browser.storage import Storage, is_kept
from ninepin.formats import save, settings
from ninepin.shell.machine import Machine

if TYPE_CHECKING:
    from ninepin.system.playback import Playback

LARGEST_BACKUP = 4 * 1024 * 1024  # bytes: all of a Pico 2's flash
MOST_SAVES = 256  # files. Every write copies them all.
# A tab may close at any moment, so a save is made with the frame that asks for it. Each dips the
# sound for 3 ms, so a game that never stops asking gets a burst, and then one every so many ticks.
SAVE_BURST = 16
SAVE_EVERY = 15
VERDICTS = {
    True: "The replay has ended with the result that was recorded.",
    False: "The replay has ended with another result. Its game may have changed since.",
}


class App:
    """Every request but `frame` is made inside a transaction of the storage. `boot` comes first."""

    def __init__(self, root: str) -> None:
        self.storage = Storage(Path(root))
        self._board = BrowserBoard(self.storage)
        self._news: list[str] = []
        self._playback: Playback | None = None
        self._recording: bytes | None = None
        self._offered: dict[str, bytes] = {}
        self._stale = True
        self._save_debt = 0  # in ticks

    def answer(self, request: str, arguments: list[Any]) -> dict[str, object]:
        while self.storage.is_open and self.storage.waiting:
            try:
                self.storage.waiting.pop(0)()
            except (OSError, ValueError) as error:
                self._news.append(f"A file could not be saved: {error}")
        try:
            reply = {"value": getattr(self, request)(*arguments)}
        except UserError as error:
            reply = {"refusal": str(error)}
        return reply | {"writes": len(self.storage.waiting)}

    def boot(self, query: str) -> None:
        self._power_up()
        self._devices = Devices(self._machine, self._board.pins, self._news.append)
        try:
            links.follow(self._machine, query)
        except UserError as error:
            self._news.append(str(error))

    def frame(self, ticks: int, events: list[list[Any]], samples: int) -> dict[str, object]:
        """Take the events, run the ticks, and mix up to so many samples."""
        machine = self._machine
        self._board.speaker.wanted = samples
        before = machine.runner.activity
        for method, *arguments in events:
            getattr(self._devices, method)(*arguments)
        for _ in range(ticks):
            self._devices.tick()
            self._stale |= machine.advance()
        self._save_debt = max(0, self._save_debt - ticks)
        if machine.saves.waiting and self._save_debt < SAVE_BURST * SAVE_EVERY:
            self._save_debt += SAVE_EVERY
            machine.runner.save()
        self._recording = machine.recordings.last or self._recording
        self._gather_news()
        reply: dict[str, object] = {
            "title": self._titles.get(machine.runner.activity.name, ""),
            "cursor": self._devices.cursor(),
            "samples": self._board.speaker.take(),
            "news": self._news[:],
        }
        self._news.clear()
        if self._stale or before is not machine.runner.activity:
            self._stale = False
            screen = machine.screen
            bands = [(0, screen.colours), *screen.bands]
            reply["picture"] = {"pixels": screen.frame, "bands": bands, "border": screen.border}
        return reply

    def sync(self) -> None:
        """The transaction around this request is all that it wants."""

    def pause(self) -> None:
        """No frame may ever come again, so write what waits."""
        self._machine.runner.save()

    def command(self, line: str) -> str:
        """A line for the firmware's console, and all that it printed."""
        machine, board = self._machine, self._board
        board.serial_in.extend(line.encode() + b"\n")
        while (worked := machine.service()) or machine.console.busy:
            if not worked:
                machine.advance()  # The command waits for a tick.
        self._stale = True
        return self._printed()

    def link(self) -> str:
        return links.to_here(self._machine)

    def backup(self) -> dict[str, object]:
        self._machine.runner.save()
        if not (files := self.storage.files()):
            raise UserError("There is nothing to download yet. Play a game first.")
        return {"name": time.strftime(backup.NAME), "data": backup.pack(files)}

    def recording(self) -> dict[str, object]:
        parts = self._machine.runner.call(lambda activity: activity.recording())
        if not (data := b"".join(parts) if parts else self._recording):
            is_on = self._machine.in_force["record"] == "on"
            advice = "Play a game first." if is_on else "Turn recording on in Settings, and play."
            raise UserError(f"There is no replay to save yet. {advice}")
        return {"name": time.strftime("ninepin-replay-%Y%m%d-%H%M%S.txt"), "data": data}

    def open(self, name: str, contents: memoryview) -> str:
        """Play a replay. For a backup, return a question, to which `restore` is the yes."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, name.replace("/", "_")[-60:].lstrip(".") or "file")
            path.write_bytes(contents)
            try:
                if bytes(contents[:2]) == b"PK" or path.suffix.lower() == ".zip":
                    return self._offer(path)
                self._playback = self._machine.replay(str(path))
            except (UserError, ValueError) as error:
                cause = str(error).replace(f"{folder}/", "").replace("cannot", "Cannot", 1)
                cause = cause.removesuffix(backup.REMEDY).rstrip(". ")
                raise UserError(f"{cause}. Nothing was changed.") from error
        self._news.append(f"Playing {path.name}. Press fire to leave it.")
        self._stale = True
        return ""

    def restore(self) -> None:
        """The game in play ends first, or it would save over what is loaded."""
        self._machine.close()
        self.storage.put(self._offered)
        self._power_up()
        self._devices.connect(self._machine, self._board.pins)
        self._news.append("The saves are loaded.")

    def _power_up(self) -> None:
        self._machine = machine = Machine(self._board)
        machine.settings.change("record", "on", store=False)  # so that any game can be kept
        self._titles = {about.name: about.title for about in machine.library.abouts()}
        self._stale = True

    def _offer(self, path: Path) -> str:
        files = backup.read(path, LARGEST_BACKUP)
        kept = {name: data for name, data in files.items() if is_kept(name)}
        here = self.storage.files()
        if not kept:
            raise UserError(f"{path} holds no settings and no saves")
        if len(kept.keys() | here.keys()) > MOST_SAVES:
            raise UserError(f"{path} holds too many saves: a browser keeps {MOST_SAVES}")
        for name, data in kept.items():
            limit = settings.LIMIT if name == "settings.ini" else save.LIMIT
            if len(data) > limit:
                raise UserError(f"{name} in {path} is over the limit of {limit // 1024} KB")
            if damage := backup.damage(name, data):
                raise UserError(f"{name} in {path} is damaged: {damage}")
        self._offered = kept
        question = f"Load the saves from {path.name}?"
        if replaced := [name for name, data in kept.items() if here.get(name, data) != data]:
            question += f" This replaces your {', '.join(replaced)}."
        if len(kept) < len(files):
            question += " Its games and other files are for a Pico, and are left out."
        return question

    def _gather_news(self) -> None:
        while self._machine.service():
            pass
        for line in self._printed().splitlines():
            print(line)
            if line.startswith("note: "):
                self._news.append(line.removeprefix("note: "))
        if self._playback and self._playback.done:
            self._news.append(VERDICTS[self._playback.matches])
            self._playback = None

    def _printed(self) -> str:
        text = self._board.serial_out.decode(errors="replace")
        self._board.serial_out.clear()
        return text.replace("\r\n", "\n").rstrip("\n")
