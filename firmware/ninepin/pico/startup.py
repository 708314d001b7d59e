"""The steps of `boot.main` that are taken once. It is in memory only while they are."""

import array
import binascii
import errno
import io
import json
import os
import struct
import sys
import time

import machine

from ninepin.base.loading import transient
from ninepin.pico import chip, pads

_names = os.listdir("/")
_restarted = "restart.json" in _names  # Then fire may still be held from the menu.


def prepare() -> bool:
    """Set up the pins and the clock. False for a safe boot, which leaves them alone."""
    # A file may replace these built-in modules, so each import of one would search the flash.
    for module in (array, binascii, errno, io, json, machine, os, struct, time):
        sys.modules[module.__name__] = module
    if chip.IS_RISCV:
        print("Ninepin needs MicroPython's Arm build, and this is its RISC-V one.")
        print("To change to it and keep your files, run `ninepin flash --reinstall`.")
        return False
    if not _restarted and pads.safe_boot():
        print("Ninepin: safe boot. Let go of the controls and press Ctrl-D to start.")
        return False
    pads.quiet_regulator()  # A W starts its radio for this, which expects the stock clock.
    with transient():
        from ninepin.pico import clock
    clock.set_system_hz(clock.FASTEST_HZ)  # until a video standard has been chosen
    pads.prepare_ports()
    return True


def recover() -> bytes | None:
    """Bring back the files that our UF2 has just replaced. Returns the note of a restart."""
    if "new_uf2" in _names:
        with transient():
            from ninepin.pico import mirror
        mirror.restore()
    if not _restarted:
        return None
    with transient():
        from ninepin.pico import restart
    return restart.take_note()


def stored_video() -> str:
    """The standard in settings.ini. The machine reads that again, and reports any trouble."""
    from ninepin.base import files, text  # noqa: F401  # These two stay.

    with transient():
        from ninepin.formats import settings
    try:
        data = files.read("/" + settings.FILE, settings.LIMIT)
    except (OSError, ValueError):
        data = None
    return settings.read(data or b"", lambda _: None)["video"]
