"""Whatever field of a save is edited, `check` names the damage, or everything can still be shown.

`python -m tests.core.test_edited_saves` tries every field with every value.
"""

import asyncio
import json
import traceback
from collections import defaultdict
from random import Random

import pytest
from msgspec import Raw

from tests.helpers import MemoryStore, sample, seat_at
from tests.ui.driving import Session
from xptui.common.refusal import Refused
from xptui.core.journal.recovery import replay_all
from xptui.core.registry import SYSTEMS
from xptui.core.views import ledger, roster, table
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.exchange.catalogue import exports
from xptui.ui.registry import SYSTEM_UIS

_GONE = object()
_VALUES = {int: (0, -1, 9, 10**12), str: ("", "x"), bool: (True, False), list: ([],), dict: (_GONE,)}


def _places(value, path, name):
    """The path to everything in some JSON, with a name that is the same for the same field."""
    if isinstance(value, dict):
        name = value.get("type", name)
        for key, inner in value.items():
            yield from _places(inner, (*path, key), f"{name}.{'id' if '.' in key else key}")
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from _places(inner, (*path, index), f"{name}[{'' if isinstance(inner, dict) else min(index, 5)}]")
    yield name, path, value


class Edits:
    def __init__(self, system):
        self.pages = [bytes(page) for page in sample(system).campaign.store.read()]
        self.fields = defaultdict(list)
        for index, page in enumerate(self.pages):
            for place, entry in enumerate(json.loads(page)):
                for name, path, value in _places(entry, (index, place), "entry"):
                    for other in _VALUES.get(type(value), ()):
                        self.fields[name, str(other)].append((path, other))

    def edited(self, path, value):
        holder = pages = list(map(json.loads, self.pages))
        for step in path[:-1]:
            holder = holder[step]
        if value is _GONE:
            del holder[path[-1]]
        else:
            holder[path[-1]] = value
        return [Raw(json.dumps(page).encode()) for page in pages]


def passes_check(pages):
    try:
        replay_all(pages)
    except Refused:
        return False
    return True


def show_everything(pages):
    seat = seat_at(MemoryStore("edited", pages))
    state, entries = seat.state, seat.ledger
    for each in exports(seat, state.run - 1 or 1).values():
        list(each.make(None))
    for number in entries.find():
        ledger.row(record := entries.record(number), None)
        list(ledger.working(seat, record, 80))
        for key in state.systems:
            SYSTEM_VIEWS(key).turn_of(entries.events(number), state)
    for key in state.systems:
        ids, row, _ = roster.party_list(state, key)
        list(map(row, ids))
        for character in state.characters.values():
            roster.sheet(seat, character, key)
    table.table_view(table.table_at(seat.campaign), None, 10)


def open_its_screens(pages, system):
    """If the edit has changed today's state, which is what they show."""

    async def look(seat, tab):
        session = await Session(seat, tab, (120, 40), None).start()
        await session.press(*["down"] * 4)
        assert session.text
        await session.stop()

    seat = seat_at(MemoryStore("edited", pages))
    for tab in SYSTEM_UIS(system).tabs if seat.state != sample(system).state else ():
        asyncio.run(look(seat, tab.name))


@pytest.mark.parametrize("system", tuple(SYSTEMS))
def test_what_check_passes_can_be_shown(system):
    edits, random = Edits(system), Random(system)
    chosen = [random.choice(each) for each in random.sample(list(edits.fields.values()), 30)]
    passed = [pages for edit in chosen if passes_check(pages := edits.edited(*edit))]
    assert 0 < len(passed) < len(chosen)
    for pages in passed:
        show_everything(pages)
    for pages in passed[:3]:
        open_its_screens(pages, system)


def test_a_course_with_a_week_of_no_days_is_named():
    edits = Edits("spacemaster")
    assert not passes_check(edits.edited(*edits.fields["spacemaster.CourseBegun@2.course.week", "0"][-1]))


def main():
    for system in SYSTEMS:
        edits = Edits(system)
        for field, found in edits.fields.items():
            try:
                if passes_check(pages := edits.edited(*found[-1])):
                    show_everything(pages)
                    open_its_screens(pages, system)
            except Exception:
                print(*field, traceback.format_exc(-1, chain=False), flush=True)


if __name__ == "__main__":
    main()
