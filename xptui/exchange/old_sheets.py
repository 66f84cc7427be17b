"""An old sheet never undoes play.

A file does not say when it was made. So the campaign keeps the values of the last few sheets that went out or came in,
and takes a file for an edited copy of the one that it matches best. A cell that play has changed since then is kept.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct, structs

from xptui.common.text import fold
from xptui.core.journal.replay import History, Replay
from xptui.core.party import EditCharacter, ImportParty
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.sheet_edits import SheetEdited
from xptui.core.sheet_form import Cell, SheetForm, split_brackets
from xptui.core.state import State
from xptui.exchange import notes

MAX_KNOWN = 8
"""Sheets that are remembered, for each system."""

Values = dict[str, dict[str, str]]
"""By the ids of the character and the cell."""


class KnownSheet(Struct, frozen=True):
    values: Values
    exported: bool


class Pair(NamedTuple):
    """A cell of the file, beside the one that it would replace."""

    row: int
    character: str
    given: Cell
    now: Cell


def remember_export(seat: Seat, state: State, keys: Iterable[str]) -> None:
    for key in keys:
        form = SYSTEMS(key).form.at(state)
        _remember(seat, key, KnownSheet({id: _values(form, state, id) for id in state.characters}, True))


def remember_import(seat: Seat, state: State, key: str, command: ImportParty) -> None:
    """`state` is what the command left."""
    values: Values = {}
    for pair in _pairs(command, key, state):
        values.setdefault(pair.character, {})[pair.now.id] = pair.now.value
    _remember(seat, key, KnownSheet(values, False))


def undoing_play(seat: Seat, key: str, command: ImportParty) -> list[Pair]:
    """The cells that would overwrite what has been earned or spent since the file was made."""
    history = seat.campaign.history
    form = SYSTEMS(key).form.at(history.state)
    pairs = _pairs(command, key, history.state)
    new = {pair: _tidy(form, pair.given, pair.now) for pair in pairs if pair.given.value != pair.now.value}
    if all(value == pair.now.value for pair, value in new.items()):
        return []
    before = _before_play(history, key, {pair.character for pair in pairs})
    played = {pair: _tidy(form, pair.given) for pair in pairs if pair.now.id in before[pair.character]}
    has_every_stat = {pair.now.id for pair in pairs} >= {stat.key for stat in form.stats}

    def as_copy_of(sheet: KnownSheet) -> tuple[tuple[int, ...], list[Pair]]:
        matches, undoing = 0, []
        for pair, given in played.items():
            then = sheet.values.get(pair.character, {}).get(pair.now.id, before[pair.character][pair.now.id])
            matches += (given == then) + (split_brackets(given)[0] == split_brackets(then)[0])
            parts = zip(*map(split_brackets, (then, pair.now.value, new.get(pair, pair.now.value))), strict=True)
            if any(was != now != after for was, now, after in parts):
                undoing.append(pair)
        return (matches, has_every_stat or not sheet.exported, -len(undoing)), undoing

    return max(map(as_copy_of, (KnownSheet({}, False), *_known(seat, key))), key=lambda each: each[0])[1]


def without(command: ImportParty, key: str, pairs: Iterable[Pair]) -> ImportParty:
    left = {(pair.row, pair.given) for pair in pairs}

    def kept(place: int, row: EditCharacter) -> EditCharacter:
        cells = tuple(cell for cell in row.sheets.get(key, ()) if (place, cell) not in left)
        return structs.replace(row, sheets={key: cells} if cells else {})

    return structs.replace(command, rows=tuple(map(kept, range(len(command.rows)), command.rows))) if left else command


def _pairs(command: ImportParty, key: str, state: State) -> list[Pair]:
    form = SYSTEMS(key).form.at(state)
    ids = {fold(each.name): each.id for each in state.characters.values()}
    pairs = []
    for place, row in enumerate(command.rows):
        if id := ids.get(fold(row.details.name or "")):
            cells = form.cells(state, id)
            stats = {cell.id: cell for cell in (*cells[: len(form.stats)], *form.extra_cells(state, id))}
            traits = {form.identity(cell): cell for cell in cells[len(form.stats) :]}
            for given in row.sheets.get(key, ()):
                stat = form.stat_for(given)
                if now := stats[stat.key] if stat else traits.get(form.identity(given)):
                    pairs.append(Pair(place, id, given, now))
    return pairs


def _before_play(history: History, key: str, characters: set[str]) -> Values:
    """The cells that anything but a sheet edit has changed since an import last wrote them, with their old values."""
    replay = Replay(History.blank(), history.log, history.revisions)
    before: Values = {id: {} for id in characters}
    edited: Values = {}

    def values(state: State, id: str) -> dict[str, str]:
        return _values(SYSTEMS(key).form.at(state), state, id)

    def note_play(id: str, now: Mapping[str, str]) -> None:
        last = edited.get(id, now)
        before[id] = {cell: last.get(cell, "") for cell in now if now[cell] != last.get(cell, "")} | before[id]

    edits = [each for each in history.newest_first() if each.kind == ImportParty.kind]
    for heading in reversed(edits):
        touched = {each.character for each in history.events(heading.n) if isinstance(each, SheetEdited)}
        concerned = {id for id in characters.intersection(heading.about) if id in touched or id not in edited}
        if heading.n in history.undone or not concerned:
            continue
        replay.run(until=heading.n - 1)
        was = {id: values(replay.state, id) for id in concerned if id in edited}
        replay.run(until=heading.n)
        for id in concerned:
            note_play(id, was.get(id, {}))
            now = edited[id] = values(replay.state, id)
            if history.log[heading.n].title == ImportParty.title:
                before[id] = {cell: old for cell, old in before[id].items() if now.get(cell) == was[id].get(cell)}
    for id in characters:
        note_play(id, values(history.state, id))
    return before


def _values(form: SheetForm[Any], state: State, character: str) -> dict[str, str]:
    return {cell.id: cell.value for cell in (*form.cells(state, character), *form.extra_cells(state, character))}


def _tidy(form: SheetForm[Any], cell: Cell, old: Cell | None = None) -> str:
    return form.tidy(cell, old).value if cell.value or form.stat_for(cell) else ""


def _known(seat: Seat, key: str) -> list[KnownSheet]:
    return notes.recall(seat, f"sheets-{key}", list[KnownSheet]) or []


def _remember(seat: Seat, key: str, sheet: KnownSheet) -> None:
    notes.keep(seat, f"sheets-{key}", [*(each for each in _known(seat, key) if each != sheet), sheet][-MAX_KNOWN:])
