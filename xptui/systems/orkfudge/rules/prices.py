"""What EP and an item's Fana buy."""

from msgspec import Struct

from xptui.common.refusal import require
from xptui.common.text import fold
from xptui.systems.orkfudge.rules.ladder import HIGHEST, LEGENDARY, POOR, TERRIBLE, Level, show_level

NEW_SKILL = POOR
NEW_ITEM_TRAIT = TERRIBLE
ATTRIBUTE_FACTOR = 3
SURCHARGE = 2
LEAST_GIFT = 6

ARMOUR_PIERCING = "Armour Piercing"
DAMAGE_BONUS = "Damage bonus"

_PRICES = (1, 1, 1, 2, 4, 8, 16, 30, 50)
"""Of the step to Poor, to Mediocre and so on. The last goes on for ever."""


class Step(Struct, frozen=True, gc=False, omit_defaults=True):
    """One level gained, and how its price is made up."""

    to: Level
    base: int
    factor: int = 1
    surcharge: int = 0

    @property
    def cost(self) -> int:
        return self.base * self.factor + self.surcharge

    @property
    def needs_permission(self) -> bool:
        return self.to >= LEGENDARY

    @property
    def working(self) -> str:
        tripled = f" × {self.factor}" if self.factor > 1 else ""
        above = f" + {self.surcharge} above the Virtue" if self.surcharge else ""
        return f"{self.base}{tripled}{above} = {self.cost}" if tripled or above else str(self.cost)

    def __str__(self) -> str:
        return f"{show_level(self.to - 1)} → {show_level(self.to)}"


def step(start: Level, virtue: Level | None = None, attribute: bool = False) -> Step:
    """The step up from a level, for a trait that is tied to a Virtue of this level or to none."""
    require(start < HIGHEST, f"The ladder ends at {show_level(HIGHEST)}.")
    base = _PRICES[min(start - TERRIBLE, len(_PRICES) - 1)]
    above = virtue is not None and start + 1 > virtue
    return Step(start + 1, base, ATTRIBUTE_FACTOR if attribute else 1, SURCHARGE if above else 0)


def steps(start: Level, end: Level, virtue: Level | None = None, attribute: bool = False) -> list[Step]:
    require(end > start, f"{show_level(end)} is no higher than {show_level(start)}. Choose a level above it.", "to")
    return [step(level, virtue, attribute) for level in range(start, end)]


def virtue_first(virtue_name: str, virtue: Level, bought: list[Step]) -> str | None:
    """Advice, if some of these steps would lose their surcharge were the Virtue raised one level before them."""
    saved = sum(each.surcharge for each in bought if each.to == virtue + 1)
    if not saved:
        return None
    both = step(virtue, attribute=True).cost + sum(each.cost for each in bought)
    return (
        f"Raising {virtue_name} to {show_level(virtue + 1)} first saves {saved} EP: "
        f"{both - saved} for both, against {both} if it comes later."
    )


def check_gift_price(price: int) -> None:
    require(price >= LEAST_GIFT, f"A gift costs {LEAST_GIFT} or more, not {price}.", "price")


def is_armour_piercing(gift: str) -> bool:
    return "".join(filter(str.isalpha, fold(gift))) in ("armourpiercing", "armorpiercing")
