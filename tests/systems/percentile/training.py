"""A small percentile party for the training tests."""

from types import SimpleNamespace

from tests.helpers import add, begin
from xptui.core.house_rules import ChangeRules
from xptui.core.question import Asked
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.commands.training_dice import GM_TYPES
from xptui.systems.percentile.state import Percentile

SIX_DAYS = (0, 1, 2, 3, 4, 5)
KARATE, CLIMBING = "Karate (physical 6)", "Climbing (physical 9)"


def school(gm=None, rolls="kept"):
    gm = gm or begin("percentile")
    gm.run(ChangeRules({"percentile.training_rolls": rolls}))
    mira = {"INT": 14, "DRV": 12, "PEX": 60, "MEX": 80, KARATE: 3, CLIMBING: 1.7, "Herb Lore (mental)": 2}
    tobin = {"INT": 11, "DRV": 15, "PEX": 90, "MEX": 55, "Learning (physical)": 2, KARATE: 3, CLIMBING: 7.2}
    harl = {"INT": 12, "DRV": 16, "PEX": 70, "MEX": 70, "Teaching (physical)": 6, CLIMBING: 3.6}
    master = {"Teaching (physical)": 4, KARATE: 8, "Herb Lore (mental)": 5}
    return SimpleNamespace(
        gm=gm,
        mira=add(gm, "Mira Voss", percentile=mira),
        tobin=add(gm, "Tobin Reed", percentile=tobin),
        harl=add(gm, "Old Harl", percentile=harl),
        master=add(gm, "Master Oduya", npc=True, percentile=master),
    )


def plan(skill, students, minutes, teacher=None, days=SIX_DAYS, push=False, **more):
    students = (students,) if isinstance(students, str) else students
    return PlanWeek((Booking(skill, students, days, minutes, teacher, **more),), push=push)


def game(seat):
    return Percentile.of(seat.state)


def skill(seat, character, name):
    return game(seat).sheet(character).skill_named(name)


def settle(gm, command):
    """Answer every question: the app rolls, limits are gone over, and a mishap costs two days."""
    attempt = gm.attempt(command)
    while True:
        try:
            return gm.run(attempt)
        except Asked as asked:
            question = asked.question
            choices = [each for each in question.choices if each != GM_TYPES]
            attempt = attempt.answered(question, choices[-1] if choices else "2")
