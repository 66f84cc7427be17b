"""SpaceMaster in a campaign."""

from typing import Any

from msgspec import structs

from xptui.core.command import Command, Decision
from xptui.core.corrector import Corrector
from xptui.core.event import events_in
from xptui.core.reward import Reward
from xptui.core.state import State
from xptui.core.system import System
from xptui.core.tracker import Tracker
from xptui.systems.spacemaster.events import courses, development
from xptui.systems.spacemaster.sheet_form import SpaceMasterForm
from xptui.systems.spacemaster.state import SpaceMaster


class SpaceMasterSystem(System):
    form = SpaceMasterForm()
    events = events_in(courses, development)
    kinds = ("course", "development")

    def player_commands(self) -> tuple[type[Command], ...]:
        from xptui.systems.spacemaster.commands.development import Develop

        return (Develop,)

    def tracker(self) -> Tracker:
        from xptui.systems.spacemaster.events.growth import SpaceMasterTracker

        return SpaceMasterTracker(self.form)

    def corrector(self) -> Corrector:
        from xptui.systems.spacemaster.commands.corrections import SpaceMasterCorrector

        return SpaceMasterCorrector()

    def reward(self) -> Reward:
        from xptui.systems.spacemaster.commands.awards import XpReward

        return XpReward()

    def settle(self, decision: Decision, character: str, died: bool) -> None:
        from xptui.systems.spacemaster.commands.endings import leave

        if course := SpaceMaster.of(decision.state).sheet(character).course:
            leave(decision, character, course)
        if dp := SpaceMaster.of(decision.state).sheet(character).dp_to_spend:
            decision.remark(f"The sheet keeps {dp:,} DP unspent.")

    def export(self, state: State, character: str) -> dict[str, Any]:
        sheet = SpaceMaster.of(state).sheet(character)
        stats = {stat.key: getattr(sheet, stat.key) for stat in self.form.stats}
        skills = [structs.asdict(each) | {"cost": each.cost and str(each.cost)} for each in sheet.skills.values()]
        course = sheet.course and {
            "start": state.calendar.number(sheet.course.start),
            "last_day": state.calendar.number(sheet.course.last_day),
            "days": sheet.course.days,
            "studied": sheet.course.studied(state.day),
            "xp": sheet.course.xp,
            "skills": [structs.asdict(each) | {"name": sheet.skill(each.skill).name} for each in sheet.course.subjects],
        }
        dp = {"dp_to_spend": sheet.dp_to_spend, "levels_to_develop": sheet.to_develop, "dp_carried": sheet.carried}
        return stats | {"level": sheet.level, "factor": sheet.factor, "skills": skills, "course": course} | dp

    def quiet_days(self, state: State) -> int | None:
        courses = SpaceMaster.of(state).courses()
        absences = (each.first for each in state.absences if each.character in courses and each.first > state.day)
        return min(
            (day - state.day for day in (*(each.last_day + 1 for each in courses.values()), *absences)), default=None
        )

    def pass_days(self, decision: Decision, days: int) -> None:
        from xptui.systems.spacemaster.commands.endings import finish

        for absence in decision.state.absences:
            if absence.first == decision.state.day:
                self.release(decision, absence.character, "an absence")
        for character, course in SpaceMaster.of(decision.state).courses().items():
            if course.last_day < decision.state.day + days:
                finish(decision, character, course)

    def release(self, decision: Decision, character: str, activity: str) -> bool:
        course = SpaceMaster.of(decision.state).sheet(character).course
        if not course or not course.holds_life:
            return True
        from xptui.systems.spacemaster.commands.endings import call_away

        return call_away(decision, character, course, activity)
