"""What moves exp and an anime trait, for their history. A trait's value is its current one, and not its max."""

from collections.abc import Iterable, Mapping

from xptui.core.event import Event
from xptui.core.state import State
from xptui.core.tracker import AWARD, PURCHASE, Cause, Goal, Scale, Tracker, Trait
from xptui.systems.anime.events import exp, purchases
from xptui.systems.anime.rules.traits import ATTRIBUTES, KNOWN_OR_NOT, LEVELLED
from xptui.systems.anime.state import Anime

_POOLS = {"hp": "Max HP", "mp": "Max MP"}


class Level(Scale):
    def show(self, value: int) -> str:
        return f"L{value}" if value else "none"


class Known(Scale):
    def show(self, value: int) -> str:
        return "known" if value else "to learn"


class AnimeTracker(Tracker):
    scales = {"": Scale(), "level": Level(), "known": Known()}

    def values(self, state: State, character: str) -> dict[str, int]:
        sheet = Anime.of(state).sheets[character]
        values = {id: trait.rating.current for id, trait in sheet.traits.items()}
        values |= {id: rating.current for id in ATTRIBUTES if (rating := getattr(sheet, id))}
        return values | {id: pool.max for id in _POOLS if (pool := getattr(sheet, id))} | {"exp": sheet.exp}

    def trait(self, state: State, character: str, id: str) -> Trait:
        if trait := Anime.of(state).sheets[character].find(id):
            scale = "level" if trait.kind in LEVELLED else "known" if trait.kind in KNOWN_OR_NOT else ""
            return Trait(trait.name, scale, trait.kind != "Bad Thing")
        return Trait(_POOLS[id]) if id in _POOLS else Trait("Exp", counts=False)

    def causes(self, event: Event, state: State, character: str) -> Iterable[Cause]:
        match event:
            case exp.ExpAwarded():
                deed = Anime.of(state).catalogue.get(event.deed)
                yield Cause(AWARD, event.what(state), "exp", award=deed.label if deed else "Other reasons")
            case exp.ExpSpent():
                yield Cause("spent in play", event.what(state))
            case purchases.TraitBought() | purchases.MpBought():
                yield Cause(PURCHASE, event.what(state), "exp")
                trait = event.trait if isinstance(event, purchases.TraitBought) else "mp"
                yield Cause(PURCHASE, f"{event.exp:,} exp for {event.what(state)}", trait)
            case purchases.Refunded():
                yield Cause("a refund", event.what(state), "exp")
                yield Cause("a refund", f"{event.exp:,} exp back", event.trait)
            case purchases.PointsTrained():
                yield Cause("training", event.activity)
            case purchases.QuestDone():
                yield Cause("a solo quest")

    def guidance(self, state: State) -> Mapping[str, str]:
        return {deed.label: f"{deed.rate} each" for deed in Anime.of(state).deeds}

    def goal(self, state: State, character: str) -> Goal | None:
        sheet = Anime.of(state).sheet(character)
        goal = sheet.goal
        return Goal(goal.name or f"{goal.exp:,} exp", max(0, goal.exp - sheet.exp)) if goal else None
