"""SpaceMaster in a campaign."""

from typing import TYPE_CHECKING, Any

from msgspec import structs

from xptui.campaign.spacemaster import events as events
from xptui.campaign.spacemaster.book import SpaceMaster
from xptui.campaign.spacemaster.form import SpaceMasterForm
from xptui.campaign.state import State
from xptui.campaign.system import System

if TYPE_CHECKING:
    from xptui.campaign.act import Act


class SpaceMasterSystem(System):
    key = SpaceMaster.key
    title = "SpaceMaster"
    book = SpaceMaster
    form = SpaceMasterForm()
    kinds = ("course",)

    def export(self, state: State, character: str) -> dict[str, Any]:
        sheet = SpaceMaster.of(state).sheet(character)
        stats = {stat.key: getattr(sheet, stat.key) for stat in self.form.stats}
        skills = [structs.asdict(each) | {"cost": each.cost and str(each.cost)} for each in sheet.skills.values()]
        course = sheet.course and {
            "start": sheet.course.start,
            "last_day": sheet.course.last_day,
            "days": sheet.course.days,
            "studied": sheet.course.studied(state.day),
            "xp": sheet.course.xp,
            "skills": [structs.asdict(each) | {"name": sheet.skill(each.skill).name} for each in sheet.course.subjects],
        }
        return stats | {"level": sheet.level, "factor": sheet.factor, "skills": skills, "course": course}

    def end_run(self, act: "Act") -> None:
        """To attend a run is to go on a mission, even with no award."""
        for character in act.ended.present:
            self.release(act, character, "a mission")

    def quiet_days(self, state: State) -> int | None:
        return min((each.last_day + 1 - state.day for each in SpaceMaster.of(state).courses().values()), default=None)

    def pass_days(self, act: "Act", days: int) -> None:
        from xptui.campaign.spacemaster.endings import finish

        for character, course in SpaceMaster.of(act.state).courses().items():
            if course.last_day < act.state.day + days:
                finish(act, character, course)

    def release(self, act: "Act", character: str, activity: str) -> bool:
        course = SpaceMaster.of(act.state).sheet(character).course
        if not course or not course.holds_life:
            return True
        from xptui.campaign.spacemaster.endings import call_away

        return call_away(act, character, course, activity)


SYSTEM = SpaceMasterSystem()
