"""Type a character in, or correct one. The same dialog serves every system, through its `SheetForm`."""

from msgspec import structs
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from xptui.common.refusal import Refused, require
from xptui.common.text import fold, quoted, search
from xptui.core.party import Details, EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_form import Cell
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.fields import Field
from xptui.core.views.lists import Column
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import flow
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.entry import TextEntry
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows

_KINDS = {"pc": "PC", "npc": "NPC", "hidden": "hidden NPC"}


class SheetEditor(Dialog[str]):
    """Closes with the character's id. Only what was changed here is written, so others' changes stand."""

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
        self.character = character
        self.system = SYSTEMS(key)
        self._one_of_several = len(state.systems) > 1
        self.form = form = self.system.form.at(state)
        was = character or Character("", "", npc=npc)
        cells = {cell.id: cell for cell in form.cells(state, was.id)}
        self.details = Fields(
            [
                Field("name", "Name", was.name),
                Field("player", "Player", was.player, suggest=sorted({each.player for each in state.party})),
                Field("kind", "Is a", "hidden" if was.hidden else "npc" if was.npc else "pc", options=_KINDS),
                Field("note", "GM's note", was.note),
            ],
            across=2,
        )
        stats = [Field(stat.key, stat.header, cells.pop(stat.key).value, stat.hint) for stat in form.stats]
        self.stats = Fields(stats, across=3)
        self._before = (self.details.values, self.stats.values, list(cells.values()))
        self.cells = list(cells.values())
        self._known = {fold(cell.name): cell for id in list(state.characters)[:50] for cell in form.traits(state, id)}
        self._editing: int | None = None
        example, names = form.example, [cell.name for cell in (*self.cells, *self._known.values())]
        self.trait = TextEntry(placeholder=f"{form.trait}, e.g. {example.name}", suggest=names)
        self.value = TextEntry(placeholder=example.value)
        self.detail = TextEntry(placeholder=example.detail)
        self.rows: Rows[int] = Rows(*[Column(grow=1)] * 3, id="traits", empty=form.trait_hint)

    def body(self) -> ComposeResult:
        yield self.details
        with Widget(id="stats") as stats:
            others = " · for another system, press → on the roster" if self._one_of_several else ""
            stats.border_title = content(look.join(self.system.title, look.muted(others)))
            yield self.stats
        with Widget(id="line") as line:
            line.border_title = content(f"Add or change a {self.form.trait}: name ⏎ value ⏎ details ⏎")
            yield from (self.trait, self.value, self.detail)
        yield self.rows

    def on_mount(self) -> None:
        self._list()

    def _list(self, at: int | None = None) -> None:
        rows = {place: (cell.name, cell.value, look.muted(cell.detail)) for place, cell in enumerate(self.cells)}
        self.rows.show(rows, at=at)

    def complain(self, refusal: Refused | None) -> None:
        at_field = refusal and (self.details.complain(refusal) or self.stats.complain(refusal))
        super().complain(None if at_field else refusal)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "remove" or self.focused is self.rows

    def on_descendant_focus(self) -> None:
        on_line = self.focused in (self.trait, self.value, self.detail)
        if not (on_line and any(map(look.is_bad, self.complaint.text))):
            self.complaint.show([self._hint()] if on_line and self.cells else [])

    def _hint(self) -> look.Text:
        name = self.trait.value.strip()
        if name and self._editing is None and (near := search(name, [cell.name for cell in self.cells])):
            return look.warn(f"! This adds {quoted(name)}. To change {near[0]}, go back and give its whole name.")
        return look.muted(self.form.trait_hint)

    def action_to_traits(self) -> None:
        self.set_focus(self.trait)

    def on_rows_clicked(self) -> None:
        self.action_next()

    @flow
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
        """A name that is on the sheet is called up. One that others have brings its details along."""
        name = fold(self.trait.value)
        places = [place for place, cell in enumerate(self.cells) if fold(cell.name) == name]
        if not name:
            await self._save()
        elif self._editing is None and len(places) == 1:
            self._load(places[0])
            self.set_focus(self.value)
        else:
            if name in self._known and not self.detail.value:
                self.trait.value, self.detail.value = self._known[name].name, self._known[name].detail
            self.set_focus(self.value)

    def _load(self, place: int) -> None:
        cell, self._editing = self.cells[place], place
        self.trait.value, self.value.value, self.detail.value = cell.name, cell.value, cell.detail
        self.set_focus(self.trait)

    def _add(self) -> None:
        place = len(self.cells) if self._editing is None else self._editing
        id = self.cells[place].id if self._editing is not None else ""
        typed = Cell(self.trait.value.strip(), self.value.value.strip(), self.detail.value.strip(), id)
        try:
            if self._editing is not None:
                require(not self.form.stat_for(typed), f"{typed.header} has a field of its own above.")
                typed = self.form.corrected(self.cells[place], typed)
            cell = structs.replace(self.form.tidy(typed), id=id)
            others = {self.form.identity(each) for at, each in enumerate(self.cells) if at != place}
            require(self.form.identity(cell) not in others, f"{cell.name} is already on the sheet.")
        except Refused:
            self.set_focus(self.value)
            raise
        if stat := self.form.stat_for(typed):
            self.stats.inputs[stat.key].value = cell.value  # type: ignore[misc]
        else:
            self.cells[place : place + 1] = [cell]
        self._editing = None
        self.trait.value = self.value.value = self.detail.value = ""
        self.complain(None)
        self._list(None if stat else place)
        self.set_focus(self.trait)

    def action_remove(self) -> None:
        if self.rows.key is not None:
            del self.cells[self.rows.key]
            self._editing = None
            self._list()

    @flow
    async def action_save(self) -> None:
        await self._save()

    async def _save(self) -> None:
        if self.trait.value.strip():
            self._add()
        outcome = await self.app.perform(self._command())
        if outcome:
            self.close(self.character.id if self.character else outcome.after.named(self.details.values["name"]).id)

    def _command(self) -> EditCharacter:
        details, stats, cells = self._before
        new = {key: value for key, value in self.details.values.items() if value != details[key] or not self.character}
        kind = new.get("kind")
        npc, hidden = (kind != "pc", kind == "hidden") if kind else (None, None)
        kept = {cell.id for cell in self.cells}
        changes = [
            *[Cell(stat.header, self.stats.values[stat.key], id=stat.key) for stat in self.form.stats],
            *[structs.replace(cell, value="") for cell in cells if cell.id not in kept],
            *[cell for cell in self.cells if cell not in cells],
        ]
        changed = tuple(cell for cell in changes if stats.get(cell.id) != cell.value)
        return EditCharacter(
            self.character.id if self.character else None,
            Details(new.get("name"), new.get("player"), npc, hidden, note=new.get("note")),
            {self.system.key: changed},
        )

    @flow
    async def action_cancel(self) -> None:
        untouched = (self.details.values, self.stats.values, self.cells) == self._before
        if untouched or await confirmed(self.app, "Throw away what you typed?", "Yes, throw it away"):
            self.close(None)
