"""Exp spent for good, and the training and quests that earn what it bought."""

from xptui.common.refusal import Refused, require
from xptui.common.text import count
from xptui.core.event import CharacterEvent, Line
from xptui.core.state import State
from xptui.systems.anime.events.exp import ExpMoved, trait_name
from xptui.systems.anime.rules.rating import Rating
from xptui.systems.anime.rules.traits import KNOWN_OR_NOT, Activity, Kind
from xptui.systems.anime.state import Anime, Quest, Sheet, Trait


class TraitBought(ExpMoved, frozen=True):
    column = "spent_for_good"
    trait: str
    name: str
    kind: Kind
    activity: Activity
    new: bool

    def new_ids(self) -> dict[str, str]:
        return {f"{self.kind} {self.name}": self.trait} if self.new else {}

    def pay(self, state: State) -> tuple[Sheet, Trait]:
        sheet = self.post(state)
        if not self.new:
            return sheet, sheet.trait(self.trait)
        require(not sheet.named(self.name, self.kind), f"The sheet already has {self.name}.", "name")
        return sheet, Trait(self.trait, self.name, self.kind, self.activity)

    def called(self, state: State) -> str:
        return trait_name(state, self.character, self.trait, self.name)


class PointsBought(TraitBought, tag="anime.PointsBought", frozen=True):
    points: int

    def apply(self, state: State) -> None:
        sheet, trait = self.pay(state)
        require(trait.kind == self.kind, f"It needs {self.name} as a {self.kind}.")
        if self.activity == "at once":
            sheet.revise(trait, trait.rating.raised(self.points))
        else:
            sheet.revise(trait, trait.rating.bought(self.points, self.exp // self.points))

    def what(self, state: State) -> str:
        name = self.called(state)
        return f"the {self.kind} {name}" if self.kind in KNOWN_OR_NOT else f"+{self.points:,} {name}"

    def describe(self, state: State) -> Line:
        working = (f"{self.points:,} × {self.exp // self.points:,} = {self.exp:,} exp", f"To earn it: {self.activity}")
        shown = working[: 1 if self.activity == "at once" else 2]
        return Line(f"bought {self.what(state)} for {self.exp:,} exp", shown, self.character)


class QuestBought(TraitBought, tag="anime.QuestBought", frozen=True):
    was: int
    level: int

    def apply(self, state: State) -> None:
        sheet, trait = self.pay(state)
        require(not trait.quest, f"{trait.name} is already waiting for a quest.", "target")
        require((trait.kind, trait.level) == (self.kind, self.was), f"It needs {self.name} at L{self.was}.")
        sheet.revise(trait, trait.rating, Quest(self.level, self.exp))

    def what(self, state: State) -> str:
        name = self.called(state)
        return f"the super power {name} (L{self.level})" if self.level else f"the removal of {name} (L{self.was})"

    def describe(self, state: State) -> Line:
        return Line(f"bought {self.what(state)} for {self.exp:,} exp", ("To earn it: solo quest",), self.character)


class MpBought(ExpMoved, tag="anime.MpBought", frozen=True):
    column = "spent_for_good"
    points: int

    def apply(self, state: State) -> None:
        sheet = self.post(state)
        sheet.mp = (sheet.mp or Rating()).raised(self.points)

    def what(self, state: State) -> str:
        return f"+{self.points:,} max MP"

    def describe(self, state: State) -> Line:
        working = f"{self.points:,} × {self.exp // self.points:,} = {self.exp:,} exp"
        return Line(f"bought {self.what(state)} for {self.exp:,} exp", (working,), self.character)


class PointsTrained(CharacterEvent, tag="anime.PointsTrained", frozen=True):
    public = True
    trait: str
    name: str
    points: int
    """0 for a spell or the like, which is learned whole."""
    activity: Activity
    days: int = 0

    def apply(self, state: State) -> None:
        sheet = Anime.open(state, self.character)
        trait = sheet.trait(self.trait)
        sheet.revise(trait, trait.rating.trained(self.points or 1))

    def describe(self, state: State) -> Line:
        name = trait_name(state, self.character, self.trait, self.name)
        text = f"trained {count(self.points, 'point')} of {name}" if self.points else f"learned {name}"
        return Line(text + _took(self.days), (self.activity.capitalize(),), self.character)


class QuestDone(CharacterEvent, tag="anime.QuestDone", frozen=True):
    public = True
    trait: str
    name: str
    level: int
    days: int = 0

    def apply(self, state: State) -> None:
        sheet = Anime.open(state, self.character)
        trait = sheet.trait(self.trait)
        require(trait.quest and trait.quest.level == self.level, f"{trait.name} is not waiting for that quest.")
        sheet.revise(trait, Rating(self.level, self.level))

    def describe(self, state: State) -> Line:
        name = trait_name(state, self.character, self.trait, self.name)
        outcome = f"has {name} at L{self.level}" if self.level else f"is rid of {name}"
        return Line(f"finished a solo quest{_took(self.days)}, and {outcome}", (), self.character)


class Refunded(ExpMoved, tag="anime.Refunded", frozen=True):
    column = "spent_for_good"
    trait: str
    name: str
    points: int = 0
    """0 for a quest."""

    @property
    def amount(self) -> int:
        return -self.exp

    def apply(self, state: State) -> None:
        sheet = self.post(state)
        trait = sheet.trait(self.trait)
        require(self.points or trait.quest, f"{trait.name} is not waiting for a quest.")
        rating = trait.rating.cancelled(self.points)
        if trait.paid - rating.paid != self.exp:
            raise Refused(f"It refunds {self.exp:,} exp, which is not what was paid for {trait.name}.")
        sheet.revise(trait, rating)

    def what(self, state: State) -> str:
        name = trait_name(state, self.character, self.trait, self.name)
        return f"cancelled {count(self.points, 'point')} of {name}" if self.points else f"gave up the quest for {name}"

    def describe(self, state: State) -> Line:
        return Line(f"{self.what(state)}, for a refund of {self.exp:,} exp", (), self.character)


def _took(days: int) -> str:
    return f" in {count(days, 'day')}" if days else ""
