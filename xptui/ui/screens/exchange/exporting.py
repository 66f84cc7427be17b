"""The recap and the other exports: look at one, then copy it or save it."""

import os
from itertools import chain, islice
from pathlib import Path

from textual.app import ComposeResult

from xptui.common.files import cause
from xptui.common.refusal import Refused, require
from xptui.common.text import clean, count
from xptui.core.journal.recovery import Progress
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column
from xptui.core.views.styled import Styled
from xptui.exchange.catalogue import RECAP, WORKBOOK, Export, exports
from xptui.exchange.output import write_file
from xptui.exchange.recap import latest_run, recap_parts
from xptui.ui import clipboard
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.drawing import content
from xptui.ui.flow import in_background
from xptui.ui.screens.exchange.drawing import drawn
from xptui.ui.screens.exchange.paths import typed_path
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.progress import working
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows

MAX_COPIED = 500_000
_PREVIEWED = 200


async def export(app: Xptui) -> None:
    if done := await app.ask(ExportDialog(latest_run(app.seat.state))):
        app.say(look.done(done))


class ExportDialog(Dialog[str]):
    """Closes with what it did."""

    DEFAULT_CSS = stylesheet("exchange")
    BINDINGS = keys(
        "export",
        ("c,enter", "copy", "copy", "Copy this to the clipboard"),
        ("s,enter", "save", "save as", "Save this as a file"),
        ("left", "run(-1)", "earlier run", "Recap the run before"),
        ("right", "run(1)", "later", "Recap the next run"),
        ("space", "turn(1)", "scroll", "Scroll the text down"),
        ("b", "turn(-1)", "", "Scroll the text back"),
    )
    RULES = (
        ("The recap", "It is made from what the table may see, so it holds no note, hidden NPC or override's reason."),
        ("The party as CSV", "It imports back to the same sheets, and is the template for a new party."),
        ("Copying", "Over SSH, xptui can only ask the terminal (OSC 52). If nothing arrives, turn that on there."),
    )

    def __init__(self, run: int) -> None:
        super().__init__("Export", classes="-large")
        self.run = run
        self.kinds: Rows[str] = Rows(Column(grow=1), Column(width=4), id="kinds")
        self.text = Prose(id="text", classes="panel")
        self._offered: dict[str, Export] = {}
        self._copied: list[str] = []
        """The parts of this recap that have been copied so far."""

    def body(self) -> ComposeResult:
        yield Panel(self.kinds, self.text, id="exports")

    @property
    def chosen(self) -> Export:
        return self._offered[self.kinds.key or RECAP]

    def on_mount(self) -> None:
        self.follow()

    def follow(self) -> None:
        self.run = min(self.run, self.app.seat.state.run)
        self._offered = exports(self.app.seat, self.run)
        if not self.app.library:
            self._offered.pop(WORKBOOK, None)
        self.kinds.show({key: [e.title, look.muted(e.file.split(".")[-1])] for key, e in self._offered.items()})
        self.on_rows_moved()

    def on_resize(self) -> None:
        if self._offered:
            self.on_rows_moved()

    def on_rows_moved(self) -> None:
        chosen = self.chosen

        def start() -> list[str]:
            if chosen.about:
                return []
            return "".join(map(str, islice(chosen.make(None), _PREVIEWED))).splitlines()[: _PREVIEWED + 1]

        def show(lines: list[str] | Refused) -> None:
            if isinstance(lines, Refused):
                self.show_refusal(lines)
                return
            more = [look.muted("… and more")] if len(lines) >= _PREVIEWED else []
            width = max(10, self.text.size.width - 1)
            self.text.show([chosen.about] if chosen.about else [*drawn(chosen.file, lines, width), *more])
            self.text.border_subtitle = content(
                look.warn("Holds the GM's notes") if chosen.private else Styled("Leaves the GM's notes out")
            )

        self.show_refusal(None)
        self.refresh_bindings()
        in_background(self, start, show)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        to = self.run + (1 if parameters == (1,) else -1)
        yield "run", self.kinds.key == RECAP, "Only the recap is of one run."
        yield "run", 1 <= to <= self.app.seat.state.run, f"There is no run {to}."
        # Enter saves what is of no use in a clipboard. A remote session can only copy.
        yield "copy", not (self._offered and self.chosen.about and self.app.library), "That is a file. s saves it."
        yield "save", self.app.library, "A file can be saved only on the computer that hosts the campaign."

    def action_run(self, by: int) -> None:
        self.run += by
        self._copied = []
        self.follow()

    def action_turn(self, pages: int) -> None:
        self.text.action_turn(pages)

    async def action_copy(self) -> None:
        chosen = self.chosen
        if self.kinds.key == RECAP and await self._copy_part():
            return
        text = await working(self, "Exporting", lambda tell: _short_enough(chosen, tell))
        said = await self._copy(text, f"{chosen.title}, {count(len(text.splitlines()), 'line')}")
        chosen.taken()
        self.close(said)

    async def _copy(self, text: str, what: str) -> str:
        return f"Copied {what}." if await clipboard.copy(self.app, text) else clipboard.asked(what)

    async def _copy_part(self) -> bool:
        """Copy the next part of the recap, if it comes in several."""
        parts = await working(self, "Exporting", lambda _: recap_parts(self.app.seat.campaign, self.run))
        if len(parts) == 1:
            return False
        done = len(self._copied) if self._copied == parts[: len(self._copied)] else 0
        self._copied = parts[: done + 1]
        said = await self._copy(parts[done], f"part {done + 1} of {len(parts)}")
        if self._copied == parts:
            self.close(said)
        else:
            self.message_line.show([look.done(f"{said} Paste it, then copy the next.")])
        return True

    async def action_save(self) -> None:
        chosen = self.chosen
        field = Field("file", "File", f"{self.app.seat.campaign.name} {chosen.file}", needed=True)
        path = await self.app.ask(Form(f"Save as: {chosen.title}", [field], _path))
        if path and (not path.exists() or await confirmed(self.app, f"{clean(path.name)} exists.", "Replace it")):
            await working(self, "Exporting", lambda tell: _write(path, chosen, tell))
            chosen.taken()
            self.close(f"Saved {clean(str(path))}")


def _short_enough(chosen: Export, tell: Progress) -> str:
    pieces, length = [], 0
    for piece in chosen.make(tell):
        pieces.append(str(piece))
        length += len(piece)
        require(length <= MAX_COPIED, "That is too long for a clipboard. Save it as a file, or use xptui export.")
    return "".join(pieces)


def _path(values: Values) -> Path:
    require(values["file"], "Type a name for the file.", "file")
    path = typed_path(values["file"]).absolute()
    require(os.access(path.parent, os.W_OK), f"There is no folder {path.parent} that you may write in.", "file")
    try:
        require(path.is_file() or not path.exists(), "That is not a file's name.", "file")
    except OSError as error:
        raise Refused(f"That name will not do: {cause(error)}.", "file") from None
    return path


def _write(path: Path, chosen: Export, report: Progress) -> None:
    # Without the byte-order mark, Excel takes a CSV file for Windows-1252.
    write_file(path, chain(["\ufeff"] * chosen.file.endswith(".csv"), chosen.make(report)))
