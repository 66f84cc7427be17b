"""The party at a glance, beside the selected sheet."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult

from xptui.common.key_names import key_for
from xptui.core.party import Details, EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.state import Character, State
from xptui.core.views import roster
from xptui.core.views.lists import Column
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.drawing import content
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.page import TALL, Page
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

if TYPE_CHECKING:
    from xptui.ui.widgets.entry import Search


class Roster(Page):
    DEFAULT_CSS = stylesheet("roster")
    BINDINGS = keys(
        "roster",
        ("n", "new(False)", "new", "Add a player character"),
        ("e", "edit", "edit", "Edit or rename this character"),
        ("slash", "find", "find", "Find a skill by part of its name"),
        ("space", "mark", "used", "Mark this skill as used in this run, or clear the mark"),
        ("enter", "enter", "", "Go to the sheet, or mark the chosen skill"),
        ("enter", "found", "mark as used", "Mark the skill that was found, and end the search"),
        ("escape", "end_search", "show all", "End the search"),
        ("escape", "back", "", "Go back to the party"),
        ("G", "growth", "growth", "Show how this skill has grown, or this character"),
        ("right", "turn(1)", "system", "Show the next system's sheet"),
        ("left", "turn(-1)", "", "Show the sheet of the system before"),
        ("m", "absent", "absent", "Mark this character as missing this run, or as present"),
        ("N", "new(True)", "NPC", "Add an NPC, such as a teacher"),
        ("delete", "retire", "retire", "Retire this character, or bring them back"),
        ("X", "depart", "died", "Record that this character has died or left"),
        ("y", "replace", "", "Start a new character from a copy of this sheet"),
        ("M", "rename_trait", "", "Rename a skill for the whole party, or merge two that were meant as one"),
        ("i", "import", "", "Import characters from a spreadsheet"),
    )
    RULES = (
        ("Characters", "A character is known by an id, so renaming one, or a skill, loses nothing."),
        ("Retiring", "A retired character leaves the party and keeps the sheet and the history."),
        ("Death", "A death or a leaving also ends lessons and courses. The preview names whatever stays."),
        ("NPCs", "A teacher needs only a name, a rank in the skill and a Teaching rank. A hidden one is yours alone."),
        ("Saving", "Every action is on disk before it shows a ✓, and any of them can be undone."),
    )

    def __init__(self) -> None:
        super().__init__()
        self.set_class(len(self.state.systems) > 1, "-several", update=False)  # Later, it would style all again.
        self.party: Rows[str] = Rows(id="party", classes="panel", title="Party", on_move=self._show_character)
        self.summary = Prose(id="summary")
        self.traits: Rows[str] = Rows(id="traits")
        self.sheet = Panel(self.summary, self.traits, id="sheet", classes="panel")
        columns = Column("Run", 4, right=True), Column("What happened", grow=1)
        self.lately: Rows[int] = Rows(*columns, id="lately", classes="panel", title="Lately", focusable=False)
        self.others = Prose(id="others", classes="panel", title="Other sheets")
        self.search: Search | None = None
        self.system = ""

    def body(self) -> ComposeResult:
        yield Panel(self.party, self.sheet, self.lately, self.others, id="body")

    @property
    def character(self) -> Character | None:
        return self.state.characters.get(self.party.key or "")

    def show(self, state: State) -> None:
        if self.system not in state.systems or not (self.party.keys or state.in_play(self.system)):
            self.system = next(key for key in state.systems if state.in_play(key))
        self.party.empty = (
            f"No one yet. Press {key_for('roster.new(False)', 'n')} to add a character, or "
            f"{key_for('roster.import', 'i')} to import a spreadsheet."
        )
        self._show_party()

    def _show_party(self) -> None:
        at = self.app.chosen or self.seat.actor.first
        self.party.show_lazily(*roster.party_list(self.state, self.system), at)
        self._show_character()

    def _show_character(self) -> None:
        self._show_sheet()
        self._show_extras()

    def _show_sheet(self) -> None:
        character, state = self.character, self.state
        self.sheet.border_title = content(character.name if character else "Sheet")
        if character:
            self.app.chosen = character.id
            place = f" {state.systems.index(self.system) + 1}/{len(state.systems)}" if len(state.systems) > 1 else ""
            self.sheet.border_subtitle = content(SYSTEMS(self.system).title + place)
        view = roster.sheet(self.seat, character, self.system, self.search.value if self.search else "")
        self.summary.show(view.summary)
        self.traits.empty = view.empty
        self.traits.show(view.rows, view.columns)

    def _show_extras(self) -> None:
        """What a tall window has room for. The first frame goes without."""
        seat, character = self.seat, self.character
        self.set_class(len(self.state.systems) > 1, "-several")
        if self.app.size.height >= TALL and self.lately.size:
            own = character if character and seat.actor.runs(character.id) else None
            rows = roster.lately(seat.ledger, own, self.lately.room) if own else {}
            self.lately.index = 0
            self.lately.show(rows, at=next(iter(rows), None))
            self.others.show(roster.other_sheets(seat.state, own.id, self.system) if own else ())

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_extras)

    def on_rows_clicked(self, message: Rows.Clicked) -> None:
        if message.rows is self.traits and self.check_action("mark", ()):
            self.action_mark()

    def on_input_changed(self) -> None:
        self._show_sheet()
        if self.search and self.search.value:
            self.traits.jump(0)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        on_party, searching = self.focused is self.party, self.search is not None
        yield "found end_search", searching, ""
        yield "enter back turn", not searching, ""
        marking = "mark found" if on_party else "mark found enter"
        yield f"{marking} new import rename_trait edit absent retire depart replace", self.seat.actor.is_gm, GM_ONLY
        yield (
            "find edit absent retire depart replace rename_trait",
            self.character,
            f"There is no one yet. {key_for('roster.new(False)', 'n')} adds a character.",
        )
        can_mark = self.system and SYSTEM_VIEWS(self.system).can_mark
        yield marking, can_mark, f"Nothing is marked as used on this sheet. {key_for('roster.edit', 'e')} edits it."
        yield (
            "mark found",
            not on_party,
            (
                f"{key_for('roster.enter', 'Enter')} goes to the sheet, "
                f"where {key_for('roster.mark', 'Space')} marks a skill as used."
            ),
        )
        yield (
            "retire",
            on_party,
            (
                f"{key_for('roster.edit', 'e')} takes a skill off the sheet. In the party's list, "
                f"{key_for('roster.retire', 'Delete')} retires a character."
            ),
        )
        yield "growth", not searching, ""
        yield "turn", len(self.state.systems) > 1, "This campaign uses one system."

    def action_turn(self, by: int) -> None:
        systems = self.state.systems
        self.system = systems[(systems.index(self.system) + by) % len(systems)]
        self._show_party()
        self.refresh_bindings()

    async def action_find(self) -> None:
        from xptui.ui.widgets.entry import Search

        if self.search is None:
            marks = SYSTEM_VIEWS(self.system).can_mark and self.seat.actor.is_gm
            self.search = Search(self.traits, "Type part of a name" + ("; Enter marks it as used" if marks else ""))
            await self.sheet.mount(self.search, before=self.traits)
        self.set_focus(self.search)

    def action_enter(self) -> None:
        if self.focused is self.party:
            self.set_focus(self.traits)
        else:
            self.action_mark()

    def action_found(self) -> None:
        self.action_mark(used=True)
        self.action_end_search()

    def action_end_search(self) -> None:
        search, self.search = self.search, None
        self.action_back()
        if search:
            search.remove()
            self._show_sheet()

    def action_back(self) -> None:
        self.set_focus(self.party)

    def action_mark(self, used: bool | None = None) -> None:
        character, row = self.character, self.traits.key
        if character and row:
            self.app.do(SYSTEM_VIEWS(self.system).mark_used(self.state, character.id, row, used))

    async def action_new(self, npc: bool) -> None:
        await self._edit(None, npc)

    async def action_edit(self) -> None:
        await self._edit(self.character)

    async def action_rename_trait(self) -> None:
        from xptui.core.views.trait_names import rename_form
        from xptui.ui.widgets.form import CommandForm

        if character := self.character:
            await self.app.ask(CommandForm(*rename_form(self.state, self.system, character, self.traits.key)))

    async def action_import(self) -> None:
        from xptui.ui.screens.exchange.importing import import_party

        if key := await import_party(self.app, self.system):
            self.system = key
            self._show_party()

    async def _edit(self, character: Character | None, npc: bool = False) -> None:
        from xptui.ui.screens.editor import SheetEditor

        if edited := await self.app.ask(SheetEditor(self.state, character, self.system, npc)):
            self.app.chosen = edited
            self._show_party()

    async def action_depart(self) -> None:
        from xptui.core.views.departures import departure_form, explain
        from xptui.ui.widgets.form import CommandForm

        if character := self.character:
            await self.app.ask(CommandForm(*departure_form(self.seat, character), explain=explain))

    async def action_replace(self) -> None:
        from xptui.core.views.departures import explain, replacement_form
        from xptui.ui.widgets.form import CommandForm

        original = self.character
        if original and (outcome := await self.app.ask(CommandForm(*replacement_form(original), explain=explain))):
            self.app.chosen = next(reversed(outcome.after.characters))
            self._show_party()

    def action_growth(self) -> None:
        self.app.chosen_trait = (self.system, None if self.focused is self.party else self.traits.key)
        self.app.action_go("growth")

    def action_absent(self) -> None:
        if character := self.character:
            self.app.do(EditCharacter(character.id, Details(absent=not character.absent)))

    def action_retire(self) -> None:
        if character := self.character:
            self.app.do(EditCharacter(character.id, Details(retired=not character.retired)))
