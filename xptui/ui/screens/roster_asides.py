"""What the roster adds about a character when the window has room."""

from collections.abc import Iterator
from itertools import islice

from xptui.core.journal.wording import Filter, Ledger
from xptui.core.registry import SYSTEMS
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.lists import Row
from xptui.core.views.registry import SYSTEM_VIEWS

_ENTRIES = 40


def lately(ledger: Ledger, character: Character) -> dict[int, Row]:
    """The character's own lines in the newest entries that stand."""
    records = map(ledger.record, islice(ledger.find(Filter(character.id)), _ENTRIES))
    return {
        each.n: [look.muted(str(each.run)), each.summary_for(character.id)]
        for each in records
        if each and not each.undone
    }


def other_sheets(state: State, character: str, shown: str) -> Iterator[look.Text]:
    """The heading of each sheet but the one on show."""
    for key in state.systems:
        if key != shown and character in state.system_states[key].sheets:
            yield from (look.info(SYSTEMS(key).title), *SYSTEM_VIEWS(key).sheet(state, character).summary, "")
