"""The scenes are preloaded where there is room, and else loaded one at a time."""

import sys
from types import SimpleNamespace

from host_sim.headless import Headless
from tests.support.scoundretscii import taps

DEAL_37 = "right right right right up up up right down down down fire"  # Two punches kill.
TOUR = [
    *taps(f"up up fire left up up fire {DEAL_37} down down"),
    "step 200",
    *taps("fire"),
    "tap menu",
    *taps("down fire"),
]


def tour(monkeypatch, has_room):
    """What each step shows, and the game's modules that had to be loaded on the way."""
    sim, wanted, shown = Headless(), [], []
    sim.board.has_room = lambda: has_room
    sim.machine.start("scoundretscii", seed=1, mode="title")
    with monkeypatch.context() as patch:
        spy = SimpleNamespace(find_spec=lambda name, *_: wanted.append(name))
        patch.setattr(sys, "meta_path", [spy, *sys.meta_path])
        for line in TOUR:
            sim.ok(line)
            shown.append((sim.state()["phase"], sim.text()))
    return shown, {name.rpartition(".")[2] for name in wanted if "scoundretscii" in name}


def test_with_room_no_change_of_scene_loads_code(monkeypatch):
    shown, loaded = tour(monkeypatch, has_room=True)
    assert {phase for phase, _ in shown} == {"title", "help", "entry", "play", "ending"}
    assert loaded == set()


def test_without_room_the_scenes_load_as_needed_and_look_the_same(monkeypatch):
    shown, loaded = tour(monkeypatch, has_room=False)
    assert loaded >= {"title", "entry", "table", "ending", "winnable"}
    assert shown == tour(monkeypatch, has_room=True)[0]
