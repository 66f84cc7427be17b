"""The forms of a tale: a deed, and who tells it."""

from xptui.common.numbers import whole
from xptui.core.command import Command
from xptui.core.party import Details, EditCharacter
from xptui.core.sheet_form import Cell
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.dialogs import FormView, PickView
from xptui.core.views.fields import Field, Values, ticked
from xptui.core.views.lists import Column
from xptui.systems.orkfudge.commands.deeds import AmendDeed, JotDeed
from xptui.systems.orkfudge.rules.ladder import read_level, show_level
from xptui.systems.orkfudge.rules.tale import TELL_STORIES
from xptui.systems.orkfudge.sheet_form import MAX_ZHOOSHA
from xptui.systems.orkfudge.state import OrkFudge, tellers
from xptui.systems.orkfudge.state.tale import Deed, Tale
from xptui.systems.orkfudge.views.tale import whereabouts

NEW_NPC = ("new", None)


def deed_form(state: State, run: int, deed: Deed) -> FormView[Command]:
    """A deed without an id is a new one."""
    departed = (each for each in state.characters.values() if each.departure and each.departure.run >= run)
    orks = {each.id: each.name for each in (*state.party, *departed) if not each.npc}
    if deed.id:
        orks.setdefault(deed.character, state.name_of(deed.character))
    fields = [
        Field("character", "Who", deed.character, "Type the start of a name, then Enter.", orks),
        Field(
            "what",
            "Did what",
            deed.what,
            "Enter jots it down.",
            needed=True,
            confirms=True,
            placeholder="held the ford",
        ),
        Field(
            "witnessed",
            "Witnessed",
            "yes" if deed.witnessed else "",
            "A deed that the Tala did not see is one level harder to tell.",
            {"yes": "yes", "": "no"},
        ),
    ]
    if OrkFudge.of(state).items:
        hint = "An item that mattered gets a roll of its own."
        fields.append(Field("item", "With an item", deed.item or "", hint, item_options(state, deed.character)))
    if not deed.id and len(orks) > 1:
        fields[-1] = fields[-1]._replace(confirms=True)
        hint = "Space ticks those who did it too. Each has a roll."
        fields.append(Field("others", "Together with", "", hint, orks, many=True))

    def build(values: Values) -> Command:
        typed = values["character"], values["what"], bool(values["witnessed"]), values.get("item") or None
        return AmendDeed(run, deed.id, *typed) if deed.id else JotDeed(*typed, run, ticked(values.get("others", "")))

    return FormView("Edit the deed" if deed.id else f"A deed of run {run}", fields, build)


def item_options(state: State, ork: str) -> dict[str, str]:
    """The ork's own items come first, though a deed may be done with anyone's."""
    items = sorted(OrkFudge.of(state).items.values(), key=lambda each: each.holder != ork)
    return {"": "none"} | {each.id: each.name for each in items}


def who_tells(state: State, tale: Tale) -> PickView[tuple[str, str | None]]:
    """By character and skill. After the first roll, only the skill can change."""
    options: dict[tuple[str, str | None], list[look.Text]] = {}
    settled = tale.teller if tale.rolls else None
    for each in [tellers.teller(state, tale, settled)] if settled else tellers.candidates(state, tale):
        traits = OrkFudge.of(state).sheet(each.id).traits.values()
        for skill in (None, *(trait.id for trait in traits if trait.name != each.skill)):
            by = tellers.teller(state, tale, each.id, skill)
            label = look.join(state.name_of(by.id), by.skill, gap=": ")
            cells = (look.muted(label) if skill else label, show_level(by.level), str(by.zhoosha))
            options[by.id, skill] = [*cells, look.muted(whereabouts(by))]
    options = dict(sorted(options.items(), key=lambda option: option[0][1] is not None))
    if not tale.rolls:
        options[NEW_NPC] = [look.info("A new NPC Tala…")]
    columns = [Column("Tala and skill", grow=1), Column("Level", 13), Column("Zhoosha", 7), Column("", 13)]
    return PickView("Who tells it?", options, columns, (tale.teller or "", tale.skill))


def npc_form() -> FormView[EditCharacter]:
    def build(values: Values) -> EditCharacter:
        zhoosha = whole(values["zhoosha"], "Zhoosha", 0, MAX_ZHOOSHA, "zhoosha")
        cells = Cell("Zhoosha", str(zhoosha)), Cell(TELL_STORIES, show_level(read_level(values["level"], "level")))
        return EditCharacter(None, Details(values["name"], npc=True), {OrkFudge.key: cells})

    fields = [
        Field("name", "Name", needed=True),
        Field("level", TELL_STORIES, "Good", note=lambda text: show_level(read_level(text))),
        Field("zhoosha", "Zhoosha", "2", note=lambda _: "attempts for each ork"),
    ]
    return FormView("An NPC Tala", fields, build)
