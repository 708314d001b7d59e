"""Lets CPython import a game from any folder as `ninepin.games.NAME`, as a Pico would."""

import sys
from collections.abc import Sequence
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType

from ninepin.system.library import PACKAGE, Library


class _FreshLoader(SourceFileLoader):
    """Always compiles the source. __pycache__ would miss a second save within one second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder:
    def __init__(self) -> None:
        self.folders: dict[str, Path] = {}

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if (folder := self.folders.get(fullname)) and not _is_another(fullname, path, folder):
            entry = str(folder / "__init__.py")
            return spec_from_file_location(fullname, entry, loader=_FreshLoader(fullname, entry))
        if path and fullname.startswith(tuple(f"{game}." for game in self.folders)):
            return FileFinder(next(iter(path)), (_FreshLoader, [".py"])).find_spec(fullname)
        return None


def _is_another(fullname: str, path: Sequence[str] | None, added: Path) -> bool:
    """Whether a later simulator asks for a game of its own that has the same name."""
    parent = Path(path[0]) if path else added.parent
    return parent != added.parent and (parent / fullname.split(".")[-1] / "__init__.py").exists()


_finder = _Finder()


def add_game(library: Library, name: str, folder: Path) -> None:
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
    _finder.folders[f"{PACKAGE}.{name}"] = folder
    library.add(name, folder.as_posix())
