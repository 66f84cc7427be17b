"""The forms that correct SpaceMaster's awards and courses."""

from typing import Any

from msgspec import structs

from xptui.core.views.as_made import Edit, Made, editing, joined, number, shares, words
from xptui.core.views.dialogs import FormView
from xptui.systems.spacemaster.commands.awards import AwardXp
from xptui.systems.spacemaster.commands.courses import AdjustCourse, Study, TrainGenerally, TrainSkills
from xptui.systems.spacemaster.commands.development import Develop, Order
from xptui.systems.spacemaster.state import SpaceMaster


def form(made: Made) -> FormView[Any] | None:
    match command := made.command:
        case AwardXp():
            return joined(
                [
                    shares(made.state, command.xp, "XP", "XP"),
                    editing(command, words("reason", "  for", command.reason)),
                ],
                lambda xp, edited: structs.replace(edited, xp=xp),
            )
        case TrainSkills():
            studies = [
                editing(each, *_ranks(made, command.character, each), words("specialty", "  specialty", each.specialty))
                for each in command.studies
            ]
            return joined(studies, lambda *all: structs.replace(command, studies=tuple(s for s in all if s.ranks)))
        case Develop(orders=orders) if orders:
            parts = [editing(each, *_ranks(made, command.character, each)) for each in orders]
            return joined(parts, lambda *all: structs.replace(command, orders=tuple(o for o in all if o.ranks)))
        case TrainGenerally(xp=int(xp)):
            return editing(command, number("xp", "XP to gain", xp))
        case AdjustCourse():
            days = number("days", "Study days added", command.days, "=-10 removes ten.")
            return editing(command, days, words("note", "Note", command.note))
    return None


def _ranks(made: Made, character: str, wanted: Study | Order) -> list[Edit]:
    skill = SpaceMaster.of(made.state).sheet(character).skills.get(wanted.skill)
    ranks = number("ranks", f"{skill.name if skill else wanted.skill}, ranks", wanted.ranks, "0 takes it out.")
    return [ranks, words("cost", "  cost", wanted.cost)] if wanted.cost else [ranks]
