"""Maps, a canvas, cells and sprites together, against a slow painter of whole pictures."""

import random
from itertools import pairwise

import numpy as np
import pytest

from ninepin.devices.cover import Cover
from ninepin.engine.canvas import Canvas
from ninepin.engine.screen import pen
from ninepin.engine.sprites import FLIP_X, FLIP_Y, Sheet, Sprite
from ninepin.engine.tilemap import EMPTY, TileMap
from tests.support.graphics import CLEAR, lay, map_pixels, noise, save_map, save_png, shown

SIZES = [(16, 16), (32, 32), (1, 1), (13, 5), (25, 32), (8, 8)]


def look(sprite, art):
    width = sprite.sheet.width
    image = art[:, sprite.frame * width :][:, :width]
    image = image[:: -1 if sprite.flip & FLIP_Y else 1, :: -1 if sprite.flip & FLIP_X else 1]
    return image if sprite.ink is None else np.where(image == CLEAR, CLEAR, sprite.ink)


def with_cells(screen, picture, see_through):
    bits = np.unpackbits(np.frombuffer(bytes(screen.font.bits), np.uint8)).reshape(256, 8, 8)
    glyphs, pens = np.frombuffer(bytes(screen.cells), np.uint8).reshape(25, 40, 2).T
    inked = bits[glyphs.T].transpose(0, 2, 1, 3).reshape(200, 320)
    pens = pens.T.repeat(8, 0).repeat(8, 1)
    paper = np.where(see_through[:, None] & (pens < 16), picture, pens >> 4)
    return np.where(inked, pens & 15, paper)


@pytest.mark.parametrize(
    ("size", "columns", "rows", "wrap"),
    [(8, 70, 40, False), (16, 30, 20, False), (32, 14, 9, True), (8, 7, 3, True)],
)
def test_drawing_only_what_changed_gives_the_whole_picture(
    screen, tmp_path, size, columns, rows, wrap
):
    chance = random.Random(size)
    tileset = noise(4 * size, 2 * size, 1)
    grid = np.random.default_rng(2).integers(0, 9, (rows, columns))
    level = TileMap(screen, save_map(tmp_path / "a.tmj", tileset, size, grid), 16, 168, wrap)
    canvas, painted = Canvas(screen, 176, 200), np.zeros((200, 320), int)
    sprites = []
    for number, (width, height) in enumerate(SIZES * 2):
        art = noise(3 * width, height, number)
        sheet = Sheet(screen, save_png(tmp_path / f"{number}.png", art), width, height)
        sprites.append((Sprite(level if number % 2 else screen, sheet), art, number % 2))
    backed = np.r_[[False] * 16, [True] * 152, [False] * 8, [True] * 24]
    for _ in range(60):
        for _ in range(chance.randrange(6)):
            entry = chance.choice(sprites)
            sprite, art, on_map = entry
            x, y = chance.randrange(-40, 330), chance.randrange(-40, 210)
            match chance.randrange(12):
                case 0:
                    level.scroll(level.x + chance.randrange(-9, 20), chance.randrange(-9, 200))
                case 1:
                    column, row = chance.randrange(columns), chance.randrange(rows)
                    grid[row, column] = chance.randrange(9)
                    level.set_tile(column, row, int(grid[row, column]) - 1)
                case 2:
                    screen.text(x // 8, y // 8, "A ♥", pen(7, chance.choice((0, 0, 6))))
                case 3:
                    canvas.fill_rect(x, y, 31, 90, x & 15)
                    lay(painted, np.full((90, 31), x & 15), x, y, 176)
                case 4:
                    canvas.blit(sprite.sheet, x, y % 50 + 150, sprite.frame, sprite.flip)
                    sprite.ink = None
                    lay(painted, look(sprite, art), x, y % 50 + 150, 176)
                case 5:
                    sprite.frame, sprite.flip = chance.randrange(3), chance.randrange(4)
                case 6:
                    sprite.ink = chance.choice((None, 0, 15))
                case 7:
                    sprite.hide()
                case 8:
                    sprite.to_front()
                    sprites.remove(next(each for each in sprites if each is entry))
                    sprites.append(entry)
                case _:
                    sprite.move(x + on_map * level.x, y + on_map * level.y)
        whole = map_pixels(tileset, size, grid)
        picture = painted.copy()
        picture[16:168] = whole.take(range(level.y, level.y + 152), 0, mode="wrap").take(
            range(level.x, level.x + 320), 1, mode="wrap"
        )
        picture = with_cells(screen, picture, backed)
        for sprite, art, on_map in sprites:
            if sprite.visible and on_map:
                lay(
                    picture, look(sprite, art), sprite.x - level.x, sprite.y - level.y + 16, 16, 168
                )
            elif sprite.visible:
                lay(picture, look(sprite, art), sprite.x, sprite.y)
        assert np.array_equal(shown(screen), picture)


@pytest.fixture
def scene(screen, tmp_path):
    grid = np.random.default_rng(2).integers(1, 9, (20, 30))
    level = TileMap(screen, save_map(tmp_path / "a.tmj", noise(64, 32), 16, grid), top=16)
    sheet = Sheet(screen, save_png(tmp_path / "s.png", noise(32, 32)))
    screen.text(0, 0, "SCORE", pen(1))
    return level, Sprite(level, sheet, 100, 50)


def test_a_scene_at_rest_is_not_drawn_again(screen, scene):
    assert screen.render()
    scene[0].scroll(0, 0)
    scene[1].move(100, 50)
    assert not screen.render()


def test_a_cover_is_opaque_leaves_the_rest_and_goes_without_trace(screen, scene):
    before = shown(screen)
    cover = Cover(screen.renderer)
    screen.fill(13, 9, 8, 4, 32, pen(0))
    covered = before.copy()
    covered[72:104, 104:168] = 0
    assert np.array_equal(shown(screen), covered)
    assert screen.row(0).startswith("SCORE")
    cover.lift()
    assert np.array_equal(shown(screen), before)


def test_a_removed_map_takes_its_sprites_along(screen, scene):
    screen.render()
    scene[0].remove()
    assert not shown(screen)[16:].any()
    assert scene[0].tile(-1, 0) == EMPTY


def test_the_next_game_starts_without_the_layers(screen, scene):
    screen.render()
    Cover(screen.renderer)
    screen.reset()
    assert not shown(screen).any()


def test_pixels_touch_exactly_where_both_are_solid(screen, tmp_path):
    chance = random.Random(1)
    sprites = []
    for number, (width, height) in enumerate(SIZES):
        art = np.where(np.random.default_rng(number).random((height, width)) < 0.9, CLEAR, 0)
        art[0, 0] = 0
        sheet = Sheet(screen, save_png(tmp_path / f"{number}.png", art))
        sprites.append((Sprite(screen, sheet), art))
    answers = set()
    for _ in range(600):
        pair = chance.sample(sprites, 2)
        solid, boxes = np.zeros((2, 80, 80), int)
        for sprite, art in pair:
            sprite.move(chance.randrange(36), chance.randrange(36))
            sprite.flip = chance.randrange(4)
            place = np.s_[sprite.y : sprite.y + len(art), sprite.x : sprite.x + art.shape[1]]
            solid[place] += look(sprite, art) != CLEAR
            boxes[place] += 1
        answer = pair[0][0].overlaps(pair[1][0]), pair[0][0].touches(pair[1][0])
        assert answer == (boxes.max() == 2, solid.max() == 2)
        answers.add(answer)
        pair[chance.randrange(2)][0].hide()
        assert not pair[0][0].overlaps(pair[1][0])
    assert len(answers) == 3


def test_an_animation_goes_round_and_another_starts_afresh(screen, tmp_path):
    sprite = Sprite(screen, Sheet(screen, save_png(tmp_path / "a.png", noise(32, 8)), 8, 8))
    steps = [(sprite.animate((1, 3), 2), sprite.frame) for _ in range(5)]
    assert steps == [(False, 1), (False, 1), (False, 3), (True, 3), (False, 1)]
    assert [(sprite.animate(b"\2\0", 1), sprite.frame) for _ in "12"] == [(False, 2), (True, 0)]


def test_a_recoloured_sheet_leaves_the_first_as_it_was(screen, tmp_path):
    art = noise(11, 9)
    sheet = Sheet(screen, save_png(tmp_path / "a.png", art))
    Sprite(screen, sheet)
    Sprite(screen, sheet.recoloured({2: 6, 0: 1}), 16, 0).flip = FLIP_X
    picture = np.zeros((200, 320), int)
    lay(picture, art, 0, 0)
    lay(picture, np.select([art == 2, art == 0], [6, 1], art)[:, ::-1], 16, 0)
    assert np.array_equal(shown(screen), picture)


def test_the_65th_sprite_is_refused_until_one_is_removed(screen, tmp_path):
    sheet = Sheet(screen, save_png(tmp_path / "a.png", np.ones((2, 2), int)))
    sprites = [Sprite(screen, sheet, 4 * number, 0) for number in range(64)]
    with pytest.raises(ValueError, match="at most 64 sprites"):
        Sprite(screen, sheet)
    assert shown(screen).sum() == 256
    sprites[3].remove()
    assert shown(screen).sum() == 252
    Sprite(screen, sheet, 0, 50)
    assert shown(screen).sum() == 256


def test_a_score_bar_that_has_changed_brings_the_deadline_forward(screen, scene):
    def shows_at_once(micros):
        screen.renderer.layers.begin_frame(1, iter((0, micros, micros)).__next__, 16_667)
        before = bytes(screen.frame)
        scene[0].scroll(scene[0].x + 1, 0)
        screen.render()
        return screen.frame != before

    screen.render()
    assert shows_at_once(4000)
    screen.text(6, 0, "1", pen(1))
    assert not shows_at_once(4000)


def test_a_scrolled_picture_that_would_tear_waits_for_the_next_frame(screen, scene):
    level, now = scene[0], [0]
    before = shown(screen)

    def frame(*tick_times):
        """Whether the picture changes before the frame's ticks, and after each."""
        pictures = [bytes(screen.frame)]
        screen.renderer.layers.begin_frame(len(tick_times), lambda: now[0], 16_667)
        pictures.append(bytes(screen.frame))
        for took in tick_times:
            now[0] += took
            level.scroll(level.x + 1, 0)
            screen.render()
            pictures.append(bytes(screen.frame))
        return [old != new for old, new in pairwise(pictures)]

    assert frame(3000) == [False, True]
    assert frame(1500, 1500) == [False, False, True]
    assert frame(6000) == [False, False]
    assert frame(6000) == [True, False]
    assert frame(1000) == [True, False]  # To catch up would paint twice, and skip a picture.
    assert frame() == [True]
    assert frame(1000) == [False, True]
    assert np.array_equal(shown(screen)[100:, :-7], before[100:, 7:])
