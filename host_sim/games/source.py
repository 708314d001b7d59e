"""A game as the user names it: a folder, or a zip file of one."""

import argparse
import atexit
import keyword
import os
import re
import shutil
import tempfile
import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import ninepin
from host_sim import archive
from host_sim.errors import UserError

ENTRY = "__init__.py"
LARGEST = 4 * 1024 * 1024  # bytes of source, before anything is compiled
MOST_FILES = 500
LONGEST_NAME = 24
BUILT_IN = Path(ninepin.__file__).parent / "games"

_LEFT_OUT = (
    *(".*", "*~", "#*#", "*.swp", "*.bak", "*.pyc", "__pycache__", "*.egg-info", "node_modules"),
    *("tests", "test_*.py", "*_test.py", "conftest.py"),
    *("*.uf2", "*.zip", *archive.LITTER),
)
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_UNPORTABLE = re.compile(r'[\x00-\x1f\x7f-\x9f\ud800-\udfff<>:"\\|?*]')


@dataclass(frozen=True)
class Source:
    name: str  # its module is ninepin.games.NAME
    folder: Path  # the user's own, or a temporary one that a zip was unpacked into
    origin: Path  # what the user named

    def files(self) -> dict[str, Path]:
        """The game's files as they are now, by their path inside it."""
        return files_in(self.folder)


def add_option(parser: argparse.ArgumentParser) -> None:
    """Add `--game`. Give `args.games` to `open_all`."""
    parser.add_argument(
        "--game",
        dest="games",
        action="append",
        default=[],
        type=Path,
        metavar="FOLDER|FILE.zip",
        help="add a game of your own; repeat it for more",
    )


def open_all(paths: Iterable[Path]) -> list[Source]:
    games: dict[str, Source] = {}
    for game in map(open_game, paths):
        other = games.setdefault(game.name, game)
        if not other.origin.samefile(game.origin):
            raise UserError(
                f"{other.origin} and {game.origin} would both be called {game.name}. Rename one."
            )
    return list(games.values())


def open_game(path: Path) -> Source:
    """A zip is unpacked into a folder that lasts until the program ends."""
    path = Path(os.path.expanduser(path))
    if path.name == ENTRY:
        path = path.parent
    if os.path.isfile(path):
        return _unpack(path)
    if not os.path.isdir(path):
        raise UserError(f"There is no game at {path}. Name a game's folder, or a zip file of one.")
    if not os.path.isfile(path / ENTRY):
        raise UserError(f"{path} is not a game: it has no {ENTRY}.")
    folder = Path(os.path.abspath(path))
    name = module_name(folder.name)
    if folder.resolve() != (BUILT_IN / name).resolve():
        check_is_free(name, path)
    files_in(folder)
    return Source(name, folder, path)


def module_name(title: str) -> str:
    """`Café Racer (2)` gives `cafe_racer`: a browser's second download is still the same game."""
    title = re.sub(r" ?\(\d+\)$", "", unicodedata.normalize("NFKD", title).casefold())
    letters = "".join(c for c in title if not unicodedata.combining(c))
    name = "_".join(re.findall(r"[a-z0-9]+", letters))
    if any(c.isalpha() and not c.isascii() for c in letters):  # Keep such titles apart.
        name = f"{name[:10].rstrip('_') or 'game'}_{zlib.crc32(title.encode()):08x}"
    if not name.isidentifier() or keyword.iskeyword(name):
        name = f"game_{name}"
    return name[:LONGEST_NAME].rstrip("_")


def check_is_free(name: str, origin: Path) -> None:
    from ninepin.shell.screens import TAKEN_NAMES  # slow to import, and every command loads this

    if name in TAKEN_NAMES or (BUILT_IN / name / ENTRY).exists():
        raise UserError(
            f"{origin} would be called {name}, and Ninepin uses that name itself. "
            "Give the game's folder another name."
        )


def files_in(folder: Path) -> dict[str, Path]:
    """All but a game's tests, hidden files, caches, backup copies and virtual environments."""
    files: dict[str, Path] = {}
    size = 0
    try:
        for parent, folders, names in os.walk(folder, onerror=_raise):
            folders[:] = sorted(name for name in folders if _belongs(Path(parent, name)))
            for name in folders:
                if Path(parent, name).is_symlink():
                    raise UserError(f"{Path(parent, name)} is a link to a folder. Copy it instead.")
            for path in sorted(Path(parent, name) for name in names if not _is_left_out(name)):
                if not path.resolve().is_relative_to(folder.resolve()):
                    raise UserError(f"{path} is a link that points outside the game. Copy it in.")
                if path.is_file():
                    files[unicodedata.normalize("NFC", path.relative_to(folder).as_posix())] = path
                    size += path.stat().st_size
                if size > LARGEST or len(files) > MOST_FILES:
                    raise _too_large(folder)
    except (OSError, RuntimeError) as error:  # The second is for links in a loop.
        raise UserError(f"Cannot read the game in {folder} ({error}).") from error
    _check_names(files, folder)
    return files


def _unpack(path: Path) -> Source:
    title = path.stem

    def choose(names: list[str]) -> Mapping[str, str]:
        nonlocal title
        top = _top_folder(names, path)
        title = Path(top).name or title
        return _inside(top, names, path)

    files = archive.read(path, LARGEST, choose).files
    name = module_name(title)
    check_is_free(name, path)
    temporary = tempfile.mkdtemp(prefix="ninepin-game-")
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    folder = Path(temporary, name)
    try:
        for inner, data in files.items():
            (folder / inner).parent.mkdir(parents=True, exist_ok=True)
            (folder / inner).write_bytes(data)
    except OSError as error:
        raise UserError(f"Cannot unpack {path} ({error.strerror}).") from error
    return Source(name, folder, path)


def _top_folder(names: list[str], origin: Path) -> str:
    """The outermost folder with an __init__.py, with a slash after it. It is "" for the top."""
    found = [
        name.removesuffix(ENTRY)
        for name in names
        if name.rpartition("/")[2] == ENTRY and not any(map(_is_left_out, name.split("/")))
    ]
    if not found:
        raise UserError(f"{origin} is not a game: it has no {ENTRY}.")
    depth = min(folder.count("/") for folder in found)
    top, *others = sorted(folder for folder in found if folder.count("/") == depth)
    if others:
        raise UserError(f"{origin} holds several games, {top!r} and {others[0]!r}. Zip each alone.")
    return top


def _inside(top: str, names: list[str], origin: Path) -> dict[str, str]:
    """The game's files in a zip, each with its path inside the game."""
    inner = {name: name.removeprefix(top) for name in names if name.startswith(top)}
    environments = tuple(
        {path.partition(m)[0] for m in _ENVIRONMENT_MARKS for path in inner.values() if m in path}
        - {""}
    )
    chosen = {
        name: path
        for name, path in inner.items()
        if not path.startswith(environments) and not any(map(_is_left_out, path.split("/")))
    }
    if len(chosen) > MOST_FILES:
        raise _too_large(origin)
    _check_names(chosen.values(), origin)
    return chosen


def _check_names(paths: Iterable[str], origin: Path) -> None:
    for path in paths:
        if _UNPORTABLE.search(path):
            raise UserError(f"{origin} holds {path[:60]!r}, a name that not every system allows.")


def _belongs(folder: Path) -> bool:
    return not _is_left_out(folder.name) and not any(
        (folder / mark).exists() for mark in _ENVIRONMENT_MARKS
    )


def _is_left_out(name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in _LEFT_OUT)


def _too_large(origin: Path) -> UserError:
    return UserError(
        f"{origin} is too large: a game may have {MOST_FILES} files and {LARGEST // 1024} KB."
    )


def _raise(error: OSError) -> None:
    raise error
