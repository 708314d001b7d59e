"""Exercises a board through its console. It plays only demos, which never write to the flash."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from host_sim.errors import UserError
from host_sim.terminal.link import Link, require

_SETTLE_SECONDS = 0.3  # for a game's first ticks, which draw the whole screen

Stats = dict[str, Any]


@dataclass(frozen=True)
class Run:
    """One game's demo, with the console's `stats` at its start and at its end."""

    name: str
    seconds: float
    before: Stats
    after: Stats
    ended_on: str | None  # the screen that showed in its place, if it did not last

    @property
    def rate(self) -> float:
        """Ticks a second."""
        return float(self.after["ticks"] / self.seconds)

    def during(self, counter: str) -> int:
        """Of a figure that `stats` counts from power-up."""
        return int(self.after[counter] - self.before[counter])


@dataclass(frozen=True)
class Checkup:
    stats: Stats  # at the end
    runs: list[Run]
    ports: list[str]
    notes: list[str]
    crash: list[str]


def examine(link: Link, seconds: float, tell: Callable[[str], None]) -> Checkup:
    """Leaves the board at its menu. `tell` hears what is going on."""
    state = _ask(link, "state")
    if state["game"] not in ("menu", "crash") and not state.get("demo"):
        raise UserError(
            f"The board is in {state['game']!a}, and this would end it. "
            "Go to the board's menu, and run this again."
        )
    if "board" not in _ask(link, "stats"):
        raise UserError("This board has an older Ninepin. Update it with `ninepin flash`.")
    tell(f"This takes about {seconds:.0f} seconds. Leave the controllers plugged in and alone.")
    require(link, "resume")
    games = _ask(link, "demo")
    runs = []
    try:
        for name in games:
            tell(f"Playing the demo of {ascii(name)[1:-1]}...")
            runs.append(_play(link, name, seconds / len(games)))
    finally:
        require(link, "start menu")
    ports, notes, crash = (require(link, command)[:-1] for command in ("ports", "notes", "crash"))
    return Checkup(_ask(link, "stats"), runs, ports, notes, crash)


def _play(link: Link, name: str, seconds: float) -> Run:
    list(link.ask(f"demo {name}".encode()))  # If it crashes, `state` says so below.
    time.sleep(_SETTLE_SECONDS)
    before = _ask(link, "stats")
    began = time.monotonic()
    time.sleep(seconds)
    elapsed = time.monotonic() - began
    after = _ask(link, "stats")
    showing = _ask(link, "state")["game"]
    return Run(name, elapsed, before, after, None if showing == name else showing)


def _ask(link: Link, command: str) -> Any:
    return json.loads(require(link, command)[-1].removeprefix("ok"))
