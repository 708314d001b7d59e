"""The whole game, through the console."""

import json
import sys

import pytest

from host_sim.headless import Headless
from host_sim.sim.board import SimBoard
from tests.support.quadbination import (
    Script,
    choose,
    each,
    pause_by_paddle,
    play_whole_game,
    run_until,
    text,
)

KEYS = ["quadbination.team"] + [f"quadbination.player{n}" for n in (1, 2, 3, 4)]


def high_scores(sim):
    scores = json.loads(sim.ok("scores"))
    return [scores[key] for key in KEYS]


def listen(sim):
    heard = []
    sound = sim.machine.sound
    play, music = sound.play, sound.music
    sound.play = lambda name: (heard.append(name), play(name))
    sound.music = lambda name: (heard.append(f"music {name}"), music(name))
    return heard


def test_it_opens_in_the_lobby_with_exactly_the_published_state(sim):
    sim.ok("start quadbination seed=1")
    state = sim.state()
    combination = state.pop("combination")
    assert len(combination) == 40 and set(combination) == set("0123456789ABCDEF")
    player = {"joined": False, "digit": "0", "column": 0, "row": 0, "score": 200, "bonuses": 0}
    assert state == {
        "game": "quadbination",
        "phase": "lobby",
        "clock": 120,
        "team": 9000,
        "dial": "." * 40,
        "owners": "." * 40,
        "players": [player] * 4,
    }
    assert combination in text(sim).upper()


def test_a_button_held_from_before_the_start_counts_its_180_ticks(sim):
    sim.ok("hold pad3.button", "start quadbination")
    for ticks, phase in [(179, "lobby"), (1, "countdown"), (179, "countdown"), (1, "play")]:
        sim.ok(f"step {ticks}")
        assert sim.state()["phase"] == phase
    assert each(sim, "joined") == [False, False, True, False]


def test_the_press_that_chose_the_game_in_the_menu_joins_nobody(sim):
    sim.ok("hold joy1.fire", "step 1")
    sim.machine.start("quadbination")
    sim.ok("step 3", "release joy1.fire", "step 1")
    assert not any(each(sim, "joined"))


def test_a_knob_is_the_column_and_an_unplugged_player_stays(sim):
    sim.ok("start quadbination", "tap pad2.button", "turn pad2 1000", "step 1")
    assert each(sim, "column")[1] == 39
    sim.ok("release pad2", "step 20")
    assert each(sim, "column")[1] == 39
    sim.ok("turn pad2 0", "step 1")
    assert each(sim, "column")[1] == 0


@pytest.mark.parametrize(("stick", "seat"), [("joy1", 0), ("joy2", 2)])
def test_a_stick_plays_the_first_seat_of_its_port(sim, stick, seat):
    sim.ok("start quadbination", f"tap {stick}.fire", *[f"tap {stick}.right"] * 3)
    sim.ok(f"tap {stick}.left")
    assert each(sim, "joined") == [n == seat for n in range(4)]
    assert each(sim, "column") == [2 * (n == seat) for n in range(4)]
    sim.ok(f"hold {stick}.right", "step 10")
    assert each(sim, "column")[seat] == 3
    sim.ok("step 80")
    assert each(sim, "column")[seat] == 39


def test_a_resting_knob_yields_to_the_stick_until_it_turns(sim):
    sim.ok("start quadbination", "turn pad1 512", "step 1", "tap joy1.left", "step 5")
    assert each(sim, "column")[0] == 19
    sim.ok("turn pad1 1000", "step 1")
    assert each(sim, "column")[0] == 39


def test_a_solved_game_is_final_at_once_and_a_press_skips_the_tally(sim):
    play_whole_game(sim, pads=(2, 4))
    final = sim.state()
    assert final["dial"] == final["combination"] and set(final["owners"]) == {"2", "4"}
    scores = each(sim, "score")
    assert high_scores(sim) == [final["team"], 0, scores[1], 0, scores[3]]
    sim.ok("step 60", "turn pad2 0", "tap pad1.button")
    assert sim.state() == final
    assert "WINS" in sim.text() and str(scores[1]) in sim.text()
    sim.ok("tap pad1.button")
    assert (sim.state()["phase"], sim.state()["team"]) == ("lobby", 9000)
    assert not any(each(sim, "joined"))


def test_the_tally_ends_by_itself_on_the_screen_that_skipping_gives(sim):
    other = Headless()
    other.ok(*play_whole_game(sim), "tap pad1.button")
    heard = listen(sim)
    sim.ok("step 300")
    assert sim.text() == other.text()
    assert set(heard[:-1]) == {"tally"} and heard[-1] == "win"


def test_a_game_that_times_out_warns_and_waits_for_a_new_press(sim):
    heard = listen(sim)
    script = Script(sim)
    script.begin((1, 2))
    script.drop((1, 2))
    sim.ok("release pad2.button")
    run_until(sim, lambda match: match.clock == 0)
    final = sim.state()
    assert (final["phase"], final["team"]) == ("over", 0)
    sim.ok("step 400")  # with button 1 still down
    assert sim.state() == final and "TIME IS UP" in sim.text()
    assert heard[:7] == ["music lobby", "music None"] + ["count"] * 3 + ["go", "music play"]
    assert {"right", "wrong", "bonus"} < set(heard) and heard[-1] == "lose"
    assert heard.count("warning") >= 10
    sim.ok("tap joy1.fire")
    assert sim.state()["phase"] == "lobby"


def test_stick_down_fills_the_empty_seats_with_each_level_and_then_empties_them(sim):
    sim.ok("start quadbination", "tap pad2.button")
    for level in (1, 2, 3, 0):
        sim.ok("tap joy1.down")
        assert list(sim.game.seats.levels) == [level, 0, level, level]
        assert each(sim, "joined") == [level > 0, True, level > 0, level > 0]


def test_computers_never_start_a_game_and_a_person_takes_their_seat(sim):
    sim.ok("start quadbination computers=3,3,2,1", "step 400", "tap pad2.button")
    assert sim.state()["phase"] == "lobby" and all(each(sim, "joined"))
    assert list(sim.game.seats.levels) == [3, 0, 2, 1]


def test_a_computer_ignores_its_seats_controller_and_its_games_set_no_high_scores(sim):
    ends = []
    for meddling in ([], ["hold pad2.button", "turn pad3 900", "hold joy2.left"]):
        sim.ok("start quadbination seed=2 computers=0,3,3,3", "hold pad1.button", "step 180")
        sim.ok("release pad1.button", *meddling)
        run_until(sim, lambda match: match.phase == 3)
        ends.append(sim.state())
    assert ends[0] == ends[1] and ends[0]["dial"] == ends[0]["combination"]
    assert high_scores(sim) == [0] * 5


@pytest.mark.parametrize(
    "option",
    [
        "computers=1",
        "computers=0,1,2,4",
        "computers=0,1,2,3,1",
        "computers=",
        "deck=as",
        "length=30",
        "digits=9",
        "hints=",
    ],
)
def test_a_bad_option_is_refused_and_changes_nothing(sim, option):
    assert sim.send(f"start quadbination {option}").startswith("error:")
    assert sim.state()["game"] == "menu"


def test_the_demo_solves_a_game_and_ends(sim):
    sim.machine.start("quadbination", 5, mode="demo")
    assert sim.state()["phase"] == "countdown"
    run_until(sim, lambda match: match.phase == 3)
    assert sim.state()["dial"] == sim.state()["combination"]
    sim.advance(545)
    assert sim.state()["game"] == "menu"
    assert high_scores(sim) == [0] * 5


def test_a_stick_that_slips_upwards_pauses_nobody(sim):
    sim.ok("start quadbination", "tap joy1.fire", "hold joy1.right", "step 5", "hold joy1.up")
    sim.ok("step 5", "release joy1.up", "step 5")
    assert "paused" not in sim.state()
    sim.ok("release joy1.right", "step 1", "tap joy1.up")
    assert sim.state()["paused"]


def test_the_result_stays_until_a_press_and_then_each_signs_and_the_winner_for_the_team(sim):
    play_whole_game(sim, pads=(1, 2))
    winner = each(sim, "score").index(max(each(sim, "score")))
    sim.ok("step 400")
    assert "Press to sign" in sim.text()
    sim.ok("tap pad1.button", "step 30", "turn pad1 37", "turn pad2 62", "step 1")
    sim.ok(*["tap pad1.button"] * 3, "step 100", *["tap pad2.button"] * 3, "step 45")
    signed = [sim.machine.scores.initials(key) for key in KEYS]
    assert signed == [("AAA", "BBB")[winner], "AAA", "BBB", "", ""]
    assert "to join" in sim.text() and not any(each(sim, "joined"))


def end_with(sim, right, scores):
    """Let the clock run out with so many digits right, none of them anybody's."""
    Script(sim).begin((1, 2))
    sim.ok("release pad1.button", "release pad2.button")
    match = sim.game.match
    match.dial[:right] = match.combination[:right]
    match.players[0].score, match.players[1].score = scores
    match.clock = 1
    sim.ok("step 62", "tap pad1.button")


def test_the_starting_score_is_no_high_score_and_wins_nothing(sim):
    end_with(sim, 0, (200, 180))
    assert high_scores(sim) == [0] * 5
    assert "No winner" in sim.text() and "NEW" not in sim.text()
    sim.ok("tap pad1.button", "step 2")
    assert "to join" in sim.text()


def test_one_point_more_is_a_high_score_but_a_team_that_failed_has_none(sim):
    end_with(sim, 39, (200, 201))
    assert high_scores(sim) == [0, 0, 201, 0, 0] and "PLAYER 2 WINS" in sim.text()


@pytest.mark.parametrize(
    ("right", "words"), [(0, "TIME IS UP"), (20, "GOOD TRY! 20 to go"), (34, "Only 6 to go")]
)
def test_the_result_tells_how_near_the_team_came(sim, right, words):
    end_with(sim, right, (200, 200))
    assert words in sim.text()


def test_a_paddle_alone_seats_a_computer_and_makes_the_party_choices(sim):
    sim.ok("start quadbination", "turn pad1 1000", "tap pad1.button", "step 200")
    assert "knob far left, tap, tap, hold" in sim.text()
    pause_by_paddle(sim)
    for label in ("Seat 3", "Seat 3", "Length", "Digits"):
        choose(sim, label)
    assert "Seat 3: fair computer" in sim.text() and "0-9 only" in sim.text()
    choose(sim, "Resume")
    assert each(sim, "joined") == [True, False, True, False]
    assert sorted(sim.state()["combination"]) == sorted("0123456789" * 2)
    pause_by_paddle(sim)
    choose(sim, "Start over")
    assert len(sim.state()["combination"]) == 20 and each(sim, "joined")[2]


@pytest.mark.parametrize(
    ("options", "prefix"),
    [
        ("length=20", "short"),
        ("digits=decimal", "decimal"),
        ("length=20 digits=decimal", "short.decimal"),
    ],
)
def test_each_party_choice_has_high_scores_of_its_own(sim, options, prefix):
    play_whole_game(sim, pads=(2,), options=options)
    scores = {key: score for key, score in json.loads(sim.ok("scores")).items() if score}
    assert scores == {
        f"quadbination.{prefix}.player2": each(sim, "score")[1],
        f"quadbination.{prefix}.team": sim.state()["team"],
    }


def test_a_knob_and_a_stick_span_a_short_combination(sim):
    sim.ok("start quadbination length=20", "turn pad2 1000", "turn pad4 500")
    sim.ok("hold joy1.right", "step 100")
    assert each(sim, "column") == [19, 19, 0, 9]


@pytest.mark.parametrize("seed", range(3))
def test_computers_solve_a_short_decimal_combination(sim, seed):
    sim.ok(f"start quadbination seed={seed} length=20 digits=decimal computers=0,1,1,3")
    sim.ok("hold pad1.button", "step 180", "release pad1.button")
    run_until(sim, lambda match: match.phase == 3)
    assert sim.state()["dial"] == sim.state()["combination"]


def visit_every_screen(sim):
    """Yields after each of them."""
    sim.ok("start quadbination seed=1", "step 10")
    yield
    play_whole_game(sim, options="length=20")
    yield
    sim.ok("tap menu", "tap joy1.down", "tap joy1.fire")
    assert "HOW TO PLAY" in sim.text()
    yield
    sim.ok("tap menu", "tap menu", "step 300")
    yield
    sim.ok("tap pad1.button", "tap menu", "step 10", "tap joy1.down", "step 10")
    yield


def test_scenes_stay_loaded_only_where_there_is_room_and_look_the_same(monkeypatch):
    def look(room):
        monkeypatch.setattr(SimBoard, "has_room", lambda _: room)
        sim = Headless()
        return [
            (
                {name.rpartition(".")[2] for name in sys.modules if "games.quadbination." in name},
                sim.text(),
            )
            for _ in visit_every_screen(sim)
        ]

    scenes = {"lobby", "tutor", "scoreboard", "results", "help"}
    for (kept, screen), (fewer, same) in zip(look(True), look(False), strict=True):
        assert scenes <= kept and not scenes & fewer and screen == same


def test_party_choices_replay(tmp_path):
    sim = Headless(tmp_path)
    sim.ok("record on", "start quadbination seed=3", "turn pad1 900", "tap pad1.button")
    pause_by_paddle(sim)
    for label in ("Length", "Hints", "Seat 2", "Digits", "Resume"):
        choose(sim, label)
    sim.ok("hold pad1.button", "step 500", "start menu", "replay", "step 700")
    assert sim.state()["replay"] == "same" and len(sim.state()["combination"]) == 20
