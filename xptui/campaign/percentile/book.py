"""What a campaign keeps for the percentile system."""

from collections.abc import Set
from fractions import Fraction
from typing import Self

from msgspec import Struct

from xptui.campaign.actor import Actor
from xptui.campaign.state import Book
from xptui.rules.numbers import Exact, Tenths
from xptui.rules.percentile import roll
from xptui.rules.percentile.house_rules import HouseRules
from xptui.rules.percentile.skills import Kind
from xptui.rules.refusal import Refused


class Earned(Struct, frozen=True, gc=False, array_like=True):
    """Training rolls that wait to be rolled, with the bonus under which they were earned."""

    rolls: int
    bonus: Fraction


class Skill(Struct, omit_defaults=True):
    id: str
    name: str
    kind: Kind
    share: int
    """How much of an hour's 10 exhaustion is physical."""
    rank: Tenths = 0
    failures: int = 0
    lvf: int | None = None
    """Its own LVF, in place of the sheet's."""
    used: bool = False
    """In the run that is being played."""
    banked: Fraction = Fraction(0)
    """The part of a roll that training has earned so far."""
    earned: tuple[Earned, ...] = ()
    """Oldest first."""

    @property
    def standing(self) -> roll.Standing:
        return roll.Standing(self.rank, self.failures)

    @property
    def training_rolls(self) -> int:
        return sum(each.rolls for each in self.earned)


class Pool(Struct):
    """The rolls of one run that are still to be placed, and what that run's limits need to know."""

    run: int
    block: int
    experience: int
    character: int
    scenario: int
    used: tuple[str, ...] = ()
    placed: dict[str, int] = {}
    """Experience rolls made so far, by skill."""
    in_unused: int = 0

    @property
    def left(self) -> int:
        return self.experience + self.character + self.scenario


class Sheet(Struct):
    intelligence: int | None = None
    drive: int | None = None
    pex: int | None = None
    mex: int | None = None
    meta_limit: int | None = None
    xpm: int = 0
    lvf: int = 0
    teaching_physical: Tenths = 0
    teaching_mental: Tenths = 0
    teaching_internal: Tenths = 0
    learning_physical: Tenths = 0
    learning_mental: Tenths = 0
    learning_internal: Tenths = 0
    skills: dict[str, Skill] = {}
    pools: dict[int, Pool] = {}
    """By run."""

    def teaching(self, kind: Kind) -> Tenths:
        return int(getattr(self, f"teaching_{kind}"))

    def learning(self, kind: Kind) -> Tenths:
        return int(getattr(self, f"learning_{kind}"))

    def skill(self, id: str) -> Skill:
        if id not in self.skills:
            raise Refused("That skill is not on the sheet.", "skill")
        return self.skills[id]

    def modifier(self, skill: Skill, bonus: Exact) -> Fraction:
        return roll.modifier(self.xpm, self.lvf if skill.lvf is None else skill.lvf, bonus)

    def play_modifier(self, skill: Skill, rules: HouseRules) -> Fraction:
        return self.modifier(skill, roll.play_bonus(self.learning(skill.kind), rules))

    @property
    def rolls_waiting(self) -> int:
        training = sum(skill.training_rolls for skill in self.skills.values() if skill.earned)
        return training + sum(pool.left for pool in self.pools.values())


class Percentile(Book[Sheet]):
    key = "percentile"
    rules: HouseRules = HouseRules()

    @staticmethod
    def blank() -> Sheet:
        return Sheet()

    def seen_by(self, actor: Actor, visible: Set[str]) -> Self:
        sheets = {
            id: sheet if id == actor.character else _in_public(sheet)
            for id, sheet in self.sheets.items()
            if id in visible
        }
        return type(self)(sheets, self.rules)


def _in_public(sheet: Sheet) -> Sheet:
    """What the room can tell of someone else's sheet: the names of the skills, and the rolls that wait."""
    skills = {
        id: Skill(
            id,
            each.name,
            each.kind,
            each.share,
            earned=tuple(Earned(e.rolls, Fraction(0)) for e in each.earned),
        )
        for id, each in sheet.skills.items()
    }
    pools = {
        run: Pool(run, each.block, each.experience, each.character, each.scenario) for run, each in sheet.pools.items()
    }
    return Sheet(skills=skills, pools=pools)
