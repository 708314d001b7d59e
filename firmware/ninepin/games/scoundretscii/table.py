"""The game in play: turns the stick or a paddle into moves, and tells the views and the sound."""

from micropython import const

from ninepin.engine.controls import BUTTONS, DOWN, FIRE, LEFT, MENU, RIGHT, UP
from ninepin.engine.screen import COLUMNS, ROWS

from . import panel, room
from .rules import ROOM_SIZE, STRIKE, TOO_STRONG, Run
from .stage import Scene, Stage, region

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ninepin.engine.game import Region

    from .stage import Step

_LONG_HOLD_TICKS = const(30)
_LAST_BLOW_TICKS = const(50)  # how long the table stays up after the run has ended
_REST_TICKS = const(45)  # before the cursor's place is saved, since a save stops a Pico briefly

# A knob's 40 columns: pause, then each card and its tab, then flight, then the cards left.
# An aim is the input of a stick that such a place stands for.
_FIRST_CARD_COLUMN = const(2)
_CARD_COLUMNS = const(8)
_TAB_COLUMN = const(4)  # among a card's columns
_FLEE_COLUMN = const(34)
_DECK_COLUMN = const(37)

_MOVES = FIRE | DOWN | UP
_DEED_SOUNDS = ("strike", "hit", "heal", "take", "discard", "flee")


class Table(Scene):
    def __init__(self, stage: Stage, run: Run, greeting: str, on_end: "Step") -> None:
        super().__init__(stage)
        self.run = run
        self._greeting = greeting
        self._on_end = on_end
        self._room = room.RoomView(stage, run)
        self._deck = room.DeckView(stage, run)
        self._panel = panel.Panel(stage, run)
        self._aim = FIRE  # With a stick this is LEFT while fire would pause, or else FIRE.
        self._hold = 0  # ticks for which left or right alone has been held
        self._save_in = 0  # ticks
        self._ticks_over = 0

    def open(self) -> None:
        self.sound.music(None)
        self.sound.play("deal")
        if self.stage.by_paddle:
            self._follow_knob()
        self.screen.clear(0)
        self._room.open()
        self._panel.open(self._greeting)

    def update(self) -> "Step | None":
        controls = self.controls
        if self.run.result:
            self._ticks_over += 1
            return (
                self._on_end if controls.pressed or self._ticks_over == _LAST_BLOW_TICKS else None
            )
        if controls.stick:
            self._stick_pressed(controls.stick)
        elif controls.pressed & BUTTONS:
            self._button_pressed()
        elif controls.turned:
            self._follow_knob()
        elif self._hold:
            self._stick_held()
        if self._save_in:
            self._save_in -= 1
            if not self._save_in or controls.pressed & MENU:
                self._save()
        return None

    def draw(self) -> None:
        # A tick affords one large piece of drawing. The most urgent goes first; the rest can wait.
        view = self._deck if self._deck.is_open else self._room
        if not (self._panel.draw(self._room.in_blow) or view.draw()):
            self._panel.catch_up()

    def close(self) -> None:
        self._room.finish()

    def regions(self) -> "Sequence[Region]":
        if self.run.result:
            return super().regions()
        regions = [
            region(x, ROWS - 2, width, 2, column)
            for (x, width), column in zip(panel.BUTTONS, (0, _FLEE_COLUMN, _DECK_COLUMN))
        ]
        if self._deck.is_open:
            return regions + [region(0, 0, COLUMNS, ROWS, _DECK_COLUMN)]
        for slot in range(ROOM_SIZE):
            if self.run.room[slot]:
                x, column = slot * room.WIDTH, _FIRST_CARD_COLUMN + slot * _CARD_COLUMNS
                regions.append(region(x, room.TOP, room.WIDTH, room.HEIGHT, column))
                regions.append(region(x, room.TAB_ROW, room.WIDTH, 2, column + _TAB_COLUMN))
        return regions

    def act(self, press: int) -> None:
        """Make the move for a press. Of several at once, only one counts."""
        run = self.run
        slot = run.cursor
        if not press & _MOVES:
            run.move(-1 if press & LEFT else 1)
            self._cursor_left(slot)
            return
        card, hp = run.room[slot], run.hp
        deed = run.resolve(press & FIRE != 0) if press & (FIRE | DOWN) else run.flee()
        change = run.hp - hp if run.hp else run.hp_change(card, deed)  # A fatal blow shows in full.
        self._panel.report(deed, card, change)
        if deed >= TOO_STRONG:
            self.sound.play("refuse")
            return
        self.stage.last_card = card
        self._room.animate(deed, slot)
        self._save()
        if run.result:
            self._finish()
        else:
            self.sound.play("hit" if deed == STRIKE and change else _DEED_SOUNDS[deed])

    def _finish(self) -> None:
        stage, run = self.stage, self.run
        won = run.result == "won"
        self.sound.play("victory" if won else "death")
        if won or not run.classic:
            stage.unsigned = stage.session.offer(stage.score_key(), run.score)

    def _save(self) -> None:
        self._save_in = 0
        self.stage.save_soon()

    def _pause(self) -> None:
        self._save()
        self.stage.session.pause()

    def _cursor_left(self, before: int) -> None:
        if self.run.cursor != before:
            self._save_in = _REST_TICKS
            self.sound.play("move")
            self._room.finish()
            self._panel.cursor_moved()

    def _take_aim(self, aim: int, deck_is_open: bool = False) -> None:
        self._aim = aim
        if deck_is_open != self._deck.is_open:
            self._deck.show(deck_is_open)
            self._room.forget()
        by_paddle = self.stage.by_paddle
        if self._panel.aim(aim, by_paddle, deck_is_open):
            self._room.aim(aim if by_paddle else FIRE)

    def _stick_pressed(self, press: int) -> None:
        pause_is_offered = self._aim == LEFT and not self.stage.by_paddle
        if self._aim != FIRE or self.stage.by_paddle:
            self.stage.by_paddle = False
            self._take_aim(FIRE)
        self._hold = 0 if press & _MOVES else 1
        if pause_is_offered and press & FIRE and self.controls.stick_held & LEFT:
            self._pause()
        else:
            self.act(press)

    def _stick_held(self) -> None:
        held = self.controls.stick_held
        if not held & (LEFT | RIGHT):
            self._hold = 0
            self._take_aim(FIRE)
        elif self._hold <= _LONG_HOLD_TICKS:
            self._hold += 1
            if self._hold > _LONG_HOLD_TICKS:
                self._take_aim(RIGHT if held & RIGHT else LEFT, held & RIGHT != 0)

    def _button_pressed(self) -> None:
        controls = self.controls
        if not controls.plugged >> controls.knob & 1:
            self._stick_pressed(FIRE)  # a button with no knob behind it
            return
        self._follow_knob()
        if self._aim == LEFT:
            self._pause()
        elif self._aim == RIGHT:
            self._take_aim(RIGHT, not self._deck.is_open)
        else:
            self.act(self._aim)
            if not self.run.result:
                self._point()

    def _follow_knob(self) -> None:
        before = self.run.cursor
        self.stage.by_paddle = True
        self._hold = 0
        self._point()
        self._cursor_left(before)

    def _point(self) -> None:
        """Aim where the knob is. Over an empty slot, the nearest card is meant."""
        column = self.controls.columns[self.controls.knob]
        if column < _FIRST_CARD_COLUMN:
            self._take_aim(LEFT)
        elif column >= _DECK_COLUMN:
            self._take_aim(RIGHT, self._deck.is_open)
        elif column >= _FLEE_COLUMN:
            self._take_aim(UP)
        else:
            run, place = self.run, column - _FIRST_CARD_COLUMN
            wanted = place // _CARD_COLUMNS
            if run.room[wanted]:
                run.cursor = wanted
            else:
                for slot in range(ROOM_SIZE):
                    if run.room[slot] and abs(slot - wanted) < abs(run.cursor - wanted):
                        run.cursor = slot
            self._take_aim(DOWN if place % _CARD_COLUMNS >= _TAB_COLUMN else FIRE)
