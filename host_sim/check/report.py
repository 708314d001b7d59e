"""What `ninepin check` says of a game that passed."""

from collections.abc import Iterator

from host_sim.check.trial import Figures

TICK_US = 1_000_000 / 60
OFTEN = 0.1  # of all ticks


def lines(game: str, board: str, figures: Figures) -> Iterator[str]:
    worst = figures.worst_us
    allocated = f"{figures.most_allocated} bytes"
    if figures.allocating_ticks:
        allocated += f" at most, in {figures.allocating_ticks} of {figures.probed_ticks} ticks"
    yield f"Worst tick           {worst / 1000:.1f} ms, {worst / TICK_US:.0%} of a frame"
    yield f"Allocated in a tick  {allocated}"
    yield f"Memory               {figures.weight}"
    yield f"Loading              {figures.load_us / 1000:.0f} ms"
    if figures.mean_us > TICK_US:
        yield "Most ticks take longer than a frame, so the game will run slowly. Do less in each."
    elif worst > TICK_US:
        yield "A tick over 100% is a short stutter. That is fine for a change of screen."
    if figures.allocating_ticks > OFTEN * figures.probed_ticks:
        yield "Allocating in play brings on garbage collections, and each is a short stutter."
    if figures.weight.spare < 0:
        yield "It fitted this time, but may run out of memory when it is paused or saves."
    yield (
        f"{game} runs on an emulated {board}, "
        f"and played as on the PC for {figures.compared_ticks:,} ticks."
    )
