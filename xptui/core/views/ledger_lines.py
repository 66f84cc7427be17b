"""Ledger lines and previews, drawn the same way wherever they appear."""

from collections.abc import Iterable, Iterator

from xptui.core.journal.wording import NamedLine
from xptui.core.seat import Outcome, Preview
from xptui.core.views import look


def styled_lines(lines: Iterable[NamedLine], working: bool = True) -> Iterator[look.Text]:
    for said in lines:
        yield look.join(look.strong(said.name), said.line.text, gap=" ")
        if working:
            yield from (look.muted(f"  {step}") for step in said.line.working)


def preview_lines(preview: Preview) -> Iterator[look.Text]:
    yield from styled_lines(preview.lines)
    yield from notes(preview)


def notes(preview: Preview) -> Iterator[look.Text]:
    yield from (look.warn(f"! {rule} The GM will be asked.") for rule in preview.held)
    yield from (look.info(f"· {remark}") for remark in preview.remarks)


def outcome_line(outcome: Outcome, width: int) -> look.Text:
    """A long summary gives way to the remarks, since only the summary can be read again in the ledger."""
    summary, remarks = outcome.record.summary if outcome.record else "", list(map(look.warn, outcome.remarks))
    if outcome.record and outcome.record.kind == "undo":
        summary, remarks = " ".join(outcome.remarks), []
    text = look.as_styled(summary or "Nothing to change.")
    if remarks and not text.plain.endswith((".", "!", "?")):
        text = look.join(text, ".")
    room = max(30, width - 4 - sum(each.cell_length + 1 for each in remarks))
    return look.done(text.truncate(room, ellipsis=True) if remarks else text, *remarks)
