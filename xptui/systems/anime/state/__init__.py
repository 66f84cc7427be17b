"""What a campaign keeps for the anime system."""

from collections.abc import Set
from typing import Self

from msgspec import Struct, structs

from xptui.common.numbers import MAX_NUMBER
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.state import State, SystemState
from xptui.systems.anime.rules.catalogue import PRINTED, Row
from xptui.systems.anime.rules.rating import Rating
from xptui.systems.anime.rules.traits import ATTRIBUTES, KNOWN_OR_NOT, LEVELLED, Activity, Kind

TRAIL = 40
"""How many past balances a sheet keeps for its sparkline."""


class Quest(Struct, frozen=True, gc=False, array_like=True):
    """A change of level that is paid for, and waits for a solo quest. Level 0 removes a Bad Thing."""

    level: int
    paid: int


class Trait(Struct, frozen=True, gc=False, array_like=True):
    id: str
    name: str
    kind: Kind
    activity: Activity
    rating: Rating = Rating()
    """For a super power or a Bad Thing, its level. For a spell or the like, 1 once it is learned."""
    quest: Quest | None = None

    @property
    def level(self) -> int:
        return self.rating.current

    @property
    def pending(self) -> bool:
        return bool(self.quest or self.rating.untrained)

    @property
    def paid(self) -> int:
        """What cancelling all that is pending would refund."""
        return self.quest.paid if self.quest else self.rating.paid

    @property
    def value_text(self) -> str:
        """Its value for a person: `60/65`, `L2 → gone`, `known`."""
        if self.kind in LEVELLED:
            now = f"L{self.level}" if self.level else "none"
            return f"{now} → {f'L{self.quest.level}' if self.quest.level else 'gone'}" if self.quest else now
        if self.kind in KNOWN_OR_NOT:
            return "known" if self.level else "to learn"
        return str(self.rating)


class Goal(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    exp: int
    name: str = ""


class Effect(Struct, frozen=True, gc=False, array_like=True):
    """All that has been spent on one thing in one run, until someone ends it."""

    item: str
    target: str
    label: str
    per_round: bool
    run: int
    quantity: int = 0
    paid: int = 0
    rate: int = 0
    """What one unit cost when it was last paid for."""
    ahead: int = 0
    """Rounds that are paid for and still to come."""


class Sheet(Struct, omit_defaults=True):
    exp: int = 0
    hp: Rating | None = None
    mp: Rating | None = None
    strength: Rating | None = None
    agility: Rating | None = None
    stamina: Rating | None = None
    logic: Rating | None = None
    knowledge: Rating | None = None
    charisma: Rating | None = None
    luck: Rating | None = None
    build: Rating | None = None
    goal: Goal | None = None
    traits: dict[str, Trait] = {}
    earned: int = 0
    spent_in_play: int = 0
    spent_for_good: int = 0
    """Less refunds."""
    corrected: int = 0
    """What the GM's edits of the balance add up to, since exp was first earned or spent."""
    trail: tuple[int, ...] = ()
    """The balance after each of the latest changes to it, oldest first."""
    effects: tuple[Effect, ...] = ()
    """The one that was last paid for comes first."""

    @property
    def opening(self) -> int:
        return self.exp - self.corrected - self.earned + self.spent_in_play + self.spent_for_good

    def move(self, exp: int) -> None:
        balance = self.exp + exp
        if balance > MAX_NUMBER:
            raise Refused(f"A balance is at most {MAX_NUMBER:,} exp.", "exp")
        self.exp = balance
        self.trail = (*self.trail[1 - TRAIL :], balance)

    def under_way(self, run: int) -> list[Effect]:
        return [effect for effect in self.effects if effect.run == run]

    def effect(self, item: str, target: str, run: int) -> Effect | None:
        return next((each for each in self.under_way(run) if (each.item, each.target) == (item, target)), None)

    def everything(self) -> list[Trait]:
        """The attributes that are filled in, then the traits."""
        return [*filter(None, map(self.find, ATTRIBUTES)), *self.traits.values()]

    def of_kind(self, kind: Kind | None) -> list[Trait]:
        return [trait for trait in self.everything() if trait.kind == kind]

    def find(self, id: str) -> Trait | None:
        if id in ATTRIBUTES and (rating := getattr(self, id)):
            return Trait(id, id.title(), "attribute", ATTRIBUTES[id], rating)
        return self.traits.get(id)

    def trait(self, id: str) -> Trait:
        if found := self.find(id):
            return found
        raise Refused(f"{id.title() if id in ATTRIBUTES else 'That'} is not on the sheet.", "target")

    def named(self, name: str, kind: Kind) -> Trait | None:
        wanted = name.casefold()
        return next((t for t in self.traits.values() if t.kind == kind and t.name.casefold() == wanted), None)

    def revise(self, trait: Trait, rating: Rating, quest: Quest | None = None) -> None:
        if trait.kind == "attribute":
            setattr(self, trait.id, rating)
        elif rating.max or quest:
            self.traits[trait.id] = structs.replace(trait, rating=rating, quest=quest)
        else:
            del self.traits[trait.id]


class Anime(SystemState[Sheet]):
    key = "anime"
    title = "Anime"
    sheet_type = Sheet
    rows: dict[str, Row] = {}
    """The printed rows that the campaign has repriced, and its own."""

    def renumber_run(self, before: int, after: int) -> None:
        for sheet in self.sheets.values():
            sheet.effects = tuple(structs.replace(each, run=after) for each in sheet.under_way(before))

    @property
    def catalogue(self) -> dict[str, Row]:
        return PRINTED | self.rows

    @property
    def deeds(self) -> list[Row]:
        return [row for row in self.catalogue.values() if row.section == "award"]

    def debts(self, state: State) -> list[str]:
        return [f"{state.name_of(id)} has {sheet.exp:,} exp" for id, sheet in self.sheets.items() if sheet.exp < 0]

    def seen_by(self, actor: Actor, visible: Set[str]) -> Self:
        sheets = self.sheets_seen_by(actor, visible, _in_public)
        return type(self)(sheets, self.rules, self.rows)


def _in_public(sheet: Sheet) -> Sheet:
    return Sheet(exp=sheet.exp, goal=sheet.goal, trail=sheet.trail, effects=sheet.effects)
