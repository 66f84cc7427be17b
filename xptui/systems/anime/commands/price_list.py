"""Changing a price or a range, and adding rows of the campaign's own."""

from xptui.common import text
from xptui.common.numbers import within
from xptui.common.refusal import Refused, require
from xptui.core.command import Command, Decision
from xptui.systems.anime.events.prices import Repriced, RowRemoved, RowWritten
from xptui.systems.anime.rules.catalogue import MAX_PRICE, PRINTED, Row, Section, Unit
from xptui.systems.anime.rules.traits import Activity
from xptui.systems.anime.state import Anime

MAX_OWN_ROWS = 200


class Reprice(Command, frozen=True):
    """Change a printed row."""

    title = "Prices"
    kind = "rules"
    key: str
    exp: int
    most: int = 0

    def decide(self, decision: Decision) -> None:
        require(self.key in PRINTED, "That row is not in the printed catalogue.")
        row = Anime.of(decision.state).catalogue[self.key]
        event = Repriced(self.key, self.exp, _checked_most(row.section, self.exp, self.most))
        if event.row != row:
            decision.emit(event)


class WriteRow(Command, frozen=True):
    """Add a row of the campaign's own, when `key` is None, or change one."""

    title = "Prices"
    kind = "rules"
    key: str | None
    section: Section
    label: str
    exp: int
    most: int = 0
    unit: Unit = "use"
    """For a spend in play."""
    activity: Activity = "train"
    """For a purchase."""

    def decide(self, decision: Decision) -> None:
        rows = Anime.of(decision.state).rows
        require(self.key not in PRINTED, "Only the price of a printed row can change.")
        require(self.key or len(rows.keys() - PRINTED) < MAX_OWN_ROWS, f"A campaign adds at most {MAX_OWN_ROWS} rows.")
        key, label = self.key or decision.new_id(), text.name(self.label, "name for the row", "label")
        printed = {each.title.casefold() for each in PRINTED.values()}
        require(label.casefold() not in printed, f"There is already a row named {label}.", "label")
        most = _checked_most(self.section, self.exp, self.most)
        if self.section == "for good":
            row = Row(key, self.section, label, self.exp, unit="point", kind="custom", activity=self.activity)
        else:
            row = Row(key, self.section, label, self.exp, most, "use" if most else self.unit)
        if row != rows.get(key):
            decision.emit(RowWritten(row, new=not self.key))


class RestoreRow(Command, frozen=True):
    """Back to the book: a printed row gets its printed price, and one of the campaign's own goes."""

    title = "Prices"
    kind = "rules"
    key: str

    def decide(self, decision: Decision) -> None:
        row = Anime.of(decision.state).rows.get(self.key)
        if row is None:
            raise Refused("That row is as it was printed.")
        printed = PRINTED.get(self.key)
        decision.emit(Repriced(self.key, printed.exp, printed.most) if printed else RowRemoved(self.key, row.label))


def _checked_most(section: Section, exp: int, most: int) -> int:
    within(exp, "The least award" if section == "award" else "A price", 1, MAX_PRICE, "exp")
    if section != "award":
        return 0
    within(most or exp, "The top of the range", exp, MAX_PRICE, "most")
    return most or exp
