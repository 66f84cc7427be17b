"""A stretch of training in sum, for the recap."""

from msgspec import structs

from xptui.core.event import Event
from xptui.systems.percentile.events.rolls import RollsDiscarded
from xptui.systems.percentile.events.schedule import LessonDropped, LessonLeft, LessonPlanned, PassiveChosen
from xptui.systems.percentile.events.training import Studied, Trained

_HOUSEKEEPING = (LessonPlanned, LessonDropped, LessonLeft, PassiveChosen, RollsDiscarded)


def summed(events: list[Event]) -> list[Event]:
    """Each character's training as one event, in the place of the last, and none of its planning."""
    studied: dict[str, dict[str, Studied]] = {}
    last: dict[str, Trained] = {}
    for event in events:
        if isinstance(event, Trained):
            last[event.character] = event
            skills = studied.setdefault(event.character, {})
            for each in event.skills:
                before = skills[each.skill].earned if each.skill in skills else ()
                skills[each.skill] = structs.replace(each, earned=before + each.earned)
    kept: list[Event] = []
    for event in events:
        if not isinstance(event, (Trained, *_HOUSEKEEPING)):
            kept.append(event)
        elif isinstance(event, Trained) and event is last[event.character] and studied[event.character]:
            kept.append(structs.replace(event, skills=tuple(studied[event.character].values())))
    return kept
