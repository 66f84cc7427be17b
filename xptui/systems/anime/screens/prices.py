"""The campaign's catalogue, where the GM changes prices and adds rows."""

from collections.abc import Iterator
from typing import Any, get_args

from xptui.common.numbers import whole
from xptui.core.command import Command
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.anime.commands.price_list import Reprice, RestoreRow, WriteRow
from xptui.systems.anime.rules import catalogue
from xptui.systems.anime.rules.catalogue import MAX_PRICE, PRINTED, Section
from xptui.systems.anime.rules.traits import Activity
from xptui.systems.anime.screens.pane import Pane
from xptui.ui.bindings import keys
from xptui.ui.flow import flow
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.rows import Rows

_SECTIONS: dict[Section, str] = {"award": "An award", "in play": "A spend in play", "for good": "A purchase for good"}
_COLUMNS = (Column("", 36, grow=1, most=50), Column("Table", 8), Column("Exp", 11, right=True), Column("", 16))


class Prices(Pane):
    BINDINGS = keys(
        "shop",
        ("enter", "choose", "change", "Change this price or range"),
        ("n", "new", "new row", "Add a row of the campaign's own"),
        ("delete", "restore", "reset", "Go back to the printed price, or remove a row of the campaign's own"),
    )
    title = "Prices"
    personal = False

    def __init__(self) -> None:
        super().__init__(Rows(*_COLUMNS, empty="Nothing matches."))

    def fill(self) -> None:
        rows, order = self.book.catalogue, list(_SECTIONS)
        ordered = sorted(rows.values(), key=lambda row: order.index(row.section))
        labels = {row.key: f"{row.title} {row.section}" for row in ordered}
        self.rows.show_lazily(self.matching(labels, self.search.value), lambda key: _row(rows[key]))

    def explain(self) -> Iterator[look.Text]:
        yield look.muted("A change affects later actions only. Past entries keep the price that was paid.")
        yield look.info(self.book.catalogue[self.rows.key].note if self.rows.key else "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        applies = {"choose": self.rows.key is not None, "new": True, "restore": self.rows.key in self.book.rows}
        if action in applies:
            return applies[action] and self.app.seat.actor.is_gm
        return super().check_action(action, parameters)

    @flow
    async def action_choose(self) -> None:
        row = self.book.catalogue[self.rows.key or ""]
        if await self.app.ask(_form(row.title, row)):
            self.action_clear()

    @flow
    async def action_new(self) -> None:
        if section := await self.app.ask(Pick("New row", {key: [title] for key, title in _SECTIONS.items()})):
            known = set(self.book.rows)
            if await self.app.ask(_form(_SECTIONS[section], catalogue.Row("", section, "", 0))):
                self.action_clear()
                added = [at for at, key in enumerate(self.rows.keys) if key in self.book.rows.keys() - known]
                self.rows.jump(next(iter(added), 0))

    def action_restore(self) -> None:
        self.app.do(RestoreRow(self.rows.key or ""))


def _row(row: catalogue.Row) -> Row:
    printed = PRINTED.get(row.key)
    if row == printed:
        return [row.title, look.muted(row.section), row.rate]
    origin = f" was {printed.rate}" if printed else " campaign's own"
    return [row.title, look.muted(row.section), look.accent(row.rate), look.info(origin)]


def _form(title: str, row: catalogue.Row) -> CommandForm:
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

    return CommandForm(title, fields, build)
