"""Commands of every kind, made up from their annotations. Many are refused; none may do harm."""

import pkgutil
import re
from collections import defaultdict
from fractions import Fraction
from functools import cache
from importlib import import_module
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from tests.core.fitted import FITTED
from tests.stories import Story
from xptui import core, systems
from xptui.core.command import Command
from xptui.core.journal.revisions import CORRECTION, UNDO
from xptui.core.question import Asked

_WORDS = ("", "1", "3", "Good", "Kendo", "Bob [/]", "桜", "=1+1", "\x1b[2J")


class _Recorded(Story):
    def __init__(self, *args):
        self.commands = []
        super().__init__(*args)

    def do(self, command):
        self.commands.append(command)
        super().do(command)


@cache
def opening():
    """A run played and the next under way, with something in hand in every system."""
    story = _Recorded(3)
    story.week()
    story.finish()
    return story


@cache
def kinds():
    """Every command of the core and of each system, but undo, redo and corrections."""
    for package in (core, systems):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if package is core or ".commands." in module.name:
                import_module(module.name)

    def below(parent):
        return [each for child in parent.__subclasses__() for each in (child, *below(child))]

    found = {
        each
        for each in below(Command)
        if hasattr(each, "title") and getattr(each, "kind", UNDO) not in (UNDO, CORRECTION)
    }
    ours = [each for each in found if each.__module__.startswith("xptui.") and each.__name__[0] != "_"]
    return sorted(ours, key=lambda each: (each.__module__, each.__name__))


def agreed(seat, command, random):
    """Run a command, and answer its questions at random."""
    attempt = seat.attempt(command)
    for _ in range(20):
        try:
            return seat.run(attempt)
        except Asked as asked:
            attempt = attempt.answered(asked.question, random.choice(asked.question.choices or ("Agreed", "3")))
    return seat.run(attempt)


def _walk(value, name=""):
    """Every value inside another, with the name of the field that holds it."""
    yield name, value
    if isinstance(value, Struct):
        for field, inner in structs.asdict(value).items():
            yield from _walk(inner, field)
    elif isinstance(value, dict):
        for inner in (*value, *value.values()):
            yield from _walk(inner, name)
    elif isinstance(value, tuple | list):
        for inner in value:
            yield from _walk(inner, name)


@cache
def _seen():
    """What the stories put in each field."""
    seen = defaultdict(list)
    for name, value in _walk(opening().commands):
        seen[name, type(value)].append(value)
    return seen


def _kept(state, kind):
    return [value for _, value in _walk(state.system_states) if type(value) is kind]


_hints = cache(get_type_hints)


class Wild:
    """Most of what one command names is taken from one character's sheet, so that it has a chance."""

    def __init__(self, random, state):
        self.random, self.state = random, state
        self.character = random.choice(list(state.characters) or ["nobody"])

    def command(self, kind):
        game = self.state.system_states.get(kind.__module__.split(".")[2])
        known = (game.sheet(self.character), structs.replace(game, sheets={})) if game else ()
        self.ids = [value for _, value in _walk(known) if isinstance(value, str) and re.match(r"[0-9a-f]+\.", value)]
        if kind in FITTED and self.random.random() < 0.7:
            return FITTED[kind](self.random, self.state, self.character)
        return self.value(kind, "")

    def value(self, hint, name):
        random, origin, args = self.random, get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):
            return self.value(random.choice(args), name)
        if origin is Literal:
            return random.choice(args)
        if origin is tuple and args[-1] is ...:
            return tuple(self.value(args[0], name) for _ in range(random.choice((0, 1, 1, 1, 2))))
        if origin is tuple:
            return tuple(self.value(each, name) for each in args)
        if origin is dict:
            key = self.character if args[1] is int else self.value(args[0], name)
            return {key: self.value(args[1], name)}
        if hint is Command:
            return random.choice(
                [value for name, value in _walk(opening().commands) if name == "awards" and isinstance(value, Command)]
            )
        if hint is NoneType:
            return None
        if hint in (bool, int, str, Fraction):
            return self._plain(hint, name)
        if (
            hint.__module__.endswith((".state", ".lessons"))
            and hint.__module__ != "xptui.core.state"
            and (kept := _kept(self.state, hint) or _kept(opening().state, hint))
        ):
            return random.choice(kept)
        required = (
            [each.name for each in structs.fields(hint) if each.required] if issubclass(hint, Struct) else hint._fields
        )
        hints = {k: v for k, v in _hints(hint).items() if k in getattr(hint, "__struct_fields__", required)}
        return hint(**{k: self.value(v, k) for k, v in hints.items() if k in required or random.random() < 0.4})

    def _plain(self, hint, name):
        random, roll = self.random, self.random.random()
        if hint is bool:
            return roll < 0.5
        if hint is str and name in ("character", "holder"):
            return self.character
        if hint is str and name in ("characters", "present", "teacher", "student", "students"):
            return random.choice([self.character, *self.state.characters])
        if name == "run" and hint is int:
            return self.state.run - (roll < 0.4)
        if roll < 0.5 and (seen := _seen().get((name, hint))):
            return random.choice(seen)
        if hint is str:
            return random.choice(self.ids if self.ids and roll < 0.8 else _WORDS)
        return hint(random.choice((1, 1, 1, 2, 3, 7, 0, -1, 30)))
