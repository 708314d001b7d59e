"""The serial console: lines in, replies out, and never a wait. See docs/console.md.

A command is a generator that takes the words after its name. It yields the lines of its reply, None
to wait for a tick, an empty string for a breather in long work, or last of all a `Launch` to be
started. It refuses with a ValueError. Commands come in groups, a module each.
"""

from micropython import const

from ninepin.base.board import MICROS_MASK
from ninepin.base.text import printable, quote
from ninepin.shell.console.line import Line
from ninepin.system.activities import Launch

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ninepin.base.board import Board
    from ninepin.system.timing import Meter

    Reply = Iterator[str | Launch | None]
    Group = dict[str, Callable[[list[str]], Reply]]

_GROUPS_KEPT = const(2)  # in memory. A terminal that shows the game and sends keys uses two.
_PATIENCE_US = const(2_000_000)  # with a PC that reads nothing; then its replies are dropped
_BYTES_AT_ONCE = const(32)
_MOST_UNSENT = const(4096)


class Console:
    """`load_group` gives the group that has a command, or an empty one."""

    def __init__(
        self,
        board: "Board",
        meter: "Meter",
        load_group: "Callable[[str], Group]",
        start: "Callable[[Launch], str]",
    ) -> None:
        self._board = board
        self._meter = meter
        self._load_group = load_group
        self._start = start
        self._line = Line(self._send)
        self._reply: Reply | None = None
        self._groups: list[Group] = []  # the one last used comes first
        self._retry: list[str] | None = None  # the command's words, until it has said something
        self._output = b""
        self._sent = 0
        self._stuck_since = -1
        self._deserted = False

    @property
    def busy(self) -> bool:
        """Whether a command has begun, and its reply is not all sent."""
        return bool(self._reply or self._output)

    @property
    def owes_reply(self) -> bool:
        return bool(self._reply)

    def finish(self, launch: Launch) -> None:
        """Start a launch, and reply to the command that asked for it before a restart."""
        self._reply = iter((launch,))

    def forget_commands(self) -> None:
        """Give up the memory of the commands that were last used."""
        self._groups.clear()

    def note(self, text: str) -> None:
        """Print what nobody asked for. It must not pass for the end of a reply."""
        for line in text.split("\n"):
            if len(self._output) - self._sent < _MOST_UNSENT:
                self._send_line(" " + line if line.startswith(("ok", "error:")) else line)

    def service(self) -> bool:
        """Do a small piece of work, between ticks. False if there is none to do now."""
        if self._output:
            return self._flush()
        if self._reply:
            step = self._continue(self._reply)
            if isinstance(step, Launch):
                # Started from here, the game has more of the stack, and the command's memory.
                self._reply = iter(())
                step = self._start(step)
            if step:
                self._retry = None
                self._send_line(step)
                if step.startswith(("ok", "error:")):
                    self._reply = None
                    self._meter.allocated = True
            return step is not None
        for count in range(_BYTES_AT_ONCE):
            byte = self._board.read_byte()
            if byte < 0:
                return self._line.idle() or count > 0
            if self._line.add(byte):
                self._reply = self._look_up(None)
                break
        return True

    def _look_up(self, words: list[str] | None) -> "Reply":
        """Put a command in its own place: that of the line, or a second try at these `words`."""
        if words is None:
            self._retry = words = self._line.words()
        if not words:
            self._reply = None
            yield ""
        name = words[0]
        kept = [group for group in self._groups if name in group]
        self._groups = [group for group in self._groups if name not in group][: _GROUPS_KEPT - 1]
        self._groups.insert(0, kept[0] if kept else self._load_group(name))
        if name not in self._groups[0]:
            del self._groups[0]
            raise ValueError(f"no command {quote(name)}: try help")
        self._reply = self._groups[0][name](words[1:])
        yield ""

    def _continue(self, reply: "Reply") -> str | Launch | None:
        try:
            return next(reply, "ok")
        except (Exception, SystemExit) as error:  # a game's options.py may raise anything
            if type(error) is MemoryError:
                self.forget_commands()  # to make room for a second try, or else for the reply
                if self._retry:
                    self._reply, self._retry = self._look_up(self._retry), None
                    return ""
            cause = str(error) if type(error) is ValueError else repr(error)
            return "error: " + printable(cause.replace("\n", " "))

    def _send_line(self, line: str) -> None:
        self._send(line.encode() + b"\r\n")

    def _send(self, data: bytes) -> None:
        self._output += data

    def _flush(self) -> bool:
        if self._deserted:  # end the line that was cut off, to see if the PC is back
            if not self._board.write(b"\n", 0):
                self._output = b""
                return True
            self._deserted = False
        count = self._board.write(self._output, self._sent)
        self._sent += count
        if count:
            self._stuck_since = -1
        elif self._stuck_since < 0:
            self._stuck_since = self._board.micros()
        elif (self._board.micros() - self._stuck_since) & MICROS_MASK > _PATIENCE_US:
            # Input must be read on, or a Ctrl-C behind it would never arrive.
            self._deserted = True
            self._stuck_since = -1
        if self._deserted or self._sent == len(self._output):
            self._output = b""
            self._sent = 0
        return count > 0
