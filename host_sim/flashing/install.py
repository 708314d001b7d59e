"""The ways in which `ninepin flash` installs, and the choice of board."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from host_sim import image
from host_sim.errors import UserError
from host_sim.flashing import backups, bootsel, questions, update
from host_sim.flashing.session import Session, visit
from host_sim.games.source import Source
from host_sim.image import base, firmware, manifest, pack, uf2
from host_sim.image.boards import (
    MICROPYTHON_VERSION,
    PICO,
    PICO_W,
    SECTOR,
    Board,
    Chip,
    boards_with,
)
from host_sim.link import serial_port
from ninepin.base import ini

_HAS_LITTLEFS = """\
from uctypes import bytes_at
print(any(bytes_at(block + 8, 8) == b"littlefs" for block in {blocks}))
"""


@dataclass(frozen=True)
class Request:
    """What the user asked of `flash`."""

    board: Board | None = None
    video: str | None = None
    games: Sequence[Source] = ()
    backup: Mapping[str, bytes] = field(default_factory=dict)
    agreed: bool = False

    def program(self, board: Board | None) -> dict[str, bytes]:
        return firmware.program_files() | firmware.games_files(self.games, board)


def find_board() -> Path | str:
    """The drive or the port of the only board."""
    drives, ports = bootsel.drives(), serial_port.board_ports()
    found: list[Path | str] = [*drives, *ports]
    if len(found) > 1:
        choices = [f"--drive {drive}" for drive in drives] + [f"--port {port}" for port in ports]
        raise UserError(
            f"Found {len(found)} boards. Unplug the others, or choose with {' or '.join(choices)}."
        )
    if not found:
        bootsel.check_none_is_out_of_reach()
        raise UserError(
            "No Pico found. Use a USB cable that carries data, not only power. If the board is "
            "new, or runs something other than MicroPython, hold BOOTSEL while you plug it in."
        )
    return found[0]


def over_serial(port: str, request: Request) -> None:
    """Update the files of a board that runs MicroPython."""
    with visit(port, request.board) as session:
        if not _needs_the_plain_image(session, request):
            _update(session, request)
            return
        questions.confirm(
            f"A {PICO_W.name}'s own MicroPython keeps too much memory for Wi-Fi to run the "
            f"games. This installs the {PICO.name}'s, which has no Wi-Fi, and keeps your files. "
            f"To stay with this one, add --board {PICO_W.option}.",
            request.agreed,
        )
        copy = _prepare_reinstall(session, request)
    copy()


def from_bootsel(drive: Path, request: Request) -> None:
    """Install MicroPython alone, which leaves the file system as it is, and then update that.

    In BOOTSEL mode a board with a radio looks like one without, and its larger image would
    overwrite the other's files. So the smaller image goes first, and looks at the flash.
    """
    chip = _chip_at(drive, request.board)
    plain, wireless = boards_with(chip)
    stock = _stock_for(chip, request.board or (None if base.is_named() else plain))
    request.program(stock.board)  # A fault in a game shows before the board is touched.
    with visit(_install_micropython(stock, drive)) as session:
        if stock.board == wireless or not _has_a_radio(session, wireless, request):
            _update(session, request)
            return
        stock = base.find(wireless)
        known = bootsel.drives()
        session.link.enter_bootsel()
    drive = bootsel.wait_for_drive(known, f"ninepin flash --board {wireless.option}")
    over_serial(_install_micropython(stock, drive), request)


def wipe(target: Path | str, request: Request) -> None:
    """Replace everything on a board, with one UF2."""
    warning = "This erases every file on the board: scores, settings, games and all."
    if isinstance(target, Path):
        chip = _chip_at(target, request.board)
        plain, wireless = boards_with(chip)
        board = request.board
        if board is None and not base.is_named():
            board = wireless if _ask_about_radio(wireless, request.agreed) else plain
        data = _build(_stock_for(chip, board), request, {})
        questions.confirm(warning, request.agreed)
    else:
        with visit(target, request.board) as session:
            data = _build(_stock_of(session, request), request, {})
            questions.confirm(warning, request.agreed)
            known = bootsel.drives()
            session.link.enter_bootsel()
        target = bootsel.wait_for_drive(known, "ninepin flash --wipe")
    _copy(data, target)


def reinstall(port: str, request: Request) -> None:
    """Replace a board's MicroPython and file system, with a UF2 that holds the owner's files."""
    with visit(port, request.board) as session:
        copy = _prepare_reinstall(session, request)
    copy()


def _prepare_reinstall(session: Session, request: Request) -> Callable[[], None]:
    """Back the board up, and put it in BOOTSEL mode. Call the result once its port is closed."""
    stock = _stock_of(session, request)
    owners = backups.fetch(session.files)
    backup = backups.new_path()
    backups.save(backup, owners)
    data = _build(stock, request, owners)
    known = bootsel.drives()
    session.link.enter_bootsel()
    retry = f"ninepin flash --board {stock.board.option} --restore {backup}"
    return lambda: _copy(data, bootsel.wait_for_drive(known, retry))


def _update(session: Session, request: Request) -> None:
    identity = session.identity
    identity.check_chip()
    identity.check_micropython()
    if not identity.is_tested_version:
        print(f"Ninepin is untested on this version. --reinstall installs {MICROPYTHON_VERSION}.")
    layouts = pack.layouts(identity.board, request.program(identity.board))
    outcome = update.update(session.files, layouts, request.video or "vga")
    print(outcome)
    if request.backup:
        backups.restore(session.files, request.backup, request.agreed)
    command = f"set video {request.video}" if request.video else "state"
    session.start_ninepin([*outcome.written, firmware.SETTINGS] if outcome.written else [], command)


def _chip_at(drive: Path, wanted: Board | None) -> Chip:
    chip = bootsel.chip_of(drive)
    print(f"Found an {chip.name} board in BOOTSEL mode at {drive}.")
    if wanted and wanted.chip != chip:
        raise UserError(f"That is not a {wanted.name}. Leave out --board, or check the drive.")
    return chip


def _stock_for(chip: Chip, board: Board | None) -> base.BaseImage:
    stock = base.find(board)
    if stock.board.chip != chip:
        raise UserError(f"That is not a {stock.board.name}, whose image {base.VARIABLE} names.")
    return stock


def _needs_the_plain_image(session: Session, request: Request) -> bool:
    return session.identity.board == PICO_W and not request.board and not base.is_named()


def _stock_of(session: Session, request: Request) -> base.BaseImage:
    plain = boards_with(session.identity.check_chip())[0]
    if _needs_the_plain_image(session, request):
        return base.find(plain)
    if board := session.identity.board or request.board:
        return base.find(board)
    raise UserError(
        f"There is no image for this board. To use the {plain.name}'s, add --board {plain.key}."
    )


def _install_micropython(stock: base.BaseImage, drive: Path) -> str:
    """Returns the serial port that the board then has."""
    known = serial_port.board_ports()
    print(f"Installing MicroPython {stock.version} for the {stock.board.name}. Your files stay.")
    bootsel.copy(uf2.write(stock.pages, stock.board.chip), drive)
    try:
        return bootsel.wait_for_port(known)
    except UserError as error:
        raise UserError(
            f"MicroPython is installed, but Ninepin is not yet. {error} Then run `ninepin flash` "
            "again. A new board needs no serial port if you hold BOOTSEL and add --wipe."
        ) from error


def _has_a_radio(session: Session, wireless: Board, request: Request) -> bool:
    """The two keep their files in different places, so those tell which this one is."""
    blocks = (wireless.filesystem_start, wireless.filesystem_start + SECTOR)
    as_wireless = session.files.run(_HAS_LITTLEFS.format(blocks=blocks)).strip() == "True"
    as_plain = bool(session.files.sizes())
    if request.board or base.is_named():
        if as_wireless and not as_plain:
            raise UserError(
                f"This board holds the files of a {wireless.name}. Hold BOOTSEL while you plug it "
                f"in, and add --board {wireless.option} to keep them, or --wipe."
            )
        return False
    if as_plain != as_wireless:
        return as_wireless
    if not as_plain:
        return _ask_about_radio(wireless, request.agreed)
    if request.agreed or not questions.can_ask():
        raise UserError("Cannot tell whether this board has a radio. Name it with --board.")
    return questions.ask(f"Did it last run as a {wireless.name}, with that board's MicroPython?")


def _ask_about_radio(wireless: Board, agreed: bool) -> bool:
    if wireless == PICO_W:
        return False  # It is better off with the plain image anyway.
    if questions.can_ask() and not agreed:
        return questions.ask(f"Is it a {wireless.name}, with a metal shield?")
    remedy = f"For a {wireless.name}, add --board {wireless.option}."
    print(f"Taking it for a board with no radio. {remedy}")
    return False


def _build(stock: base.BaseImage, request: Request, on_board: Mapping[str, bytes]) -> bytes:
    """A UF2 after which the board holds the program, these files and the backup, and no more."""
    if replaced := [p for p, data in request.backup.items() if on_board.get(p, data) != data]:
        questions.confirm(f"This replaces the board's {', '.join(replaced)}.", request.agreed)
    program = request.program(stock.board)
    owners = {**on_board, **request.backup}
    for listing in filter(manifest.is_manifest, program.keys() & owners.keys()):
        owners = manifest.without_listed(listing, owners)  # an earlier version of a game
    files = program | backups.beside(owners, program)
    if firmware.SETTINGS not in files:
        files[firmware.SETTINGS] = firmware.settings_file(request.video or "vga")
    elif request.video:
        files[firmware.SETTINGS] = ini.update(files[firmware.SETTINGS], "video", request.video)
    print(f"The UF2 holds Ninepin and MicroPython {stock.version} for the {stock.board.name}.")
    return image.build(stock, firmware.for_uf2(files), wipe=True)


def _copy(data: bytes, drive: Path) -> None:
    bootsel.copy(data, drive)
    print("The board took the UF2, and has restarted.")
