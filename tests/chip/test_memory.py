"""The heap of the emulated chip, after every screen and game has run."""

import pytest

from tests.support import chip_wear
from tests.support.chip_play import ok, state
from tests.support.chip_wear import KB, OUR_GAMES

pytestmark = [pytest.mark.chip, pytest.mark.xdist_group("memory")]

missed = pytest.mark.xfail(reason="a goal that is missed: see docs/performance.md", strict=True)


@pytest.fixture(scope="module")
def worn(boot):
    chip = boot(files=chip_wear.PROBES)
    chip_wear.wear_out(chip)
    return chip


@pytest.fixture(scope="module")
def room(worn):
    return chip_wear.room_for_a_game(worn.clone())


def test_a_game_can_hold_the_80_kb_that_the_authors_guide_promises(room):
    largest, held = room
    assert largest >= chip_wear.ONE_PIECE and held >= 80 * KB


@missed
def test_a_game_can_hold_88_kb(room):
    assert room[1] >= chip_wear.ROOM_FOR_A_GAME


@pytest.mark.parametrize("game", OUR_GAMES)
def test_our_games_leave_32_kb_after_power_up(boot, game):
    chip = boot(files=chip_wear.PROBES)
    assert chip_wear.left_by(chip, game) >= chip_wear.LEFT_BY_OUR_GAMES


@missed
def test_our_games_leave_32_kb_after_everything_has_run(worn):
    for game in OUR_GAMES:
        assert chip_wear.left_by(worn.clone(), game) >= chip_wear.LEFT_BY_OUR_GAMES


@pytest.mark.parametrize("game", OUR_GAMES)
def test_our_games_leave_room_for_the_console_under_the_pause_menu(worn, game):
    chip = worn.clone()
    ok(chip, f"start {game} seed=1", "step 2", "tap menu", "stats", "set volume 3")
    assert state(chip)["game"] == game


@pytest.mark.parametrize("game", OUR_GAMES)
def test_our_games_leave_room_to_save_a_recording(worn, game):
    chip = worn.clone()
    ok(chip, "record on", f"start {game} seed=1", "step 2", "record save")
    assert state(chip)["game"] == game


def test_options_are_read_even_if_the_game_in_play_leaves_no_room_for_another(worn):
    chip = worn.clone()
    ok(chip, "record on", "start scoundretscii", "start quadbination computers=0,3,3,3")
    assert state(chip)["game"] == "quadbination"


def test_the_c_stack_always_has_room_for_the_frame_interrupt(worn):
    assert 0 < chip_wear.deepest_stack(worn) <= chip_wear.STACK_LIMIT
