"""What the screens show."""

import itertools

import numpy as np
import pytest
from PIL import Image, ImageFilter

from host_sim.headless import Headless
from host_sim.video.live import LiveTV
from ninepin.games.quadbination.look import DARK_GREEN, DARK_RED, GOLD, PALE, PLAYER
from tests.support.quadbination import (
    Script,
    choose,
    each,
    lines_to_worst_tick,
    pause_by_paddle,
    play_whole_game,
    run_until,
    text,
)

BLOCKS = dict.fromkeys(range(0x2580, 0x25A0), " ")


def hints(sim, row=14):
    """The seat whose colour each marked column has."""
    papers = [sim.machine.screen.pen_at(x, row) >> 4 for x in range(40)]
    return {x: paper - PLAYER for x, paper in enumerate(papers) if paper != PALE}


def twins(sim, seat):
    state = sim.state()
    return [x for x in range(40) if state["combination"][x] == state["players"][seat]["digit"]]


def places(sim, colour, top=0, bottom=104):
    """The x and the y of each pixel of a colour."""
    ys, xs = np.nonzero(np.all(sim.picture()[top:bottom] == rgb(sim, colour), axis=2))
    return xs, ys + top


def rgb(sim, colour):
    return tuple(sim.machine.screen.colours[colour].to_bytes(3))


def test_hints_mark_the_columns_that_lack_my_digit_until_they_are_switched_off(sim):
    Script(sim).begin((2,))
    assert hints(sim) == hints(sim, 13) == dict.fromkeys(twins(sim, 1), 1)
    first, *others = twins(sim, 1)
    match = sim.game.match
    match.dial[first], match.owners[first] = match.combination[first], 1
    sim.ok("release pad2.button", "step 8")
    assert list(hints(sim)) == others
    pause_by_paddle(sim)
    choose(sim, "Hints: on")
    choose(sim, "Resume")
    sim.ok("step 8")
    assert not hints(sim)


def test_a_digit_that_no_column_lacks_gets_small_hints(sim):
    Script(sim).begin((1,))
    match = sim.game.match
    for x in twins(sim, 0):
        match.dial[x], match.owners[x] = match.combination[x], 2
    sim.ok("release pad1.button", "step 10")
    assert list(hints(sim)) == twins(sim, 0) and not hints(sim, 13)


def test_two_players_with_one_digit_share_its_hints(sim):
    script = Script(sim)
    script.begin((1, 2, 3, 4))
    while len(set(digits := each(sim, "digit"))) == 4:
        script.send("step 30", "release pad1.button", "step 7", "hold pad1.button")
    sim.ok(*[f"release pad{pad}.button" for pad in (1, 2, 3, 4)], "step 15")
    pair = [seat for seat in range(4) if digits.count(digits[seat]) == 2][:2]
    assert any([hints(sim).get(x), hints(sim, 13).get(x)] == pair for x in twins(sim, pair[0]))


@pytest.mark.parametrize("options", ["hints=off", "computers=0,3,3,3"])
def test_there_are_no_hints_when_off_nor_for_computers(sim, options):
    Script(sim).begin((1,), options=options)
    assert set(hints(sim).values()) == (set() if "off" in options else {0})


@pytest.mark.parametrize(("right", "colour"), [(True, DARK_GREEN + 1), (False, DARK_RED + 1)])
def test_a_landing_shows_its_points_where_it_fell_for_a_moment(sim, right, colour):
    script = Script(sim)
    script.begin((1,))
    column = next(x for x in range(2, 38) if (x in twins(sim, 0)) == right)
    script.aim(1, column)
    sim.ok("step 30", "release pad1.button", "step 2")
    xs, _ = places(sim, colour)
    assert abs((xs.min() + xs.max()) / 2 - (8 * column + 4)) < 2
    sim.ok("step 45")
    assert not places(sim, colour)[0].size


def test_the_screen_catches_up_with_the_busiest_tick_within_half_a_second(sim):
    lines_to_worst_tick(sim)
    sim.ok("step 13")
    assert each(sim, "bonuses")[0] == 1 and sim.state()["dial"].count(".") == 36
    sim.ok("step 25")
    digits = each(sim, "digit")
    assert all(sim.state()["combination"][x] == digits[seat] for x, seat in hints(sim).items())
    assert len(hints(sim)) >= 6
    rows = text(sim).upper().split("\n")
    assert sim.state()["dial"] == rows[16].replace("..", ".")
    assert [int(word) for word in rows[22].translate(BLOCKS).split()] == each(sim, "score")
    sim.ok(*[f"release pad{pad}.button" for pad in (1, 2, 3, 4)], "step 40")
    assert not places(sim, GOLD)[0].size


@pytest.mark.parametrize("shown", [True, False])
def test_the_bonus_explodes_where_it_is_caught_even_before_it_has_shown(sim, shown):
    script = Script(sim)
    script.begin((1,))
    script.aim(1, 10)
    match = sim.game.match
    match.bonus.x, match.bonus.away = 8 * 10 - 4, 0 if shown else 1000
    sim.ok("release pad1.button", "step 4")
    match.bonus.x, match.bonus.away, match.players[0].row = 8 * 10, 0, 9
    sim.ok("step 10")
    assert each(sim, "bonuses")[0] == 1 and sim.text().split("\n")[7].index("+30") == 9


@pytest.mark.parametrize("seed", range(2))
def test_a_piece_falls_smoothly_and_never_rises_but_to_restart(sim, seed):
    Script(sim).begin((1,))
    sim.game.match.bonus.away = 1000
    tops = [places(sim, PLAYER, bottom=120)[1].min()]
    for chance in np.random.default_rng(seed).random(200):
        sim.ok(("hold" if chance < 0.2 else "release") + " pad1.button", "step 1")
        tops.append(places(sim, PLAYER, bottom=120)[1].min())
        assert 0 <= tops[-1] - tops[-2] <= 7 or sim.game.match.players[0].row == 0
    assert len({top % 7 for top in tops}) > 2


@pytest.mark.parametrize("options", ["seed=1", "seed=2", "seed=3 length=20 digits=decimal"])
def test_an_empty_lobby_acts_out_each_lesson_and_changes_no_state(sim, options):
    sim.ok(f"start quadbination {options}")
    state = sim.state()
    for words, badge in [
        ("Steer", None),
        ("drop it fast", DARK_GREEN + 1),
        ("wrong digit", DARK_RED + 1),
        ("Catch", GOLD),
        ("all green", DARK_GREEN + 1),
    ]:
        assert words in sim.text()
        seen = set()
        for _ in range(20):
            sim.ok("step 10")
            for colour in (DARK_GREEN + 1, DARK_RED + 1, GOLD):
                ys = places(sim, colour, top=64)[1]
                if ys.size and np.bincount(ys).max() >= 14:  # a badge, and not the flying clock
                    seen.add(colour)
        assert badge in seen if badge else not seen
    assert sim.state() == state


def test_practice_digits_stay_clear_of_the_lobbys_text(sim):
    sim.ok("start quadbination computers=0,3,3,3", "turn pad1 500", "tap pad1.button")
    heading = sim.picture()[:64].copy()
    for _ in range(30):
        sim.ok("step 5")
        assert np.array_equal(sim.picture()[:64], heading)
    assert not any(
        character.isascii() and character.isalpha()
        for character in "".join(sim.text().split("\n")[8:15])
    )


def test_lines_of_text_never_touch():
    sim = Headless()
    sim.ok("start quadbination computers=0,1,2,3")
    screens = [sim.text()]
    pause_by_paddle(sim)
    screens.append(sim.text())
    choose(sim, "How to play")
    screens.append(sim.text())
    sim.ok("tap pad1.button")
    screens.append(sim.text())
    assert "HOW TO PLAY" in screens[-2] and "POINTS" in screens[-1]
    play_whole_game(sim)
    screens.append(sim.text())
    sim.ok("tap pad1.button")
    for screen in [*screens, sim.text()]:
        worded = [any(c.isascii() and c.isalnum() for c in row) for row in screen.split("\n")]
        assert not any(a and b for a, b in itertools.pairwise(worded)), screen


def test_the_picture_is_whole_again_just_after_the_help(sim):
    script = Script(sim)
    script.begin((1, 2, 3, 4))
    for _ in range(5):
        script.drop((1, 2, 3, 4))
    sim.ok(*[f"release pad{pad}.button" for pad in (1, 2, 3, 4)], "step 20")
    dial = sim.picture()[120:152].copy()
    sim.ok("tap menu", "tap joy1.down", "tap joy1.down", "tap joy1.fire")
    assert "HOW TO PLAY" in sim.text()
    sim.ok("tap menu", "tap menu", "step 4")
    assert np.array_equal(sim.picture()[120:152], dial) and "seconds" in sim.text()


def blurred_digits(strip):
    """The 40 digits of a strip of grey, out of focus, each with its brightness evened out."""
    grey = np.asarray(strip.resize((320, 16)).filter(ImageFilter.GaussianBlur(1.2)), float)
    return [(cell - cell.mean()) / cell.std() for cell in np.hsplit(grey, 40)]


@pytest.mark.parametrize("standard", ["ntsc", "pal"])
def test_on_a_blurred_tv_each_digit_looks_most_like_itself(sim, standard):
    Script(sim).begin((1,), seed=1)
    clean = Image.fromarray(sim.picture()[136:152]).convert("L")
    shapes = dict(zip(sim.state()["combination"], blurred_digits(clean), strict=True))
    for seed in (2, 3):  # with other neighbours
        Script(sim).begin((1,), seed)
        tv = Image.fromarray(LiveTV(standard).picture(sim.machine.screen)).convert("L")
        top = (tv.height - 200) // 2
        left = np.flatnonzero(np.asarray(tv)[top + 60] > 128)[0]  # the field's edge
        seen = blurred_digits(tv.crop((left, top + 136, left + 640, top + 152)))
        read = [min(shapes, key=lambda d: np.linalg.norm(cell - shapes[d])) for cell in seen]
        assert "".join(read) == sim.state()["combination"]


def test_players_and_right_and_wrong_differ_in_more_than_hue(sim):
    script = Script(sim)
    script.begin((1, 2, 3, 4))
    script.drop((1, 2, 3, 4))
    sim.ok("step 28")
    state = sim.state()
    grey = sim.picture() @ [0.299, 0.587, 0.114]

    def cell(x, y):
        return grey[8 * y : 8 * y + 8, 8 * x : 8 * x + 8]

    columns = [state["owners"].index(number) for number in "1234"]
    hats = [cell(column, 15) > 100 for column in columns]
    assert all((a != b).sum() >= 4 for a, b in itertools.combinations(hats, 2))
    assert cell(state["dial"].index("."), 18).max() - cell(columns[0], 18).max() > 80


def test_pictures(sim, reference):
    sim.ok("start quadbination seed=3", "turn pad1 500", "step 285")
    reference("quadbination-lobby", sim.picture())
    pause_by_paddle(sim)
    choose(sim, "How to play")
    reference("quadbination-help", sim.picture())
    script = Script(sim)
    script.begin((1, 2, 3, 4), seed=11)
    for _ in range(4):
        script.drop((1, 2, 3, 4))
    for pad, column, ticks in (2, 15, 3), (4, 33, 8), (1, 6, 6), (3, 24, 4):
        script.aim(pad, column)
        sim.ok(f"step {ticks}", f"release pad{pad}.button")
    sim.ok("step 3")
    reference("quadbination-play", sim.picture())
    sim.ok("start quadbination seed=5 length=20 digits=decimal computers=0,3,2,3")
    sim.ok("hold pad1.button", "step 180", "release pad1.button")
    run_until(sim, lambda match: match.touched and match.dial.count(16) < 18)
    sim.ok("step 20")
    reference("quadbination-bonus", sim.picture())
    play_whole_game(sim)
    sim.ok("step 310")
    reference("quadbination-result", sim.picture())
