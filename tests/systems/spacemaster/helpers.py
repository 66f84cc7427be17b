"""The pilot of the rules' own example, for SpaceMaster's tests."""

from tests.helpers import add
from xptui.systems.spacemaster.commands.courses import Study, TrainSkills
from xptui.systems.spacemaster.state import SpaceMaster

PILOT = {"XP": 30_000, "DP": 34, "Factor": "0.1", "Piloting (1/2)": 4, "Gunnery (5)": 2}


def add_pilot(gm, name="Sam Solo", **given):
    return add(gm, name, spacemaster=PILOT, **given)


def master_pilot(character):
    """16 ranks: 187 study days, and 261 on the calendar from a Monday."""
    return TrainSkills(character, (Study("Piloting", 16),))


def sheet(seat, character):
    return SpaceMaster.of(seat.state).sheet(character)


def skill(seat, character, name="Piloting"):
    return next(each for each in sheet(seat, character).skills.values() if each.name == name)


def said(outcome):
    return list(map(str, outcome.record.lines))
