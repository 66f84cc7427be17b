"""From OrkFUDGE's events back to their commands, and how a tale is told again."""

from collections.abc import Set

from xptui.core.awards import Award
from xptui.core.calendar import RunEnded
from xptui.core.command import Command, Decision
from xptui.core.corrector import Cause, Corrector, Events, of_kind
from xptui.core.event import Event, Version
from xptui.core.state import State
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.commands.items import wake
from xptui.systems.orkfudge.commands.orkums import SpendTrouble, TradeBonus
from xptui.systems.orkfudge.commands.spending import Gift, Order, Raise, Spend, Zhoosha
from xptui.systems.orkfudge.commands.telling import ChooseTeller, CloseTale, TellDeed, VetoDeed
from xptui.systems.orkfudge.events.orkums import BonusTraded, EpAwarded, TroubleSpent
from xptui.systems.orkfudge.events.purchases import GiftGained, TraitRaised, ZhooshaRaised
from xptui.systems.orkfudge.events.tale import (
    DeedJotted,
    DeedTold,
    DeedVetoed,
    TaleBegun,
    TaleClosed,
    TaleDue,
    TaleEvent,
)
from xptui.systems.orkfudge.state import OrkFudge


class OrkFudgeCorrector(Corrector):
    def command(self, events: Events, state: State) -> Command | None:
        for told in of_kind(events, DeedTold):
            return _told(told, Cause(), state)
        if bought := [each for each in events if isinstance(each, TraitRaised | GiftGained | ZhooshaRaised)]:
            item = bought[0].item
            return Spend(tuple(map(_order, bought)), None if item else bought[0].character, item)
        if earned := of_kind(events, EpAwarded):
            return Award.as_given(OrkFudge.key, {each.character: each.ep for each in earned}, earned[0].reason)
        match events:
            case [*_, DeedJotted(amends=False) as deed]:
                first, *others = dict.fromkeys(each.character for each in of_kind(events, DeedJotted))
                return JotDeed(first, deed.what, deed.witnessed, deed.item, deed.run, tuple(others))
            case [TaleBegun() as begun]:
                return ChooseTeller(begun.run, begun.character, begun.skill)
            case [TroubleSpent() as spent]:
                return SpendTrouble(spent.character, spent.trouble, spent.bonus)
            case [BonusTraded() as traded]:
                return TradeBonus(traded.character, traded.points)
        return None

    def awards(self, events: Events) -> list[Command]:
        return [
            JotDeed(each.character, each.what, each.witnessed, run=each.run) for each in of_kind(events, DeedJotted)
        ]

    def follow(self, later: Version[Event], cause: Cause, state: State) -> Command | None:
        for event in (*later.events, *later.void):
            if isinstance(event, DeedTold | DeedVetoed | TaleClosed) and _touches(cause, event.run):
                if isinstance(event, DeedTold):
                    return _told(event, cause, state)
                return VetoDeed(event.run, event.deed) if isinstance(event, DeedVetoed) else CloseTale(event.run)
        return None

    def settle(self, decision: Decision, characters: Set[str]) -> None:
        for item in OrkFudge.of(decision.state).items.values():
            if item.holder in characters:
                wake(decision, item.id)

    def figures(self, state: State, character: str) -> dict[str, str]:
        return {f"Fana of {each.name}": str(each.fana) for each in OrkFudge.of(state).held_by(character)}


def _touches(cause: Cause, run: int) -> bool:
    """Whether a correction changes a run's tale, or who was there."""
    if any(isinstance(each, TaleEvent) and not isinstance(each, TaleDue) and each.run == run for each in cause.after):
        return True
    before, after = ([set(each.run.present) for each in of_kind(e, RunEnded) if each.run.number == run] for e in cause)
    return before != after


def _told(told: DeedTold, cause: Cause, state: State) -> TellDeed:
    """A deed counts as jotted where its telling does not say whether it was witnessed, or the jotting is corrected."""
    tale = OrkFudge.of(state).tales.get(told.run)
    present = next((each.run.present for each in of_kind(cause.before, RunEnded)), tale and tale.played)
    before, after = ([each.witnessed for each in of_kind(e, DeedJotted) if each.deed == told.deed] for e in cause)
    known = told.teller in (present or ()) and before == after
    telling = told.telling
    return TellDeed(
        told.run, told.deed, telling.difficulty, "", bool(telling.pushed), telling.witnessed if known else None
    )


def _order(event: TraitRaised | GiftGained | ZhooshaRaised) -> Order:
    if isinstance(event, ZhooshaRaised):
        return Zhoosha(event.price)
    if isinstance(event, GiftGained):
        return Gift(event.name, event.price)
    if event.new:
        return Raise(name=event.name, virtue=event.virtue, condition=event.condition)
    return Raise(event.trait, condition=event.condition)
