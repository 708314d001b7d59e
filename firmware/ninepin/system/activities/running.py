"""What playing, the demo and a replay have in common: a game, and the requests that it makes."""

from micropython import const

from ninepin.base.loading import batch
from ninepin.engine.game import Game
from ninepin.system.activities import Activity
from ninepin.system.library import PACKAGE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ninepin.base.requests import Requests
    from ninepin.engine.session import Session

    Load = Callable[[str], Any]  # imports a game by its name


class Running(Activity):
    game: Game

    def __init__(self, session: "Session", requests: "Requests", load: "Load") -> None:
        self.name = session.name
        self.session = session
        self.game = Game(session)
        self._requests = requests
        self._load = load

    def open(self) -> None:
        module = self._load(self.name)
        if not hasattr(module, "Play"):
            raise TypeError(f"{self.name}/__init__.py has no class Play, which every game needs")
        self.game = module.Play(self.session)
        self.game.draw()

    def preload(self) -> None:
        if type(self.game).preload is not Game.preload:
            batch.keep(PACKAGE)  # It has loaded its first screen already.
            self.game.preload()

    def abort(self, error: BaseException) -> None:
        self.release_game()  # Memory may have run out.
        self._requests.clear()

    def release_game(self) -> None:
        """Let the garbage collector have the game. An empty one stands in for it."""
        self.game = Game(self.session)

    def close(self) -> None:
        self.game.leave()

    def state(self) -> dict[str, object]:
        state = self.game.state()
        if not isinstance(state, dict):
            raise TypeError(f"Play.state() must return a dict, not a {type(state).__name__}")
        check_json(state, "what Play.state() returns")
        return dict(state, game=self.name)


def crash_result(error: BaseException) -> dict[str, str]:
    """What a recording ends on, in place of a state."""
    return {"crash": type(error).__name__}


def check_json(value: object, source: str) -> None:
    """Refuse what JSON cannot hold. MicroPython would write it all the same, and spoil the file."""
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, (str, int)):
                raise TypeError(f"{source} has a {type(key).__name__} as a key: use strings")
            check_json(value[key], source)
    elif isinstance(value, (list, tuple)):
        for item in value:
            check_json(item, source)
    elif isinstance(value, float):
        if value - value:
            raise TypeError(f"{source} holds {value}, which JSON cannot")
    elif value is not None and not isinstance(value, (str, int, bool)):
        raise TypeError(f"{source} holds a {type(value).__name__}, which JSON cannot")
