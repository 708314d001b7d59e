"""From the console's controls to what a game sees."""

import pytest

from ninepin.engine.controls import DOWN, FIRE, JOY2, RIGHT
from tests.support import games


@pytest.fixture
def sim(tmp_path):
    sim = games.simulator(tmp_path, idle=games.play("pass"))
    sim.ok("start idle")
    return sim


def test_a_held_direction_repeats_and_fire_does_not(sim):
    sim.ok("hold joy2.down", "hold joy2.fire")
    controls = sim.game.controls
    seen = []
    for _ in range(40):
        sim.ok("step 1")
        seen.append(controls.stick_repeat)
    assert [tick for tick, bits in enumerate(seen) if bits & DOWN] == [0, 24, 30, 36]
    assert [tick for tick, bits in enumerate(seen) if bits & FIRE] == [0]


def test_a_knob_covers_all_columns_evenly(sim):
    columns = []
    for value in range(1001):
        sim.ok(f"turn pad3 {value}", "step 1")
        columns.append(sim.game.controls.columns[2])
    assert columns == sorted(columns)
    assert {columns.count(column) for column in range(40)} == {25, 26}


def test_a_released_knob_stays_where_it_was(sim):
    sim.ok("turn pad1 700", "step 1", "release pad1", "step 1")
    controls = sim.game.controls
    assert (controls.columns[0], controls.plugged, controls.turned) == (27, 0, 0)


def test_a_knob_covers_all_320_positions_evenly(sim):
    positions = []
    for value in range(1001):
        sim.ok(f"turn pad3 {value}", "step 1")
        positions.append(sim.game.controls.positions[2])
    assert positions == sorted(positions)
    assert {positions.count(position) for position in range(320)} == {3, 4}


def directions_seen(sim, *stretches):
    """Hold each set of directions for its ticks, and return those that the game saw pressed."""
    remote = sim.machine.inputs.attach()
    seen = []
    for held, ticks in stretches:
        remote.held = held
        for _ in range(ticks):
            sim.advance()
            seen += [sim.game.controls.stick] * bool(sim.game.controls.stick)
    return seen


@pytest.mark.parametrize("stick", [0, JOY2])
@pytest.mark.parametrize(
    ("stretches", "four_ways", "eight_ways"),
    [
        ([(RIGHT, 9), (RIGHT | DOWN, 3), (RIGHT, 9)], [RIGHT], [RIGHT, DOWN]),
        ([(RIGHT, 9), (RIGHT | DOWN, 90)], [RIGHT], [RIGHT, DOWN]),
        ([(RIGHT, 9), (RIGHT | DOWN, 2), (DOWN, 4), (0, 9)], [RIGHT], [RIGHT, DOWN]),
        ([(RIGHT | DOWN, 3), (RIGHT, 9)], [RIGHT], [RIGHT | DOWN]),
        ([(RIGHT, 9), (RIGHT | DOWN, 2), (DOWN, 20)], [RIGHT, DOWN], [RIGHT, DOWN]),
        ([(RIGHT, 2), (DOWN, 2)], [RIGHT, DOWN], [RIGHT, DOWN]),
    ],
)
def test_a_slip_into_a_corner_reaches_only_a_game_that_wants_diagonals(
    sim, stick, stretches, four_ways, eight_ways
):
    stretches = [(held << stick, ticks) for held, ticks in stretches] + [(0, 1)]
    assert directions_seen(sim, *stretches) == eight_ways
    sim.game.DIAGONALS = False
    sim.advance()
    assert directions_seen(sim, *stretches) == four_ways


def test_a_start_goes_by_what_the_console_holds_now(sim):
    sim.ok("start scoundretscii seed=1", "tap joy1.fire")
    once = sim.state()
    sim.ok("hold joy1.fire", "step 1", "release joy1.fire", "turn pad1 800")
    sim.ok("start scoundretscii seed=1", "tap joy1.fire")
    assert sim.state() == once


def test_fire_plays_a_card_as_soon_as_a_long_left_is_let_go(sim):
    sim.ok("start scoundretscii seed=1", "hold joy1.left", "step 40", "release joy1.left")
    sim.ok("tap joy1.fire")
    assert "paused" not in sim.state() and sim.state()["room"][3] is None


def test_a_misspelt_attribute_is_an_error_that_names_it(sim):
    with pytest.raises(AttributeError, match="no attribute 'position'"):
        _ = sim.game.controls.position
    assert not sim.game.controls.positions_used
