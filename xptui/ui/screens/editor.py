"""Type a character in, or correct one. The same dialog serves every system, through its `SheetForm`."""

from textual.app import ComposeResult
from textual.binding import Binding

from xptui.common.refusal import Refused
from xptui.common.signed import changed_by
from xptui.common.text import called, find, quoted, search
from xptui.core.sheet_form import Cell
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.editor import SheetDraft
from xptui.core.views.fields import before_and_after
from xptui.core.views.lists import Column
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.drawing import content
from xptui.ui.flow import flow
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.entry import TextEntry
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows


class SheetEditor(Dialog[str]):
    """Closes with the character's id."""

    DEFAULT_CSS = stylesheet("editor")
    BINDINGS = [
        *keys(
            "editor",
            ("enter", "next", "next", "Go on to the next field, add the line, or change the chosen line"),
            ("ctrl+s", "save", "done", "Finish, and write all the changes as one entry"),
            ("pagedown", "to_traits", "skills", "Skip to the line where skills are typed"),
            ("delete", "remove", "remove", "Take the chosen line off the sheet"),
        ),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(self, state: State, character: Character | None, key: str, npc: bool = False) -> None:
        super().__init__(f"Edit {character.name}" if character else "New NPC" if npc else "New character", "-large")
        self.draft = draft = SheetDraft(state, character or Character("", "", npc=npc), key)
        self.form, example = draft.form, draft.form.example
        self._one_of_several = len(state.systems) > 1
        self.details = Fields(draft.details, across=2)
        self.stats = Fields(draft.stats, across=3)
        self._editing: int | None = None
        names = [cell.name for cell in (*draft.cells, *draft.known.values())]
        self.trait = TextEntry(placeholder=f"{self.form.trait}, e.g. {example.name}", suggest=names)
        self.value = TextEntry(placeholder=example.value)
        self.detail = TextEntry(placeholder=example.detail)
        self.rows: Rows[int] = Rows(*[Column(grow=1)] * 3, id="traits", empty=self.form.trait_hint, click_enters=True)

    def body(self) -> ComposeResult:
        yield self.details
        with Panel(id="stats") as stats:
            others = " · for another system, press → on the roster" if self._one_of_several else ""
            stats.border_title = content(look.join(self.draft.system.title, look.muted(others)))
            yield self.stats
        with Panel(id="line") as line:
            line.border_title = content(f"Add or change a {self.form.trait}: name ⏎ value ⏎ details, or “fact” ⏎")
            yield from (self.trait, self.value, self.detail)
        yield self.rows

    def on_mount(self) -> None:
        self._list()

    def follow(self) -> None:
        self.stats.count_from(self.draft.stats_in(self.app.seat.state))

    def _list(self, at: int | None = None) -> None:
        rows = [(cell.name, self.draft.shown_value(cell), look.muted(cell.detail)) for cell in self.draft.cells]
        self.rows.show(dict(enumerate(rows)), at=at)

    def show_refusal(self, refusal: Refused | None) -> None:
        at_field = refusal and (self.details.show_refusal(refusal) or self.stats.show_refusal(refusal))
        super().show_refusal(None if at_field else refusal)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "remove", self.focused is self.rows, "Go down to the list, and choose the line to remove."

    def on_descendant_focus(self) -> None:
        on_line = self.focused in (self.trait, self.value, self.detail)
        if not (on_line and any(map(look.is_bad, self.message_line.text))):
            self.message_line.show([self._hint()] if on_line and self.draft.cells else [])

    def on_input_changed(self) -> None:
        if self.focused is self.value:
            self.on_descendant_focus()

    def _hint(self) -> look.Text:
        name, typed = self.trait.value.strip(), self.value.value
        before = "" if self._editing is None else self.draft.cells[self._editing].value
        if (after := changed_by(before, typed)) != typed and before:
            return before_and_after(name, before, after)
        if name and self._editing is None and (near := search(name, [cell.name for cell in self.draft.cells])):
            return look.warn(f"! This adds {quoted(name)}. To change {near[0]}, go back and give its full name.")
        return look.muted(self.form.trait_hint)

    def action_to_traits(self) -> None:
        self.set_focus(self.trait)

    async def action_next(self) -> None:
        if self.focused is self.rows and self.rows.key is not None:
            self._load(self.rows.key)
        elif self.focused is self.trait:
            await self._named()
        elif self.focused is self.detail:
            self._add()
        else:
            self.focus_next()

    async def _named(self) -> None:
        """A name that is on the sheet is loaded. One that others have takes their details."""
        name, cells = self.trait.value.strip(), self.draft.cells
        places = called(name, range(len(cells)), lambda place: cells[place].name)
        if not name:
            await self.action_save()
        elif self._editing is None and len(places) == 1:
            self._load(places[0])
            self.set_focus(self.value)
        else:
            if (known := find(name, self.draft.known.values(), lambda each: each.name)) and not self.detail.value:
                self.trait.value, self.detail.value = known.name, known.detail
            self.set_focus(self.value)

    def _load(self, place: int) -> None:
        cell, self._editing = self.draft.cells[place], place
        self.trait.value, self.value.value, self.detail.value = cell.name, cell.value, cell.detail
        self.set_focus(self.trait)

    def _add(self) -> None:
        typed = Cell(self.trait.value.strip(), self.value.value.strip(), self.detail.value.strip())
        place = len(self.draft.cells) if self._editing is None else self._editing
        try:
            stat = self.draft.put(place, typed)
        except Refused:
            self.set_focus(self.value)
            raise
        if stat:
            self.stats.inputs[stat.id].value = stat.value  # type: ignore[misc]
        self._editing = None
        self.trait.value = self.value.value = self.detail.value = ""
        self.show_refusal(None)
        self._list(None if stat else place)
        self.set_focus(self.trait)

    def action_remove(self) -> None:
        if self.rows.key is not None:
            del self.draft.cells[self.rows.key]
            self._editing = None
            self._list()

    async def action_save(self) -> None:
        if self.trait.value.strip():
            self._add()
        self.details.check_choices()
        if outcome := await self.app.perform(self.draft.command(self.details.values, self.stats.edited)):
            self.close(self.draft.character.id or outcome.after.named(self.details.values["name"]).id)

    @flow
    async def action_cancel(self) -> None:
        untouched = self.draft.is_untouched(self.details.values, self.stats.edited)
        if untouched or await confirmed(self.app, "Throw away what you typed?", "Yes, throw it away"):
            self.close(None)
