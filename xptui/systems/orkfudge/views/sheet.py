"""An ork's sheet on the roster."""

from xptui.common.text import alphabetical, listed
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row, SheetView
from xptui.systems.orkfudge.state import Item, OrkFudge, Sheet
from xptui.systems.orkfudge.views.drawing import RUNGS, name_and_levels, rungs, short

_COLUMNS = (
    Column("Skill", 12, grow=1, most=30),
    Column("Level", 9),
    Column("", RUNGS, spare=1),
    Column("Virtue", 9, grow=1),
)


def sheet_view(state: State, character: str) -> SheetView:
    game = OrkFudge.of(state)
    sheet, orkum, names = game.sheet(character), game.orkum_of(state, character), game.rules.virtue_names
    others = [state.name_of(id) for id in game.orks(orkum.id) if id != character]
    summary = [
        look.join(
            look.accent(f"{orkum.ep:,} EP"),
            look.muted(f"in {orkum.title}" + (f", shared with {listed(others)}" if others else "")),
            gap=" ",
        ),
        name_and_levels(names, sheet.virtues),
        counters(sheet),
    ]
    rows: dict[str, Row] = {}
    for skill in sorted(sheet.traits.values(), key=lambda each: alphabetical(each.name)):
        name, tied = ("none", None) if skill.virtue is None else (names[skill.virtue], sheet.virtues[skill.virtue])
        rows[skill.id] = [skill.name, look.strong(short(skill.level)), rungs(skill.level, tied), look.muted(name)]
    for item in game.held_by(character):
        rows[item.id] = look.heading(look.strong(item.name), look.muted(f"  {about(item)}"))
        for each in item.traits.values():
            rows[each.id] = [each.name, look.strong(short(each.level)), rungs(each.level), look.muted(each.condition)]
    return SheetView([line for line in summary if line], _COLUMNS, rows)


def counters(sheet: Sheet) -> look.Text:
    figures = {"Zhoosha": sheet.zhoosha, "Trouble": sheet.trouble or None, "Bonus points": sheet.bonus or None}
    return look.join(
        *(look.figure(name, value) for name, value in figures.items() if value is not None),
        look.figure("Gifts", ", ".join(sheet.gifts)) if sheet.gifts else "",
        gap="  ",
    )


def about(item: Item) -> str:
    spear = ["Household Spear" + ("" if item.awake else ", asleep")] if item.spear else []
    return " · ".join((f"{item.fana:,} Fana", *spear, *item.gifts))
