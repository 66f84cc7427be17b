"""The roster: the party at a glance, a character's sheet, and what they have had lately."""

from collections.abc import Callable, Iterator
from itertools import filterfalse, islice, starmap

from xptui.common.key_names import key_for
from xptui.common.text import search
from xptui.core.journal.wording import Filter, Ledger
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row, SheetView
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.styled import Styled

_ENTRIES = 40


def party_list(state: State, system: str) -> tuple[list[str], Callable[[str], Row], list[Column]]:
    """The keys in order, what makes a key's row, and the columns, of which those of `system` matter most."""
    shown = {key: SYSTEM_VIEWS(key) for key in state.systems if state.in_play(key) or key == system}
    columns = [Column("Name", 16, grow=2, most=30), Column("Player", 9, grow=1, spare=9, most=16)]
    for key, views in shown.items():
        first = 1 if key == system else 4
        columns += [column._replace(spare=first + at) for at, column in enumerate(views.roster_columns)]
    groups: dict[str, list[str]] = {"": [], "NPCs": [], "Retired": [], "Dead or gone": []}
    for one in state.characters.values():
        groups["Dead or gone" if one.departure else "Retired" if one.retired else "NPCs" if one.npc else ""].append(
            one.id
        )

    def row(key: str) -> Row:
        if key in groups:
            return look.muted(f"── {key}")
        character = state.characters[key]
        cells = [] if character.npc else [cell for each in shown.values() for cell in each.roster_cells(state, key)]
        return [_name(character), look.muted(character.player), *cells]

    return [key for title, ids in groups.items() if ids for key in (title, *ids) if key], row, columns


def sheet(seat: Seat, character: Character | None, system: str, query: str = "") -> SheetView:
    """As this seat may see it, with only the rows that a search finds."""
    if not (character and seat.actor.runs(character.id)):
        return SheetView([look.muted("Only its player and the GM see a sheet.")] if character else [], [Column()], {})
    view = SYSTEM_VIEWS(system).sheet(seat.state, character.id)
    note = [look.join(look.muted("GM's note "), character.note)] if character.note else []
    facts = [look.join(*starmap(look.figure, character.facts.items()), gap="  ")] if character.facts else []
    gone = [look.warn(f"{character.name} {character.departure.with_note()}")] if character.departure else []
    rows = view.rows
    empty = "Nothing here yet." + f" Press {key_for('roster.edit', 'e')} to fill the sheet in." * seat.actor.is_gm
    if query:
        names = {key: str(row[0]) for key, row in rows.items() if not isinstance(row, Styled)}
        rows, empty = {key: rows[key] for key in search(query, names, names.__getitem__)}, "Nothing matches."
    return SheetView([*gone, *view.summary, *facts, *note], view.columns, rows, empty)


def lately(ledger: Ledger, character: Character, most: int = _ENTRIES) -> dict[int, Row]:
    """The character's own lines in the newest entries that are not undone."""
    records = map(ledger.record, filterfalse(ledger.is_undone, ledger.find(Filter(character.id))))
    shown = islice(filter(None, records), most)
    return {each.n: [look.muted(str(each.run)), each.summary_for(character.id)] for each in shown}


def other_sheets(state: State, character: str, shown: str) -> Iterator[look.Text]:
    """The heading of each sheet but the one on show."""
    for key in state.systems:
        if key != shown and character in state.system_states[key].sheets:
            yield from (look.info(SYSTEMS(key).title), *SYSTEM_VIEWS(key).sheet(state, character).summary, "")


def _name(character: Character) -> look.Text:
    if character.departure and character.departure.died:
        return look.muted(f"† {character.name}")
    if character.absent or character.hidden:
        return look.muted(f"{'∅' if character.absent else '◌'} {character.name}")
    return look.muted(character.name) if character.retired else character.name
