"""`ninepin flash`, `backup` and `restore`, with real mpremote and pyserial, and a fake board."""

import errno
import os
import socket
import zipfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial

from host_sim.errors import UserError
from host_sim.flashing import backups, bootsel, questions
from host_sim.image import base, filesystem, firmware, uf2
from host_sim.image.boards import BOARDS, PICO, PICO2, PICO2_W, PICO_W
from host_sim.link import raw_repl as link
from host_sim.link import serial_port
from tests.support.fake_images import program, stock_image
from tests.support.fake_pico import FakePico

PROGRAM = program(loop=b"new")
OWNERS = {"saves/scores": b"precious", "settings.ini": b"video = pal\n"}


@pytest.fixture(autouse=True)
def a_small_program(monkeypatch):
    monkeypatch.setattr(firmware, "program_files", lambda: PROGRAM)
    monkeypatch.setattr(bootsel, "WAIT_SECONDS", 0.2)
    monkeypatch.setattr("sys.platform", "linux")


def plug_in(monkeypatch, *devices):
    ports = [SimpleNamespace(device=device, vid=0x2E8A, pid=5) for device in devices]
    modem = SimpleNamespace(device="modem", vid=0x1234, pid=5)
    monkeypatch.setattr(serial_port.list_ports, "comports", lambda: [modem, *ports])


@pytest.fixture
def mount(monkeypatch, tmp_path):
    """mount(): a BOOTSEL drive. As a real one does, it goes away on a UF2's last block."""

    def mount(board_id="RPI-RP2", label=None, then=list):
        drive = tmp_path / "my media" / (label or board_id)
        drive.mkdir(parents=True, exist_ok=True)
        info = drive / "INFO_UF2.TXT"
        info.write_text(f"UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: {board_id}\n")
        escaped = str(drive).replace(" ", "\\040")
        Path("mounts").write_text(f"proc /proc proc rw 0 0\n/dev/sdb1 {escaped} vfat rw 0 0\n")

        def sync(_):
            try:
                uf2.read((drive / "NINEPIN.UF2").read_bytes())
            except uf2.Uf2Error:
                return
            info.unlink()
            then()
            raise OSError(errno.EIO, "Input/output error")

        monkeypatch.setattr(os, "fsync", sync)
        return drive

    return mount


def files_in_uf2(drive, board=PICO):
    flash = bytearray(board.chip.flash_size)
    uf2.program(flash, (drive / "NINEPIN.UF2").read_bytes())
    files = filesystem.read_files(board, flash)
    del files[firmware.NEW_UF2]
    return files


def test_flash_finds_the_board_names_it_updates_it_and_restarts_it(ninepin, monkeypatch):
    pico = FakePico(program(loop=b"old", stale=b"") | OWNERS)
    with pico.serve() as url:
        plug_in(monkeypatch, url)
        status, said = ninepin("flash", "--video", "ntsc")
    assert status == 0 and "Raspberry Pi Pico with RP2040, running MicroPython 1.28.0" in said
    assert "100%" in said and "2 copied and verified, 1 unchanged, 1 removed" in said
    assert pico.files() == PROGRAM | OWNERS
    assert pico.console_lines == ["set video ntsc"] and "Ninepin is running" in said


@pytest.mark.parametrize(
    ("board", "arguments", "cause"),
    [
        ({"machine": "Raspberry Pi Pico2 with RP2350-RISCV", "mpy": 12038}, [], "--reinstall"),
        ({"machine": "Generic ESP32 module with ESP32"}, [], "needs a Pico or a Pico 2"),
        ({"version": (1, 22, 2), "mpy": 4614}, [], "1.22.2 cannot load Ninepin's .mpy files"),
        ({"machine": PICO_W.machine}, ["--board", "pico"], "not a Raspberry Pi Pico."),
        ({"machine": PICO_W.machine}, ["--reinstall", "-y"], "not the Raspberry Pi Pico W"),
        ({}, ["--wipe"], "again with --yes"),
        ({"commands_until_unplugged": 3}, [], "Lost contact"),
    ],
)
def test_a_board_that_cannot_be_flashed_is_left_as_it_was(ninepin, board, arguments, cause):
    pico = FakePico(OWNERS)
    vars(pico).update(board)
    with pico.serve() as url:
        status, said = ninepin("flash", "--port", url, *arguments)
    assert status == 1 and cause in said
    assert pico.files() == OWNERS


def test_a_program_that_does_not_start_is_reported_with_its_traceback(ninepin):
    pico = FakePico(PROGRAM | OWNERS)
    pico.console_reply = b"Traceback:\r\nMemoryError\r\n>>> "
    with pico.serve() as url:
        status, said = ninepin("flash", "--port", url)
    assert status == 1 and "did not start" in said and "MemoryError" in said


def test_a_port_that_never_answers_is_given_up(ninepin, monkeypatch):
    monkeypatch.setattr(link, "TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        status, said = ninepin("flash", "--port", f"socket://127.0.0.1:{silent.getsockname()[1]}")
    assert status == 1 and "No MicroPython prompt" in said


def test_no_board_and_two_boards_are_explained(ninepin, monkeypatch, mount):
    assert "No Pico found" in ninepin("flash")[1]
    assert "No Pico with MicroPython" in ninepin("backup")[1]
    Path("labels/RPI-RP2").mkdir(parents=True)
    assert "udisksctl mount" in ninepin("flash")[1]
    plug_in(monkeypatch, "A", "B")
    assert "2 boards: A, B" in ninepin("backup")[1]
    drive = mount()
    assert f"--drive {drive} or --port A or --port B" in ninepin("flash")[1]


@pytest.mark.skipif(os.name == "nt", reason="needs a pty")
def test_a_port_that_another_program_holds_is_busy(ninepin):
    ends = os.openpty()
    with serial_port.open_port(os.ttyname(ends[1])) as held:
        assert held.dtr
        status, said = ninepin("flash", "--port", held.port)
    for end in ends:
        os.close(end)
    assert status == 1 and "is busy" in said


@pytest.mark.parametrize(
    ("raised", "cause"),
    [
        ((errno.EACCES, "could not open port"), "No permission.*dialout"),
        ((errno.EBUSY, "could not open port"), "is busy"),
        ((errno.ENOENT, "could not open port"), "There is no port"),
        (("could not open port 'COM3': PermissionError(13, 'Access is denied.')",), "is busy"),
        (("could not open port 'COM3': FileNotFoundError(2, 'The system')",), "There is no port"),
    ],
)
def test_each_systems_failure_to_open_names_its_cause(monkeypatch, raised, cause):
    def refuse(_):
        raise serial.SerialException(*raised)

    monkeypatch.setattr(serial.Serial, "open", refuse)
    with pytest.raises(UserError, match=cause):
        serial_port.open_port("COM3")


@pytest.fixture
def images(monkeypatch):
    """Every board's image is in the cache."""
    monkeypatch.delenv(base.VARIABLE)
    Path("cache").mkdir()
    for board in BOARDS.values():
        Path("cache", board.image_name).write_bytes(stock_image(board))


@pytest.fixture
def in_bootsel(monkeypatch, mount, images):
    """in_bootsel(chip, *picos): a board that wakes as each of these in turn, after each UF2."""
    taken = []
    monkeypatch.setattr(bootsel, "WAIT_SECONDS", 5)
    monkeypatch.setattr(bootsel, "_opens", bool)  # A fake board takes one connection.

    def in_bootsel(chip, pico, *later):
        def wake():
            taken.append((drive / "NINEPIN.UF2").read_bytes())
            plug_in(monkeypatch, stack.enter_context(pico.serve()))

        plug_in(monkeypatch)
        drive = mount(chip.drive, then=wake)
        pico.on_bootloader = lambda: in_bootsel(chip, *later)
        return taken

    with ExitStack() as stack:
        yield in_bootsel


def running(board, files=None):
    pico = FakePico(files)
    pico.machine, pico.mpy = board.machine, 4870 if board.chip == PICO.chip else 7942
    return pico


@pytest.mark.parametrize("board", [PICO, PICO2], ids=lambda board: board.key)
def test_bootsel_mode_gets_micropython_alone_and_keeps_every_file(ninepin, in_bootsel, board):
    pico = running(board, program(loop=b"old") | OWNERS)
    taken = in_bootsel(board.chip, pico)
    status, said = ninepin("flash")
    assert status == 0 and "Ninepin is running" in said
    assert taken == [stock_image(board)] and pico.files() == PROGRAM | OWNERS


def test_a_board_with_a_radio_is_known_by_where_its_files_lie(ninepin, in_bootsel):
    first, second = running(PICO2), running(PICO2_W, OWNERS)
    first.other_flash[PICO2_W.filesystem_start + 8] = b"littlefs"
    taken = in_bootsel(PICO2.chip, first, second)
    assert ninepin("flash")[0] == 0
    assert taken == [stock_image(PICO2), stock_image(PICO2_W)]
    assert first.files() == {} and second.files() == PROGRAM | OWNERS


@pytest.mark.parametrize("options", [[], ["--board", "pico_w"]])
def test_a_pico_w_moves_to_the_plain_image_with_its_files(ninepin, mount, images, options):
    pico = running(PICO_W, program(loop=b"old") | OWNERS)
    drives = []
    pico.on_bootloader = lambda: drives.append(mount())
    with pico.serve() as url:
        status, said = ninepin("flash", "--port", url, "--yes", *options)
    assert status == 0 and "no Wi-Fi" in said
    assert files_in_uf2(drives[0], PICO) == PROGRAM | OWNERS


@pytest.mark.parametrize(("options", "updated"), [([], False), (["--board", "pico_w_wifi"], True)])
def test_a_pico_w_keeps_its_own_image_unless_its_owner_agrees(ninepin, images, options, updated):
    pico = running(PICO_W, OWNERS)
    with pico.serve() as url:
        status, _ = ninepin("flash", "--port", url, *options)
    assert (status == 0, "main.py" in pico.files()) == (updated, updated)
    assert OWNERS.items() <= pico.files().items()


@pytest.mark.parametrize(("option", "board"), [("pico_w", PICO), ("pico_w_wifi", PICO_W)])
def test_a_pico_ws_uf2_has_its_own_image_only_if_that_is_spelt_out(ninepin, images, option, board):
    assert ninepin("build", "--board", option)[0] == 0
    assert board.machine.encode() in Path("ninepin.uf2").read_bytes()


def test_the_plain_image_may_be_named_for_a_pico_w(ninepin):
    status, said = ninepin("build", "--board", "pico_w")
    assert status == 0 and "for your Pico W too" in said


def test_the_wrong_board_option_does_not_write_over_a_pico_ws_files(ninepin, in_bootsel):
    pico = running(PICO)
    pico.other_flash[PICO_W.filesystem_start + 4096 + 8] = b"littlefs"
    in_bootsel(PICO.chip, pico)
    status, said = ninepin("flash", "--board", "pico")
    assert status == 1 and "--board pico_w_wifi to keep them" in said and pico.files() == {}


def test_a_serial_port_that_does_not_appear_is_explained(ninepin, mount):
    mount()
    status, said = ninepin("flash")
    assert status == 1 and "Ninepin is not yet" in said and "--wipe" in said


def test_wiping_needs_a_yes_and_erases_the_mirror_too(ninepin, mount):
    drive = mount()
    status, said = ninepin("flash", "--wipe")
    assert status == 1 and "erases every file" in said and not (drive / "NINEPIN.UF2").exists()
    status, said = ninepin("flash", "--wipe", "--yes", "--video", "pal")
    assert status == 0 and "has restarted" in said
    assert files_in_uf2(drive) == PROGRAM | {"settings.ini": b"video = pal\n"}
    assert uf2.read((drive / "NINEPIN.UF2").read_bytes())[PICO.mirror_start] == uf2.ERASED


def test_on_a_terminal_it_asks_which_board_it_is(ninepin, mount, monkeypatch, images):
    monkeypatch.setattr(questions, "can_ask", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: "Y")
    drive = mount("RP2350")
    assert ninepin("flash", "--wipe")[0] == 0
    assert "main.py" in files_in_uf2(drive, PICO2_W)


def test_an_image_for_another_board_is_not_copied(ninepin, mount):
    drives = [mount("RP2350")]
    assert "not a Raspberry Pi Pico" in ninepin("flash", "--yes")[1]
    drives.append(mount())
    assert "not the Raspberry Pi Pico W" in ninepin("flash", "--yes", "--board", "pico_w_wifi")[1]
    assert "not the drive of a Pico" in ninepin("flash", "--yes", "--drive", ".")[1]
    assert not any((drive / "NINEPIN.UF2").exists() for drive in drives)


def test_a_uf2_that_is_cut_off_or_ignored_is_not_called_a_success(ninepin, mount, monkeypatch):
    def unplugged(_):
        raise OSError(errno.EIO, "Input/output error")

    mount()
    monkeypatch.setattr(os, "fsync", lambda _: None)
    assert "did not restart" in ninepin("flash", "--yes")[1]
    monkeypatch.setattr(os, "fsync", unplugged)
    monkeypatch.setattr(bootsel, "_CHUNK", 512)
    assert "was cut off" in ninepin("flash", "--yes")[1]


@pytest.mark.parametrize("label", ["RPI-RP2", "NO NAME", "NO NAME 1"])
def test_the_drive_is_found_on_macos_and_a_refusal_is_named(ninepin, monkeypatch, mount, label):
    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    drive = mount(label=label)
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr(bootsel, "_MACOS_VOLUMES", drive.parent)
    Path("mounts").unlink()
    assert bootsel.drives() == [drive]
    monkeypatch.setattr(Path, "open", refuse)
    for where in ([], ["--drive", drive]):
        assert "let your terminal use removable volumes" in ninepin("flash", *where)[1]


def test_windows_looks_only_at_removable_drives(monkeypatch):
    kernel32 = SimpleNamespace(GetDriveTypeW=lambda root: {"C:\\": 3, "E:\\": 2}.get(root, 1))
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr("sys.platform", "win32")
    assert bootsel._mount_points() == [Path("E:\\")]


def test_reinstall_replaces_an_old_micropython_and_keeps_the_owners_files(ninepin, mount):
    pico = FakePico(OWNERS | {"main.py": b"blink"})
    drives = []
    pico.mpy, pico.on_bootloader = 4614, lambda: drives.append(mount())
    with pico.serve() as url:
        assert ninepin("flash", "--port", url, "--reinstall", "--yes")[0] == 0
    assert files_in_uf2(drives[0]) == PROGRAM | OWNERS | {"main.py.bak": b"blink"}
    with zipfile.ZipFile(next(Path().glob("ninepin-backup-*.zip"))) as backup:
        assert backup.read("main.py") == b"blink"


def test_a_backup_goes_back_by_restore_or_inside_a_uf2(ninepin, mount):
    with FakePico(PROGRAM | OWNERS).serve() as url:
        assert ninepin("backup", "mine.zip", "--port", url)[0] == 0
    assert "already there" in ninepin("backup", "mine.zip")[1]
    pico = FakePico(PROGRAM | {"saves/scores": b"newer"})
    with pico.serve() as url:
        assert (
            "replaces the board's saves/scores" in ninepin("restore", "mine.zip", "--port", url)[1]
        )
    assert pico.files()["saves/scores"] == b"newer"
    with pico.serve() as url:
        assert ninepin("restore", "mine.zip", "--port", url, "--yes")[0] == 0
    assert pico.files() == PROGRAM | OWNERS
    drive = mount()
    assert ninepin("flash", "--wipe", "--yes", "--restore", "mine.zip")[0] == 0
    assert files_in_uf2(drive) == PROGRAM | OWNERS


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("../up", 1, "points outside"),
        ("finish_update.py", 1, "cannot go"),
        ("big", 5 << 20, "more than"),
    ],
)
def test_a_zip_that_is_no_backup_is_refused(ninepin, name, size, cause):
    assert "Cannot read" in ninepin("restore", "other.zip")[1]
    assert "not a zip" in ninepin("restore", "stock.uf2")[1]
    with zipfile.ZipFile("other.zip", "w") as archive:
        archive.writestr(name, bytes(size))
        archive.writestr("settings.ini", b"")
    assert cause in ninepin("restore", "other.zip")[1]


def test_video_changes_that_one_setting_in_a_uf2_that_holds_the_owners_files(ninepin, mount):
    backups.save(Path("mine.zip"), {"settings.ini": b"# attic\nvideo = pal\nvolume = 3\n"})
    drive = mount()
    assert ninepin("flash", "--wipe", "--yes", "--restore", "mine.zip", "--video", "ntsc")[0] == 0
    assert files_in_uf2(drive)["settings.ini"] == b"# attic\nvideo = ntsc\nvolume = 3\n"


def test_dtr_is_raised_on_the_line(monkeypatch):
    """pyserial's loop-back plug wires DTR to DSR. It starts low here, whatever the default."""
    plug = serial.serial_for_url("loop://", do_not_open=True)
    plug.dtr = False
    monkeypatch.setattr(serial, "serial_for_url", lambda *_, **__: plug)
    with serial_port.open_port("plug") as port:
        assert port.dsr
