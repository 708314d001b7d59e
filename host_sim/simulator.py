"""A simulator that someone is using. However it is ended, its saves and recording are written."""

import asyncio
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from host_sim import files
from host_sim.errors import UserError
from host_sim.games.source import Source
from host_sim.sim.board import SimBoard
from host_sim.watchdog import Watchdog
from host_sim.workbench import Workbench
from ninepin.shell.machine import Machine

SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
LAST_WRITE_SECONDS = 10


class Ended(SystemExit):
    """A signal has asked the program to end. The exit code is the one that a shell would give."""

    def __init__(self, number: int) -> None:
        super().__init__(128 + number)
        self.signal = number


class Closed(Exception):
    """Another thread has ended the simulator."""


class Simulator:
    """Use it in a `with` block, and call its machine only inside `turn()`.

    `record` is the file that gets the last game played.
    """

    def __init__(
        self, board: SimBoard, games: Sequence[Source] = (), record: Path | None = None
    ) -> None:
        self.board = board
        self.machine = Machine(board)
        self.workbench = Workbench(self.machine, games, Path(board.root))
        self._record = record
        self._recording: bytes | None = None
        self._lock = threading.Lock()
        self._user: threading.Thread | None = None
        self._signal = 0
        self._closed = False
        if record:
            self.machine.settings.change("record", "on", store=False)
        if games:
            self.machine.start("menu")

    def __enter__(self) -> "Simulator":
        numbers = [getattr(signal, name) for name in SIGNALS if hasattr(signal, name)]
        self._handlers: dict[int, Any] = {
            number: signal.signal(number, self._on_signal)
            for number in numbers
            if signal.getsignal(number) not in (signal.SIG_IGN, None)  # as under nohup
        }
        self._watchdog = Watchdog(lambda place: self.abandon(f"the game is stuck at {place}"))
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True  # From here on, no signal interrupts.
        try:
            with self._lock:
                self._finish()
        finally:
            self._watchdog.stop()
            for number, handler in self._handlers.items():
                signal.signal(number, handler)

    @contextmanager
    def turn(self) -> Iterator[Machine]:
        """Have the machine alone. A signal waits for the end, as half a tick cannot be saved."""
        with self._lock:
            if self._closed:
                raise Closed
            self._user = threading.current_thread()
            try:
                yield self.machine
            finally:
                self._user = None
            self._recording = self.machine.recordings.last or self._recording
        if self._signal and threading.current_thread() is threading.main_thread() and not _loop():
            raise Ended(self._signal)

    def printed(self) -> list[str]:
        """The console's whole lines since the last call."""
        output = self.board.serial_out
        whole = output[: output.rfind(b"\n") + 1]
        del output[: len(whole)]
        return whole.decode(errors="replace").replace("\r", "").split("\n")[:-1]

    def abandon(self, cause: str) -> NoReturn:
        """Write what can be written and exit, from a place that cannot return or raise."""

        def finish() -> None:
            try:
                self._finish()
            except UserError as error:
                print(f"ninepin: {error}", file=sys.stderr)

        self._closed = True
        print(f"ninepin: {cause}", file=sys.stderr)
        writer = threading.Thread(target=finish)  # It calls the game, which may stick again.
        writer.start()
        writer.join(LAST_WRITE_SECONDS)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(1)

    def _on_signal(self, number: int, frame: object) -> None:
        if not self._closed:
            self._signal = number
            if loop := _loop():  # An exception in the middle of its work could leave it hanging.
                loop.call_soon_threadsafe(_end, number)
            elif self._user is not threading.main_thread():
                _end(number)

    def _finish(self) -> None:
        self.machine.close()
        self.machine.service()  # which prints all the notes, and goes on with no command
        try:
            if self._record:
                _keep(self.machine.recordings.last or self._recording, self._record)
        finally:
            for line in self.printed():
                print(line, file=sys.stderr)


def _loop() -> asyncio.AbstractEventLoop | None:
    """The event loop that is running, as one is at a prompt or in a live terminal."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def _end(number: int) -> NoReturn:
    raise Ended(number)


def _keep(recording: bytes | None, target: Path) -> None:
    if recording is None:
        print("ninepin: no game was played, so nothing was recorded", file=sys.stderr)
        return
    try:
        files.write_output(target, recording, "", files.RECORDING)
    except UserError as error:
        fate = "No other place would take the recording."
        with (
            suppress(OSError),
            tempfile.NamedTemporaryFile(prefix="ninepin-", suffix=".txt", delete=False) as spare,
        ):
            spare.write(recording)
            spare.flush()
            fate = f"The recording is in {spare.name}"
        raise UserError(f"{error}{fate}") from error
