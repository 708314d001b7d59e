"""The netlist agrees with the firmware, with the parts' pinouts, and with what shops sell."""

import math
from itertools import pairwise

import pytest

from hardware import pinouts
from hardware.circuit import GROUND, SUPPLY, Pin
from hardware.netlist import BOARD, BREADBOARDS, COMPOSITE, SMALLEST, VGA
from hardware.spice import audio, meter, paddles, video
from host_sim.sim import controllers
from ninepin.base.audio import RATE, SILENCE
from ninepin.devices.ports import knob
from ninepin.pico import wiring
from ninepin.video import standards

each = pytest.mark.parametrize("circuit", [BOARD, *BREADBOARDS], ids=["board", "vga", "composite"])
PORTS = {"J3": wiring.PORT1, "J4": wiring.PORT2}


def gpios_behind(circuit, socket, pin):
    return list(circuit.drivers(circuit[socket].nets[str(pin)]))


@pytest.mark.parametrize(
    ("circuit", "socket", "pin", "lowest", "bits"),
    [
        (BOARD, "J1", 1, standards.VGA_RED, standards.VGA_RED_BITS),
        (BOARD, "J1", 2, standards.VGA_GREEN, standards.VGA_GREEN_BITS),
        (BOARD, "J1", 3, standards.VGA_BLUE, standards.VGA_BLUE_BITS),
        (BOARD, "J1", 13, standards.VGA_HSYNC, 1),
        (BOARD, "J1", 14, standards.VGA_VSYNC, 1),
        (BOARD, "J2", 1, wiring.VIDEO, standards.COMPOSITE_BITS),
        (COMPOSITE, "J2", 1, wiring.VIDEO, standards.COMPOSITE_BITS),
    ],
)
def test_each_video_pin_is_driven_by_the_firmwares_gpios(circuit, socket, pin, lowest, bits):
    legs = circuit.legs(circuit[socket].nets[str(pin)])
    assert list(legs) == list(range(lowest, lowest + bits))
    siemens = [sum(1 / resistor.value for resistor in resistors) for resistors in legs.values()]
    assert all(1.8 < high / low < 2.3 for low, high in pairwise(siemens))


def test_the_buffer_is_powered_enabled_and_drives_from_b_to_a():
    chip = BOARD["U3"].nets
    # Supply, ground, direction and enable, from Hitachi's table of pins. A1 is 2, and B1 is 18.
    assert [chip[pin] for pin in ("20", "10", "1", "19")] == [SUPPLY, GROUND, GROUND, GROUND]
    assert BOARD.buffered() == {chip[str(2 + n)]: chip[str(18 - n)] for n in range(8)}


def test_the_reset_button_grounds_the_picos_run_pin():
    assert set(BOARD["SW1"].nets.values()) == {BOARD["U1"].nets["30"], GROUND}


def test_a_part_that_two_builds_share_has_the_same_value_and_nets_in_both():
    on_board = {part.ref: (part.value, part.nets) for part in BOARD}
    for part in (*VGA.parts[1:], *COMPOSITE.parts[1:]):
        if part.purpose != "composite DAC":
            assert (part.value, part.nets) == on_board[part.ref]
    for part in SMALLEST:
        assert part.nets.items() <= BOARD[part.ref].nets.items()


def test_the_released_composite_dac_keeps_its_values():
    ohms = [COMPOSITE[f"R{n}"].value for n in range(21, 30)]
    assert ohms == [30900, 15400, 7680, 3830, 1870, 931, 442, 200, 453]


def test_the_smallest_build_needs_only_a_kits_values():
    assert {part.value for part in SMALLEST if part.kind.unit == "Ω"} == {100, 470, 1e3, 2200}


def test_vga_has_all_five_grounds_and_leaves_pin_9_and_the_id_pins_open():
    socket = BOARD["J1"]
    assert {socket.nets[pin] for pin in ("5", "6", "7", "8", "10")} == {GROUND}
    assert set(socket.kind.pins) - set(socket.nets) == {"4", "9", "11", "12", "15"}


@each
def test_each_switch_reaches_the_firmwares_gpio(circuit):
    for socket, first in PORTS.items():
        found = [gpios_behind(circuit, socket, pin) for pin in wiring.DB9_SWITCH_PINS]
        assert found == [[first + line] for line in range(wiring.PORT_LINES)]


@each
def test_each_pot_reaches_the_firmwares_adc_when_its_port_is_selected(circuit):
    chip = circuit["U2"].nets
    # Select, low input, high input and common of each switch, from NXP's table of pins.
    switches = [("11", "12", "13", "14"), ("10", "2", "1", "15"), ("9", "5", "3", "4")]
    for level, socket in enumerate(PORTS):
        reached = {
            chip[inputs[level]]: chip[common]
            for select, *inputs, common in switches
            if chip[select] == f"GP{wiring.PORT_SELECT}"
        }
        adcs = (wiring.POT_FIRST, wiring.POT_SECOND)
        for pin, adc in zip(wiring.DB9_POT_PINS, adcs, strict=True):
            (series,) = circuit.on(circuit[socket].nets[str(pin)])
            assert reached[series.nets["2"]] == f"GP{adc}"


@each
def test_the_multiplexer_is_powered_enabled_decoupled_and_has_no_floating_pin(circuit):
    chip = circuit["U2"].nets
    assert len(chip) == 16
    assert [chip[pin] for pin in ("16", "6", "7", "8")] == [SUPPLY, GROUND, GROUND, GROUND]
    assert {(c.value, c.nets["2"]) for c in circuit.on(SUPPLY, "F")} == {
        (100e-9, GROUND),
        (10e-6, GROUND),
    }


@each
def test_pin_8_is_ground_and_pin_7_is_fed_through_100_ohms(circuit):
    for socket in PORTS:
        (feed,) = circuit.on(circuit[socket].nets["7"])
        assert (feed.value, feed.nets["2"], circuit[socket].nets["8"]) == (100, SUPPLY, GROUND)


@each
def test_the_audio_filter_starts_at_the_firmwares_gpio(circuit):
    assert list(circuit.drivers("AUDIO1")) == [wiring.AUDIO]


def test_the_simulations_use_the_firmwares_levels_and_rates():
    for name in video.WHITE_CODES:
        standard = standards.find(name.lower())
        assert video.WHITE_CODES[name] == standard.white
        assert video.BLANKING_CODES[name] == standard.blanking
    # The firmware sums four conversions.
    assert (knob._PRESENT, knob._ABSENT) == (
        4 * paddles.PRESENT_CODE,
        4 * paddles.ABSENT_CODE,
    )
    assert audio.CARRIER_HZ == RATE
    assert meter.SILENT_LEVEL == SILENCE
    assert standards.Vga.system_hz == meter.PWM_COUNTS * RATE


@each
def test_the_simulators_paddle_circuit_has_the_netlists_values(circuit):
    for socket in PORTS:
        (feed,) = circuit.on(circuit[socket].nets["7"])
        for pin in wiring.DB9_POT_PINS:
            (series,) = circuit.on(circuit[socket].nets[str(pin)])
            node = series.nets["2"]
            (load,) = (part for part in circuit.on(node) if part is not series)
            (capacitor,) = circuit.on(node, "F")
            assert feed.value + series.value == controllers.SERIES_OHMS
            assert (load.value, capacitor.value) == (controllers.LOAD_OHMS, controllers.FARADS)


def test_the_picos_pins_are_where_its_pinout_diagram_has_them():
    """The GPIOs run in order down one side and up the other, with a ground at every fifth pin."""
    grounds = range(3, 39, 5)
    assert all(pinouts.PICO[str(pin)].endswith("GND") for pin in grounds)
    rest = [pin for pin in range(1, 30) if pin not in grounds]
    assert [pinouts.PICO[str(pin)] for pin in rest] == [f"GP{n}" for n in range(23)]
    assert [pinouts.PICO[str(pin)] for pin in (31, 32, 34, 36)] == ["GP26", "GP27", "GP28", "3V3"]


@each
def test_nothing_touches_5_volts(circuit):
    assert not {"39", "40"} & set(circuit["U1"].nets)


@each
def test_no_net_dangles_and_no_reference_is_used_twice(circuit):
    assert all(len(pins) > 1 for pins in circuit.nets().values())
    assert len({part.ref for part in circuit}) == len(circuit.parts)
    for net, pins in circuit.nets().items():
        if net.startswith("GP"):
            assert Pin("U1", circuit["U1"].number(net)) in pins


@each
def test_every_value_is_a_standard_one(circuit):
    e96 = {round(100 * 10 ** (n / 96)) for n in range(96)}
    e6 = {100, 150, 220, 330, 470, 680}
    for part in circuit:
        if part.kind.unit:
            digits = round(part.value / 10 ** math.floor(math.log10(part.value) - 2 + 1e-9), 6)
            assert digits in (e96 | e6 if part.kind.unit == "Ω" else e6), part.ref
