"""An ork's sheet on the roster."""

from xptui.campaign.orkfudge.book import Item, OrkFudge
from xptui.campaign.state import State
from xptui.rules.text import listed
from xptui.ui import look
from xptui.ui.screens.orkfudge.drawing import RUNGS, name_and_levels, rungs, short
from xptui.ui.system_ui import SheetView
from xptui.ui.widgets.rows import Column, Row

_COLUMNS = (
    Column("Skill", 12, grow=1, most=30),
    Column("Level", 9),
    Column("", RUNGS, spare=1),
    Column("Virtue", 9, grow=1),
)


def sheet_view(state: State, character: str) -> SheetView:
    book = OrkFudge.of(state)
    sheet, orkum, names = book.sheet(character), book.orkum_of(state, character), book.rules.virtue_names
    kin = [state.name_of(id) for id in book.orks(orkum.id) if id != character]
    counters = {"Zhoosha": sheet.zhoosha, "Trouble": sheet.trouble or None, "Bonus points": sheet.bonus or None}
    summary = [
        look.join(
            look.accent(f"{orkum.ep:,} EP"),
            look.muted(f"in {orkum.title}" + (f", shared with {listed(kin)}" if kin else "")),
            gap=" ",
        ),
        name_and_levels(names, sheet.virtues),
        look.join(
            *(look.figure(name, value) for name, value in counters.items() if value is not None),
            look.figure("Gifts", ", ".join(sheet.gifts)) if sheet.gifts else "",
            gap="  ",
        ),
    ]
    rows: dict[str, Row] = {}
    for skill in sorted(sheet.traits.values(), key=lambda each: each.name.casefold()):
        name, tied = ("none", None) if skill.virtue is None else (names[skill.virtue], sheet.virtues[skill.virtue])
        rows[skill.id] = [skill.name, look.strong(short(skill.level)), rungs(skill.level, tied), look.muted(name)]
    for item in book.held_by(character):
        rows[item.id] = look.join(look.muted("── "), look.strong(item.name), look.muted(f"  {about(item)}"))
        for each in item.traits.values():
            rows[each.id] = [each.name, look.strong(short(each.level)), rungs(each.level), look.muted(each.condition)]
    return SheetView([line for line in summary if line], _COLUMNS, rows)


def about(item: Item) -> str:
    spear = ["Household Spear" + ("" if item.awake else ", asleep")] if item.spear else []
    return " · ".join((f"{item.fana:,} Fana", *spear, *item.gifts))
