"""The parts of the `Machine`, for the few modules that wire something to them."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from ninepin.base.board import Board
    from ninepin.devices.inputs import Inputs, Remote
    from ninepin.devices.ports import Ports
    from ninepin.engine.screen import Screen
    from ninepin.engine.sound import Sound
    from ninepin.system.crashes import Crashes
    from ninepin.system.disk import Disk
    from ninepin.system.library import Library
    from ninepin.system.notices import Notices
    from ninepin.system.recordings import Recordings
    from ninepin.system.runner import Runner
    from ninepin.system.saves import Saves
    from ninepin.system.scores import Scores
    from ninepin.system.settings import Settings
    from ninepin.system.timing import Meter

    class Parts(Protocol):
        board: Board
        screen: Screen
        sound: Sound
        ports: Ports
        inputs: Inputs
        remote: Remote
        meter: Meter
        notices: Notices
        disk: Disk
        saves: Saves
        scores: Scores
        library: Library
        crashes: Crashes
        runner: Runner
        in_force: dict[str, str]
        last_started: dict[str, str]

        @property
        def recordings(self) -> Recordings: ...

        @property
        def settings(self) -> Settings: ...
