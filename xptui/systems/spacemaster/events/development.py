"""Spending a level's development points."""

from typing import Annotated

from msgspec import Meta, Struct

from xptui.common.text import count, listed
from xptui.core.event import CharacterEvent, Line
from xptui.core.state import State
from xptui.systems.spacemaster.rules.costs import MAX_RANKS, Cost
from xptui.systems.spacemaster.state import SpaceMaster


class RanksBought(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    skill: str
    name: str
    ranks: Annotated[int, Meta(ge=1, le=MAX_RANKS)]
    cost: Cost
    had: int
    """For the telling alone."""

    @property
    def dp(self) -> int:
        return self.cost.of(self.ranks)


class LevelDeveloped(CharacterEvent, tag="spacemaster.LevelDeveloped", frozen=True):
    public = True
    level: int
    dp: int
    """The sheet's DP per level."""
    bought: tuple[RanksBought, ...] = ()
    carried_in: int = 0
    carries: bool = False
    """Whether what is left goes on to the next level."""

    @property
    def spent(self) -> int:
        return sum(each.dp for each in self.bought)

    @property
    def left(self) -> int:
        return self.dp + self.carried_in - self.spent

    def apply(self, state: State) -> None:
        sheet, name = SpaceMaster.open(state, self.character), state.name_of(self.character)
        if self.level not in sheet.to_develop:
            state.falls_short(f"It develops level {self.level}, which would bring {name} no DP.")
        elif self.level != sheet.to_develop[0]:
            state.falls_short(f"It develops level {self.level} before level {sheet.to_develop[0]}.")
        elif sheet.budget != self.dp + self.carried_in:
            mismatch = state.falls_short if sheet.budget < self.spent else state.differs
            mismatch(f"It spends {self.spent} of {self.dp + self.carried_in} DP, and there would be {sheet.budget}.")
        for each in self.bought:
            skill = sheet.skill(each.skill)
            skill.ranks = min(MAX_RANKS, skill.ranks + each.ranks)
        sheet.carried = sheet.carried + self.dp - self.spent if self.carries else 0
        sheet.last_bought = {each.skill: each.ranks for each in self.bought}
        sheet.developed = (*sheet.developed, self.level)

    def describe(self, state: State) -> Line:
        skills = SpaceMaster.of(state).sheet(self.character).skills
        named = [(skills[each.skill].name if each.skill in skills else each.name, each) for each in self.bought]
        working = [
            f"{name} {each.had} → {each.had + each.ranks}: {count(each.ranks, 'rank')} at {each.cost} = {each.dp} DP"
            for name, each in named
        ]
        carried = f" + {self.carried_in} carried" if self.carried_in else ""
        fate = "" if not self.left else ", carried on" if self.carries else ", lost"
        working.append(f"{self.dp}{carried} − {self.spent} = {self.left} DP left{fate}")
        gains = listed(f"{name} +{each.ranks}" for name, each in named) or "no ranks"
        return Line(f"developed level {self.level}: {gains}", tuple(working), self.character)
