"""What each registered system must get right."""

import pkgutil
from importlib import import_module

import pytest

from xptui.core.command import Command
from xptui.core.registry import SYSTEMS


@pytest.mark.parametrize("key", list(SYSTEMS))
def test_every_command_that_a_player_may_give_can_be_sent_for_approval(key):
    package = import_module(f"xptui.systems.{key}.commands")
    modules = [import_module(f"{package.__name__}.{each.name}") for each in pkgutil.iter_modules(package.__path__)]
    classes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    commands = {each for each in classes if issubclass(each, Command) and each.decide is not Command.decide}
    assert {each for each in commands if each.open_to is not Command.open_to} == set(SYSTEMS(key).player_commands())
