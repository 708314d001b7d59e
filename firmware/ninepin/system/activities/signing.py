"""The screen on which up to four players sign their high scores, each at their own pace."""

from micropython import const

from ninepin.base.sample import (
    BUTTON,
    DOWN,
    FIRE,
    JOY2,
    KNOB_COLUMNS,
    KNOB_POSITIONS,
    LEFT,
    MENU,
    RIGHT,
    STICK,
    UP,
)
from ninepin.engine.screen import COLUMNS
from ninepin.system.activities.overlay import Overlay

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ninepin.base.requests import Signature
    from ninepin.engine.game import Region
    from ninepin.system.activities import Activity, Launch
    from ninepin.system.activities.overlay import Covered

# A knob's 40 columns are the 40 places of this row. The ends rub a letter out, and finish early.
_ROW = const("◀ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-✓")
_KEYS = const("\bABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-\n")
_RUB_OUT = const(0)
_FINISH = const(39)
_LETTERS = const(3)

_DEAF_TICKS = const(30)  # at the start, when a button may still be pressed for the game
_PATIENCE_TICKS = const(45 * 60)  # with no input at all; then those who have left are passed over
_LINGER_TICKS = const(40)  # after the last has signed
_ROWS_A_SIGNER = const(5)


class _Signer:
    def __init__(self, signature: "Signature", y: int, pen: int) -> None:
        self.player = signature.player
        self.keys = [signature.key]
        self.y = y
        self.pen = pen
        self.text = ""
        self.cursor = 1
        self.done = False


class Signing(Overlay):
    """Each letter is saved as soon as it is confirmed, since a Pico is stopped by its switch."""

    silent = False  # The fanfare of the game's ending plays on.

    def __init__(self, playing: "Covered", signatures: "list[Signature]") -> None:
        super().__init__(playing)
        self._ticks = self._idle = 0
        players = sorted({signature.player for signature in signatures})
        top = 3 + (4 - len(players)) * _ROWS_A_SIGNER // 2
        self._signers: list[_Signer] = []
        screen = self.screen
        screen.clear(self.plain)
        screen.centre(top - 3, "★ NEW HIGH SCORE ★", self.plain)
        for player in players:
            first, *more = [each for each in signatures if each.player == player]
            pen = self.plain if first.ink is None else self.plain & 0xF0 | first.ink
            signer = _Signer(first, top + _ROWS_A_SIGNER * len(self._signers) - 1, pen)
            signer.keys += [signature.key for signature in more]
            self._signers.append(signer)
            who = "Score" if player < 0 else f"Player {player + 1}:"
            screen.text(1, signer.y, f"{who} {playing.session.best(first.key)}", pen)
            screen.text(0, signer.y + 2, _ROW, pen)
            self._draw(signer)
        y = self._signers[-1].y + _ROWS_A_SIGNER
        screen.centre(y, "Sign it: pick a letter, then press", self.plain)
        screen.centre(y + 2, "Pick ◀ to erase, ✓ to finish", self.plain)

    def tick(self) -> "Activity | Launch | None":
        controls = self.controls
        controls.feed(self.inputs.sample)
        self._idle += 1
        if self._ticks < _DEAF_TICKS:
            self._ticks += 1
        waiting = False
        for signer in self._signers:
            if not signer.done:
                waiting = True
                if controls.pressed or controls.turned or controls.stick_repeat:
                    self._follow(signer)
        if controls.pressed & MENU or self._idle > (_PATIENCE_TICKS if waiting else _LINGER_TICKS):
            self.cover.lift()
            return self.leave()
        return None

    def type(self, character: str) -> bool:
        """A keyboard signs for one player after the other."""
        place = _KEYS.find(character.upper()) if len(character) == 1 else -1
        for signer in self._signers:
            if place >= 0 and not signer.done:
                self._move(signer, place)
                self._confirm(signer)
                break
        return place >= 0

    def regions(self) -> "Sequence[Region]":
        scale = KNOB_POSITIONS // KNOB_COLUMNS
        return [
            (place, signer.y + 2, 1, 2, place * scale + scale // 2, _KEYS[place])
            for signer in self._signers
            if not signer.done
            for place in range(COLUMNS)
        ][:COLUMNS]

    def _follow(self, signer: _Signer) -> None:
        """Take this tick's input of one player: a paddle, and for players 1 and 3 a stick."""
        controls = self.controls
        player = signer.player
        if player < 0:
            paddle, stick, pressed = controls.knob, controls.stick_repeat, controls.confirm
        else:
            paddle = player
            own = 0 if player & 1 else STICK << (JOY2 if player else 0)
            held = controls.held & own
            stick = controls.stick_repeat & (held | held >> JOY2)
            pressed = bool(controls.pressed & (own & (FIRE | FIRE << JOY2) | BUTTON << player))
        if controls.turned >> paddle & 1:
            self._move(signer, controls.columns[paddle])
        elif stick & (RIGHT | UP):
            self._move(signer, (signer.cursor + 1) % COLUMNS)
        elif stick & (LEFT | DOWN):
            self._move(signer, (signer.cursor - 1) % COLUMNS)
        if pressed and self._ticks == _DEAF_TICKS:
            self._confirm(signer)

    def _move(self, signer: _Signer, place: int) -> None:
        self._idle = 0
        signer.cursor = place
        self._draw(signer)

    def _confirm(self, signer: _Signer) -> None:
        self._idle = 0
        if signer.cursor == _RUB_OUT:
            signer.text = signer.text[:-1]
        elif signer.cursor != _FINISH:
            signer.text += _KEYS[signer.cursor]
        signer.done = signer.cursor == _FINISH or len(signer.text) == _LETTERS
        for key in signer.keys:
            self.playing.session.sign(key, signer.text)
        self._draw(signer)

    def _draw(self, signer: _Signer) -> None:
        screen, y, pen = self.screen, signer.y, signer.pen
        shown = signer.text
        if not signer.done and _RUB_OUT < signer.cursor < _FINISH:
            shown += _KEYS[signer.cursor]
        for place in range(_LETTERS):
            x = 31 + 2 * place
            here = place == len(signer.text) and not signer.done
            screen.text(x, y, shown[place : place + 1] or " ", self.plain if here else pen)
            screen.text(x, y + 1, "▔", self.plain if here else pen)
        screen.fill(0, y + 3, COLUMNS, 1, ord(" "), pen)
        if signer.done:
            screen.text(38, y, "✓", pen)
            screen.fill(0, y + 2, COLUMNS, 1, ord(" "), pen)
            return
        screen.tint(0, y + 2, COLUMNS, 1, pen)
        screen.tint(signer.cursor, y + 2, 1, 1, self.plain)
        screen.text(signer.cursor, y + 3, "▲", self.plain)
