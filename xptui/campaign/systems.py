"""The systems that xptui knows."""

from functools import cache
from importlib import import_module

from xptui.campaign.state import State
from xptui.campaign.system import System

KEYS: tuple[str, ...] = ("percentile", "spacemaster", "anime", "orkfudge")
"""Each names a package in `xptui.rules`, `xptui.campaign` and `xptui.ui.screens`."""


@cache
def system(key: str) -> System:
    if key not in KEYS:
        raise KeyError(key)
    found: System = import_module(f"xptui.campaign.{key}").SYSTEM
    return found


def systems_of(state: State) -> list[System]:
    return [system(key) for key in state.systems]


def blank_state() -> State:
    return State(books={key: system(key).book() for key in KEYS})
