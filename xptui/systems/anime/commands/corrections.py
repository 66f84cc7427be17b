"""From the anime system's events back to their commands."""

from collections.abc import Set

from msgspec import structs

from xptui.core.command import Command
from xptui.core.corrector import Corrector, Events, of_kind
from xptui.core.state import State
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.fighting import PayRound
from xptui.systems.anime.commands.pending import Cancel, MarkEarned
from xptui.systems.anime.commands.spending import SetHp, Spend
from xptui.systems.anime.events.exp import EffectsEnded, ExpAwarded, ExpSpent, HpSet, PaidRoundUsed
from xptui.systems.anime.events.purchases import MpBought, PointsBought, PointsTrained, QuestBought, QuestDone, Refunded
from xptui.systems.anime.state import Anime
from xptui.systems.anime.state.offers import CUSTOM, offers

Bought = MpBought | PointsBought | QuestBought


class AnimeCorrector(Corrector):
    def command(self, events: Events, state: State) -> Command | None:
        if bought := [each for each in events if isinstance(each, Bought)]:
            return Buy(bought[0].character, tuple(_order(each, Anime.of(state)) for each in bought))
        match events:
            case [PaidRoundUsed(), *_] | [ExpSpent() | EffectsEnded(), _, *_]:
                return PayRound(tuple(dict.fromkeys(id for each in events for id in each.involves())))
            case [*_, ExpSpent() as spent]:
                hp = "".join(each.typed for each in of_kind(events, HpSet))
                return Spend(spent.character, spent.item, spent.quantity, spent.target, hp)
            case [HpSet() as changed]:
                return SetHp(changed.character, changed.typed)
            case [*_, PointsTrained() as trained]:
                return MarkEarned(trained.character, trained.trait, trained.points or None, trained.days)
            case [*_, QuestDone() as done]:
                return MarkEarned(done.character, done.trait, None, done.days)
            case [Refunded() as refunded]:
                return Cancel(refunded.character, refunded.trait, refunded.points or None)
        return next(iter(self.awards(events)), None)

    def awards(self, events: Events) -> list[Command]:
        found: list[tuple[ExpAwarded, dict[str, int]]] = []
        for each in of_kind(events, ExpAwarded):
            last, shares = found[-1] if found else (None, {})
            if not last or (last.deed, last.reason) != (each.deed, each.reason) or each.character in shares:
                found.append((each, shares := {}))
            shares[each.character] = each.exp
        return [
            AwardExp(tuple(shares), first.exp, first.deed, first.reason).with_amounts(shares) for first, shares in found
        ]

    def attending(self, award: Command, character: str, others: Set[str]) -> Command:
        """They share in what everyone else got."""
        if isinstance(award, AwardExp) and others <= set(award.characters):
            return structs.replace(award, characters=(*award.characters, character))
        return award

    def missing(self, award: Command, character: str) -> Command | None:
        if not isinstance(award, AwardExp):
            return award
        others = tuple(id for id in award.characters if id != character)
        return structs.replace(award, characters=others) if others else None


def _order(event: Bought, game: Anime) -> Order:
    if isinstance(event, MpBought):
        return Order("max-mp", event.points)
    if isinstance(event, QuestBought):
        return Order(f"power-{event.level}", name=event.name) if event.level else Order("remove", target=event.trait)
    for offer in offers(game, game.sheet(event.character), "for good"):
        if offer.row.kind != event.kind or offer.row is CUSTOM:
            continue
        if offer.target == event.trait or offer.label == event.name:
            if event.kind != "custom" or offer.price.exp * event.points == event.exp:
                return Order(offer.item, event.points, offer.target, "" if offer.target else event.name)
        elif offer.needs_name:
            return Order(offer.item, event.points, name=event.name)
    return Order(CUSTOM.key, event.points, name=event.name, price=event.exp // event.points)
