"""A run in a few lines, for the group's chat. It is made from what the table may see, whoever asks for it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from xptui.common.numbers import show
from xptui.common.refusal import require
from xptui.common.text import count, listed
from xptui.core.actor import TABLE
from xptui.core.calendar import DaysPassed, RunEnded
from xptui.core.campaign import Campaign
from xptui.core.dates import Calendar
from xptui.core.event import Corrected, Event
from xptui.core.journal.replay import History
from xptui.core.journal.wording import NamedLine, describe
from xptui.core.registry import systems_of
from xptui.core.set_calendar import CalendarSet, RunNumbered
from xptui.core.state import State
from xptui.exchange.markdown import escaped

_LEFT_OUT = (CalendarSet, Corrected, DaysPassed, RunEnded, RunNumbered)
_SEVERAL = 3

MAX_PART = 2000
"""Characters in a message on Discord."""


def latest_run(state: State) -> int:
    """The last that ended, or else the one being played."""
    return state.last_run.number if state.last_run else state.run


def recap(campaign: Campaign, run: int | None = None) -> Iterator[str]:
    """The parts one after another, with a rule between two."""
    yield "\n---\n\n".join(recap_parts(campaign, run))


def recap_parts(campaign: Campaign, run: int | None = None) -> list[str]:
    """Of the last run that ended, unless another is named. That one also tells what has been done since."""
    history = campaign.history
    state = history.state.seen_by(TABLE)
    run = latest_run(state) if run is None else run
    require(1 <= run <= state.run, f"There is no run {run}. The campaign is at run {state.run}.", "run")
    title = f"**{escaped(campaign.name)}: run {run}**"
    blocks = list(_blocks(history, run, state))
    if _length(whole := f"{title}\n{''.join(blocks)}") <= MAX_PART:
        return [whole]
    parts = _packed(blocks, MAX_PART - _length(f"{title} (999 of 999)\n"))
    return [f"{title} ({number} of {len(parts)})\n{part}" for number, part in enumerate(parts, 1)]


def _blocks(history: History, run: int, state: State) -> Iterator[str]:
    """Each is best kept in one part: a name and all that is said under it."""
    events = _events(history, run)
    for event in events:
        if isinstance(event, RunEnded):
            present = listed(escaped(state.name_of(id)) for id in event.run.present if id in state.characters)
            title, note = escaped(event.run.title), escaped(event.run.note)
            yield f"{title and f'“{title}”: '}{show(event.run.hours)} hours{present and f' with {present}'}.\n"
            yield from [f"{note}\n"] * bool(note)
    yield from _lines(events, state) or ["Nothing has happened yet.\n"] * (run == state.run)
    if not events and run != state.run:
        yield "The ledger has nothing from this run.\n"
    if run == latest_run(state) != state.run and (since := _lines(_events(history, state.run), state)):
        yield f"\n**Since the run**\n{since[0]}"
        yield from since[1:]


def _packed(pieces: Iterable[str], room: int) -> list[str]:
    """As few texts as fit the room. A piece that is too long by itself is cut between lines, or else anywhere."""
    parts = [""]
    for piece in pieces:
        if _length(piece) > room:
            lines = piece.splitlines(keepends=True)
            halves = [piece[: len(piece) // 2], piece[len(piece) // 2 :]]
            parts += _packed(lines if len(lines) > 1 else halves, room)
        elif _length(parts[-1] + piece) <= room:
            parts[-1] += piece
        else:
            parts.append(piece)
    return list(filter(None, parts))


def _length(text: str) -> int:
    """As a chat counts it, to which an emoji is two characters."""
    return len(text.encode("utf-16-le")) // 2


def _events(history: History, run: int) -> list[Event]:
    found = []
    for heading in history.log.newest_first():
        if heading.run <= run and heading.n not in history.undone and heading.n > 1:
            events = history.events(heading.n)
            if heading.run == run:
                found.append(events)
                # Until then, the same run went by another number.
                run = events[0].before if events and isinstance(events[0], RunNumbered) else run
            elif events and isinstance(events[0], RunEnded):
                break
    return [event for events in reversed(found) for event in events]


def _lines(events: list[Event], state: State) -> list[str]:
    passed = [event for event in events if isinstance(event, DaysPassed)]
    events = [event for event in events if not isinstance(event, _LEFT_OUT)]
    for each in systems_of(state):
        events = each.for_recap(events)
    lines = [_days_passed(passed, state.calendar)] if passed else []
    for ids, texts in _by_characters(describe(events, state, TABLE), state).items():
        names = listed(escaped(state.name_of(id)) for id in ids) or "Everyone"
        lines.append(f"\n**{names}**\n" + "".join(f"- {escaped(text)}\n" for text in texts))
    return lines


def _days_passed(passed: list[DaysPassed], calendar: Calendar) -> str:
    until = f", to {escaped(calendar.plain(passed[-1].day + passed[-1].days))}" if calendar.months else ""
    return f"{count(sum(each.days for each in passed), 'game day')} passed{until}.\n"


def _by_characters(described: Iterable[NamedLine], state: State) -> dict[tuple[str, ...], list[str]]:
    """What is said twice of one character is counted, and what is said of several is said once, and first."""
    said: dict[str | None, Counter[str]] = {id: Counter() for id in (None, *state.characters)}
    for each in described:
        said[each.line.character][each.line.text] += 1
    lines = [(id, text + f" (×{n})" * (n > 1)) for id, texts in said.items() for text, n in texts.items()]
    whom: dict[str, list[str]] = {}
    for id, text in lines:
        whom.setdefault(text, []).extend([id] if id else [])
    party = [each.id for each in state.party]
    groups: dict[tuple[str, ...], list[str]] = {}
    for text, ids in sorted(whom.items(), key=lambda each: bool(each[1])):
        if not 0 < len(ids) < _SEVERAL:
            groups.setdefault(() if ids == party else tuple(ids), []).append(text)
    for id, text in lines:
        if id and len(whom[text]) < _SEVERAL:
            groups.setdefault((id,), []).append(text)
    return groups
