"""The percentile system in a campaign."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from xptui.campaign.percentile import events, training_events, week_events  # noqa: F401
from xptui.campaign.percentile.book import Percentile
from xptui.campaign.percentile.form import PercentileForm
from xptui.campaign.state import State
from xptui.campaign.system import System
from xptui.rules.numbers import show_tenths

if TYPE_CHECKING:
    from xptui.campaign.act import Act
    from xptui.campaign.event import Event


class PercentileSystem(System):
    key = Percentile.key
    title = "Percentile"
    book = Percentile
    form = PercentileForm()
    kinds = ("rolls", "play", "training")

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
            "mishap": sheet.mishap,
        }
        return stats | ranks | {"skills": skills, "pools": list(sheet.pools.values())} | training

    def export_campaign(self, state: State) -> dict[str, Any]:
        return {"lessons": Percentile.of(state).lessons}

    def for_recap(self, told: list["Event"]) -> list["Event"]:
        from xptui.campaign.percentile.summing import summed

        return summed(told)

    def pass_days(self, act: "Act", days: int) -> None:
        from xptui.campaign.percentile.advance import pass_days

        pass_days(act, days)

    def end_run(self, act: "Act") -> None:
        sheets = Percentile.of(act.state).sheets.values()
        if any(skill.used for sheet in sheets for skill in sheet.skills.values()):
            act.emit(events.MarksCleared())


SYSTEM = PercentileSystem()
