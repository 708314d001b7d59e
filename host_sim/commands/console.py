"""Open the console of a connected Pico, or of a simulator."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from host_sim.errors import UserError
from host_sim.games import source


def configure(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--port", help="the board's serial port, if it is not the only one")
    where.add_argument("--sim", action="store_true", help="use a simulator, which starts paused")
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="keep the simulator's saves here (default: nowhere)",
    )
    source.add_option(parser)
    parser.add_argument("--watch", action="store_true", help="show the screen live, and play")


def run(args: argparse.Namespace) -> int:
    return _simulator(args) if args.sim else _board(args)


def _simulator(args: argparse.Namespace) -> int:
    from host_sim.sim.board import SimBoard
    from host_sim.simulator import Simulator
    from host_sim.terminal.attend import attend
    from host_sim.terminal.sim_link import SimLink

    games = source.open_all(args.games)
    with (
        TemporaryDirectory(prefix="ninepin-") as scratch,
        Simulator(SimBoard(args.data or scratch), games) as simulator,
    ):
        return attend(SimLink(simulator), args.watch)


def _board(args: argparse.Namespace) -> int:
    from host_sim.terminal.attend import attend
    from host_sim.terminal.board_link import BoardLink

    if args.data:
        raise UserError("--data goes with --sim. A board keeps its data on its own flash.")
    if args.games:
        raise UserError("--game goes with --sim. For a board, use `ninepin flash --game`.")
    return attend(BoardLink(args.port), args.watch)
