"""The TV model at full speed, for the simulator's window.

It has the firmware's tables and the model's decoder, but takes sync and burst as read, and decodes
only the lines that changed.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from host_sim.video.decoder import Decoder
from host_sim.video.systems import SYSTEMS
from host_sim.video.walk import Bands, Memory, sample_hz
from ninepin.video import display_list, standards
from ninepin.video.tables import Tables

_ROWS, _ROW_BYTES = 200, 160


class Shown(Protocol):
    @property
    def frame(self) -> bytearray: ...
    @property
    def colours(self) -> Sequence[int]: ...
    @property
    def border(self) -> int: ...
    @property
    def bands(self) -> Bands: ...


class LiveTV:
    aspect = 4 / 3
    """The whole picture's width over its height, on the glass."""

    def __init__(self, name: str) -> None:
        standard = standards.find(name)
        if not isinstance(standard, standards.Ntsc):
            raise ValueError("a TV shows ntsc or pal")
        self._standard = standard
        self._system = SYSTEMS[name]
        self._decoder = Decoder(self._system, sample_hz(standard))
        self._source = Tables(Memory().address)
        display_list.build(self._source, standard, bytearray(), 0, 0, 0)
        self._palette: object = None
        # Line 0 is the blank one above the visible lines. Its colour is in PAL's delay line.
        self._top = 1 + standard.border_lines
        lines = 1 + len(self._system.visible_lines)
        self._odd = (np.arange(lines) - self._top) & 1
        self._words = np.zeros((lines, standard.lookups), np.uint32)
        self._tables = np.zeros((_ROWS, 256), np.uint32)
        self._frame = np.zeros((_ROWS, _ROW_BYTES), np.uint8)
        width = self._decoder.visible.stop - self._decoder.visible.start
        self._luma = np.zeros((lines, width), np.float32)
        self._chroma = np.zeros((lines, width), np.complex64)
        self._picture = np.zeros((lines - 1, width, 3), np.uint8)
        left = 4 * standard.picture_start - self._decoder.visible.start
        self.inset = left, standard.border_lines, 4 * _ROW_BYTES, _ROWS
        """Where the console's pixels lie in the picture: left, top, width and height."""

    def picture(self, screen: Shown) -> NDArray[np.uint8]:
        """The visible area, border included. The next call overwrites it."""
        frame = np.frombuffer(screen.frame, np.uint8).reshape(_ROWS, _ROW_BYTES)
        palette = tuple(screen.colours), screen.border, [(y, tuple(c)) for y, c in screen.bands]
        if palette == self._palette:
            rows = np.flatnonzero((frame != self._frame).any(axis=1))
            lines = rows + self._top
        else:
            self._palette = palette
            self._set_palette(screen)
            rows, lines = np.arange(_ROWS), np.arange(1, len(self._words))
        if rows.size:
            self._frame[rows] = frame[rows]
            left = self._standard.picture_start
            words = self._tables[rows[:, None], frame[rows]]
            self._words[rows + self._top, left : left + _ROW_BYTES] = words
            self._decode(lines)
        return self._picture

    def _set_palette(self, screen: Shown) -> None:
        words = np.frombuffer(self._source.memory, np.uint32)
        for row, colours in [(0, screen.colours), *sorted(screen.bands, key=lambda band: band[0])]:
            self._source.set_palette(colours, screen.border, ())
            self._tables.reshape(-1, 512)[4 * row :] = words[:512]
        self._source.set_palette(screen.colours, screen.border, ())
        signals = np.array([list(self._standard.visible_line(odd)) for odd in (0, 1)])
        self._words[:] = words[512 + signals][self._odd]

    def _decode(self, lines: NDArray[np.intp]) -> None:
        standard, system, decoder = self._standard, self._system, self._decoder
        codes = self._words[lines].view(np.uint8)[:, : decoder.samples].astype(np.float32)
        white = standard.white - standard.blanking
        spectra = decoder.spectra((codes - standard.blanking) / white)
        # One line's burst stands for all, as the firmware's lines are whole cycles long.
        burst = complex(decoder.burst(decoder.subcarrier(spectra[:1]))[0])
        swing = np.radians(system.swing) * (1 if self._odd[lines[0]] else -1)
        lock = -standard.blanking / white / 2 * complex(np.exp(1j * swing)) / burst
        chroma = decoder.chroma(spectra)[:, decoder.visible] * lock
        if system.swing:
            chroma.imag[self._odd[lines] == 1] *= -1
        self._chroma[lines] = chroma
        self._luma[lines] = decoder.luma(spectra)[:, decoder.visible]
        if system.swing:
            lines = np.union1d(lines, lines[lines < len(self._picture)] + 1)
        rgb = decoder.rgb(self._luma[lines], self._chroma[lines], self._chroma[lines - 1])
        self._picture[lines - 1] = rgb + 0.5
