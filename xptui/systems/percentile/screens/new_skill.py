"""Taking up a skill with character or scenario rolls."""

from xptui.common.refusal import require
from xptui.common.text import clean, fold
from xptui.core.state import State
from xptui.core.views.fields import Field, Values
from xptui.systems.percentile.commands.placing import NewSkill
from xptui.systems.percentile.rules.skills import KINDS, read_kind
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views.worksheet import Worksheet
from xptui.ui.widgets.form import Form


def new_skill_form(state: State, work: Worksheet) -> Form[str]:
    """It adds the skill to the worksheet, and closes with its id there."""
    known = {
        fold(skill.name): skill for sheet in Percentile.of(state).sheets.values() for skill in sheet.skills.values()
    }

    def add(values: Values) -> str:
        like = known.get(fold(values["name"]))
        require(like or values["kind"], "No one else has this skill, so choose its kind.", "kind")
        kind = read_kind(values["kind"]) if values["kind"] or not like else like.kind
        return work.add(NewSkill(like.name if like else clean(values["name"]), kind, clean(values["justification"])))

    fields = [
        Field("name", "Skill", needed=True, suggest=sorted(skill.name for skill in known.values())),
        Field("justification", "How it was learnt", needed=True),
        Field("kind", "Kind", options={"": "as others'"} | {kind: kind for kind in KINDS}),
    ]
    return Form("New skill, at 0.0", fields, add)
