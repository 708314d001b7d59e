"""The commands that start a game, a screen or a demo."""

import json

from micropython import const

from ninepin.base.files import exists
from ninepin.base.loading import transient
from ninepin.base.text import quote
from ninepin.shell.console.words import expect, number
from ninepin.shell.screens import SCREENS
from ninepin.system.activities import Launch

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from ninepin.shell.console import Group, Reply
    from ninepin.system.library import Library
    from ninepin.system.runner import Runner


def commands(library: "Library", runner: "Runner") -> "Group":
    def start(words: list[str]) -> "Reply":
        names = {_word(name): name for name in library.names() + list(SCREENS)}
        if not words or words[0] not in names:
            known = ", ".join(library.names() + list(SCREENS))
            if not words:
                raise ValueError("start what? There are " + known)
            raise ValueError(f"no game {quote(words[0])}: there are {known}")
        name = names[words[0]]
        options = _options(words[1:])
        seed = number(options.pop("seed"), (1 << 64) - 1, "seed") if "seed" in options else None
        yield Launch(name, seed, parsed(name, options) if options else {}, "play")

    def parsed(name: str, options: dict[str, str]) -> "dict[str, Any]":
        try:
            return _parsed(library, name, options)
        except MemoryError:  # Reading options imports their game, so the one in play has to end.
            runner.start(Launch())
        return _parsed(library, name, options)

    def demo(words: list[str]) -> "Reply":
        names = {_word(about.name): about.name for about in library.abouts() if about.demo}
        if not words:
            yield "ok " + json.dumps(sorted(names.values()))
            return
        expect(words, 1, "demo [NAME]")
        if words[0] not in names:
            raise ValueError(f"no demo {quote(words[0])}: there are {', '.join(sorted(names))}")
        yield Launch(names[words[0]], mode="demo")

    return {"start": start, "demo": demo}


def _word(name: str) -> str:
    """A folder's name as it can be typed: "My Game" is my_game."""
    return name.lower().replace(" ", "_")


def _parsed(library: "Library", name: str, options: dict[str, str]) -> "dict[str, Any]":
    """What a game makes of the `key=value` words of `start`, or a ValueError."""
    module = library.folder(name) + "/options"
    if not (library.has(name) and (exists(module + ".mpy") or exists(module + ".py"))):
        raise ValueError(f"{name} has no option {quote(min(options))}")
    with transient():
        parsed: dict[str, Any] = library.load(name, ".options").parse(options)
    return parsed


def _options(words: list[str]) -> dict[str, str]:
    text = " ".join(words)
    for sign in "=,":
        text = text.replace(" " + sign, sign).replace(sign + " ", sign)
    options = {}
    for word in text.split():
        key, _, value = word.partition("=")
        if not key or not value:
            raise ValueError(f"{quote(word)} is not like key=value")
        if key in options:
            raise ValueError(f"{quote(key)} is given twice")
        options[key] = value
    return options
