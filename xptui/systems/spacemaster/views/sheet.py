"""A SpaceMaster sheet on the roster, and the small drawings of a level and a course."""

from xptui.common.numbers import show
from xptui.common.text import alphabetical, listed
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row, SheetView
from xptui.systems.spacemaster.rules.levels import level_of, xp_for
from xptui.systems.spacemaster.state import Course, Sheet, Skill, SpaceMaster

_COLUMNS = (
    Column("Skill", 14, grow=3, most=34),
    Column("Ranks", 5, right=True),
    Column("", 10, spare=2),
    Column("  Cost", 8),
    Column("", 12, grow=2),
)


def level(state: State, character: str) -> look.Text:
    game = SpaceMaster.of(state)
    number = game.sheet(character).level
    return look.good(f"▲ {number}") if game.has_new_level(character, state.run) else str(number)


def dp_to_spend(sheet: Sheet) -> look.Text:
    """For a cell. `?` stands for levels to develop on a sheet that has no DP per level yet."""
    return look.accent(f"{sheet.dp_to_spend:,}" if sheet.dp else "?") if sheet.to_develop else look.NIL


def development_line(sheet: Sheet) -> look.Text:
    if not (levels := sheet.to_develop):
        return look.muted(f"{sheet.carried:,} DP carried to the next level") if sheet.carried else ""
    which = f"{len(levels)} levels" if len(levels) > 3 else f"level{'s' * (len(levels) > 1)} {listed(map(str, levels))}"
    return look.join(dp_to_spend(sheet), look.accent("DP to spend"), look.muted(f"for {which}"), gap=" ")


def to_next_level(xp: int, width: int) -> look.Text:
    now = level_of(xp)
    gauge = look.gauge(xp - xp_for(now), xp_for(now + 1) - xp_for(now), width)
    return look.join(gauge, look.muted(f" {xp_for(now + 1) - xp:,} to level {now + 1}"))


def progress(course: Course, today: int, width: int) -> look.Text:
    return look.gauge(course.studied(today), course.days, width, "secondary")


def course_line(sheet: Sheet, course: Course, today: int) -> look.Text:
    days = look.muted(f"{course.studied(today):,}/{course.days:,} days:")
    return look.join(progress(course, today, 10), days, sheet.aim(course), gap=" ")


def remarks(sheet: Sheet, skill: Skill) -> look.Text:
    """What there is to know of a skill beside its ranks."""
    subjects = sheet.course.subjects if sheet.course else ()
    return look.join(
        *(look.info(f"studying +{each.ranks}") for each in subjects if each.skill == skill.id),
        look.muted("trained") if sheet.trained(skill) else "",
        *(f"{name} {skill.ranks_in(name)}" for name in skill.specialties),
        gap=look.muted(" · "),
    )


def sheet_view(state: State, character: str) -> SheetView:
    sheet = SpaceMaster.of(state).sheet(character)
    figures = {"Level": level(state, character), "XP": f"{sheet.xp:,}", "DP": sheet.dp}
    figures["Factor"] = show(sheet.factor) if sheet.factor else None
    summary = [_figures(figures), to_next_level(sheet.xp, 20)]
    if any(sheet.stats):
        summary.append(_figures(dict(zip(("Co", "Ag", "SD", "Me", "Re"), sheet.stats, strict=True))))
    if development := development_line(sheet):
        summary.append(development)
    if sheet.course:
        summary.append(course_line(sheet, sheet.course, state.day))
    skills = sorted(sheet.skills.values(), key=lambda skill: alphabetical(skill.name))
    last = [Column(f"Level {sheet.developed[-1]}", 8, right=True, spare=1)] if sheet.last_bought else []
    columns = [*_COLUMNS[:-1], *last, _COLUMNS[-1]]
    return SheetView(summary, columns, {skill.id: _row(sheet, skill) for skill in skills})


def _figures(figures: "dict[str, look.Text | int | None]") -> look.Text:
    return look.join(*(look.figure(name, "–" if each is None else each) for name, each in figures.items()), gap="  ")


def _row(sheet: Sheet, skill: Skill) -> Row:
    cost = look.muted(f"  {skill.cost or '–'}")
    cells: list[look.Text] = [skill.name, look.strong(str(skill.ranks)), look.gauge(skill.ranks, 20, 10), cost]
    if sheet.last_bought:
        cells.append(look.good(f"+{sheet.last_bought[skill.id]}") if skill.id in sheet.last_bought else look.NIL)
    return [*cells, remarks(sheet, skill)]
