"""The Tale screen's dialogs: the dice, the teller and the close."""

from collections.abc import Iterator

from xptui.common.numbers import whole
from xptui.core.party import Details, EditCharacter
from xptui.core.seat import Outcome
from xptui.core.sheet_form import Cell
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.ledger_lines import preview_lines
from xptui.core.views.lists import Column
from xptui.systems.orkfudge.commands.telling import ChooseTeller, CloseTale
from xptui.systems.orkfudge.rules.ladder import read_level, show_level
from xptui.systems.orkfudge.rules.tale import TELL_STORIES
from xptui.systems.orkfudge.sheet_form import MAX_ZHOOSHA
from xptui.systems.orkfudge.state import OrkFudge, tellers
from xptui.systems.orkfudge.state.tale import Tale
from xptui.systems.orkfudge.views.help import TALE
from xptui.systems.orkfudge.views.prospect import Prospect
from xptui.ui.app import Xptui
from xptui.ui.widgets.entry import TextEntry
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.question import confirmed

_NEW = "new"


class DiceForm(CommandForm):
    RULES = TALE

    def __init__(self, prospect: Prospect, typed: str = "") -> None:
        push = prospect.push
        field = Field("dice", "Dice", typed, "Four of + - 0, or their total.", note=prospect.result_of)
        title = f"Push past the {push}" if push else "Roll for the deed"
        super().__init__(title, [field], lambda v: prospect.command(v["dice"], bool(push)), prospect.lines(), None)
        self.set_class(bool(push), "-warning")
        if isinstance(entry := self.fields.inputs["dice"], TextEntry):
            entry.select_on_focus = False
            entry.cursor_position = len(typed)


def claim(teller: tellers.Teller) -> str:
    return "an NPC" if teller.npc else "was there" if teller.was_there else "was not there"


def teller_line(state: State, tale: Tale, by: tellers.Teller | None) -> look.Text:
    if tale.played is None:
        return look.muted("Still being played. It is told once the Awards screen has ended the run.")
    if by is None:
        return look.warn("There is no Tala. Press m to add an NPC, or give someone a Zhoosha.")
    return look.join(
        look.join(look.accent(state.name_of(by.id)), " tells" if tale.teller else " is proposed"),
        look.figure(by.skill, show_level(by.level)),
        look.figure("Zhoosha", by.zhoosha),
        look.muted(claim(by)) if by.was_there else look.warn(f"{claim(by)}: all +1"),
        gap="  ",
    )


async def choose_teller(app: Xptui, tale: Tale) -> None:
    state = app.seat.state
    options: dict[tuple[str, str | None], list[look.Text]] = {}
    for each in _tellers(state, tale):
        traits = OrkFudge.of(state).sheet(each.id).traits.values()
        for skill in (None, *(trait.id for trait in traits if trait.name != each.skill)):
            by = tellers.teller(state, tale, each.id, skill)
            label = look.join(state.name_of(by.id), by.skill, gap=": ")
            cells = (look.muted(label) if skill else label, show_level(by.level), str(by.zhoosha))
            options[by.id, skill] = [*cells, look.muted(claim(by))]
    options = dict(sorted(options.items(), key=lambda option: option[0][1] is not None))
    if not tale.rolls:
        options[_NEW, None] = [look.info("A new NPC Tala…")]
    columns = [Column("Tala and skill", grow=1), Column("Level", 13), Column("Zhoosha", 7), Column("", 13)]
    chosen = await app.ask(Pick("Who tells it?", options, columns, (tale.teller or "", tale.skill)))
    if chosen and chosen[0] == _NEW:
        added = await _add_npc(app)
        chosen = (added.events[0].involves()[0], None) if added else None
    if chosen:
        await app.perform(ChooseTeller(tale.run, *chosen))


def _tellers(state: State, tale: Tale) -> Iterator[tellers.Teller]:
    if tale.rolls and tale.teller:
        yield tellers.teller(state, tale, tale.teller)
    else:
        yield from tellers.candidates(state, tale)


async def _add_npc(app: Xptui) -> Outcome | None:
    def build(values: Values) -> EditCharacter:
        zhoosha = whole(values["zhoosha"], "Zhoosha", 0, MAX_ZHOOSHA, "zhoosha")
        cells = Cell("Zhoosha", str(zhoosha)), Cell(TELL_STORIES, show_level(read_level(values["level"], "level")))
        return EditCharacter(None, Details(values["name"], npc=True), {OrkFudge.key: cells})

    fields = [
        Field("name", "Name", needed=True),
        Field("level", TELL_STORIES, "Good", note=lambda text: show_level(read_level(text))),
        Field("zhoosha", "Zhoosha", "2", note=lambda _: "attempts for each ork"),
    ]
    return await app.ask(CommandForm("An NPC Tala", fields, build, explain=None))


async def close(app: Xptui, tale: Tale) -> Outcome | None:
    command = CloseTale(tale.run)
    preview = app.seat.preview(command)
    details = [str(line).strip(" ·") for line in preview_lines(preview)]
    text, choice = ("Close", "Pay the share and close it") if tale.teller else ("Drop", "Drop it untold")
    if await confirmed(app, f"{text} the tale of run {tale.run}?", choice, *details):
        return await app.perform(command, preview)
    return None
