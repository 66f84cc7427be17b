"""The campaign's catalogue, where the GM changes prices and adds rows."""

from collections.abc import Iterator
from typing import Any, get_args

from xptui.common.numbers import whole
from xptui.common.text import search
from xptui.core.command import Command
from xptui.core.views import look
from xptui.core.views.dialogs import FormView, PickView
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.anime.commands.price_list import Reprice, WriteRow
from xptui.systems.anime.rules import catalogue
from xptui.systems.anime.rules.catalogue import MAX_PRICE, PRINTED, Section
from xptui.systems.anime.rules.traits import Activity
from xptui.systems.anime.views.shop import Listing, ShopPage

_SECTIONS: dict[Section, str] = {"award": "An award", "in play": "A spend in play", "for good": "A purchase for good"}
NEW_ROW = PickView("New row", {key: [title] for key, title in _SECTIONS.items()})


class Prices(ShopPage):
    title = "Prices"
    personal = False
    columns = (Column("", 36, grow=1, most=50), Column("Table", 8), Column("Exp", 11, right=True), Column("", 16))

    def listing(self) -> Listing:
        rows, order = self.game.catalogue, list(_SECTIONS)
        ordered = sorted(rows.values(), key=lambda row: order.index(row.section))
        labels = {row.key: f"{row.title} {row.section}" for row in ordered}
        return Listing(search(self.typed, labels, labels.__getitem__), lambda key: _row(rows[key]), "Nothing matches.")

    def explain(self, key: str | None) -> Iterator[look.Text]:
        yield look.muted("A change affects later actions only. Past entries keep the price that was paid.")
        yield look.info(self.game.catalogue[key].note if key else "")


def _row(row: catalogue.Row) -> Row:
    printed = PRINTED.get(row.key)
    if row == printed:
        return [row.title, look.muted(row.section), row.rate]
    origin = f" was {printed.rate}" if printed else " campaign's own"
    return [row.title, look.muted(row.section), look.accent(row.rate), look.info(origin)]


def new_row_form(section: Section) -> FormView[Command]:
    return row_form(catalogue.Row("", section, "", 0))._replace(title=_SECTIONS[section])


def row_form(row: catalogue.Row) -> FormView[Command]:
    own, award = row.key not in PRINTED, row.section == "award"
    fields = [Field("label", "Name", row.label, needed=True)] if own else []
    fields.append(Field("exp", "Least exp" if award else "Exp", str(row.exp or ""), needed=True))
    if award:
        most = str(row.most) if row.most > row.exp else ""
        fields.append(Field("most", "Most exp", most, placeholder="the same"))
    elif own and row.section == "in play":
        fields.append(Field("unit", "For each", row.unit, options={each: each for each in get_args(catalogue.Unit)}))
    elif own:
        ways = {each: each for each in get_args(Activity)}
        fields.append(Field("activity", "To earn it", row.activity or "train", options=ways))

    def build(values: Values) -> Command:
        exp = whole(values["exp"], "Exp", 1, MAX_PRICE, "exp")
        most = whole(values["most"], "The most exp", 1, MAX_PRICE, "most") if values.get("most") else 0
        if not own:
            return Reprice(row.key, exp, most)
        chosen: dict[str, Any] = {key: values[key] for key in ("unit", "activity") if key in values}
        return WriteRow(row.key or None, row.section, values["label"], exp, most, **chosen)

    return FormView(row.title, fields, build)
