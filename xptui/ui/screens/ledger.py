"""Every entry with its working, newest first."""

from collections.abc import Iterator

from msgspec import structs
from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.numbers import whole
from xptui.common.refusal import Refused
from xptui.core.event import Revised
from xptui.core.journal.undo import Redo, Undo
from xptui.core.journal.wording import Filter, Ledger, Record, kinds
from xptui.core.state import State, show_day
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.ledger_lines import said_lines
from xptui.core.views.lists import Column, Row
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import flow, meanwhile
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.endless import Endless
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.prose import Prose

_MOST_REVISED = 20


class LedgerPage(Page):
    DEFAULT_CSS = stylesheet("ledger")
    BINDINGS = keys(
        "ledger",
        ("enter", "revise", "undo or redo this", "Undo this entry, or redo it if it is undone"),
        ("slash", "filter", "filter", "Show only one character, run or kind"),
        ("escape", "clear", "show all", "Clear the filter"),
        ("escape", "back", "", "Back out"),
    )
    RULES = (
        ("Entries", "Each action is one entry. The sheets are what the entries add up to."),
        (
            "Undo",
            "Any entry can be undone. If later ones depend on it, they are named first, and undone with it. "
            "Undo and redo are entries too, so nothing is ever erased.",
        ),
        ("Redo", "A redone entry has the same dice and prices as before."),
        ("Marks", "↶ is an undone entry, and ! one for which the GM set a rule aside."),
    )

    def __init__(self) -> None:
        super().__init__()
        self.filter = Filter()
        self.entries: Endless[int] = Endless(
            id="entries", classes="panel", empty="No entry matches. Press Esc to show all."
        )
        self.working = Prose(id="working", classes="panel")
        self.working.can_focus = True

    def body(self) -> ComposeResult:
        yield Widget(self.entries, self.working, id="body")

    def show(self, state: State) -> None:
        entries, ledger = self.entries, self.seat.ledger
        columns = [
            Column("#", len(str(len(ledger))), right=True),
            Column("", 1),
            Column("Run", max(3, len(str(state.run))), right=True),
            Column("Kind", max(map(len, kinds(state))), spare=1),
            Column("What happened", 56, grow=1),
            Column("By", 8, spare=2),
        ]
        entries.draw_from(ledger.find(self.filter), lambda n: _row(ledger.record(n), self.filter.character), columns)
        character, run, kind = structs.astuple(self.filter)
        wanted = [character and state.name_of(character), run and f"run {run}", kind]
        entries.border_title = content(" · ".join(["Ledger", *filter(None, wanted)]))
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        record = self.seat.ledger.record(self.entries.key) if self.entries.key else None
        self.working.border_title = content(f"#{record.n} {record.title}" if record else "")
        lines = [*_working(record), *_revised(self.seat.ledger, record)] if record else []
        self.working.show(lines)
        seat, systems = self.seat, self.state.systems

        def footings() -> list[look.Text]:
            return (
                [line for key in systems for line in SYSTEM_VIEWS(key).entry_footer(seat, record.n)] if record else []
            )

        def add(found: list[look.Text] | Refused) -> None:
            if found and not isinstance(found, Refused):
                self.working.show([*lines, *found], keep_place=True)

        meanwhile(self, footings, add)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "revise":
            return self.seat.actor.is_gm and self.entries.key is not None
        return action != "clear" or self.filter != Filter()

    def action_revise(self) -> None:
        if number := self.entries.key:
            self.app.do((Redo if self.seat.ledger.is_undone(number) else Undo)(number))

    def action_clear(self) -> None:
        self._apply(Filter())

    @flow
    async def action_filter(self) -> None:
        state, now = self.state, self.filter
        people = {"": "anyone"} | {each.id: each.name for each in state.characters.values()}
        fields = [
            Field("character", "Character", now.character or "", "Type a few letters to choose.", people),
            Field("run", "Run", str(now.run or ""), placeholder="any"),
            Field("kind", "Kind", now.kind or "", options={"": "any"} | {kind: kind for kind in kinds(state)}),
        ]

        def read(values: Values) -> Filter:
            run = whole(values["run"], "A run", 1, state.run, "run") if values["run"] else None
            return Filter(values["character"] or None, run, values["kind"] or None)

        if (chosen := await self.app.ask(Form("Filter", fields, read))) is not None:
            self._apply(chosen)

    def _apply(self, chosen: Filter) -> None:
        self.filter = chosen
        self.entries.index = 0
        self.show(self.state)
        self.refresh_bindings()


def _row(record: Record | None, character: str | None) -> Row:
    if record is None:
        return ()
    mark = look.bad("↶") if record.undone else look.warn("!") if record.override else ""
    text = record.summary_for(character)
    summary = look.styled(look.muted(text), "strike") if record.undone else text
    return [look.muted(str(record.n)), mark, str(record.run), look.info(record.kind), summary, look.muted(record.by)]


def _working(record: Record) -> Iterator[look.Text]:
    when = f"{record.at[:10]} {record.at[11:16]} UTC"
    yield look.muted(f"Run {record.run}, {show_day(record.day)} · by {record.by} · {when}")
    if record.undone:
        yield look.bad("↶ Undone. It counts for nothing until it is redone.")
    if record.override:
        yield from (look.warn(f"! {rule}") for rule in record.override.rules)
        yield look.join(look.warn("  Reason: "), record.override.reason)
    yield from said_lines(record.lines)


def _revised(ledger: Ledger, record: Record) -> Iterator[look.Text]:
    """What an undo or a redo was about."""
    for event in ledger.events(record.n):
        for number in (*event.undone, *event.redone)[:_MOST_REVISED] if isinstance(event, Revised) else ():
            if each := ledger.record(number):
                yield look.join(look.muted(f"  #{number} "), each.summary)
