"""What `--game` takes: a folder, or a zip as any file manager makes it."""

import os
import stat
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.errors import UserError
from host_sim.games import source
from ninepin.shell.screens import TAKEN_NAMES

GAME = {"__init__.py": b"class Play: pass", "levels/forêt 1.json": b"[]"}
NOT_THE_GAMES = (
    "test_game.py",
    "tests/__init__.py",
    ".git/config",
    "__pycache__/a.pyc",
    "levels/Thumbs.db",
    "env/pyvenv.cfg",
    "env/lib/numpy/__init__.py",
)
FOLDER = GAME | dict.fromkeys(NOT_THE_GAMES, b"")


def folder(name, files=FOLDER):
    for path, data in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_bytes(data)
    return Path(name)


def zipped(files, name="Café Racer (1).zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return Path(name)


def opened(path):
    game = source.open_game(path)
    return game.name, {name: file.read_bytes() for name, file in game.files().items()}


def test_a_folder_gives_the_game_without_its_tests_and_tools(monkeypatch):
    assert opened(folder("my games/Café Racer")) == ("cafe_racer", GAME)
    monkeypatch.chdir("my games/Café Racer")
    assert opened(Path(".")) == opened(Path("__init__.py")) == ("cafe_racer", GAME)


@pytest.mark.parametrize("top", ["", "./", "Café Racer/", "repo-main/src/cafe-racer/"])
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_zip_gives_the_same(top, slash):
    files = {top + name: data for name, data in FOLDER.items()} | {"__MACOSX/__init__.py": b""}
    path = zipped({name.replace("/", slash): data for name, data in files.items()})
    assert opened(path) == ("cafe_racer", GAME)


@pytest.mark.parametrize("spelt", ["ê".encode("cp850"), "ê".encode(), "e\u0302".encode()])
def test_names_in_a_zip_that_does_not_state_its_encoding_keep_their_accents(spelt):
    stand_in = "#" * len(spelt)
    path = zipped({name.replace("ê", stand_in): data for name, data in GAME.items()})
    path.write_bytes(path.read_bytes().replace(b"for" + stand_in.encode(), b"for" + spelt))
    assert opened(path) == ("cafe_racer", GAME)


def link():
    entry = zipfile.ZipInfo("secret.txt")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (GAME | {"../up.py": b""}, "points outside"),
        (GAME | {"a\\..\\..\\up.py": b""}, "points outside"),
        (GAME | {"/up.py": b""}, "points outside"),
        (GAME | {"C:\\up.py": b""}, "points outside"),
        (GAME | {link(): b"../elsewhere"}, "is a link"),
        (GAME | {"big": bytes(5 << 20)}, "too large"),
        (GAME | {f"{n}.txt": b"" for n in range(500)}, "too large"),
        (GAME | {"line\nbreak": b""}, "a name that not every system allows"),
        ({"notes.txt": b""}, "has no __init__.py"),
        ({"a/__init__.py": b"", "b/__init__.py": b""}, "several games"),
    ],
)
def test_a_bad_zip_is_refused_with_the_cause(files, cause):
    with pytest.raises(UserError, match=cause):
        source.open_game(zipped(files))


@given(st.integers(0, 300), st.binary(min_size=1, max_size=4))
def test_a_spoiled_zip_is_opened_or_refused_and_nothing_else(at, noise):
    path = zipped(GAME)
    data = path.read_bytes()
    path.write_bytes(data[:at] + noise + data[at + len(noise) :])
    try:
        assert source.open_game(path).name == "cafe_racer"
    except UserError as error:
        assert path.name in str(error)


@pytest.mark.skipif(os.name == "nt", reason="needs links")
@pytest.mark.parametrize("target", ["../stock.uf2", ".."])
def test_a_link_out_of_a_folder_is_refused(target):
    (folder("moon") / "link").symlink_to(target)
    with pytest.raises(UserError, match="is a link"):
        source.open_game(Path("moon"))


@pytest.mark.parametrize("name", [*TAKEN_NAMES, "Menu", "quadbination"])
def test_a_name_that_ninepin_uses_is_refused(name):
    with pytest.raises(UserError, match="uses that name itself"):
        source.open_game(folder(name))


def test_two_games_may_not_share_a_name_but_one_may_be_given_twice():
    assert len(source.open_all([folder("moon"), Path("./moon")])) == 1
    with pytest.raises(UserError, match="would both be called moon"):
        source.open_all([Path("moon"), zipped(GAME, "Moon.zip")])


@given(st.text())
def test_any_title_gives_a_module_name_that_gives_itself(title):
    name = source.module_name(title)
    assert name.isidentifier() and name.isascii() and source.module_name(name) == name


def test_titles_in_other_scripts_get_different_names():
    assert source.module_name("Змейка") != source.module_name("Тетрис")
