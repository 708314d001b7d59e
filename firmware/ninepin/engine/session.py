"""What the system lends a game while it runs."""

from micropython import const

from ninepin.base.requests import Question, Signature, check_choices
from ninepin.base.sample import PADDLES
from ninepin.engine.random import Random

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol

    from ninepin.base.requests import Choice, Requests
    from ninepin.engine.controls import Controls
    from ninepin.engine.screen import Screen
    from ninepin.engine.sound import Sound

    class _Scores(Protocol):
        def best(self, key: str) -> int: ...
        def initials(self, key: str) -> str: ...
        def offer(self, key: str, score: int) -> bool: ...
        def is_new(self, key: str) -> bool: ...
        def sign(self, key: str, initials: str) -> None: ...


_LONGEST_KEY = const(40)
_LONGEST_INITIALS = const(12)
_HIGHEST_SCORE = 10**18


class Session:
    """A game may depend on what a replay holds: `seed`, `options`, `mode`, `saved` and input.

    High scores differ from board to board, so they may change only the picture and the sound.
    """

    def __init__(
        self,
        name: str,
        seed: int,
        options: "dict[str, Any]",
        mode: str,
        screen: "Screen",
        sound: "Sound",
        controls: "Controls",
        scores: "_Scores",
        requests: "Requests",
    ) -> None:
        self.name = name
        self.seed = seed
        self.options = options
        self.mode = mode  # "title" from the menu, "play" from the console, or "demo"
        self.saved: Any = None  # the game's last snapshot
        self.screen = screen
        self.sound = sound
        self.controls = controls
        self.random = Random(seed)
        self._scores = scores
        self._requests = requests

    def pause(self) -> None:
        """Open the pause menu after this tick."""
        self._requests.any = self._requests.pause = True

    def quit(self) -> None:
        """Go back to the menu after this tick."""
        self._requests.any = self._requests.quit = True
        self._requests.again = False

    def restart(self) -> None:
        """Start the game over after this tick, with its `options` as they are then."""
        self.quit()
        self._requests.again = True

    def save_soon(self) -> None:
        """Have `Game.snapshot` stored. Writing stops a Pico briefly, so ask only between turns."""
        self._requests.any = self._requests.save = True

    def ask(self, question: str, choices: "Sequence[Choice]", selected: int = 0) -> None:
        """After this tick, put a question in a menu, and call the function of the answer."""
        _check_text(question, "question", 120)
        check_choices(choices, "choices")
        if not (isinstance(selected, int) and 0 <= selected < len(choices)):
            raise ValueError(f"selected must be the number of a choice, not {selected!r}")
        self._requests.any = True
        self._requests.question = Question(question, choices, selected)

    def best(self, key: str) -> int:
        """One of this game's high scores, or 0."""
        _check_text(key, "key", _LONGEST_KEY)
        return self._scores.best(key)

    def initials(self, key: str) -> str:
        """Who holds a high score, or an empty string."""
        _check_text(key, "key", _LONGEST_KEY)
        return self._scores.initials(key)

    def offer(self, key: str, score: int) -> bool:
        """Offer a finished game's score. True if it is the new high score."""
        _check_text(key, "key", _LONGEST_KEY)
        if type(score) is not int:
            raise TypeError(f"score must be an int, not {score!r}")
        if score > _HIGHEST_SCORE:
            raise ValueError("score must have at most 18 digits")
        return self._scores.offer(key, score)

    def ask_initials(self, key: str, player: int | None = None, ink: int | None = None) -> None:
        """After this tick, let a player sign a high score, if this session has set it.

        `player` is a paddle, 0 to 3, where 0 and 2 also stand for the sticks. Without one, any
        controller signs. `ink` is the player's colour.
        """
        _check_text(key, "key", _LONGEST_KEY)
        for name, value, count in (("player", player, PADDLES), ("ink", ink, 16)):
            if value is not None and not (isinstance(value, int) and 0 <= value < count):
                raise ValueError(f"{name} must be 0 to {count - 1}, not {value!r}")
        if self._scores.is_new(key):
            self._requests.any = True
            self._requests.signatures.append(Signature(key, -1 if player is None else player, ink))

    def sign(self, key: str, initials: str) -> None:
        """Put initials to a high score, for a game that asks for them in its own way."""
        _check_text(key, "key", _LONGEST_KEY)
        _check_text(initials, "initials", _LONGEST_INITIALS)
        self._scores.sign(key, initials)


def _check_text(text: object, name: str, longest: int) -> None:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {text!r}")
    if len(text) > longest:
        raise ValueError(f"{name} must have at most {longest} characters, not {len(text)}")
