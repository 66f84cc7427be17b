"""SpaceMaster's step in the award wizard."""

from collections.abc import Sequence
from functools import partial

from xptui.common.numbers import whole
from xptui.common.refusal import require
from xptui.core.command import Command
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.wizard_step import Step
from xptui.systems.spacemaster.commands.awards import MAX_AWARD, AwardXp
from xptui.systems.spacemaster.commands.endings import at_stake
from xptui.systems.spacemaster.rules.levels import level_of, xp_for
from xptui.systems.spacemaster.state import Sheet, SpaceMaster
from xptui.systems.spacemaster.views import help


def _each(values: Values) -> int:
    return whole(values["xp.each"], "The XP for everyone", 0, MAX_AWARD, "xp.each")


def _earned(values: Values, character: str) -> int:
    field = f"xp.{character}"
    xp = _each(values) + whole(values[field] or "0", "The extra XP", -MAX_AWARD, MAX_AWARD, field)
    require(xp >= 0, f"At most {_each(values):,} XP can be taken off.", field)
    return xp


def _outlook(sheet: Sheet, character: str, values: Values) -> look.Text:
    if sheet.course and sheet.course.holds_life:
        return look.warn("none, unless the course is forfeited")
    had = sheet.xp
    xp = had + _earned({**values, "xp.each": values["xp.each"] or "0"}, character)
    level = level_of(xp)
    to_go = look.muted(f"{xp_for(level + 1) - xp:,} to level {level + 1}")
    return look.join(f"{xp:>7,} ", look.good(f"▲ level {level}!") if level > level_of(had) else to_go)


class Xp(Step):
    title = "XP"
    rules = (help.LEVELS, help.ON_HOLD)

    def intro(self, state: State, present: Sequence[Character]) -> Sequence[look.Text]:
        courses = SpaceMaster.of(state).courses()
        held = [(each.id, course) for each in present if (course := courses.get(each.id)) and course.holds_life]
        return [
            "SpaceMaster XP for everyone present, and any extra for each.",
            *(look.warn(f"! {state.name_of(id)} is on a course. {at_stake(state, id, c)[1]}") for id, c in held),
        ]

    def fields(self, state: State, present: Sequence[Character]) -> Sequence[Field]:
        game = SpaceMaster.of(state)
        extras = [
            Field(f"xp.{id}", name, placeholder="extra", total=partial(_outlook, game.sheet(id), id))
            for id, name in ((one.id, one.name) for one in present)
        ]
        each = Field("xp.each", "XP for everyone", needed=True, note=lambda typed: "" if typed else "0 for none")
        return [one._replace(width=10) for one in (each, *extras, Field("xp.reason", "For", placeholder="optional"))]

    def awards(self, values: Values, state: State, present: Sequence[Character]) -> Sequence[Command]:
        return [AwardXp({one.id: _earned(values, one.id) for one in present}, values["xp.reason"])]
