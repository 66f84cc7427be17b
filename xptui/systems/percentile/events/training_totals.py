"""Training in sum, for the report and the recap."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import structs

from xptui.core.event import Event
from xptui.systems.percentile.events.rolls import RollsDiscarded, RollsMade, SkillRolled
from xptui.systems.percentile.events.schedule import LessonDropped, LessonLeft, LessonPlanned, PassiveChosen
from xptui.systems.percentile.events.training import Studied, Trained

_HOUSEKEEPING = (LessonPlanned, LessonDropped, LessonLeft, PassiveChosen, RollsDiscarded)


class Totals(NamedTuple):
    """One character's, by skill."""

    studied: dict[str, Studied]
    rolled: dict[str, SkillRolled]
    """As they were earned."""
    lost: Counter[str]


def totals(events: Iterable[Event]) -> dict[str, Totals]:
    """`events` hold no rolls but those made as they were earned."""
    found: dict[str, Totals] = {}
    for event in events:
        if isinstance(event, Trained):
            studied, _, lost = found.setdefault(event.character, Totals({}, {}, Counter()))
            lost.update(dict(event.lost))
            for each in event.skills:
                had = studied.get(each.skill, structs.replace(each, earned=(), stints=()))
                studied[each.skill] = structs.replace(
                    had, earned=had.earned + each.earned, stints=had.stints + each.stints
                )
        elif isinstance(event, RollsMade):
            rolled = found.setdefault(event.character, Totals({}, {}, Counter())).rolled
            for made in event.skills:
                rolled[made.skill] = _joined(rolled[made.skill], made) if made.skill in rolled else made
    return found


def _joined(first: SkillRolled, then: SkillRolled) -> SkillRolled:
    streaks, training = first.streaks + then.streaks, first.training + then.training
    return structs.replace(first, after=then.after, streaks=streaks, training=training, places=None)


def summed(events: Sequence[Event]) -> list[Event]:
    """Each character's training and its rolls as one event each, in the place of the last, and none of the planning."""
    trained = {at: each for at, each in enumerate(events) if isinstance(each, Trained)}
    places = set(trained) | {at + 1 for at, pair in enumerate(pairwise(events)) if _rolled_as_earned(*pair)}
    sums, last = totals(events[at] for at in sorted(places)), {each.character: at for at, each in trained.items()}
    kept: list[Event] = []
    for at, event in enumerate(events):
        if at not in places and not isinstance(event, _HOUSEKEEPING):
            kept.append(event)
        elif isinstance(event, Trained) and at == last[event.character]:
            studied, rolled, lost = sums[event.character]
            whole = structs.replace(event, skills=tuple(studied.values()), lost=tuple(lost.items()))
            kept += [whole] if studied or lost else []
            kept += [RollsMade(event.character, tuple(rolled.values()))] if rolled else []
    return kept


def _rolled_as_earned(before: Event, event: Event) -> bool:
    return isinstance(before, Trained) and isinstance(event, RollsMade) and before.character == event.character
