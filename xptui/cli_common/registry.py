"""What the systems that are registered add to the command line."""

from collections.abc import Sequence
from typing import NamedTuple

from click import Command

from xptui.common.registry import Registry


class AwardOption(NamedTuple):
    """The option of `xptui award` that gives a system's reward."""

    name: str
    help: str


class SystemCli(NamedTuple):
    """A system's `cli.py` defines one as `CLI`. `xptui quote` imports them all, so each stays light."""

    commands: Sequence[Command] = ()
    quotes: Sequence[Command] = ()
    award: AwardOption | None = None


SYSTEM_CLIS: Registry[SystemCli] = Registry()
