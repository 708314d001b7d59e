"""The canvas, and the simulator's `framebuf` beside MicroPython's own."""

import json
import random
import zlib
from array import array

import numpy as np
import pytest

from host_sim.sim import framebuf
from ninepin.engine.canvas import Canvas
from ninepin.engine.screen import pen
from tests.support.graphics import lay, noise, save_png, shown


def calls(count, width, height):
    chance = random.Random(4)

    def point():
        return [chance.randrange(-20, width + 20), chance.randrange(-20, height + 20)]

    def length():
        return chance.choice((0, 1, 2, chance.randrange(70)))

    for _ in range(count):
        c, f = chance.randrange(16), chance.random() < 0.5
        corners = [chance.randrange(-30, 30) for _ in range(2 * chance.randrange(1, 7))]
        yield chance.choice(
            [
                ["pixel", *point(), c],
                ["hline", *point(), length(), c],
                ["vline", *point(), length(), c],
                ["line", *point(), *point(), c],
                ["rect", *point(), length() + 1, length() + 1, c, f],
                ["fill_rect", *point(), length(), length(), c],
                ["ellipse", *point(), length(), length(), c, f, chance.choice((15, c))],
                ["poly", *point(), corners, c, f],
                ["poly", *point(), [corner // 8 for corner in corners], c, f],
                ["scroll", chance.randrange(-9, 9), chance.randrange(-40, 40)],
            ]
        )


def run(target, call):
    getattr(target, call[0])(*[array("h", a) if isinstance(a, list) else a for a in call[1:]])


def test_the_simulators_framebuf_gives_micropythons_pixels(micropython, tmp_path):
    script = [["fill", 3], *calls(4000, 64, 48)]
    (tmp_path / "calls.json").write_text(json.dumps(script))
    printed = micropython(
        """
import array, binascii, framebuf, json
pixels = bytearray(32 * 48)
target = framebuf.FrameBuffer(pixels, 64, 48, framebuf.GS4_HMSB)
for call in json.load(open("calls.json")):
    getattr(target, call[0])(*[array.array("h", a) if type(a) is list else a for a in call[1:]])
    print(binascii.crc32(pixels))
"""
    )
    pixels = bytearray(32 * 48)
    target = framebuf.FrameBuffer(pixels, 64, 48, framebuf.GS4_HMSB)
    for call, theirs in zip(script, printed.split(), strict=True):
        run(target, call)
        assert zlib.crc32(pixels) == int(theirs), call


@pytest.mark.parametrize("layout", ["RGB565", "GS8"])
def test_the_simulators_framebuf_fills_whole_bytes_as_micropythons_does(micropython, layout):
    source = f"""
import binascii, framebuf
pixels = bytearray(2 * 40 * 25)
target = framebuf.FrameBuffer(pixels, 40, 25, framebuf.{layout})
sums = []
for n in range(500):
    target.fill_rect(n * 7 % 59 - 9, n * 5 % 37 - 6, n % 23 - 2, n % 11 - 2, n % 256)
    sums.append(binascii.crc32(pixels))
"""
    exec(source, ours := {})
    assert json.loads(micropython(source + "print(sums)")) == ours["sums"]


def test_the_screen_shows_all_that_framebuf_would_draw(screen):
    canvas = Canvas(screen)
    pixels = bytearray(32000)
    plain = framebuf.FrameBuffer(pixels, 320, 200, framebuf.GS4_HMSB)
    for call in [["fill", 6], *calls(300, 320, 200)]:
        run(canvas, call)
        run(plain, call)
        screen.render()
        assert screen.frame == pixels, call


def test_a_band_has_the_screens_coordinates_and_reads_back(screen):
    canvas = Canvas(screen, 16, 32)
    canvas.vline(5, 0, 200, 9)
    assert np.argwhere(shown(screen)).tolist() == [[y, 5] for y in range(16, 32)]
    assert [canvas.pixel(5, y) for y in (15, 16, 31, 32)] == [None, 9, 9, None]
    assert [screen.pixel(x, 16) for x in (-1, 4, 5, 320)] == [None, 0, 9, None]
    canvas.remove()
    assert not shown(screen).any()


@pytest.mark.parametrize("scale", [1, 3, 8, 20])
def test_text_and_numbers_are_the_font_at_any_pixel_and_scale(screen, scale):
    screen.text(0, 0, "a♥é", pen(7))
    screen.text(0, 1, " -40", pen(7, 2))
    cells = shown(screen)[:16, :32].repeat(scale, 0).repeat(scale, 1)
    screen.clear(0)
    canvas = Canvas(screen)
    canvas.text("a♥é", 3, 5, 7, scale)
    canvas.number(8888, 3, 5 + 8 * scale, 7, 4, scale, 2)
    canvas.number(-40, 3, 5 + 8 * scale, 7, 4, scale, 2)
    picture = np.zeros((200, 320), int)
    lay(picture, cells, 3, 5)
    assert np.array_equal(shown(screen), picture)


def test_a_picture_of_any_size_is_clipped(screen, tmp_path):
    art, picture = noise(75, 40), np.full((200, 320), 6)
    canvas = Canvas(screen)
    canvas.fill(6)
    for x, y in (-7, -3), (280, 181):
        canvas.picture(save_png(tmp_path / "logo.png", art), x, y)
        lay(picture, art, x, y)
    assert np.array_equal(shown(screen), picture)
