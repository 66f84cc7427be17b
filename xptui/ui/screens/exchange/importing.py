"""What a file would change, and the key that changes it."""

from textual.app import ComposeResult

from xptui.common.refusal import Refused
from xptui.core.question import Changed
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Preview
from xptui.core.views import look
from xptui.core.views.styled import Styled
from xptui.exchange.import_preview import Changes, changes_of, tally
from xptui.exchange.party_import import PartyFile, Reading
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.flow import flow
from xptui.ui.screens.exchange.source import ChooseSource, Source
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.choosers import Chooser
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.progress import working
from xptui.ui.widgets.prose import Prose

_DETAILED = 50
"""Characters whose changes are spelled out."""


async def import_party(app: Xptui, key: str) -> str | None:
    """Gives the system that was imported. `key` is the one to take if the file does not show its own."""
    source = await app.ask(ChooseSource(local=app.library is not None))
    return await app.ask(ImportPreview(source, key)) if source else None


class ImportPreview(Dialog[str]):
    DEFAULT_CSS = stylesheet("exchange")
    BINDINGS = keys(
        "import",
        ("enter", "confirm", "import", "Make these changes, as one entry"),
        ("ctrl+r,f5", "reread", "read again", "Read the file again, once it is fixed"),
        ("down", "slide(1)", "scroll", "Scroll down"),
        ("up", "slide(-1)", "", "Scroll up"),
        ("pagedown", "slide(10)", "", "Scroll down faster"),
        ("pageup", "slide(-10)", "", "Scroll up faster"),
    )
    RULES = (
        ("Headers", "A known header is a stat. Any other is a skill, with its details in brackets. # skips a column."),
        ("Cells", "An empty cell means that the character does not have it. What has no column stays as it is."),
        ("Names", "A name that is already in the party is updated, not doubled."),
        ("A template", "E exports the party as CSV, with every header that its system knows."),
    )

    def __init__(self, source: Source, key: str) -> None:
        super().__init__(f"Import {source.name}", classes="-large")
        self.source = source
        self.system = Chooser({})
        self.report = Prose(id="report")
        self._key, self._chosen = key, False
        self._shown: tuple[Reading, Preview, list[Changes]] | None = None

    def body(self) -> ComposeResult:
        self.system.offer({key: SYSTEMS(key).title for key in self.app.seat.state.systems}, self._key)
        self.system.can_focus = len(self.system.options) > 1
        yield self.system
        yield self.report

    def on_mount(self) -> None:
        self.action_reread()

    def on_chosen(self) -> None:
        self._key, self._chosen = self.system.value, True
        self.action_reread()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return {"confirm": bool(self._shown and self._shown[2]), "reread": bool(self.source.path)}.get(action, True)

    def action_slide(self, lines: int) -> None:
        self.report.action_step(lines)

    @flow
    async def action_reread(self) -> None:
        await self._preview()

    @flow
    async def action_confirm(self) -> None:
        assert self._shown is not None
        reading, preview, changes = self._shown
        try:
            outcome = await self.app.perform(reading.command, preview)
        except Changed:
            await self._preview()
            raise
        if outcome:
            self.app.say(look.done(f"Imported {tally(changes, reading)}. u undoes it."))
            self.close(self._key)

    async def _preview(self) -> None:
        try:
            self._shown = reading, _, changes = await working(self, "Reading", lambda _: self._work_out())
        except Refused as refusal:
            self._shown = None
            first, *rest = str(refusal).splitlines()
            self.report.show([look.error(first), *map(_problem, rest)])
        else:
            heading = look.strong(tally(changes, reading) if changes else "The party already matches the file.")
            remarks = [look.warn(f"! {each}") for each in reading.remarks]
            more = [look.muted(f"and {len(changes) - _DETAILED:,} more")] if len(changes) > _DETAILED else []
            self.report.show([heading, *remarks, *map(_changed, changes[:_DETAILED]), *more])
        self.system.offer(self.system.options, self._key)
        self.refresh_bindings()

    def _work_out(self) -> tuple[Reading, Preview, list[Changes]]:
        seat = self.app.seat
        file = PartyFile(self.source.read(), seat.state)
        if not self._chosen:
            self._key = file.likeliest(self._key)
        reading = file.read(self._key)
        preview = seat.preview(reading.command)
        return reading, preview, changes_of(preview.lines, seat.state)


def _problem(line: str) -> look.Text:
    place, colon, cause = line.partition(": ")
    return look.join(look.strong(place + colon), cause) if line.startswith("Row") and cause else line


def _changed(each: Changes) -> Styled:
    mark = look.good("+ new") if each.new else look.warn("~ updated")
    told = look.join(*map(_change, each.changes), gap="   ")
    return look.lines(["", look.join(look.accent(each.name), mark, gap="  "), told or look.muted("A blank sheet")])


def _change(text: str) -> Styled:
    """Its details are muted and its numbers bold, and a short one is not broken over two lines."""
    glued = look.join(look.glued(text) if len(text) < 50 else text)
    if text.endswith("removed"):
        return look.bad(glued)
    return glued.marked(r"\(.*?\)", "muted").marked(r"\S+$", "strong")
