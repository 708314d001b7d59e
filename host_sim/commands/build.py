"""Write one UF2 that holds MicroPython and Ninepin."""

import argparse
from pathlib import Path

from host_sim.errors import UserError
from host_sim.games import source


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--video",
        type=str.lower,
        choices=("vga", "ntsc", "pal"),
        default="vga",
        help="the video standard of a board that has no settings yet (default: vga)",
    )
    parser.add_argument(
        "--board",
        type=str.lower,
        choices=("pico", "pico_w", "pico_w_wifi", "pico2", "pico2_w"),
        help="default: the board of the image that MICROPYTHON_UF2 names, or else pico. "
        "pico_w_wifi keeps Wi-Fi, but leaves no room for our games",
    )
    parser.add_argument(
        "--output",
        "-o",
        type=Path,
        default=Path("ninepin.uf2"),
        metavar="FILE",
        help="default: ninepin.uf2",
    )
    parser.add_argument(
        "--package",
        type=Path,
        metavar="DIR",
        help="instead of a UF2, write a folder for `mpremote mip install`",
    )
    source.add_option(parser)


def run(args: argparse.Namespace) -> int:
    games = source.open_all(args.games)
    if args.package:
        _write_package(args, games)
    else:
        _write_uf2(args, games)
    return 0


def _write_package(args: argparse.Namespace, games: list[source.Source]) -> None:
    from host_sim.image import base, boards, firmware, pack, package

    # A package goes onto whatever MicroPython is there, so it must suit a Pico W's own too.
    board = boards.BOARDS.get(args.board) or base.board_for(args.board)
    files = firmware.program_files() | firmware.games_files(games, board)
    if args.package.resolve() == firmware.PACKAGE.parent.resolve():
        raise UserError(f"{args.package} holds Ninepin's source. Choose another --package.")
    try:
        description = package.write(args.package, next(pack.layouts(board, files)))
    except OSError as error:
        raise UserError(
            f"Cannot write {args.package} ({error.strerror}). Choose another --package."
        ) from error
    print(f"Wrote {args.package}. Install it with: mpremote mip install {description.as_posix()}")


def _write_uf2(args: argparse.Namespace, games: list[source.Source]) -> None:
    from host_sim import files, image
    from host_sim.image import base, firmware

    stock = base.find(base.board_for(args.board))
    contents = firmware.new_board_files(args.video) | firmware.games_files(games, stock.board)
    data = image.build(stock, firmware.for_uf2(contents))
    files.write_output(args.output, data, "Choose another --output.", image.UF2)
    added = f", with {', '.join(game.name for game in games)}" if games else ""
    print(
        f"Wrote {args.output} ({len(data) // 1024} KB): MicroPython {stock.version} and Ninepin "
        f"for the {stock.board.name}{added}. A new board starts in {args.video.upper()}."
    )
    if stock.board.key == "pico_w":
        print("This is the Pico W's own MicroPython, which leaves our games too little memory.")
    elif args.board == "pico_w":
        print("It is for your Pico W too, whose own MicroPython would leave the games no room.")
