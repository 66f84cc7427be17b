"""The skill that a course or a level's development names."""

from xptui.common import text
from xptui.common.refusal import Refused
from xptui.core.command import Decision
from xptui.core.party import EditCharacter
from xptui.core.sheet_form import Cell
from xptui.systems.spacemaster.rules.costs import Cost, read_cost
from xptui.systems.spacemaster.state import Skill, SpaceMaster


def costed_skill(decision: Decision, character: str, named: str, cost: str) -> tuple[Skill, Cost]:
    """By its id or its name. If a cost is given, that is first written on the sheet, which may add the skill."""
    sheet = SpaceMaster.open(decision.state, character)
    skill = sheet.find(named)
    if cost and not (skill and skill.cost == read_cost(cost)):
        name, ranks = (skill.name, skill.ranks) if skill else (named, 0)
        cell = Cell(text.name(name, "skill's name", "skill"), str(ranks), str(read_cost(cost)))
        if not decision.actor.is_gm:
            decision.needs_approval(f"The cost of {cell.name} is to be {cell.detail}.")
        EditCharacter(character, sheets={SpaceMaster.key: (cell,)}).decide(decision)
        skill = sheet.find(name)
    if not skill:
        raise Refused(f"{text.quoted(named)} is not on the sheet. Give its cost to add it.", "cost")
    if not skill.cost:
        raise Refused(f"{skill.name} has no cost. Give it one, such as 5, 1/2, 1/2/2 or 2/*.", "cost")
    return skill, skill.cost
