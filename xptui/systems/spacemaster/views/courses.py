"""The party's courses, and one character's in detail."""

from collections.abc import Iterator
from functools import lru_cache

from rich.cells import cell_len

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused
from xptui.common.text import alphabetical, count
from xptui.core.actor import Actor
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.core.views.styled import Styled
from xptui.systems.spacemaster.rules.costs import Cost
from xptui.systems.spacemaster.rules.courses import Pace, Ranks, general, in_skills
from xptui.systems.spacemaster.rules.levels import xp_for
from xptui.systems.spacemaster.rules.working import duration
from xptui.systems.spacemaster.state import Course, Sheet, SpaceMaster
from xptui.systems.spacemaster.state.quotes import dp_of, pace_of
from xptui.systems.spacemaster.views.quote import working_lines
from xptui.systems.spacemaster.views.sheet import development_line, dp_to_spend, level, progress, to_next_level

_ROOM_FOR_BOTH = 18
_RANKS = (1, 2, 3, 5, 8, 10, 15, 20)
_NAME, _CELL = 22, 7


def party(state: State, bar: int) -> tuple[list[str], list[Column]]:
    """Who gets a row, and the columns. `bar` is the width of a course's gauge."""
    game = SpaceMaster.of(state)
    others = [id for id in game.sheets if state.characters[id].npc and not state.characters[id].retired]
    ids = dict.fromkeys([*(each.id for each in state.party), *others, *game.courses()])
    last_days = [state.calendar.brief(each.last_day) for each in game.courses().values()]
    return list(ids), [
        Column("Name", 16, grow=1, most=34),
        Column("Level", 5, right=True),
        Column("XP", max((len(f"{game.sheet(id).xp:,} ") for id in ids), default=2), right=True, spare=3),
        Column("DP", 3, right=True),
        Column(" Studying", 14, grow=2, most=40),
        Column("", bar),
        Column("Days", 7, right=True),
        Column("Last day", max([8, *map(cell_len, last_days)]), right=True, spare=1),
    ]


def row(state: State, character: str, bar: int) -> Row:
    sheet = SpaceMaster.of(state).sheet(character)
    cells = [state.name_of(character), level(state, character), look.muted(f"{sheet.xp:,}"), dp_to_spend(sheet)]
    if not (course := sheet.course):
        return [*cells, look.muted(" free")]
    aim = ", ".join(f"{sheet.name_of(each)} +{each.ranks}" for each in course.subjects) or sheet.aim(course)
    days = f"{course.studied(state.day):,}/{course.days:,}"
    return [*cells, f" {aim}", progress(course, state.day, bar), days, state.calendar.brief(course.last_day)]


def days_left(course: Course, today: int) -> int:
    return max(1, course.last_day + 1 - today)


def detail(state: State, actor: Actor, character: str, width: int, height: int) -> Iterator[look.Text]:
    """The course under way, and what the character could study, unless a course's working needs the room."""
    sheet = SpaceMaster.of(state).sheet(character)
    if development := development_line(sheet):
        how = f". Press {key_for('courses.develop', 'v')}." if sheet.to_develop and actor.runs(character) else ""
        yield look.join(development, look.muted(how))
    yield from _under_way(sheet, sheet.course, state) if sheet.course else [to_next_level(sheet.xp, 16)]
    if not actor.runs(character) or (sheet.course and height < _ROOM_FOR_BOTH):
        return
    try:
        pace = pace_of(state, character)
        if not sheet.course:
            quote = general(xp_for(sheet.level + 1) - sheet.xp, pace)
            yield look.join("General training for that: ", look.strong(duration(quote)))
        yield ""
        yield from _study_days(sheet, dp_of(state, character), pace, width - 1)
    except Refused as refusal:
        yield look.warn(str(refusal))


def _under_way(sheet: Sheet, course: Course, state: State) -> Iterator[look.Text]:
    today = state.day
    yield look.join(look.accent(sheet.aim(course)), f", {count(days_left(course, today), 'day')} to go")
    if course.holds_life:
        yield look.warn("Life is on hold: no awards, missions or lessons.")
    elif course.quote:
        yield look.info(f"{course.xp_so_far(today):,} XP earned so far.")
    yield from working_lines(course, state.calendar)


def _study_days(sheet: Sheet, dp: int, pace: Pace, width: int) -> Iterator[look.Text]:
    """What a few ranks of each skill would take."""
    if not sheet.skills:
        yield look.muted(f"No skills yet. A course can add one: press {key_for('courses.skills(False)', 'n')}, then n.")
        return
    counts = _RANKS[: max(1, (width - _NAME) // _CELL)]
    room = max(_NAME, min(36, width - len(counts) * _CELL))
    yield look.muted("Study days for".ljust(room - 4) + " Has" + "".join(f"{count:+{_CELL}}" for count in counts))
    for skill in sorted(sheet.skills.values(), key=lambda each: alphabetical(each.name)):
        name = look.join(Styled(skill.name).truncate(room - 4, ellipsis=True, pad=True), look.muted(f"{skill.ranks:4}"))
        if not skill.cost or sheet.trained(skill):
            yield look.join(name, look.muted("  trained at this level" if skill.cost else "  has no cost yet"))
        else:
            yield look.join(name, _days(skill.cost, counts, dp, pace))


@lru_cache(maxsize=512)
def _days(cost: Cost, counts: tuple[int, ...], dp: int, pace: Pace) -> str:
    return "".join(f" {in_skills([Ranks('', cost, count)], dp, pace).days:>{_CELL - 1},}" for count in counts)
