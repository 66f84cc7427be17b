"""The ledger in words, oldest first, as CSV, JSON or Markdown. Each is made an entry at a time."""

from collections.abc import Callable, Iterable, Iterator

from xptui.core.journal.codec import to_json
from xptui.core.journal.recovery import Progress
from xptui.core.journal.wording import Ledger, Record
from xptui.exchange.csv_file import csv_lines, guarded
from xptui.exchange.markdown import escaped

_HEADER = ("Entry", "Run", "Day", "Time", "By", "Kind", "Title", "Character", "Event", "Working", "Undone", "Override")


def records(ledger: Ledger, progress: Progress | None = None) -> Iterator[Record]:
    for number in range(1, len(ledger) + 1):
        if progress and number % 100 == 0:
            progress(number, len(ledger))
        if record := ledger.record(number):
            yield record


def ledger_csv(records: Iterable[Record]) -> Iterator[str]:
    """A row for each event."""
    yield from csv_lines([_HEADER])
    yield from csv_lines(
        (
            *(r.n, r.run, r.day),
            *map(guarded, (r.at, r.by, r.kind, r.title, said.name, said.line.text)),
            guarded("; ".join(map(str.strip, said.line.working))),
            "yes" if r.undone else "",
            guarded(r.override.reason if r.override else ""),
        )
        for r in records
        for said in r.lines
    )


def ledger_json(records: Iterable[Record]) -> Iterator[str]:
    yield "["
    for place, r in enumerate(records):
        events = [{"character": s.name or None, "text": s.line.text, "working": s.line.working} for s in r.lines]
        entry: dict[str, object] = {
            "n": r.n,
            "run": r.run,
            "day": r.day,
            "at": r.at,
            "by": r.by,
            "kind": r.kind,
            "title": r.title,
        }
        entry |= {"undone": r.undone, "override": r.override, "events": events}
        entry |= {"corrects": r.corrects, "corrected_by": r.corrected_by}
        yield f"{',' if place else ''}\n{to_json(entry).decode()}"
    yield "\n]\n"


def ledger_md(records: Iterable[Record]) -> Iterator[str]:
    yield "# Ledger\n\n"
    for r in records:
        yield f"- **#{r.n} {escaped(r.title)}**, run {r.run}, {escaped(r.date)}{', undone' if r.undone else ''}\n"
        yield "".join(f"  - {escaped(str(said))}\n" for said in r.lines)
        if r.override:
            yield f"  - Override: {escaped(r.override.reason)}\n"


LEDGER_FORMATS: dict[str, Callable[[Iterable[Record]], Iterator[str]]] = {
    "csv": ledger_csv,
    "json": ledger_json,
    "md": ledger_md,
}
