"""A party from a CSV file or a workbook: which sheet, which system, and the command that brings it in."""

from collections.abc import Mapping
from contextlib import closing
from functools import cached_property

from msgspec import Struct

from xptui.common.refusal import Refused, require
from xptui.common.text import fold, listed, quoted
from xptui.core.party import MAX_CHARACTERS, ImportParty, NotImported
from xptui.core.registry import SYSTEMS
from xptui.core.state import State
from xptui.exchange.csv_file import ASSUMED_ENCODING, decoded, read_csv
from xptui.exchange.grid import MAX_BYTES, Row
from xptui.exchange.headers import KnownHeaders, bare, detail_for
from xptui.exchange.layout import Table, find_table
from xptui.exchange.roles import SKILL, STAT, Role, Roles, assumptions, read_choice, reads
from xptui.exchange.row_reader import RowReader

MAX_VALUES = 200_000
"""Cells that hold anything."""

_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_SAMPLED_ROWS = 20


class Choices(Struct, frozen=True):
    """What the GM has said of a file. All else is worked out from it."""

    system: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    turned: bool | None = None
    columns: Mapping[str, str] = {}
    """Roles by header, both as they were typed."""
    remembered: Mapping[str, str] = {}
    """Those of earlier imports, by `bare` header."""


class Reading(Struct, frozen=True):
    command: ImportParty
    remarks: tuple[str, ...]
    """What was assumed, passed over, or looks amiss."""


class PartyFile:
    """It reads nothing until it is asked. What it has found before a refusal stays to be shown."""

    def __init__(self, data: bytes, state: State, choices: Choices | None = None) -> None:
        self._data, self._state, self._choices = data, state, choices or Choices()
        self._forms = {key: SYSTEMS(key).form.at(state) for key in state.systems}
        chosen = {**self._choices.remembered, **self._choices.columns}
        name = next((bare(header) for header, role in reversed(chosen.items()) if fold(role) == "name"), None)
        self._known = KnownHeaders(self._forms.values(), name)
        self._roles: dict[str, list[Role]] = {}
        self.sheets: list[str] = []
        """Of a workbook."""
        self.sheet = ""
        self.not_utf8 = False
        """Whether it is text whose encoding is in doubt."""

    @cached_property
    def table(self) -> Table:
        require(len(self._data) <= MAX_BYTES, f"The file is larger than {MAX_BYTES // 10**6} MB, which no party's is.")
        require(self._data.strip(), "The file is empty.")
        table = self._from_workbook() if self._data.startswith(_WORKBOOKS) else self._from_text()
        require(len(table.rows) <= MAX_CHARACTERS, f"A campaign holds {MAX_CHARACTERS:,} characters; this has more.")
        values = sum(len(row) - row.count("") for _, row in table.rows)
        require(values <= MAX_VALUES, f"One import takes {MAX_VALUES:,} values; this has {values:,}. Split the file.")
        return table

    def likeliest(self) -> list[str]:
        """The system that the file fits best, or the several that it fits as well as each other."""
        if len(self._forms) == 1:
            return list(self._forms)
        fits = {key: self._fit(key) for key in self._forms}
        best = [key for key, fit in fits.items() if fit == max(fits.values())]
        # Without names, the system is not what is lacking.
        return best if len(best) == 1 or any(role.kind == "name" for role in self.roles(best[0])) else best[:1]

    def chosen(self, key: str) -> dict[str, str]:
        """The roles that the GM has chosen, now or before."""
        found = {bare(header) for header in self.table.headers}
        for header in self._choices.columns:
            if bare(header) not in found:
                some = listed(map(quoted, [each for each in self.table.headers if each][:20]))
                raise Refused(f"No header is {quoted(header)}. The file has {some}.")
        now = {bare(header): read_choice(role, self._forms[key]) for header, role in self._choices.columns.items()}
        require(list(now.values()).count("name") <= 1, "Only one column can hold the names.")
        renamed = "name" in now.values()
        return {h: role for h, role in self._choices.remembered.items() if not (renamed and role == "name")} | now

    def roles(self, key: str) -> list[Role]:
        self._state.check_uses(key)
        if key not in self._roles:
            self._roles[key] = Roles(self._forms[key], self._state, self.chosen(key)).of_table(self.table)
        return self._roles[key]

    def read(self, key: str) -> Reading:
        """Raises `NotImported` with every cell that cannot be read."""
        table, roles = self.table, self.roles(key)
        require(
            any(role.kind == "name" for role in roles),
            "The header needs a Name column, as in: Name,Player,… Add one, or give a column the role “name”.",
        )
        reader = RowReader(self._forms[key], table, roles)
        edits = tuple(reader.read(number, row) for number, row in table.rows)
        if reader.problems:
            raise NotImported(reader.problems)
        remarks = [*table.remarks, *assumptions(table, roles)]
        kinds = {role.kind for role in roles}
        if STAT not in kinds and SKILL in kinds:
            way = "" if table.turned else " Each row was taken for a character."
            remarks.append(f"No header names a stat of {SYSTEMS(key).title}. Is this the right system?{way}")
        places = tuple(table.character_at(number) for number, _ in table.rows)
        return Reading(ImportParty(edits, places), tuple(remarks))

    def _from_text(self) -> Table:
        require(not self._choices.sheet, "Only a workbook has sheets, and this is a text file.")
        # That stands if it cannot be decoded at all.
        self.not_utf8 = True
        text, self.not_utf8 = decoded(self._data, self._choices.encoding)
        table = self._table_in(read_csv(text, self._known))
        if self.not_utf8:
            table.remarks.insert(0, f"The file is not UTF-8, so Windows-1252 ({ASSUMED_ENCODING}) was assumed.")
        return table

    def _from_workbook(self) -> Table:
        from xptui.exchange.workbook import Workbook

        with closing(Workbook(self._data)) as book:
            self.sheets = book.names
            tables: dict[int, Table] = {}
            refusals = []
            for index in self._to_try():
                self.sheet = book.names[index]
                try:
                    tables[index] = self._table_in(book.rows(index))
                except Refused as refusal:
                    refusals.append(f"Sheet {quoted(self.sheet)}: {refusal}")
                else:
                    if self._likeness(tables[index]) == 2:
                        break
        if refusals and not any(map(self._likeness, tables.values())):
            unlike = [f"Sheet {quoted(self.sheets[index])}: No header is Name, or a stat." for index in tables]
            raise Refused("\n".join([*refusals, *unlike][:20]))
        index = max(tables, key=lambda index: self._likeness(tables[index]))
        self.sheet = self.sheets[index]
        if len(self.sheets) > 1 and not self._choices.sheet:
            others = listed(map(quoted, [each for each in self.sheets if each != self.sheet][:8]))
            tables[index].remarks.insert(0, f"Read the sheet {quoted(self.sheet)}, and not {others}.")
        return tables[index]

    def _to_try(self) -> list[int]:
        """The chosen sheet; or else all, beginning with one that is named for the chosen system."""
        folded, sheet, system = list(map(fold, self.sheets)), self._choices.sheet, self._choices.system
        if sheet:
            names = listed(map(quoted, self.sheets[:20]))
            require(fold(sheet) in folded, f"The workbook has no sheet {quoted(sheet)}. It has {names}.")
            return [folded.index(fold(sheet))]
        return sorted(range(len(folded)), key=lambda at: not system or folded[at] != fold(SYSTEMS(system).title))

    def _table_in(self, rows: list[Row]) -> Table:
        party = {fold(each.name) for each in self._state.characters.values()}
        return find_table(rows, self._known, party, self._choices.turned)

    def _likeness(self, table: Table) -> int:
        """To a party: one for a column of names, and one for a stat or a player. A list of spells has names too."""
        named = any(map(self._known.is_name, table.headers))
        sheets = sum(self._known.is_stat(each) or detail_for(each) in ("player", "npc") for each in table.headers)
        return min(2, named + sheets)

    def _fit(self, key: str) -> tuple[int, ...]:
        form, sample = self._forms[key], self.table._replace(rows=self.table.rows[:_SAMPLED_ROWS])
        try:
            roles = Roles(form, self._state, self.chosen(key)).of_table(sample)
        except Refused:
            return ()
        cells = [(place, role) for place, role in enumerate(roles) if role.kind in (STAT, SKILL)]
        sound = [r for place, r in cells if all(reads(form, r.cell, v) for v in sample.values(place) if v.strip())]
        return (
            fold(self.sheet) == fold(SYSTEMS(key).title),
            sum(role.kind == STAT for role in sound) + len(sound),
            self._state.in_play(key),
            sum(role.kind == STAT and fold(role.cell.name) == bare(sample.headers[place]) for place, role in cells),
        )
