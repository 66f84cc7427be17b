"""What the next round of a fight costs a character, and what they need to stay up."""

from typing import Literal, NamedTuple

from xptui.common.refusal import Refused
from xptui.systems.anime.rules.prices import STAYING_UP, staying_up
from xptui.systems.anime.state import Anime, Effect, Sheet
from xptui.systems.anime.state.offers import Offer, offer_of


class Due(NamedTuple):
    """One running effect in the next round."""

    effect: Effect
    outcome: Literal["pays", "short", "paid ahead", "included", "ends"]
    """Staying conscious includes staying alive. An effect ends once it no longer applies, as after healing."""
    exp: int = 0
    short: int = 0


def next_round(game: Anime, sheet: Sheet, run: int) -> list[Due]:
    """Staying up is paid for first, and then the rest, the oldest first."""
    running = [each for each in reversed(sheet.under_way(run)) if each.per_round]
    running.sort(key=lambda each: (each.item != "conscious", each.item != "alive"))
    dues, exp, alive = [], sheet.exp, False
    for effect in running:
        try:
            price = offer_of(game, sheet, "in play", effect.item, effect.target).price.exp
        except Refused:
            dues.append(Due(effect, "ends"))
            continue
        if effect.item == "alive" and alive:
            dues.append(Due(effect, "included"))
        elif effect.ahead:
            dues.append(Due(effect, "paid ahead"))
            alive |= effect.item == "conscious" and effect.rate >= price
        elif price > exp:
            dues.append(Due(effect, "short", price, price - exp))
        else:
            dues.append(Due(effect, "pays", price))
            exp -= price
            alive |= effect.item == "conscious"
    return dues


def unpaid_needs(game: Anime, sheet: Sheet, run: int) -> list[Offer]:
    """The ways of staying up that apply at the sheet's HP, and that nothing running pays for."""
    if not (hp := sheet.hp):
        return []
    rates = {each.item: each.rate for each in sheet.under_way(run)}
    prices = {item: staying_up(hp, item == "conscious", game.catalogue).exp for item in STAYING_UP}
    if rates.get("conscious", 0) >= prices["conscious"]:
        return []
    return [offer_of(game, sheet, "in play", item, "") for item in STAYING_UP if prices[item] and item not in rates]
