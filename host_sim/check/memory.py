"""How much of a Pico's memory a game takes, and what to tell its author when that runs out."""

import re
from dataclasses import dataclass

KB = 1024
ONE_PIECE = 32 * KB
# Of the heap that is free beside a game, the pause menu and saving need up to 18 KB. The rest is
# for a board whose files are packed, which has less.
KEPT_BACK = 24 * KB

# Preloading would count as a game's memory. This one turns it off, since `bool()` is False.
EMPTY_GAME = """
from ninepin.engine.game import Game as Play
from ninepin.pico import heap

heap.has_room = bool
"""


@dataclass
class Weight:
    """The free heap beside an empty game and beside this one, at its start, with no preloading."""

    free_before: int = 0
    free_after: int = 0  # It stays 0 if the game has no room to start.

    @property
    def spare(self) -> int:
        return self.free_after - KEPT_BACK

    def __str__(self) -> str:
        taken = f"{round((self.free_before - self.free_after) / KB)} KB"
        if self.spare >= 0:
            return f"{taken}, with room for {self.spare // KB} KB more"
        return f"{taken}, which is {-(self.spare // KB)} KB more than a game can count on"


def advice(error: str, weight: Weight) -> str:
    """What to say after a MemoryError."""
    asked = re.search(r"allocating (\d+) bytes", error)
    if asked and int(asked[1]) > ONE_PIECE:
        return (
            f"It asks for {round(int(asked[1]) / KB)} KB in one piece, and a game can count on "
            f"only {ONE_PIECE // KB} KB. Split that buffer."
        )
    if not weight.free_after:
        return (
            "The game takes too much memory to start. It can count on "
            f"{(weight.free_before - KEPT_BACK) // KB} KB for its code, art, sounds and data, "
            "if no more than one of its buffers is large."
        )
    if weight.spare < 0:
        return f"The game takes too much memory: {weight}."
    return f"At its start the game took {weight}. It has taken too much since, in play."
