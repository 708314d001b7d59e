"""The deals that the solver has won, from winnable-standard.txt and winnable-classic.txt."""

from micropython import const

from ninepin.engine.modules import beside
from ninepin.engine.random import Random

_COMMENT_LINES = const(2)
_DEALS = const(100)
_PIECE = const(256)  # bytes. MicroPython reads a line byte by byte, so most are skipped in pieces.


def pick(rules: str, random: Random) -> tuple[int, bytes]:
    """One deal at random, and the moves that win it."""
    line = _COMMENT_LINES + random.below(_DEALS)
    piece = bytearray(_PIECE)
    with open(beside(__file__, f"winnable-{rules}.txt"), "rb") as file:
        while (size := file.readinto(piece)) and (lines := piece.count(b"\n")) < line:
            line -= lines
        file.seek(-size, 1)
        for _ in range(line):
            file.readline()
        deal, moves = file.readline().split()
    return int(deal), moves
