"""The ledger: a row for each entry, the working of one, and the filter."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec import structs

from xptui.common.key_names import key_for
from xptui.common.numbers import whole
from xptui.common.refusal import require
from xptui.common.text import bare, quoted, search
from xptui.core.calendar import EndRun, RunEnded
from xptui.core.event import Revised
from xptui.core.journal.wording import Filter, Ledger, Record, kinds
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.ledger_lines import styled_lines
from xptui.core.views.lists import Column, Row
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.report import report

_MOST_REVISED = 20


class Shown(NamedTuple):
    filter: Filter = Filter()
    words: str = ""


def title(state: State, shown: Shown) -> str:
    character, run, kind = structs.astuple(shown.filter)
    about = (character and state.name_of(character), shown.words and quoted(shown.words.strip('"')))
    return " · ".join(filter(None, ["Ledger", *about, run and f"run {run}", kind]))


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
    marks = ((look.bad("↶"), record.undone), (look.info("✎"), record.corrected_by), (look.warn("!"), record.override))
    mark: look.Text = next((each for each, applies in marks if applies), "")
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
    if link := linked(record):
        yield look.info(
            f"✎ {'It corrects' if record.corrects else 'Shown as corrected by'} #{link}. "
            f"{key_for('ledger.link', 'g')} goes there."
        )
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


def search_fields(state: State) -> list[Field]:
    return [
        Field("words", "Find", placeholder="words or a name", change=None),
        Field("run", "Run", placeholder="any"),
        Field("kind", "Kind", options={"": "any"} | {kind: kind for kind in kinds(state)}),
    ]


def read_search(values: Values, state: State) -> Shown:
    """The start of a name, with nothing else, stands for that character's entries."""
    run = whole(values["run"], "A run", 1, state.run, "run") if values["run"] else None
    words = values["words"]
    people = search(words, state.characters.values(), lambda each: each.name) if words else []
    character = next((each.id for each in people if f" {bare(words)}" in f" {bare(each.name)}"), None)
    return Shown(Filter(character, run, values["kind"] or None), "" if character else words)


def linked(record: Record) -> int | None:
    """A correction's original, or an original's newest correction."""
    return record.corrects or record.corrected_by


def end_of_run(ledger: Ledger, entry: int, later: bool) -> int:
    """The nearest entry that ends a run, before or after this one."""
    awards = ledger.find(Filter(kind=EndRun.kind))
    beyond = reversed(list(takewhile(lambda n: n > entry, awards))) if later else (n for n in awards if n < entry)
    found = next((n for n in beyond if not ledger.is_undone(n) and ledger.holds(n, RunEnded)), 0)
    require(found, f"No run ended {'after' if later else 'before'} this entry.")
    return found
