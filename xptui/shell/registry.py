"""The shell commands of the systems that are registered."""

from click import Command

from xptui.common.registry import Registry

SYSTEM_QUOTES: Registry[list[Command]] = Registry()
