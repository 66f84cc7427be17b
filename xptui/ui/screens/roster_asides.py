"""What the roster adds about a character when the window has room."""

from collections.abc import Iterator
from itertools import islice

from xptui.campaign.ledger import Filter, Ledger
from xptui.campaign.state import Character, State
from xptui.campaign.systems import system
from xptui.ui import look
from xptui.ui.system_ui import system_ui
from xptui.ui.widgets.rows import Row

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
        if key != shown and character in state.books[key].sheets:
            yield from (look.info(system(key).title), *system_ui(key).sheet(state, character).summary, "")
