"""What a file would change, the role of each of its columns, and the key that imports it."""

from typing import Any, NamedTuple

from msgspec import structs
from textual.app import ComposeResult

from xptui.common.key_names import app_key
from xptui.common.refusal import Refused
from xptui.common.text import quoted
from xptui.core.question import Changed
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Preview
from xptui.core.sheet_edits import FACT
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.exchange.csv_file import ENCODINGS
from xptui.exchange.headers import detail_for
from xptui.exchange.import_plan import Plan, plan, remembered_roles
from xptui.exchange.import_preview import Changes, changes_of, tally
from xptui.exchange.party_import import Choices, PartyFile
from xptui.exchange.roles import CHOICES, SKILL, SKIP
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.drawing import content
from xptui.ui.flow import flow
from xptui.ui.screens.exchange.import_report import column_rows, problems, report
from xptui.ui.screens.exchange.source import ChooseSource, Source
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.choosers import Chooser
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.progress import working
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows


async def import_party(app: Xptui, key: str) -> str | None:
    """Gives the system that was imported. `key` is the one to take if the file does not show its own."""
    source = await app.ask(ChooseSource(local=app.library is not None))
    return await app.ask(ImportPreview(source, key)) if source else None


class Ready(NamedTuple):
    plan: Plan
    preview: Preview
    changes: list[Changes]


class ImportPreview(Dialog[str]):
    DEFAULT_CSS = stylesheet("exchange")
    BINDINGS = keys(
        "import",
        ("enter,ctrl+s", "confirm", "import", "Make these changes, as one entry"),
        ("space", "next_role", "role", "Make this column a fact, then one to skip, then what its header says"),
        ("o", "overwrite", "overwrite", "Write the cells that would undo play too, or leave them alone again"),
        ("s", "sheet", "sheet", "Read another sheet of the workbook"),
        ("e", "encoding", "encoding", "Read the file in another encoding"),
        ("r", "any_role", "any role", "Choose this column's role among them all: the name, a note, a stat"),
        ("ctrl+r,f5", "reread", "reread", "Read the file again, once it is fixed"),
        ("t", "turn_table", "turn", "Take the rows for columns, and the columns for rows"),
        ("down", "step(1)", "", "Go to the next column"),
        ("up", "step(-1)", "", "Go to the column before"),
        ("right", "system(1)", "", "Read it for the next system"),
        ("left", "system(-1)", "", "Read it for the system before"),
        ("pagedown", "scroll_report(1)", "", "Scroll the changes down"),
        ("pageup", "scroll_report(-1)", "", "Scroll the changes up"),
    )
    RULES = (
        ("Roles", "A * marks a role that was assumed or chosen. The campaign remembers what you choose."),
        ("Facts", "A race, an age or another game's stat is kept as labelled text. No rule reads it."),
        ("Cells", "An empty cell means that the character does not have it. What has no column stays as it is."),
        ("Names", "A name that is already in the party is updated, not doubled."),
        ("An old sheet", "A cell that would undo what has been earned or spent is left alone, unless you press o."),
        ("A template", f"{app_key('export', 'E')} exports the party as CSV, with every header that its system knows."),
    )

    def __init__(self, source: Source, key: str) -> None:
        super().__init__(f"Import {source.name}", classes="-large")
        self.source = source
        self.system = Chooser({})
        self.columns: Rows[int] = Rows(Column("Header", 12, grow=3), Column("Role", 15, grow=2), id="columns")
        self.report = Prose(id="report")
        self.system.can_focus = self.columns.can_focus = False
        self.columns.active = True
        self._key, self._choices, self._overwrite = key, Choices(), False
        self._file: PartyFile | None = None
        self._ready: Ready | None = None

    def body(self) -> ComposeResult:
        self.system.offer({key: SYSTEMS(key).title for key in self.app.seat.state.systems}, self._key)
        yield self.system
        yield Panel(self.columns, self.report, id="preview")

    def on_mount(self) -> None:
        self._choose(remembered=remembered_roles(self.app.seat))

    def on_chosen(self) -> None:
        self._key = self.system.value
        self._choose(system=self._key)

    def on_rows_clicked(self) -> None:
        self.app.run_flow(self.action_next_role)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        file, ready = self._file, self._ready
        yield "confirm", ready and ready.changes, "As it stands, the file gives nothing to import."
        yield "next_role any_role", self.columns.key is not None, "No column has been read."
        yield "overwrite", ready and ready.plan.played, "No cell would undo anything that was played."
        yield "sheet", file and len(file.sheets) > 1, "The file has no other sheet."
        yield "encoding", (file and file.not_utf8) or self._choices.encoding, "The file needs no other encoding."
        yield "reread", self.source.path, "This was pasted, so there is no file to read again."

    def action_step(self, rows: int) -> None:
        self.columns.action_step(rows)

    def action_scroll_report(self, pages: int) -> None:
        self.report.action_turn(pages)

    async def action_system(self, by: int) -> None:
        systems = list(self.system.options)
        self._key = systems[(systems.index(self._key) + by) % len(systems)]
        await self._preview(system=self._key)

    def action_reread(self) -> None:
        self._choose()

    def action_overwrite(self) -> None:
        self._overwrite = not self._overwrite
        self._choose()

    def action_turn_table(self) -> None:
        turned = self._file.table.turned if self._file and self.columns.keys else self._choices.turned
        self._choose(turned=not turned, columns={})

    async def action_next_role(self) -> None:
        assert self._file and self.columns.key is not None
        now = self._file.roles(self._key)[self.columns.key].kind
        detail = detail_for(self._file.table.headers[self.columns.key])
        await self._give_role({FACT: SKIP, SKIP: detail or SKILL}.get(now, FACT))

    async def action_any_role(self) -> None:
        assert self._file and self.columns.key is not None
        stats = SYSTEMS(self._key).form.at(self.app.seat.state).stats
        options = {role: [role] for role in (*CHOICES, *(stat.header for stat in stats))}
        if role := await self.app.ask(Pick(f"{quoted(self._file.table.headers[self.columns.key])} is", options)):
            await self._give_role(role)

    async def action_sheet(self) -> None:
        assert self._file
        options = {name: [name] for name in self._file.sheets}
        if sheet := await self.app.ask(Pick("Sheet", options, at=self._file.sheet)):
            await self._preview(sheet=sheet, system=None, columns={}, turned=None)

    async def action_encoding(self) -> None:
        options = {key: [f"{label} ({key})"] for key, label in ENCODINGS.items()}
        if encoding := await self.app.ask(Pick("Encoding", options, at=self._choices.encoding)):
            await self._preview(encoding=encoding, columns={})

    async def action_confirm(self) -> None:
        assert self._ready is not None
        planned, preview, changes = self._ready
        try:
            outcome = await self.app.perform(planned.command, preview)
        except Changed:
            await self._preview()
            raise
        if outcome:
            planned.remember(self.app.seat, outcome.after)
            self.app.say(look.done(f"Imported {tally(changes, planned.command)}. {app_key('undo', 'u')} undoes it."))
            self.close(self._key)

    async def _give_role(self, role: str) -> None:
        assert self._file and self.columns.key is not None
        header = self._file.table.headers[self.columns.key]
        others = {each: was for each, was in self._choices.columns.items() if not was == role == "name"}
        await self._preview(system=self._key, columns=others | {header: role})

    @flow
    async def _choose(self, /, **choices: Any) -> None:
        await self._preview(**choices)

    async def _preview(self, **choices: Any) -> None:
        self._choices = structs.replace(self._choices, **choices)
        self._ready = self._file = None
        rows: dict[int, Row] = {}
        try:
            self._ready = ready = await working(self, "Reading", lambda _: self._work_out(rows))
            self.report.show(report(ready.plan, ready.changes, self._overwrite))
        except Refused as refusal:
            self.report.show(problems(refusal))
        self.columns.show(rows)
        self.columns.display = bool(rows)
        self.system.offer(self.system.options, self._key)
        sheet = self._file.sheet if self._file else ""
        self.query_one("#box").border_subtitle = content(f"Sheet: {sheet}" if sheet else "")
        self.refresh_bindings()

    def _work_out(self, rows: dict[int, Row]) -> Ready:
        """It fills `rows` even if the file is then refused, since another role may be the remedy."""
        seat = self.app.seat
        self._file = file = PartyFile(self.source.read(), seat.state, self._choices)
        if not self._choices.system and self._key not in (likeliest := file.likeliest()):
            self._key = likeliest[0]
        rows.update(column_rows(file.table, file.roles(self._key)))
        planned = plan(seat, file, self._key, self._overwrite)
        preview = seat.preview(planned.command)
        return Ready(planned, preview, changes_of(preview.lines, seat.state))
