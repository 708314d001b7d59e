"""The boards that Ninepin runs on, and where stock MicroPython keeps their files."""

from dataclasses import dataclass

FLASH_START = 0x1000_0000
FLASH_SIZE = 2 * 1024 * 1024  # Of a Pico and a Pico W.
SECTOR = 4096  # The least that the flash can erase, and one littlefs block.
PAGE = 256  # The least that it can program, and the payload of one UF2 block.
INLINE = 512  # MicroPython's littlefs keeps a file up to this size inside its folder's log.
TINY = 64  # Up to this size, that costs too little time to be worth a block.
MIRROR_BLOCKS = 48  # Just below the file system: see firmware/ninepin/pico/mirror.py.

MICROPYTHON_VERSION = "1.28.0"  # the one that we download
TESTED_VERSIONS = ("1.28", "1.29")
_RELEASE_DATE = "20260406"


@dataclass(frozen=True)
class Chip:
    name: str
    family: int  # of its UF2 files
    drive: str  # the Board-ID of its BOOTSEL drive
    flash_size: int  # on Raspberry Pi's own boards
    ram_end: int


RP2040 = Chip("RP2040", 0xE48BFF56, "RPI-RP2", FLASH_SIZE, ram_end=0x2004_2000)
RP2350 = Chip("RP2350", 0xE48BFF59, "RP2350", 2 * FLASH_SIZE, ram_end=0x2008_2000)
CHIPS = (RP2040, RP2350)
LARGEST_FLASH = RP2350.flash_size


@dataclass(frozen=True)
class Board:
    key: str
    name: str  # as MicroPython spells it
    chip: Chip
    blocks: int

    @property
    def filesystem_start(self) -> int:
        return FLASH_START + self.chip.flash_size - self.blocks * SECTOR

    @property
    def mirror_start(self) -> int:
        return self.filesystem_start - MIRROR_BLOCKS * SECTOR

    @property
    def machine(self) -> str:
        """What MicroPython calls this board, in its image and in sys.implementation."""
        return f"{self.name} with {self.chip.name}"

    @property
    def option(self) -> str:
        """What `--board` takes, to mean this board with its own image."""
        return "pico_w_wifi" if self == PICO_W else self.key

    @property
    def image_name(self) -> str:
        return f"RPI_{self.key.upper()}-{_RELEASE_DATE}-v{MICROPYTHON_VERSION}.uf2"


PICO = Board("pico", "Raspberry Pi Pico", RP2040, blocks=352)
PICO_W = Board("pico_w", "Raspberry Pi Pico W", RP2040, blocks=212)
PICO2 = Board("pico2", "Raspberry Pi Pico2", RP2350, blocks=768)
PICO2_W = Board("pico2_w", "Raspberry Pi Pico 2 W", RP2350, blocks=640)
BOARDS = {board.key: board for board in (PICO, PICO_W, PICO2, PICO2_W)}


def boards_with(chip: Chip) -> tuple[Board, Board]:
    """The board without a radio, and the one with."""
    plain, wireless = (board for board in BOARDS.values() if board.chip == chip)
    return plain, wireless


def is_tested(version: str) -> bool:
    """Whether Ninepin has run on this MicroPython, whatever its patch number."""
    return ".".join(version.split(".")[:2]) in TESTED_VERSIONS
