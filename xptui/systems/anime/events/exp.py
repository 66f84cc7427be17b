"""Exp earned, and exp spent in play."""

from typing import ClassVar, Literal

from msgspec import structs

from xptui.common.numbers import within
from xptui.common.refusal import Refused
from xptui.core.event import CharacterEvent, Line
from xptui.core.state import State
from xptui.systems.anime.rules.rating import MAX_VALUE, Rating
from xptui.systems.anime.state import Anime, Effect, Goal, Sheet

Column = Literal["earned", "spent_in_play", "spent_for_good"]


class ExpMoved(CharacterEvent, frozen=True):
    """A line of a character's account."""

    public = True
    column: ClassVar[Column]
    exp: int

    @property
    def amount(self) -> int:
        """What it adds to its column."""
        return self.exp

    @property
    def change(self) -> int:
        """What it adds to the balance."""
        return self.amount if self.column == "earned" else -self.amount

    def what(self, state: State) -> str:
        raise NotImplementedError

    def post(self, state: State) -> Sheet:
        sheet = Anime.open(state, self.character)
        if (cost := -self.change) > max(0, sheet.exp):
            state.falls_short(
                f"That costs {cost:,} exp, {cost - sheet.exp:,} more than the {sheet.exp:,} there is.", "quantity"
            )
        sheet.move(-cost)
        setattr(sheet, self.column, getattr(sheet, self.column) + self.amount)
        return sheet


def trait_name(state: State, character: str, trait: str, then: str) -> str:
    """Today's name for a trait, or the one that it had then if it is gone."""
    found = Anime.of(state).sheet(character).traits.get(trait)
    return found.name if found else then


class ExpAwarded(ExpMoved, tag="anime.ExpAwarded", frozen=True):
    column = "earned"
    deed: str = ""
    label: str = ""
    reason: str = ""

    def apply(self, state: State) -> None:
        self.post(state)

    def what(self, state: State) -> str:
        return " – ".join(filter(None, (self.label, self.reason)))

    def describe(self, state: State) -> Line:
        return Line(f"earned {self.exp:,} exp: {self.what(state)}", (), self.character)


class ExpSpent(ExpMoved, tag="anime.ExpSpent", frozen=True):
    column = "spent_in_play"
    item: str
    label: str
    quantity: int
    working: str
    unit: str = "point"
    target: str = ""
    name: str = ""
    level: int = 0
    """Of the super power or Bad Thing that is its target."""

    def apply(self, state: State) -> None:
        if self.target:
            trait = Anime.of(state).sheet(self.character).find(self.target)
            if not trait or trait.level != self.level:
                raise Refused(f"It needs {self.name} at L{self.level}.")
        sheet = self.post(state)
        if self.unit == "round" or self.item in ("smp", "temporary-mp"):
            self._prolong(sheet, state.run)

    def _prolong(self, sheet: Sheet, run: int) -> None:
        """The first round that is paid for is the present one, unless rounds are already paid ahead."""
        quantity, paid, ahead, others = self.quantity, self.exp, self.quantity - 1, []
        for effect in sheet.under_way(run):
            if (effect.item, effect.target) == (self.item, self.target):
                quantity, paid = quantity + effect.quantity, paid + effect.paid
                ahead += effect.ahead and effect.ahead + 1
            else:
                others.append(effect)
        label = f"{self.label} {self.name}".strip()
        per_round, rate = self.unit == "round", self.exp // max(1, self.quantity)
        effect = Effect(self.item, self.target, label, per_round, run, quantity, paid, rate, ahead if per_round else 0)
        sheet.effects = (effect, *others)

    def what(self, state: State) -> str:
        label = f"{self.label} {trait_name(state, self.character, self.target, self.name)}".strip()
        if self.unit == "round":
            return f"{label} for {self.quantity:,} round{'s' * (self.quantity > 1)}"
        if self.item.endswith(("-roll", "-damage")):
            return f"{label} by {self.quantity:,}"
        return label if self.quantity == 1 else f"{label} × {self.quantity:,}"

    def describe(self, state: State) -> Line:
        return Line(f"spent {self.exp:,} exp in play: {self.what(state)}", (self.working,), self.character)


class EffectsEnded(CharacterEvent, tag="anime.EffectsEnded", frozen=True):
    public = True
    item: str = ""
    """With `target`, the one that ends, if not all do."""
    target: str = ""
    label: str = ""

    def apply(self, state: State) -> None:
        sheet = Anime.open(state, self.character)
        others = (each for each in sheet.effects if (each.item, each.target) != (self.item, self.target))
        sheet.effects = tuple(others) if self.item else ()

    def describe(self, state: State) -> Line:
        return Line(f"ended {self.label}" if self.item else "has no more effects running", (), self.character)


class PaidRoundUsed(CharacterEvent, tag="anime.PaidRoundUsed", frozen=True):
    public = True
    item: str
    target: str
    label: str

    def apply(self, state: State) -> None:
        sheet = Anime.open(state, self.character)
        used = sheet.effect(self.item, self.target, state.run)
        if used and used.ahead:
            left = structs.replace(used, ahead=used.ahead - 1)
            sheet.effects = tuple(left if each is used else each for each in sheet.effects)
        else:
            state.falls_short(f"It takes a round of {self.label} to have been paid ahead.")

    def describe(self, state: State) -> Line:
        return Line(f"used a round that was paid ahead: {self.label}", (), self.character)


class HpSet(CharacterEvent, tag="anime.HpSet", frozen=True):
    current: int
    max: int
    by: int = 0
    """Of damage or healing, which counts from whatever a correction or an undo leaves the HP at."""

    def apply(self, state: State) -> None:
        sheet = Anime.open(state, self.character)
        if sheet.hp and sheet.hp.max != self.max:
            raise Refused(f"It is for a max of {self.max} HP, not {sheet.hp.max}.", "hp")
        current = sheet.hp.current + self.by if sheet.hp and self.by else self.current
        if self.by:
            within(current, "Current HP", -MAX_VALUE, MAX_VALUE, "hp")
        sheet.hp = Rating(current, self.max)

    @property
    def typed(self) -> str:
        return f"{self.by:+}" if self.by else f"{self.current}/{self.max}"

    def describe(self, state: State) -> Line:
        if not self.by:
            return Line(f"is at {self.current} of {self.max} HP", (), self.character)
        what = f"took {-self.by:,} damage" if self.by < 0 else f"healed {self.by:,}"
        return Line(f"{what}: {self.current - self.by} → {self.current} of {self.max} HP", (), self.character)


class GoalSet(CharacterEvent, tag="anime.GoalSet", frozen=True):
    public = True
    goal: Goal | None = None

    def apply(self, state: State) -> None:
        Anime.open(state, self.character).goal = self.goal

    def describe(self, state: State) -> Line:
        goal = self.goal
        text = f"is saving {goal.exp:,} exp{goal.name and f' for {goal.name}'}" if goal else "has no savings goal now"
        return Line(text, (), self.character)
