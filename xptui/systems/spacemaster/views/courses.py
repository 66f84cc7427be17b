"""The party's courses, and one character's in detail."""

from collections.abc import Iterator

from xptui.common.refusal import Refused
from xptui.common.text import count
from xptui.core.actor import Actor
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.spacemaster.rules.courses import general
from xptui.systems.spacemaster.rules.levels import xp_for
from xptui.systems.spacemaster.rules.working import duration
from xptui.systems.spacemaster.state import Course, Sheet, SpaceMaster
from xptui.systems.spacemaster.state.quotes import dp_of, pace_of
from xptui.systems.spacemaster.views.quote import working_lines
from xptui.systems.spacemaster.views.sheet import level, progress, to_next_level
from xptui.systems.spacemaster.views.study_days import study_days_table

_ROOM_FOR_BOTH = 18


def party(state: State, bar: int) -> tuple[list[str], list[Column]]:
    """Who gets a row, and the columns. `bar` is the width of a course's gauge."""
    game = SpaceMaster.of(state)
    others = [id for id in game.sheets if state.characters[id].npc and not state.characters[id].retired]
    ids = dict.fromkeys([*(each.id for each in state.party), *others, *game.courses()])
    return list(ids), [
        Column("Name", 16, grow=1, most=34),
        Column("Level", 5, right=True),
        Column("XP", max((len(f"{game.sheet(id).xp:,} ") for id in ids), default=2), right=True, spare=3),
        Column(" Studying", 14, grow=2, most=40),
        Column("", bar),
        Column("Days", 7, right=True),
        Column("Last day", 8, right=True, spare=1),
    ]


def row(state: State, character: str, bar: int) -> Row:
    sheet = SpaceMaster.of(state).sheet(character)
    cells = [state.name_of(character), level(state, character), look.muted(f"{sheet.xp:,}")]
    if not (course := sheet.course):
        return [*cells, look.muted(" free")]
    aim = ", ".join(f"{sheet.name_of(each)} +{each.ranks}" for each in course.subjects) or sheet.aim(course)
    days = f"{course.studied(state.day):,}/{course.days:,}"
    return [*cells, f" {aim}", progress(course, state.day, bar), days, f"{course.last_day:,}"]


def days_left(course: Course, today: int) -> int:
    return max(1, course.last_day + 1 - today)


def detail(state: State, actor: Actor, character: str, width: int, height: int) -> Iterator[look.Text]:
    """The course under way, and what the character could study, unless a course's working needs the room."""
    sheet = SpaceMaster.of(state).sheet(character)
    yield from _under_way(sheet, sheet.course, state.day) if sheet.course else [to_next_level(sheet.xp, 16)]
    if not (actor.is_gm or character == actor.character) or (sheet.course and height < _ROOM_FOR_BOTH):
        return
    try:
        pace = pace_of(state, character)
        if not sheet.course:
            quote = general(xp_for(sheet.level + 1) - sheet.xp, pace)
            yield look.join("General training for that: ", look.strong(duration(quote)))
        yield ""
        yield from study_days_table(sheet, dp_of(state, character), pace, width - 1)
    except Refused as refusal:
        yield look.warn(str(refusal))


def _under_way(sheet: Sheet, course: Course, today: int) -> Iterator[look.Text]:
    yield look.join(look.accent(sheet.aim(course)), f", {count(days_left(course, today), 'day')} to go")
    if course.holds_life:
        yield look.warn("Life is on hold: no awards, missions or lessons.")
    elif course.quote:
        yield look.info(f"{course.xp_so_far(today):,} XP earned so far.")
    yield from working_lines(course)
