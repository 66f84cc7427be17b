"""The ledger: a row for each entry, the working of one, and the filter."""

from collections.abc import Iterator

from msgspec import structs

from xptui.common.numbers import whole
from xptui.core.event import Revised
from xptui.core.journal.wording import Filter, Ledger, Record, kinds
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.core.views.ledger_lines import styled_lines
from xptui.core.views.lists import Column, Row
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.report import report

_MOST_REVISED = 20


def title(state: State, shown: Filter) -> str:
    character, run, kind = structs.astuple(shown)
    return " · ".join(filter(None, ["Ledger", character and state.name_of(character), run and f"run {run}", kind]))


def columns(ledger: Ledger, state: State) -> list[Column]:
    return [
        Column("#", len(str(len(ledger))), right=True),
        Column("", 1),
        Column("Run", max(3, len(str(state.run))), right=True),
        Column("Kind", max(map(len, kinds(state))), spare=1),
        Column("What happened", 56, grow=1),
        Column("By", 8, spare=2),
    ]


def row(record: Record | None, character: str | None) -> Row:
    if record is None:
        return ()
    mark = look.bad("↶") if record.undone else look.warn("!") if record.override else ""
    text = record.summary_for(character)
    summary = look.styled(look.muted(text), "strike") if record.undone else text
    return [look.muted(str(record.n)), mark, str(record.run), look.info(record.kind), summary, look.muted(record.by)]


def working(seat: Seat, record: Record, width: int = 76) -> Iterator[look.Text]:
    ledger = seat.ledger
    when = f"{record.at[:10]} {record.at[11:16]} UTC"
    yield look.muted(f"Run {record.run}, {record.date} ({record.weekday}) · by {record.by} · {when}")
    if record.undone and record.corrected_by:
        yield look.bad(f"↶ Void. It counts for nothing since correction #{record.corrected_by}.")
    elif record.undone:
        yield look.bad("↶ Undone. It counts for nothing until it is redone.")
    if record.override:
        yield from (look.warn(f"! {rule}") for rule in record.override.rules)
        yield look.join(look.warn("  Reason: "), record.override.reason)
    if summed := report(seat, ledger.events(record.n), width):
        yield from (*summed, "")
    yield from styled_lines(record.lines)
    # An undo or a redo also says what it was about.
    for event in ledger.events(record.n):
        for number in (*event.undone, *event.redone)[:_MOST_REVISED] if isinstance(event, Revised) else ():
            if each := ledger.record(number):
                yield look.join(look.muted(f"  #{number} "), each.summary)


def footer(seat: Seat, entry: int) -> list[look.Text]:
    """What the systems add under the working. It may be slow."""
    return [line for key in seat.state.systems for line in SYSTEM_VIEWS(key).entry_footer(seat, entry)]


def filter_form(state: State, now: Filter) -> FormView[Filter]:
    people = {"": "anyone"} | {each.id: each.name for each in state.characters.values()}
    fields = [
        Field("character", "Character", now.character or "", "Type a few letters to choose.", people),
        Field("run", "Run", str(now.run or ""), placeholder="any"),
        Field("kind", "Kind", now.kind or "", options={"": "any"} | {kind: kind for kind in kinds(state)}),
    ]

    def read(values: Values) -> Filter:
        run = whole(values["run"], "A run", 1, state.run, "run") if values["run"] else None
        return Filter(values["character"] or None, run, values["kind"] or None)

    return FormView("Filter", fields, read)
