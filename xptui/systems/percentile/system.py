"""The percentile system in a campaign."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec import structs

from xptui.common.numbers import show_tenths
from xptui.core.command import Command, Decision
from xptui.core.corrector import Corrector
from xptui.core.dates import Calendar
from xptui.core.event import Event, events_in
from xptui.core.reward import Reward
from xptui.core.sheet_form import Cell, split_brackets
from xptui.core.state import State
from xptui.core.system import System
from xptui.core.tracker import Tracker
from xptui.systems.percentile.events import rolls, schedule, training
from xptui.systems.percentile.sheet_form import FORM
from xptui.systems.percentile.state import Mishap, Percentile


class PercentileSystem(System):
    form = FORM
    events = events_in(rolls, schedule, training)
    kinds = ("rolls", "play", "training")

    def player_commands(self) -> tuple[type[Command], ...]:
        from xptui.systems.percentile.commands import condition, placing, schedule

        return condition.ChoosePassive, placing.PlaceRolls, schedule.PlanWeek

    def tracker(self) -> Tracker:
        from xptui.systems.percentile.events.growth import PercentileTracker

        return PercentileTracker(self.form)

    def corrector(self) -> Corrector:
        from xptui.systems.percentile.commands.corrections import PercentileCorrector

        return PercentileCorrector()

    def reward(self) -> Reward:
        from xptui.systems.percentile.commands.awards import RollsReward

        return RollsReward()

    def settle(self, decision: Decision, character: str, died: bool) -> None:
        from xptui.systems.percentile.commands.departures import settle

        settle(decision, character, died)

    def copy(self, state: State, character: str) -> Iterable[Cell]:
        """Without failures and banked progress."""
        return (Cell(each.name, split_brackets(each.value)[0], each.detail) for each in super().copy(state, character))

    def export(self, state: State, character: str) -> dict[str, Any]:
        sheet = Percentile.of(state).sheet(character)
        stats = {stat.key: getattr(sheet, stat.key) for stat in self.form.stats}
        ranks = {key: Fraction(value, 10) for key, value in stats.items() if key.startswith(("teach", "learn"))}
        skills = [
            {
                "id": skill.id,
                "name": skill.name,
                "rank": show_tenths(skill.rank),
                "failures": skill.failures,
                "kind": skill.kind,
                "physical_share": skill.share,
                "lvf": skill.lvf,
                "used": skill.used,
                "banked": skill.banked,
                "training_rolls": skill.earned,
            }
            for skill in sheet.skills.values()
        ]
        training = {
            "exhaustion": {gauge.name: gauge.used for gauge in sheet.gauges},
            "days_in_a_row": sheet.strain.streak,
            "overtrained": sheet.strain.overtrained,
            "passive": sheet.passive,
            "mishap": (injury := sheet.injury(state.day)) and _numbered(injury, state.calendar),
        }
        pools = [{k: v for k, v in structs.asdict(each).items() if k != "made"} for each in sheet.pools.values()]
        return stats | ranks | {"skills": skills, "pools": pools} | training

    def export_campaign(self, state: State) -> dict[str, Any]:
        number = state.calendar.number
        lessons = (
            structs.replace(each, first=each.first and number(each.first), last=each.last and number(each.last))
            for each in Percentile.of(state).lessons
        )
        return {"lessons": list(lessons)}

    def for_recap(self, events: list[Event]) -> list[Event]:
        from xptui.systems.percentile.events.training_totals import summed

        return summed(events)

    def pass_days(self, decision: Decision, days: int) -> None:
        from xptui.systems.percentile.commands.advance import pass_days

        pass_days(decision, days)

    def end_run(self, decision: Decision) -> None:
        sheets = Percentile.of(decision.state).sheets.values()
        if any(skill.used for sheet in sheets for skill in sheet.skills.values()):
            decision.emit(rolls.MarksCleared())


def _numbered(injury: Mishap, calendar: Calendar) -> dict[str, Any]:
    last = {"last": calendar.number(injury.last)} if injury.last else {}
    return {"day": calendar.number(injury.day), "effect": injury.effect, "teacher": injury.teacher} | last


SYSTEM = PercentileSystem()
