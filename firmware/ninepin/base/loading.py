"""Keeping code in memory only while it is needed, since a Pico has no room for all of it."""

import sys

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_UNLOADABLE = ("ninepin.", "rp2")  # The Pico's `rp2` holds an assembler that is written in Python.

# A Pico sets this, to collect its garbage before code is loaded into a heap that is nearly full.
make_room: "Callable[[], None] | None" = None


def unload(names: "list[str] | tuple[str, ...]") -> None:
    """Let the garbage collector have those of these modules that are ours."""
    for name in names:
        if name.startswith(_UNLOADABLE) and name in sys.modules:
            del sys.modules[name]
            package, _, child = name.rpartition(".")
            # A package that goes too may live on in a caller's hands, and needs its parts.
            if package not in names and hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)


def drop_failed_imports() -> None:
    """MicroPython deletes a module whose import fails, but its slot in the table still holds it.

    A number is its own hash, so this reuses each free slot. A new table might find no memory.
    """
    modules: dict[object, object] = sys.modules  # type: ignore[assignment]
    for slot in range(3 * len(modules)):
        modules[slot] = None
        del modules[slot]


class batch:
    """Puts off what each `transient` inside it unloads, so that a long job loads a module once."""

    depth = 0
    due: tuple[str, ...] = ()

    def __enter__(self) -> None:
        batch.depth += 1

    def __exit__(self, *_: object) -> None:
        batch.depth -= 1
        if not batch.depth:
            unload(batch.due)
            batch.due = ()

    @staticmethod
    def keep(package: str) -> None:
        """What has been imported from this package so far will not be unloaded after all."""
        batch.due = tuple([name for name in batch.due if not name.startswith(package)])


class transient(batch):
    """Unloads what is imported inside it, which then lives only as long as something uses it.

    with transient():
        from ninepin.formats import art
    """

    def __enter__(self) -> None:
        if make_room and not batch.depth:
            make_room()
        self._before = sys.modules.copy()  # far quicker than making a set
        super().__enter__()

    def __exit__(self, *_: object) -> None:
        try:
            if len(sys.modules) != len(self._before):
                batch.due += tuple([name for name in sys.modules if name not in self._before])
        finally:
            self._before.clear()  # This frees its table at once.
            super().__exit__()
