"""What the shop's pages share: the party, the chosen character, and one line of typing that searches and counts."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from xptui.common.key_names import key_for
from xptui.common.numbers import whole
from xptui.common.refusal import Refused
from xptui.common.text import search
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.anime.commands.spending import SetGoal
from xptui.systems.anime.rules.catalogue import Section
from xptui.systems.anime.rules.prices import MAX_QUANTITY
from xptui.systems.anime.state import Anime, Goal, Sheet
from xptui.systems.anime.state.offers import CUSTOM, Offer, offers
from xptui.systems.anime.views.sheet import goal_line, in_brief, pools, totals, trend

Key = tuple[str, str]

PARTY_COLUMNS = (Column("", 12, grow=1), Column("", 6, right=True), Column("", 4, spare=1), Column("", 8, spare=2))
NAME = Column("", 20, grow=1, most=44)
COSTS = (Column("Price", 11, right=True, spare=2), Column("Cost", 6, right=True), Column("Short", 7, right=True))
NOT_YOURS = f"That is for its player and the GM. Press {key_for('shop.person(1)', 'Tab')}."

_NUMBER = r"[-+]?\d[\d.,]*"
_ALSO = {"own-roll": "missed by hit", "other-roll": "missed by hit ally", "conscious": "hp", "alive": "hp"}
"""Words that find an offer, beside those of its label."""


def party_rows(state: State) -> dict[str, Row]:
    """The party, then the NPCs who have a sheet."""
    game, rows = Anime.of(state), dict[str, Row]()
    npcs = [each for each in state.characters.values() if each.npc and not each.retired and each.id in game.sheets]
    for who in (*state.party, *npcs):
        sheet = game.sheet(who.id)
        goal = look.gauge(sheet.exp, sheet.goal.exp, 4) if sheet.goal else ""
        name = look.muted(who.name) if who.absent or who.npc else who.name
        rows[who.id] = [name, look.strong(f"{sheet.exp:,}"), goal, trend(sheet, 8)]
    return rows


class Listing(NamedTuple):
    keys: Sequence[Any]
    row: Callable[[Any], Row]
    """Called only for the rows that come into view."""
    empty: str


class ShopPage:
    """Set `character` and `typed`, then ask for the `listing`."""

    title: ClassVar[str]
    columns: ClassVar[Sequence[Column]]
    prompt: ClassVar[str] = "/ to search"
    personal: ClassVar[bool] = True
    """Whether it is about the chosen character."""

    def __init__(self, seat: Seat, character: str = "", typed: str = "") -> None:
        self.seat, self.character, self.typed = seat, character, typed

    @property
    def game(self) -> Anime:
        return Anime.of(self.seat.state)

    @property
    def name(self) -> str:
        return self.seat.state.name_of(self.character) if self.character else ""

    @property
    def sheet(self) -> Sheet:
        return self.game.sheet(self.character)

    @property
    def may_shop(self) -> bool:
        return bool(self.character) and self.seat.actor.runs(self.character)

    @property
    def words(self) -> str:
        return " ".join(word for word in self.typed.split() if not re.fullmatch(_NUMBER, word))

    def quantity(self) -> int | None:
        """The number that is typed, if one is. It raises `Refused` if that is not a sensible one."""
        numbers = [word for word in self.typed.split() if re.fullmatch(_NUMBER, word)]
        return whole(numbers[-1], "A quantity", 1, MAX_QUANTITY) if numbers else None

    def listing(self) -> Listing:
        raise NotImplementedError

    def explain(self, key: Any) -> Iterable[look.Text]:
        """About one row, or about none. It may raise `Refused`."""
        raise NotImplementedError

    def about_character(self, in_full: bool) -> list[look.Text]:
        sheet = self.sheet
        lines: list[look.Text] = [line for line in (pools(sheet) if self.may_shop else "", goal_line(sheet)) if line]
        return ["", *lines, totals(sheet), *in_brief(sheet)] if in_full and self.may_shop else lines

    def suggested_goal(self, key: Any) -> Goal | None:
        return None

    def goal_form(self, key: object) -> FormView[SetGoal]:
        character, goal = self.character, self.sheet.goal or self.suggested_goal(key)
        fields = [
            Field("exp", "Exp to save", str(goal.exp) if goal else "", "Leave it blank for no goal."),
            Field("name", "For", goal.name if goal else "", "Buying something of this name ends the goal."),
        ]

        def build(values: Values) -> SetGoal:
            exp = whole(values["exp"], "A goal", 1, field="exp") if values["exp"] else None
            return SetGoal(character, Goal(exp, values["name"]) if exp else None)

        return FormView(f"{self.name}: savings goal", fields, build)


class OffersPage(ShopPage):
    """A section of the catalogue, priced for the quantity that is typed."""

    section: ClassVar[Section]
    prompt = "Type how many, or / to search"
    offers: dict[Any, Offer] = {}
    """Those of the last listing, by item and target."""

    def funds(self) -> int:
        return self.sheet.exp

    def how_many(self, offer: Offer) -> int:
        return self.quantity() or 1

    def own_cells(self, offer: Offer) -> list[look.Text]:
        """For the columns between the name and the costs."""
        return []

    def listing(self) -> Listing:
        found = offers(self.game, self.sheet, self.section) if self.may_shop else []
        by_key = self.offers = {(offer.item, offer.target): offer for offer in found}
        labels = {key: f"{o.label} {o.row.kind or ''} {_ALSO.get(o.item, '')}" for key, o in by_key.items()}
        keys, funds = search(self.words, labels, labels.__getitem__), self.funds()
        empty = f"Nothing matches. Press {key_for('shop.clear', 'Esc')}." if found else NOT_YOURS
        return Listing(keys, lambda key: self._row(by_key[key], funds), empty)

    def _row(self, offer: Offer, funds: int) -> Row:
        if offer.row is CUSTOM:
            return [offer.label, *self.own_cells(offer), look.muted("the GM's")]
        middle = [*self.own_cells(offer), look.muted(offer.rate)]
        if offer.obstacle:
            return [look.muted(offer.label), *middle, look.muted("–")]
        cost = offer.price.of(1)
        with suppress(Refused):
            cost = offer.price.of(self.how_many(offer))
        if cost > funds:
            return [look.muted(offer.label), *middle, look.muted(f"{cost:,}"), look.bad(f"✗ {cost - funds:,}")]
        return [offer.label, *middle, look.strong(f"{cost:,}")]
