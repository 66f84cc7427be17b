"""An old sheet never undoes play.

A file does not say when it was made. So the campaign keeps the values of the last few sheets that went out or came in,
and takes a file for an edited copy of the one that it matches best. A cell that play has changed since then is kept.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct, structs

from xptui.common.text import fold
from xptui.core.journal.codec import note_as, to_json
from xptui.core.journal.replay import History, Replay
from xptui.core.party import EditCharacter, ImportParty
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.sheet_edits import SheetEdited
from xptui.core.sheet_form import Cell, SheetForm, split_brackets
from xptui.core.state import State

MAX_KNOWN = 8
"""Sheets that are remembered, for each system."""

Values = dict[str, dict[str, str]]
"""By the ids of the character and the cell."""
Traits = dict[str, dict[str, Cell]]
"""By the character's id and the trait's identity."""

_IN_PLAY = Cell("Retired", "no", id="retired")
"""A death or a leaving is play too, and is weighed as if it were a cell."""


class KnownSheet(Struct, frozen=True):
    values: Values
    exported: bool
    entry: int = 0
    """The last there was, when it was exported."""


class Pair(NamedTuple):
    """A cell of the file, beside the one that it would replace."""

    row: int
    character: str
    given: Cell
    now: Cell


def remember_export(seat: Seat, state: State, keys: Iterable[str]) -> None:
    for key in keys:
        form = SYSTEMS(key).form.at(state)
        values = {id: _values(form, state, id) for id in state.characters}
        _remember(seat, key, KnownSheet(values, True, len(seat.ledger)))


def remember_import(seat: Seat, state: State, key: str, command: ImportParty) -> None:
    """`state` is what the command left."""
    values: Values = {}
    for pair in _pairs(command, key, state, {}):
        values.setdefault(pair.character, {})[pair.now.id] = pair.now.value
    _remember(seat, key, KnownSheet(values, False))


def undoing_play(seat: Seat, key: str, command: ImportParty) -> list[Pair]:
    """The cells that would overwrite what has been earned or spent since the file was made."""
    history = seat.campaign.history
    form = SYSTEMS(key).form.at(history.state)
    if not _changes_a_sheet(command, key, history.state):
        return []
    known = _known(seat, key)
    past = _Past(history, key, {id for _, id, _ in _rows(command, history.state)}, {each.entry for each in known})
    before, pairs = past.before_play, _pairs(command, key, history.state, past.traits)
    new = {pair: _tidy(form, pair.given, pair.now) for pair in pairs if pair.given.value != pair.now.value}
    played = {pair: _tidy(form, pair.given) for pair in pairs if pair.now.id in before[pair.character]}
    has_every_stat = {pair.now.id for pair in pairs} >= {stat.key for stat in form.stats}

    def as_copy_of(sheet: KnownSheet) -> tuple[tuple[int, ...], list[Pair]]:
        matches, undoing = 0, []
        for pair, given in played.items():
            lacking = "" if sheet.exported and pair.character in sheet.values else before[pair.character][pair.now.id]
            then = sheet.values.get(pair.character, {}).get(pair.now.id, lacking)
            matches += (given == then) + (split_brackets(given)[0] == split_brackets(then)[0])
            parts = zip(*map(split_brackets, (then, pair.now.value, new.get(pair, pair.now.value))), strict=True)
            if any(was != now != after for was, now, after in parts):
                undoing.append(pair)
        return (matches, has_every_stat or not sheet.exported, -len(undoing)), undoing

    return max(map(as_copy_of, (KnownSheet({}, False), *known)), key=lambda each: each[0])[1]


def without(command: ImportParty, key: str, pairs: Iterable[Pair]) -> ImportParty:
    left = {(pair.row, pair.given) for pair in pairs}

    def kept(place: int, row: EditCharacter) -> EditCharacter:
        cells = tuple(cell for cell in row.sheets.get(key, ()) if (place, cell) not in left)
        details = structs.replace(row.details, retired=None) if (place, _IN_PLAY) in left else row.details
        return structs.replace(row, details=details, sheets={key: cells} if cells else {})

    return structs.replace(command, rows=tuple(map(kept, range(len(command.rows)), command.rows))) if left else command


class _Past:
    """What play has done to some characters' sheets. They are looked at around each edit, and as each export had them.

    Play is anything but a sheet edit. A cell counts even if play has since brought it back to what it was.
    """

    def __init__(self, history: History, key: str, characters: set[str], exports: set[int]) -> None:
        self._key = key
        self._last: Values = {}
        self.before_play: Values = {id: {} for id in characters}
        """The cells that play has changed since an import last wrote them, with their old values."""
        self.traits: Traits = {id: {} for id in characters}
        """All that they have had."""
        replay = Replay(History.blank(), history.log, history.revisions)
        edits = {each.n: each for each in history.newest_first() if each.kind == ImportParty.kind}
        for number in sorted({*edits, *(each for each in exports if 0 < each < len(history.log))}):
            if number in edits and number not in history.undone:
                edited = {each.character for each in history.events(number) if isinstance(each, SheetEdited)}
                imported = history.log[number].title == ImportParty.title
                if about := characters.intersection(edits[number].about):
                    replay.run(until=number - 1)
                    self._look(replay.state, about)
                    replay.run(until=number)
                    for id in about:
                        if imported or id in edited:
                            self._take_edit(replay.state, id, imported)
                        else:
                            self._look(replay.state, [id])
            if number in exports:
                replay.run(until=number)
                self._look(replay.state, characters)
        self._look(history.state, characters)

    def _look(self, state: State, characters: Iterable[str]) -> None:
        for id in filter(state.characters.__contains__, characters):
            last, now = self._advance(state, id)
            changed = {cell: last.get(cell, "") for cell in last | now if now.get(cell, "") != last.get(cell, "")}
            self.before_play[id] = changed | self.before_play[id]

    def _take_edit(self, state: State, id: str, imported: bool) -> None:
        last, now = self._advance(state, id)
        if imported:
            kept = self.before_play[id].items()
            self.before_play[id] = {cell: old for cell, old in kept if now.get(cell) == last.get(cell)}

    def _advance(self, state: State, id: str) -> tuple[dict[str, str], dict[str, str]]:
        """The values as they were last seen, and as they are."""
        form = SYSTEMS(self._key).form.at(state)
        now = _values(form, state, id)
        last, self._last[id] = self._last.get(id, now), now
        if not now.keys() <= last.keys() or last is now:
            self.traits[id] |= {form.identity(cell): cell for cell in form.traits(state, id)}
        return last, now


def _rows(command: ImportParty, state: State) -> list[tuple[int, str, EditCharacter]]:
    """Those of characters who are in the party already, each with its place and their id."""
    ids = {fold(each.name): each.id for each in state.characters.values()}
    return [(at, id, row) for at, row in enumerate(command.rows) if (id := ids.get(fold(row.details.name or "")))]


def _changes_a_sheet(command: ImportParty, key: str, state: State) -> bool:
    form, pairs = SYSTEMS(key).form.at(state), _pairs(command, key, state, {})
    filled = sum(bool(cell.value) for _, _, row in _rows(command, state) for cell in row.sheets.get(key, ()))
    return filled > sum(bool(pair.given.value) for pair in pairs) or any(
        pair.given.value != pair.now.value != _tidy(form, pair.given, pair.now) for pair in pairs
    )


def _pairs(command: ImportParty, key: str, state: State, earlier: Traits) -> list[Pair]:
    """A trait that a character had `earlier`, and has no longer, stands there blank."""
    form = SYSTEMS(key).form.at(state)
    pairs = []
    for place, id, row in _rows(command, state):
        cells = form.cells(state, id)
        stats = {cell.id: cell for cell in (*cells[: len(form.stats)], *form.extra_cells(state, id))}
        traits = {name: structs.replace(cell, value="") for name, cell in earlier.get(id, {}).items()}
        traits |= {form.identity(cell): cell for cell in cells[len(form.stats) :]}
        for given in row.sheets.get(key, ()):
            stat = form.stat_for(given)
            if now := stats[stat.key] if stat else traits.get(form.identity(given)):
                pairs.append(Pair(place, id, given, now))
        if row.details.retired is False and state.characters[id].departure:
            pairs.append(Pair(place, id, _IN_PLAY, structs.replace(_IN_PLAY, value="yes")))
    return pairs


def _values(form: SheetForm[Any], state: State, character: str) -> dict[str, str]:
    cells = (*form.cells(state, character), *form.extra_cells(state, character))
    return {cell.id: cell.value for cell in cells} | {
        _IN_PLAY.id: "yes" if state.characters[character].departure else "no"
    }


def _tidy(form: SheetForm[Any], cell: Cell, old: Cell | None = None) -> str:
    if cell is _IN_PLAY or not (cell.value or form.stat_for(cell)):
        return cell.value
    return form.tidy(cell, old if old and (old.value or form.stat_for(old)) else None).value


def _known(seat: Seat, key: str) -> list[KnownSheet]:
    return note_as(seat.campaign.store, f"import-sheets-{key}", list[KnownSheet]) or []


def _remember(seat: Seat, key: str, sheet: KnownSheet) -> None:
    others = [each for each in _known(seat, key) if (each.values, each.exported) != (sheet.values, sheet.exported)]
    seat.campaign.store.write_note(f"import-sheets-{key}", to_json([*others, sheet][-MAX_KNOWN:]))
