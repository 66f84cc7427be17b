"""A run in a few lines, for the group's chat. It is made from what the table may see, whoever asks for it."""

from collections import Counter
from collections.abc import Iterator

from xptui.campaign.actor import Actor
from xptui.campaign.campaign import Campaign
from xptui.campaign.clock import DaysPassed, RunEnded
from xptui.campaign.event import Event
from xptui.campaign.history import History
from xptui.campaign.ledger import tell
from xptui.campaign.state import State
from xptui.exchange.markdown import escaped
from xptui.rules.numbers import show
from xptui.rules.refusal import require
from xptui.rules.text import count, listed

_TABLE = Actor("table", "Table")


def recap(campaign: Campaign, run: int | None = None) -> Iterator[str]:
    """Of the last run that ended, unless another is named. That one also tells what has been done since."""
    history = campaign.history
    state = history.state.seen_by(_TABLE)
    last = max(1, state.run - 1)
    run = last if run is None else run
    require(1 <= run <= state.run, f"There is no run {run}. The campaign is at run {state.run}.", "run")
    events = _events(history, run)
    yield f"**{escaped(campaign.name)}: run {run}**\n"
    for event in events:
        if isinstance(event, RunEnded):
            present = listed(escaped(state.name_of(id)) for id in event.run.present if id in state.characters)
            yield f"{show(event.run.hours)} hours{present and f' with {present}'}.\n"
    yield from _told(events, state) or ["Nothing has happened yet.\n"] * (run == state.run)
    if run == state.run - 1 and (since := _told(_events(history, state.run), state)):
        yield "\n**Since the run**\n"
        yield from since


def _events(history: History, run: int) -> list[Event]:
    found = []
    for heading in history.log.newest_first():
        if heading.run <= run and heading.n not in history.undone and heading.n > 1:
            events = history.log[heading.n].events
            if heading.run == run:
                found.append(events)
            elif isinstance(events[0], RunEnded):
                break
    return [event for events in reversed(found) for event in events]


def _told(events: list[Event], state: State) -> list[str]:
    """By character, with what was said more than once counted."""
    days = sum(event.days for event in events if isinstance(event, DaysPassed))
    said: dict[str | None, Counter[str]] = {id: Counter() for id in (*state.characters, None)}
    for each in tell((e for e in events if not isinstance(e, DaysPassed | RunEnded)), state, _TABLE):
        said[each.line.character][each.line.text] += 1
    lines = [f"{count(days, 'game day')} passed.\n"] if days else []
    for id, texts in said.items():
        if texts:
            lines.append(f"\n**{escaped(state.name_of(id)) if id else 'Everyone'}**\n")
            lines += [f"- {escaped(text)}{f' (×{times})' if times > 1 else ''}\n" for text, times in texts.items()]
    return lines
