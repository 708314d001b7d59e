"""However a simulator is ended, and whatever its game does, the save and the recording are kept."""

import asyncio
import os
import pty
import signal
import subprocess
import tempfile
from contextlib import nullcontext
from pathlib import Path

import pytest

from host_sim import watchdog
from host_sim.cli import main
from host_sim.errors import UserError
from host_sim.games.source import open_game
from host_sim.sim.board import SimBoard
from host_sim.simulator import Ended, Simulator
from ninepin.formats.replay import Recording
from ninepin.formats.save import unpack
from tests.desktop.real import NINEPIN, eventually, need

GAME = """\
import os, time
from ninepin.engine.game import Game

class Play(Game):
    ticks = 0

    def update(self):
        self.ticks += 1
        if self.ticks == 3:
            open(os.environ["READY"], "w").close()
            {third_tick}

    def state(self):
        return dict(ticks=self.ticks)

    def snapshot(self):
        return self.ticks

    def leave(self):
        self.session.save_soon()  # so that only an orderly end saves anything
"""
SIGNALS = [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT]


def ticks_of(recording):
    return Recording(recording.read_bytes()).ticks


class Counter:
    """A game that counts its ticks, and the files that it should leave."""

    def __init__(self, folder):
        self.folder, self.ready = folder / "counter", folder / "ready"
        self.data, self.recording = folder / "data", folder / "played.txt"
        self.folder.mkdir()
        self.write("pass")
        self.options = ["--game", self.folder, "--data", self.data]
        self.sim = [*NINEPIN, "sim", *self.options, "--seed", "1", "--record", self.recording]

    def write(self, third_tick):
        (self.folder / "__init__.py").write_text(GAME.format(third_tick=third_tick))

    def saved(self):
        return unpack((self.data / "saves" / "counter.sav").read_bytes())

    def is_whole(self):
        """The recording ends on the very tick that was saved, and replays."""
        same = main(["replay", str(self.recording), "--game", str(self.folder)]) == 0
        return same and ticks_of(self.recording) == self.saved() >= 3


@pytest.fixture
def counter(tmp_path, monkeypatch):
    monkeypatch.setenv("READY", str(tmp_path / "ready"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    for name in "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR":
        monkeypatch.delenv(name, raising=False)
    return Counter(tmp_path)


@pytest.fixture
def start():
    """Starts programs as a terminal would, with no signal ignored."""
    programs = []

    def start(command, **options):
        def prepare():
            for number in SIGNALS:
                signal.signal(number, signal.SIG_DFL)

        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options
        programs.append(subprocess.Popen(command, preexec_fn=prepare, bufsize=0, **pipes))
        return programs[-1]

    yield start
    for program in programs:
        with program:
            program.kill()


def window(start, counter):
    game = start(counter.sim, env=os.environ | {"SDL_VIDEODRIVER": "dummy"})
    eventually(counter.ready.exists)
    return game


def ended(program):
    program.wait(90)
    return program.returncode, program.stderr.read().decode()


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_a_signal_closes_the_window(start, counter, number):
    game = window(start, counter)
    game.send_signal(number)
    status, said = ended(game)
    assert status == (0 if number == signal.SIGTERM else 128 + number) and "Traceback" not in said
    assert counter.is_whole()


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
@pytest.mark.parametrize("script", [b"resume\n", b"step 1000000\n" * 99], ids=["waiting", "busy"])
def test_a_signal_ends_a_script_between_two_ticks(start, counter, number, script):
    game = start(counter.sim)
    game.stdin.write(script)
    eventually(counter.ready.exists)
    game.send_signal(number)
    assert ended(game)[0] == 128 + number
    assert counter.is_whole()


def test_a_closed_pipe_ends_a_script(start, counter):
    game = start(counter.sim)
    game.stdout.close()
    game.stdin.write(b"step 5\n")
    assert (ended(game)[0], counter.saved(), counter.is_whole()) == (1, 5, True)


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("watch", [False, True], ids=["prompt", "watch"])
def test_a_terminal_that_closes_or_is_signalled_loses_nothing(start, counter, watch, number):
    ours, theirs = pty.openpty()
    command = counter.sim if watch else [*NINEPIN, "console", "--sim", *counter.options]
    game = start(command, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    with open(ours, "r+b", 0) as terminal:
        if not watch:
            while b"ninepin>" not in terminal.read(4096):
                pass
            terminal.write(b"start counter seed=1\rresume\r")
        eventually(counter.ready.exists)
        if number == signal.SIGHUP:
            terminal.close()
        game.send_signal(number)
        game.wait(90)
    assert counter.is_whole() if watch else counter.saved() >= 3


@pytest.mark.parametrize("in_turn", [False, True])
def test_a_signal_cuts_no_step_of_an_event_loop_short(counter, in_turn):
    """Half a step could lose a task's wake-up, and the terminal's loop would then never end."""
    steps = []

    async def attend():
        with simulator.turn() if in_turn else nullcontext():
            signal.raise_signal(signal.SIGTERM)
        steps.append("whole")
        try:
            await asyncio.sleep(60)
        finally:
            await asyncio.sleep(0)
            steps.append("cleaned up")

    with pytest.raises(Ended), Simulator(SimBoard(counter.data)) as simulator:
        asyncio.run(attend())
    assert steps == ["whole", "cleaned up"]


@pytest.mark.parametrize("loss", ["server", "window"])
def test_losing_the_display_loses_nothing(counter, desktop, loss):
    game = desktop.play(*counter.sim[len(NINEPIN) + 1 :])
    eventually(counter.ready.exists)
    if loss == "server":
        desktop.server.close()
    else:
        desktop.xdotool("windowkill", desktop.window)
    assert ended(game)[1].endswith("ninepin: the display has gone\n")
    assert counter.is_whole()


def test_closing_the_window_on_an_endless_loop_names_the_line(counter, desktop):
    need("openbox")
    desktop.start("openbox")
    eventually(lambda: desktop.xdotool("get_num_desktops"))
    counter.write("while True: pass")
    game = desktop.play(*counter.sim[len(NINEPIN) + 1 :])
    eventually(counter.ready.exists)
    desktop.xdotool("key", "alt+F4")
    status, said = ended(game)
    assert status == 0 and "counter crashed\nat __init__.py:11 in update" in said
    assert said.endswith("stuck here for 3 s\n")


def test_a_game_that_no_exception_can_reach_is_left_and_named(start, counter):
    counter.write("time.sleep(1000)")
    game = window(start, counter)
    game.terminate()
    status, said = ended(game)
    assert status == 1 and f"the game is stuck at {counter.folder / '__init__.py'}:11\n" in said
    assert counter.saved() == 3 and counter.recording.exists()


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("\nwhile True: pass", "2 in <module>"),
        (GAME.replace("return self.ticks", "while True: pass"), "17 in snapshot"),
    ],
)
def test_an_endless_loop_anywhere_in_a_game_is_its_crash(counter, monkeypatch, source, place):
    monkeypatch.setattr(watchdog, "STUCK_SECONDS", 0.5)
    (counter.folder / "__init__.py").write_text(source.format(third_tick="pass"))
    simulator = Simulator(SimBoard(counter.data), [open_game(counter.folder)])
    with simulator, simulator.turn() as machine:
        machine.start("counter")
    assert machine.crashes.last.split("\n")[1] == f"at __init__.py:{place}"


def test_a_library_that_is_slow_to_import_is_no_endless_loop(counter, tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "STUCK_SECONDS", 0.3)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "slow_library.py").write_text("import time; time.sleep(0.6)")
    counter.write("import slow_library")
    play(counter, lambda: None)
    assert counter.saved() == 5


def play(counter, meanwhile):
    games = [open_game(counter.folder)]
    with Simulator(SimBoard(counter.data), games, counter.recording) as simulator:
        meanwhile()
        with simulator.turn() as machine:
            machine.start("counter", 1)
            machine.advance(5)


def test_a_data_folder_that_takes_no_files_still_gives_a_recording(counter, capsys):
    def spoil():  # A folder's permissions would not stop root.
        counter.data.rmdir()
        counter.data.touch()

    play(counter, spoil)
    assert "counter.sav could not be saved" in capsys.readouterr().err
    assert ticks_of(counter.recording) == 5


def test_a_recording_that_cannot_go_where_it_should_goes_elsewhere(counter, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(UserError, match="is not a recording") as refusal:
        play(counter, lambda: counter.recording.write_text("my notes"))
    spare = Path(str(refusal.value).rpartition("The recording is in ")[2])
    assert (counter.recording.read_text(), ticks_of(spare)) == ("my notes", 5)


def test_record_refuses_a_file_of_the_users_before_anyone_plays(ninepin, tmp_path):
    (tmp_path / "notes.txt").write_text("my notes")
    done = ninepin("sim", "quadbination", "--data", "d", "--record", "notes.txt", typed=b"step 1\n")
    assert (done.returncode, done.stdout) == (1, b"")
    assert (tmp_path / "notes.txt").read_text() == "my notes"
