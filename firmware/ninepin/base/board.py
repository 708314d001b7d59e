"""The one interface between the firmware and what it runs on: a Pico, or the simulator."""

from micropython import const

FRAME_BYTES = const(32000)  # 320x200 pixels of four bits, with a byte's left pixel high
MICROS_MASK = const(0x3FFF_FFFF)  # `Board.micros` wraps here

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable
    from typing import Protocol, TypeVar

    T = TypeVar("T")

    Colours = tuple[int, ...]  # each 0xRRGGBB
    Bands = tuple[tuple[int, Colours], ...]  # each a row, and the colours from that row down

    class Pins(Protocol):
        timeouts: int

        def read(self, readings: "array[int]") -> int:
            """Return the ten switch lines, a set bit for a low one, port 1's first.

            Fill `readings` with the sum of four conversions of each of the four pots.
            """

    class Speaker(Protocol):
        """Plays a ring of samples, a block at a time, and never the same block twice."""

        ring: "array[int]"
        head: int  # the next block to fill
        underruns: int

        def start(self) -> None: ...
        def stop(self) -> None: ...
        def room(self) -> int:
            """How many blocks it wants now. One more always fits."""

        def queue(self, blocks: int) -> None:
            """Takes the blocks that were filled from `head` on."""

        def rest(self) -> None:
            """Plays what it has. Running dry after that is no underrun."""

    class Board(Protocol):
        root: str  # the folder of settings.ini and the saves, with no slash at its end
        frame: bytearray  # the framebuffer
        recording_bytes: int  # the room for a recording's events

        @property
        def pins(self) -> Pins: ...

        @property
        def speaker(self) -> Speaker: ...

        def set_video(self, standard: str) -> None:
            """Send out `frame` as "vga", "ntsc" or "pal" from now on."""

        def set_palette(self, colours: Colours, border: int, bands: Bands) -> None: ...

        def micros(self) -> int:
            """A clock in microseconds that wraps at 30 bits."""

        def entropy(self) -> int:
            """A number that differs each time, from 0 to at least 2 ** 24."""

        def read_byte(self) -> int:
            """The next byte for the console, or -1. Never waits."""

        def write(self, data: bytes, start: int) -> int:
            """Send some of data[start:] from the console, and say how much. Never waits."""

        def locked(self, action: Callable[[], T]) -> T:
            """Call `action` while no other console writes to `root`."""

        def mirror(self) -> None:
            """Settings or saves were written. Copy them to wherever else the board keeps them."""

        def before_load(self) -> None:
            """Get the heap ready for a game or a screen to be loaded."""

        def has_room(self) -> bool:
            """Whether there is memory to spare, for code that could also be loaded later."""

        def has_enough(self) -> bool:
            """Whether there is memory left for pausing and saving."""

        def tidy(self) -> None:
            """Get the heap ready for ticks. Call it from the function that runs them."""

        def stats(self) -> dict[str, object]:
            """The board's part of `stats`."""
