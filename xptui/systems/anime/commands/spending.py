"""What a character does with exp during play."""

from xptui.common import text
from xptui.common.numbers import MAX_NUMBER, whole, within
from xptui.common.refusal import require
from xptui.common.signed import changed_by, is_signed
from xptui.core.command import Command, Decision
from xptui.core.state import State
from xptui.systems.anime.events.exp import EffectsEnded, ExpSpent, GoalSet, HpSet
from xptui.systems.anime.rules.prices import MAX_QUANTITY
from xptui.systems.anime.rules.rating import MAX_VALUE, Rating
from xptui.systems.anime.state import Anime, Goal, Sheet
from xptui.systems.anime.state.cells import read_pool
from xptui.systems.anime.state.offers import offer_of


class OwnCommand(Command, frozen=True):
    """A player may ask for it, for their own character."""

    character: str

    def open_to(self, character: str, state: State) -> bool:
        return character == self.character

    def sheet(self, decision: Decision) -> Sheet:
        return Anime.of(decision.state).sheet(decision.state.active(self.character).id)


class Spend(OwnCommand, frozen=True):
    title = "Spent in play"
    kind = "spent in play"
    spends = True
    item: str
    quantity: int = 1
    target: str = ""
    """The super power or Bad Thing that it acts on."""
    hp: str = ""
    """The character's HP as typed, if it is not what the sheet says."""

    def decide(self, decision: Decision) -> None:
        if self.hp:
            SetHp(self.character, self.hp).decide(decision)
        offer = offer_of(Anime.of(decision.state), self.sheet(decision), "in play", self.item, self.target)
        unit, trait = offer.row.unit, offer.trait
        within(self.quantity, f"The number of {unit}s", 1, MAX_QUANTITY, "quantity")
        decision.emit(
            ExpSpent(
                self.character,
                offer.price.of(self.quantity),
                offer.item,
                offer.verb,
                self.quantity,
                offer.price.working(self.quantity, unit),
                unit,
                *((trait.id, trait.name, trait.level) if trait else ()),
            )
        )
        decision.remark(offer.row.note)


class SetHp(OwnCommand, frozen=True):
    title = "HP"
    kind = "play"
    hp: str
    """As typed: `-7` or `+3` changes it, `12` or `=-5` sets it, and a sheet with no HP yet takes `current/max`."""

    def decide(self, decision: Decision) -> None:
        was = self.sheet(decision).hp
        hp = hp_after(was, self.hp)
        if hp != was:
            if not decision.actor.is_gm:
                decision.needs_approval(f"{decision.state.name_of(self.character)} is at {hp.current} of {hp.max} HP.")
            by = hp.current - was.current if was and is_signed(self.hp) and "=" not in self.hp else 0
            decision.emit(HpSet(self.character, hp.current, hp.max, by))


def hp_after(was: Rating | None, typed: str) -> Rating:
    if was and "/" not in typed:
        hp = Rating(whole(changed_by(str(was.current), typed), "Current HP", -MAX_VALUE, MAX_VALUE, "hp"), was.max)
    else:
        require("/" in typed, "The sheet has no HP yet. Type current/max, such as -5/30.", "hp")
        hp = read_pool(typed, "HP", -MAX_VALUE, "hp")
    require(not was or was.max == hp.max, "Max HP is changed on the roster. Type the current value.", "hp")
    return hp


class EndEffects(OwnCommand, frozen=True):
    """The fight is over. The end of the run does the same."""

    title = "Effects ended"
    kind = "play"
    item: str = ""
    """With `target`, the one to end, if not all."""
    target: str = ""

    def decide(self, decision: Decision) -> None:
        sheet, run = self.sheet(decision), decision.state.run
        require(sheet.under_way(run), "No effect is running.")
        one = sheet.effect(self.item, self.target, run)
        require(one or not self.item, "That effect is not running.")
        decision.emit(EffectsEnded(self.character, *((one.item, one.target, one.label) if one else ())))


class SetGoal(OwnCommand, frozen=True):
    title = "Savings goal"
    kind = "play"
    goal: Goal | None

    def decide(self, decision: Decision) -> None:
        if self.goal:
            within(self.goal.exp, "A goal", 1, MAX_NUMBER, "exp")
            if self.goal.name:
                text.name(self.goal.name, "goal's name")
        if self.goal != self.sheet(decision).goal:
            decision.emit(GoalSet(self.character, self.goal))
