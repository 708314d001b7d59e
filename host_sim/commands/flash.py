"""Install or update Ninepin on a connected Pico."""

import argparse
from pathlib import Path

from host_sim.games import source


def configure(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--port", help="a serial port or pyserial URL (default: search)")
    where.add_argument("--drive", type=Path, help="the drive of a board in BOOTSEL mode")
    parser.add_argument(
        "--board",
        type=str.lower,
        choices=("pico", "pico_w", "pico_w_wifi", "pico2", "pico2_w"),
        help="default: detect. pico_w_wifi keeps Wi-Fi, but leaves no room for our games",
    )
    parser.add_argument(
        "--video",
        type=str.lower,
        choices=("vga", "ntsc", "pal"),
        help="the video standard (default: as it is set, or vga on a new board)",
    )
    source.add_option(parser)
    how = parser.add_mutually_exclusive_group()
    how.add_argument(
        "--reinstall", action="store_true", help="replace MicroPython too, and keep your files"
    )
    how.add_argument("--wipe", action="store_true", help="erase all files, scores and settings")
    parser.add_argument("--restore", type=Path, metavar="FILE", help="install this backup too")
    parser.add_argument(
        "--yes", "-y", action="store_true", help="do not ask before erasing or replacing anything"
    )


def run(args: argparse.Namespace) -> int:
    from host_sim.flashing import backups, install
    from host_sim.image import base

    request = install.Request(
        base.board_for(args.board),
        args.video,
        source.open_all(args.games),
        backups.load(args.restore) if args.restore else {},
        args.yes,
    )
    target = args.drive or args.port or install.find_board()
    if args.wipe:
        install.wipe(target, request)
    elif isinstance(target, Path):
        install.from_bootsel(target, request)
    elif args.reinstall:
        install.reinstall(target, request)
    else:
        install.over_serial(target, request)
    return 0
