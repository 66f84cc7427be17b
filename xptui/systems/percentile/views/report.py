"""What an advance came to for each character: hours, rolls, ranks, and the days lost."""

from collections.abc import Iterator, Sequence

from xptui.common.numbers import show_tenths
from xptui.common.text import count
from xptui.core.actor import Actor
from xptui.core.event import Event
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.styled import Styled
from xptui.systems.percentile.events.rolls import skill_name
from xptui.systems.percentile.events.training import MishapMet, show_lost
from xptui.systems.percentile.events.training_totals import Totals, totals
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.views.training_day import mishap_line

_FIGURES = 33
"""The width of a skill's line, less its name and its bar."""


def report(state: State, actor: Actor, events: Sequence[Event], width: int) -> Iterator[look.Text]:
    sums = {id: each for id, each in totals(events).items() if actor.runs(id) and any(each)}
    most = max((each.gain for own in sums.values() for each in own.rolled.values()), default=0)
    for id, own in sums.items():
        minutes = sum(each.minutes for each in own.studied.values())
        lost = look.warn(show_lost(list(own.lost.items())))
        yield look.join(
            look.strong(state.name_of(id)), look.muted(show_hours(minutes)) if minutes else "", lost, gap="  "
        )
        yield from (_skill(state, id, own, skill, most, width) for skill in own.studied | own.rolled)
        mishaps = (each.mishap for each in events if isinstance(each, MishapMet) and each.character == id)
        yield from (look.join("  ", mishap_line(each, state.calendar)) for each in mishaps)


def _skill(state: State, id: str, own: Totals, skill: str, most: int, width: int) -> look.Text:
    studied, rolled = own.studied.get(skill), own.rolled.get(skill)
    then = studied.name if studied else own.rolled[skill].name
    room = max(6, min(18, width - _FIGURES))
    name = Styled(skill_name(state, id, skill, then)).truncate(room, ellipsis=True, pad=True)
    time = "" if not studied else show_hours(studied.minutes) if studied.minutes else "passive"
    rolls = studied.rolls if studied else own.rolled[skill].training
    line = look.join("  ", name, look.muted(f"{time:>9}"), f"{count(rolls, 'roll'):>10}", "  ")
    if not rolled:
        rank = next((each.pace.student for each in (studied.stints if studied else ()) if each.pace), None)
        return look.join(line, "" if rank is None else show_tenths(rank), look.info(", to roll" if rolls else ""))
    ranks = look.join(f"{show_tenths(rolled.before.rank)} → ", look.good(show_tenths(rolled.after.rank)))
    bar = width - room - _FIGURES - 7
    gain = look.join(look.gauge(rolled.gain, most, bar, "success"), f" +{show_tenths(rolled.gain)}") if bar > 3 else ""
    return look.join(line, ranks.pad_right(max(1, 11 - len(ranks))) if gain else ranks, gain)
