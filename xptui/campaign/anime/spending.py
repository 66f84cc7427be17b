"""What a character does with exp during play."""

from xptui.campaign.act import Act, Command
from xptui.campaign.anime.book import Anime, Goal, Sheet
from xptui.campaign.anime.cells import read_pool
from xptui.campaign.anime.events import EffectsEnded, ExpSpent, GoalSet, HpSet
from xptui.campaign.anime.offers import offer_of
from xptui.campaign.state import State
from xptui.rules import text
from xptui.rules.anime.prices import MAX_QUANTITY
from xptui.rules.anime.rating import MAX_VALUE, Rating
from xptui.rules.numbers import MAX_NUMBER, whole, within
from xptui.rules.refusal import require


class OwnCommand(Command, frozen=True):
    """A player may ask for it, for their own character."""

    character: str

    def open_to(self, character: str, state: State) -> bool:
        return character == self.character

    def sheet(self, act: Act) -> Sheet:
        return Anime.of(act.state).sheet(act.state.active(self.character).id)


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

    def decide(self, act: Act) -> None:
        if self.hp:
            SetHp(self.character, self.hp).decide(act)
        offer = offer_of(Anime.of(act.state), self.sheet(act), "in play", self.item, self.target)
        unit, trait = offer.row.unit, offer.trait
        within(self.quantity, f"The number of {unit}s", 1, MAX_QUANTITY, "quantity")
        act.emit(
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
        act.remark(offer.row.note)


class SetHp(OwnCommand, frozen=True):
    title = "HP"
    kind = "play"
    hp: str
    """As typed: the current value, or `current/max` if the sheet has no HP yet."""

    def decide(self, act: Act) -> None:
        was = self.sheet(act).hp
        if was and "/" not in self.hp:
            hp = Rating(whole(self.hp, "Current HP", -MAX_VALUE, MAX_VALUE, "hp"), was.max)
        else:
            require("/" in self.hp, "The sheet has no HP yet. Type current/max, such as -5/30.", "hp")
            hp = read_pool(self.hp, "HP", -MAX_VALUE, "hp")
        require(not was or was.max == hp.max, "Max HP is changed on the roster. Type the current value.", "hp")
        if hp != was:
            if not act.actor.is_gm:
                act.needs_leave(f"{act.state.name_of(self.character)} is at {hp.current} of {hp.max} HP.")
            act.emit(HpSet(self.character, hp.current, hp.max))


class EndEffects(OwnCommand, frozen=True):
    """The fight is over. The end of the run does the same."""

    title = "Effects ended"
    kind = "play"

    def decide(self, act: Act) -> None:
        require(self.sheet(act).under_way(act.state.run), "No effect is running.")
        act.emit(EffectsEnded(self.character))


class SetGoal(OwnCommand, frozen=True):
    title = "Savings goal"
    kind = "play"
    goal: Goal | None

    def decide(self, act: Act) -> None:
        if self.goal:
            within(self.goal.exp, "A goal", 1, MAX_NUMBER, "exp")
            if self.goal.name:
                text.name(self.goal.name, "goal's name")
        if self.goal != self.sheet(act).goal:
            act.emit(GoalSet(self.character, self.goal))
