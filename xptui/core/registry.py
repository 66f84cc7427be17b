"""The systems that are registered. It imports little, since every command imports it."""

from typing import TYPE_CHECKING

from xptui.common.registry import Registry

if TYPE_CHECKING:
    from xptui.core.state import State
    from xptui.core.system import System

SYSTEMS: "Registry[System]" = Registry()


def systems_of(state: "State") -> "list[System]":
    return [SYSTEMS(key) for key in state.systems]
