"""Where a party comes from: a file on this machine, or cells pasted from a spreadsheet."""

import os
import unicodedata
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.message import Message

from xptui.common.files import cause
from xptui.common.refusal import Refused, require
from xptui.common.text import MAX_TEXT, alphabetical, clean, search
from xptui.core.views import look
from xptui.exchange.grid import MAX_BYTES
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.screens.exchange.paths import typed_path, unquoted
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.entry import Search
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_MAX_LISTED = 5000


class Source(NamedTuple):
    path: Path | None
    pasted: bytes = b""

    @property
    def name(self) -> str:
        return clean(self.path.name) if self.path else "the pasted cells"

    def read(self) -> bytes:
        if not self.path:
            return self.pasted
        try:
            require(self.path.is_file(), f"There is no file {clean(str(self.path))}.")
            with self.path.open("rb") as file:
                return file.read(MAX_BYTES + 1)
        except OSError as error:
            raise Refused(f"{self.name} cannot be read: {cause(error)}.") from None


class Pasted(Message):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class PathOrCells(Search):
    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        if len(event.text.strip().splitlines()) > 1:
            self.post_message(Pasted(event.text))
            return
        path = "".join(filter(_is_safe, unquoted(event.text[:MAX_TEXT])))
        if os.path.isabs(path):  # noqa: PTH117
            self.clear()
        self.insert_text_at_cursor(path)


def _is_safe(character: str) -> bool:
    """A path keeps its spaces and accents exactly, or it would name another file."""
    return unicodedata.category(character) not in ("Cc", "Cs")


class ChooseSource(Dialog[Source]):
    """A remote session can only paste."""

    DEFAULT_CSS = stylesheet("exchange")
    BINDINGS = keys(
        "source",
        ("enter", "choose", "choose", "Preview this file, or go into this folder"),
        ("tab", "complete", "complete", "Complete the path with the chosen name"),
    )

    def __init__(self, local: bool) -> None:
        super().__init__("Import a party")
        self.local = local
        self.files: Rows[str] = Rows(
            id="files", empty="No folder, workbook or CSV file here matches.", focusable=False, click_enters=True
        )
        self.typed = PathOrCells(self.files, "A file's name or path" if local else "Paste here")

    def body(self) -> ComposeResult:
        how = "Choose or drop a workbook or a CSV file, or paste" if self.local else "Paste"
        shape = look.muted("A row for each character, or a column for each.")
        yield Prose(f"{how} cells copied from a spreadsheet.", shape, classes="intro")
        yield self.typed
        if self.local:
            yield self.files

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        if not self.local:
            return
        self.show_refusal(None)
        folder, start = os.path.split(unquoted(self.typed.value))
        names = []
        with suppress(OSError), os.scandir(typed_path(folder)) as found:
            for each in islice(found, _MAX_LISTED):
                if each.name[0] not in ".~" and (each.is_dir() or each.name.lower().endswith(_SUFFIXES)):
                    names.append(each.name + os.sep * each.is_dir())
        names = search(
            start, [*sorted(names, key=lambda name: (name[-1] == os.sep, alphabetical(name))), f"..{os.sep}"]
        )
        rows = {os.path.join(folder, n): [look.muted(clean(n)) if n[-1] == os.sep else clean(n)] for n in names}  # noqa: PTH118
        self.files.show(rows, at=next(iter(rows), None))

    def on_pasted(self, pasted: Pasted) -> None:
        self.close(Source(None, pasted.text.encode(errors="replace")))

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "choose complete", self.local, "A remote session has no files to choose from. Paste the cells."

    def action_complete(self) -> None:
        if self.files.key:
            self._type(self.files.key)

    def _type(self, path: str) -> None:
        self.typed.value = path
        self.typed.cursor_position = len(path)

    async def action_choose(self) -> None:
        typed = self.typed.value
        exact = os.path.isfile(typed_path(typed)) and not self.files.index  # noqa: PTH113
        chosen = typed if exact else self.files.key or typed
        if chosen.endswith(os.sep):
            self._type(chosen)
        else:
            source = Source(typed_path(chosen))
            source.read()
            self.close(source)
