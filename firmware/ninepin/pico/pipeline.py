"""Starts and stops PIO0 and DMA for a `Scanout`. It is in memory only while it does so.

    list → ctl → load → feed → address machine → adr → look → output machine → pins
            ↑ ↑──────────┤ after each block
            └── rewind ←─┘ after the last

`ctl` hands `load` the address of a block, which `load` copies into `feed`'s registers. The
address machine turns each byte from `feed` into the address of a table's word. `adr` hands that
to `look`, which fetches the word.
"""

# The assembler supplies the names in a PIO program, and the stubs lack rp2.DMA's attributes.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined, attr-defined"

import time

import rp2
from machine import Pin, mem32
from micropython import const
from uctypes import addressof

from ninepin.pico.chip import registers
from ninepin.pico.wiring import VIDEO, VIDEO_PINS
from ninepin.video import display_list

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ninepin.video.standards import Ntsc, Vga
    from ninepin.video.tables import Tables

_DMA_FIRST = const(0x1100)  # on the bus, for reads and writes

_PAD_12MA = const(0x70)  # and no pulls
_PAD_IDLE = const(0x16)  # pulled down, with the input off: see erratum E9 in pads.py

_CHANNELS = const(6)
_DMA = const(0x5000_0000)
_CHANNEL = const(0x40)
_READ_ADDR_TRIG = const(0x3C)
_DBG_CTDREQ = const(0x800)

_ADDRESS = const(0)  # the two state machines
_OUTPUT = const(1)
_FSTAT = const(0x5020_0004)
_TXFULL = const(16)
_FDEBUG = const(0x5020_0008)
_TXF = const(0x5020_0010)
_RXF = const(0x5020_0020)
_CLKDIV = const(0x5020_00C8)
_SHIFTCTRL = const(0x5020_00D0)
_MACHINE = const(0x18)
_DREQ_TX = const(0)
_DREQ_RX = const(4)
_PULL_NOBLOCK = const(0x8080)


def connect(
    channels: "list[Any]", tables: "Tables", standard: "Vga | Ntsc", frame: bytearray
) -> None:
    """Load the machines, and claim and set up the DMA channels, into `channels`."""
    _load_machines(standard)
    for _ in range(_CHANNELS):
        channels.append(rp2.DMA())
    # Closing any channel can trigger channel 0, so that must not be one that moves the list on.
    channels.sort(key=lambda dma: dma.channel)
    _link(channels, tables, standard, frame)


def start(channels: "list[Any]", on_frame: "Callable[[object], None]") -> bool:
    """Start each stage before the one that feeds it. False if the output's FIFO never filled."""
    adr, _, _, _, ctl, rewind = channels
    rewind.irq(on_frame, hard=True)
    mem32[registers.BUS_PRIORITY] = _DMA_FIRST
    adr.active(True)
    ctl.active(True)
    rp2.StateMachine(_ADDRESS).active(True)
    filled = _wait(lambda: mem32[_FSTAT] >> (_TXFULL + _OUTPUT) & 1)
    mem32[_FDEBUG] = -1  # stalls until now were no underruns
    rp2.StateMachine(_OUTPUT).active(True)
    return filled


def stop(channels: "list[Any]") -> bool:
    """Free the channels, the programs and the pins. False if a channel stayed busy."""
    if channels:
        channels[-1].irq(None)  # first, since an abort can raise it
    rp2.StateMachine(_OUTPUT).active(False)
    rp2.StateMachine(_ADDRESS).active(False)
    mask = 0
    for dma in reversed(channels):  # upstream first, or a block would enable `feed` again
        dma.ctrl = dma.channel << registers.DMA_CHAIN_TO  # disabled, and chained to nothing
        mask |= 1 << dma.channel
    mem32[registers.DMA_CHAN_ABORT] = mask
    idle = _wait(lambda: not any(dma.active() for dma in channels))
    while channels:
        channels.pop().close()
    rp2.PIO(0).remove_program()
    for pin in range(VIDEO, VIDEO + VIDEO_PINS):
        Pin(pin, Pin.IN)
        mem32[registers.PADS + 4 * pin] = _PAD_IDLE
    mem32[registers.BUS_PRIORITY] = 0
    return idle


def _link(
    channels: "list[Any]", tables: "Tables", standard: "Vga | Ntsc", frame: bytearray
) -> None:
    adr, look, feed, load, ctl, rewind = channels

    def register(dma: "Any", at: int) -> int:
        return _DMA + _CHANNEL * int(dma.channel) + at

    def copy(dma: "Any", read: int, write: int, inc_read: bool = False, **fields: int) -> None:
        """One word at each trigger."""
        ctrl = dma.pack_ctrl(inc_read=inc_read, inc_write=False, **fields)
        dma.config(read=read, write=write, count=1, ctrl=ctrl)

    # `feed` keeps one TREQ in every block: a change would lose count of the room in the FIFO.
    ctrl = feed.pack_ctrl(inc_write=False, treq_sel=_DREQ_TX + _ADDRESS, chain_to=ctl.channel)
    last = feed.pack_ctrl(default=ctrl, chain_to=rewind.channel)
    display_list.build(tables, standard, frame, _TXF + 4 * _ADDRESS, ctrl, last)

    feed.ctrl = ctrl
    load.config(write=register(feed, 0), count=4, ctrl=load.pack_ctrl(ring_sel=True, ring_size=4))
    copy(ctl, addressof(tables.entries), register(load, _READ_ADDR_TRIG), inc_read=True)
    copy(rewind, tables.rewind, register(ctl, _READ_ADDR_TRIG), irq_quiet=False)
    # These two take turns, once a lookup, and have no time to spare.
    read, write = _RXF + 4 * _ADDRESS, register(look, _READ_ADDR_TRIG)
    copy(adr, read, write, high_pri=True, treq_sel=_DREQ_RX + _ADDRESS)
    read, write = addressof(tables.memory), _TXF + 4 * _OUTPUT
    copy(look, read, write, high_pri=True, treq_sel=_DREQ_TX + _OUTPUT, chain_to=adr.channel)
    for dma in channels:
        mem32[register(dma, _DBG_CTDREQ)] = 0  # forget requests from before the FIFOs were emptied


def _load_machines(standard: "Vga | Ntsc") -> None:
    right, bits = rp2.PIO.SHIFT_RIGHT, 32 // standard.samples

    @rp2.asm_pio(out_shiftdir=right, autopush=True)
    def address() -> None:
        pull()
        out(x, 10)  # the run's words, less one
        out(y, 22)  # its table
        label("word")
        pull()
        label("byte")
        in_(y, 22)
        in_(osr, 8)
        in_(null, 2)
        out(null, 8)
        jmp(not_osre, "byte")
        jmp(x_dec, "word")

    @rp2.asm_pio(
        out_init=[rp2.PIO.OUT_LOW] * standard.pins,
        out_shiftdir=right,
        autopull=True,
        fifo_join=rp2.PIO.JOIN_TX,
    )
    def output() -> None:
        out(pins, bits)

    # One word left in a FIFO by an earlier run would be taken for a header.
    for number in (_ADDRESS, _OUTPUT):
        machine = rp2.StateMachine(number)
        mem32[_SHIFTCTRL + _MACHINE * number] = 0  # with autopull on, `pull` may do nothing
        machine.restart()
        for _ in range(machine.tx_fifo()):
            machine.exec(_PULL_NOBLOCK)
        for _ in range(machine.rx_fifo()):
            machine.get()
    rp2.StateMachine(_ADDRESS, address)
    rp2.StateMachine(_OUTPUT, output, out_base=Pin(VIDEO))
    mem32[_CLKDIV + _MACHINE * _OUTPUT] = standard.divider << 8  # freq= would truncate it
    for pin in range(VIDEO, VIDEO + standard.pins):
        mem32[registers.PADS + 4 * pin] = _PAD_12MA


def _wait(done: "Callable[[], object]") -> bool:
    for _ in range(10):
        if done():
            return True
        time.sleep_us(20)  # spinning on these registers would hold up DMA
    return False
