"""Tell whether a Pico can run a game, by playing it on an emulated one."""

import argparse
import re
from pathlib import Path

from host_sim.errors import UserError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=Path, metavar="FOLDER|FILE.zip", help="the game")
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="gives other random input (default: 1)"
    )
    parser.add_argument(
        "--board",
        type=str.lower,
        choices=("pico", "pico_w", "pico_w_wifi"),
        help="default: the board of the image that MICROPYTHON_UF2 names, or else pico",
    )
    parser.epilog = "Exits with 1 if the game fails there, or plays differently from the PC."


def run(args: argparse.Namespace) -> int:
    from host_sim.check import rehearsal, report, trial
    from host_sim.games import source
    from host_sim.image import base, firmware

    game = source.open_game(args.game)
    board = base.board_for(args.board)
    try:
        files = firmware.game_files(game, board)
    except UserError as error:
        raise UserError(re.sub(r"(\.py) line (\d+)", r"\1:\2", str(error))) from error
    script = rehearsal.rehearse(game, args.seed)
    stock = base.find(board)
    figures = trial.play(stock, game.name, files, script)
    print(*report.lines(str(args.game), stock.board.name, figures), sep="\n")
    return 0
