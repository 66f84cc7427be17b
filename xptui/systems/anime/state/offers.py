"""The catalogue as one character finds it: a line for each thing that they can buy, priced from their sheet."""

from collections.abc import Iterator, Mapping

from msgspec import Struct, structs

from xptui.common.refusal import Refused
from xptui.systems.anime.rules.catalogue import Row, Section
from xptui.systems.anime.rules.prices import STAYING_UP, Price, staying_up
from xptui.systems.anime.rules.traits import ACTIVITIES, ATTRIBUTES, LEVELS, Activity
from xptui.systems.anime.state import Anime, Sheet, Trait

CUSTOM = Row("custom", "for good", "Custom purchase", 0, unit="point", kind="custom")
"""For what has no printed price, such as Control of Element."""

_ON_A_TRAIT = {"double": "Double", "neutralize": "Neutralize", "remove": "Remove"}


class Offer(Struct, frozen=True):
    item: str
    """The key of a row, less the level or the like where the sheet settles that."""
    label: str
    row: Row
    price: Price
    trait: Trait | None = None
    obstacle: str = ""
    """Why it cannot be bought, whatever the balance."""

    @property
    def target(self) -> str:
        return self.trait.id if self.trait else ""

    @property
    def rate(self) -> str:
        return structs.replace(self.row, exp=self.price.exp).rate

    @property
    def verb(self) -> str:
        """The label, without the name of its trait."""
        return _ON_A_TRAIT.get(self.item, self.label)

    @property
    def needs_name(self) -> bool:
        return bool(self.row.kind and not self.trait and not self.row.activity and not self.obstacle)

    @property
    def activity(self) -> Activity:
        if self.trait and not self.row.activity:
            return self.trait.activity
        return self.row.activity or (ACTIVITIES.get(self.row.kind, "train") if self.row.kind else "at once")


def offers(game: Anime, sheet: Sheet, section: Section) -> list[Offer]:
    rows = game.catalogue
    found = [offer for row in rows.values() if row.section == section for offer in _offers(row, rows, sheet)]
    if section == "for good":
        found.append(Offer(CUSTOM.key, "Control of Element, or other custom", CUSTOM, Price(0)))
    return found


def offer_of(game: Anime, sheet: Sheet, section: Section, item: str, target: str) -> Offer:
    """The offer that an order names, or raise `Refused` with why it cannot be had."""
    same = [offer for offer in offers(game, sheet, section) if offer.item == item]
    if not same:
        raise Refused("That is not in the catalogue.", "item")
    offer = next((each for each in same if each.target == target), None)
    if offer is None:
        lacking = target.title() if target in ATTRIBUTES else f"such {same[0].row.kind or 'thing'}"
        raise Refused(f"There is no {lacking} on the sheet.", "target")
    if offer.obstacle:
        raise Refused(offer.obstacle, "hp" if item in STAYING_UP else "target")
    return offer


def _offers(row: Row, rows: Mapping[str, Row], sheet: Sheet) -> Iterator[Offer]:
    price = Price(row.exp, row.per)
    if row.key in STAYING_UP:
        yield _staying_up(row, rows, sheet)
    elif row.family in _ON_A_TRAIT:
        yield from _levelled(row, rows, sheet) if row.level == LEVELS[0] else ()
    elif row.key == "attribute":
        owned = [Offer(row.key, trait.name, row, price, trait) for trait in sheet.of_kind(row.kind)]
        yield from owned or [Offer(row.key, row.label, row, price, None, "There is no attribute on the sheet.")]
    elif row.key == "skill":
        yield from (Offer(row.key, trait.name, row, price, trait) for trait in sheet.of_kind(row.kind))
        yield Offer(row.key, "New skill", row, price)
    elif row.key == "sf-owned":
        for trait in sheet.of_kind(row.kind):
            # A move is owned once a point of it has been trained.
            its = row if trait.level else rows["sf-new"]
            yield Offer("sf", trait.name, its, Price(its.exp), trait)
    elif row.key == "sf-new":
        yield Offer("sf", row.label, row, price)
    else:
        yield Offer(row.key, row.title, row, price, sheet.named(row.label, "custom") if row.activity else None)


def _levelled(first: Row, rows: Mapping[str, Row], sheet: Sheet) -> Iterator[Offer]:
    item = first.family
    owned = [trait for trait in sheet.of_kind(first.kind) if trait.level]
    for trait in owned:
        row = rows[f"{item}-{trait.level}"]
        paid = f"The removal of {trait.name} is paid for, and waits for its quest."
        obstacle = paid if item == "remove" and trait.quest else ""
        yield Offer(item, f"{_ON_A_TRAIT[item]} {trait.name}, L{trait.level}", row, Price(row.exp), trait, obstacle)
    if not owned:
        yield Offer(item, first.label, first, Price(first.exp), None, f"There is no {first.kind} on the sheet.")


def _staying_up(row: Row, rows: Mapping[str, Row], sheet: Sheet) -> Offer:
    hp, conscious = sheet.hp, row.key == "conscious"
    if hp is None:
        return Offer(row.key, row.label, row, Price(row.exp), None, "It is priced from HP, and the sheet has none.")
    price = staying_up(hp, conscious, rows)
    if not price.exp:
        needless = f"At {hp.current} HP that costs nothing: it is needed below {0 if conscious else -hp.max}."
        return Offer(row.key, row.label, row, Price(row.exp), None, needless)
    return Offer(row.key, "Stay conscious and alive" if len(price.parts) > 1 else row.label, row, price)
