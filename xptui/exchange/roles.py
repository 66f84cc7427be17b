"""The role of each column: what its header says, what the GM chose, or what its values suggest."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import structs

from xptui.common.refusal import Refused
from xptui.common.text import clean, fold, listed, quoted
from xptui.core.sheet_edits import FACT
from xptui.core.sheet_form import Cell, SheetForm
from xptui.core.state import State
from xptui.exchange import headers
from xptui.exchange.headers import DETAILS, FACTS, ROW_NUMBERS, TOTALS, bare
from xptui.exchange.layout import Table
from xptui.exchange.values import ERRORS, NOTHING, as_sheet_value

SKILL, SKIP, STAT, HEADING = "skill", "skip", "stat", "heading"
CHOICES = ("name", "player", "note", FACT, SKILL, SKIP)
"""With the stats, these are what the GM may choose."""

Chosen = Mapping[str, str]
"""By `bare` header: one of `CHOICES`, or a stat's header."""


class Role(NamedTuple):
    kind: str
    """A key of `DETAILS`, or `FACT`, `SKILL`, `SKIP`, `STAT` or `HEADING`."""
    cell: Cell = Cell("")
    """The stat, the skill with its details, or the fact's label."""
    why: str = ""
    """Empty if the header says so itself."""

    def __str__(self) -> str:
        if self.kind == STAT:
            return f"stat {self.cell.header}"
        return f"{self.kind}, {self.cell.detail}" if self.cell.detail else self.kind


class Roles:
    """Gives roles in one system. What the party already has as a skill or a fact stays one."""

    def __init__(self, form: SheetForm[Any], state: State, chosen: Chosen | None = None) -> None:
        self._form, self._chosen = form, chosen or {}
        self._skills = set(map(fold, {cell.name for id in state.characters for cell in form.traits(state, id)}))
        self._facts = {fold(label) for each in state.characters.values() for label in each.facts}

    def of_table(self, table: Table) -> list[Role]:
        roles = list(self._in_turn(table))
        if named := [place for place, role in enumerate(roles) if role.kind == "name" and role.why]:
            rivals = [place for place, role in enumerate(roles) if role.kind == "name" and place != named[0]]
            for place in rivals:
                roles[place] = Role(FACT, Cell(table.headers[place]), "another column has the names")
        elif all(role.kind != "name" for role in roles) and (found := self._names_in(table, roles)) is not None:
            roles[found] = Role("name", why="no header says Name")
        stats = {role.cell.header for role in roles if role.kind == STAT}
        for place, header in enumerate(map(bare, table.headers)):
            assumed = roles[place].why and header not in self._chosen and header not in self._facts
            if assumed and (stat := self._form.worked_out.get(header)) in stats:
                roles[place] = Role(SKIP, why=f"it follows from {stat}")
        return roles

    def of(self, header: str, values: Iterable[str], kind: str = "") -> Role:
        """`kind` is what the heading above it gives."""
        cell, label = headers.split(header), Cell(header.removeprefix("'").removesuffix(":").strip())
        if cell.detail.lower() == FACT:
            label = Cell(cell.name)
        if role := self._as_chosen(header, label, kind) or self._as_headed(header, label, kind):
            return role
        skill = self._skill(header, kind)
        if fold(skill.name) in self._skills or header.startswith("'") or (cell.name == skill.name != label.name):
            return Role(SKILL, skill)
        stat = None if kind else headers.abbreviated(header, self._form)
        # Any values would fit a stat that takes any word, and so they are no sign of it.
        if stat and self._fits(Cell(stat.header), values) and not reads(self._form, Cell(stat.header), "word"):
            return Role(STAT, Cell(stat.header), "an abbreviation")
        if fold(label.name) in self._facts:
            return Role(FACT, label, "as on the party's sheets")
        if ROW_NUMBERS.fullmatch(bare(header)) or bare(header) in TOTALS:
            return Role(SKIP, why="row numbers or totals")
        if FACTS.fullmatch(bare(header)) or bare(header) in map(fold, self._form.other_stats):
            return Role(FACT, label, f"not usually a {self._form.trait}")
        if not self._fits(skill, values):
            return Role(FACT, label, f"no value would fit a {self._form.trait}")
        return Role(SKILL, skill, "named with the brackets" if cell.detail and skill.name != cell.name else "")

    def _in_turn(self, table: Table) -> Iterator[Role]:
        # Headers that say NAME or name say nothing of how their skills are spelled.
        recase = any(_in_one_case(each) and headers.detail_for(each) == "name" for each in table.headers)
        kind = ""
        for place, header in enumerate(table.headers):
            values = table.values(place)
            empty = table.turned and not any(map(str.strip, values))
            if empty and (given := self._heading(header, recase)) is not None:
                kind = given
                yield Role(HEADING, Cell(header, "", kind), "over the rows below")
                continue
            if over := table.headings.get(place):
                kind = headers.kind_under(over, self._form) or ""
            role = self.of(header, values, kind)
            if role.kind == SKILL and kind and table.headings and not role.why:
                role = role._replace(why=f"{kind}, by the heading above" if role.cell.detail == kind else "")
            if recase and role.kind in (SKILL, FACT) and _in_one_case(name := role.cell.name):
                role = role._replace(cell=structs.replace(role.cell, name=_capitalised(name)))
            yield role

    def _heading(self, header: str, recase: bool) -> str | None:
        """The kind that an empty row gives those under it, or None if it is just a stat or skill that no one has."""
        if self._form.stat_for(headers.split(header)) or headers.detail_for(header) or fold(header) in self._skills:
            return None
        kind = headers.kind_under(header, self._form)
        return "" if kind is None and (header.endswith(":") or (header.isupper() and not recase)) else kind

    def _as_chosen(self, header: str, label: Cell, kind: str) -> Role | None:
        choice, why = self._chosen.get(bare(header), ""), "as chosen"
        if choice == SKILL:
            # No skill can have a stat's name.
            skill = self._skill(header, kind)
            return None if self._form.stat_for(skill) else Role(SKILL, skill, why)
        if choice in (*CHOICES, *DETAILS):
            return Role(choice, label, why)
        stat = self._form.stat_for(Cell(choice))
        return Role(STAT, Cell(stat.header), why) if stat else None

    def _as_headed(self, header: str, label: Cell, kind: str) -> Role | None:
        cell = headers.split(header)
        if header.startswith(headers.SKIP):
            return Role(SKIP)
        if not header:
            return Role(SKILL)
        if key := headers.detail_for(header):
            return Role(key)
        if cell.detail.lower() == FACT:
            return Role(FACT, label)
        stat = self._form.stat_for(cell) or self._form.stat_for(Cell(cell.name, "", cell.detail or kind))
        return Role(STAT, Cell(stat.header)) if stat else None

    def _skill(self, header: str, kind: str) -> Cell:
        """Brackets that hold neither a number nor a kind are part of the name, as in `Craft (Rope)`."""
        cell = headers.split(header.removesuffix(":"))
        if any(map(str.isdigit, cell.detail)) or (cell.detail and self._form.kind(cell.detail)):
            return cell
        return Cell(cell.header, "", kind)

    def _fits(self, cell: Cell, values: Iterable[str]) -> bool:
        """Whether the column is empty, or any of its values could be this stat's or trait's."""
        given = dict.fromkeys(each for each in map(str.strip, values) if each and each.lower() not in NOTHING)
        return not given or any(ERRORS.fullmatch(each) or reads(self._form, cell, each) for each in given)

    def _names_in(self, table: Table, roles: list[Role]) -> int | None:
        for place, role in enumerate(roles):
            names = [fold(each) for each in table.values(place)]
            free = role.kind in (FACT, SKILL) and not FACTS.fullmatch(bare(table.headers[place]))
            worded = all(any(map(str.isalpha, each)) for each in names) and len(set(names)) == len(names)
            if free and worded and bare(table.headers[place]) not in self._chosen:
                return place
        return None


def reads(form: SheetForm[Any], cell: Cell, value: str) -> bool:
    try:
        form.tidy(Cell(cell.name, as_sheet_value(value), cell.detail))
    except Refused:
        return False
    return True


def read_choice(role: str, form: SheetForm[Any]) -> str:
    """A role as it was typed."""
    if fold(role) in (*CHOICES, *DETAILS, form.trait):
        return SKILL if fold(role) == form.trait else fold(role)
    if stat := form.stat_for(Cell(clean(role))) or headers.abbreviated(role, form):
        return stat.header
    stats = listed((stat.header for stat in form.stats), "or")
    raise Refused(f"{quoted(role)} is not a role. Use {', '.join(CHOICES)}, or a stat: {stats}.")


def assumptions(table: Table, roles: list[Role]) -> list[str]:
    """A line for each role that was assumed, with all the columns that share it."""
    alike: dict[tuple[str, str], list[str]] = {}
    for place, role in enumerate(roles):
        if role.why:
            header = quoted(table.headers[place]) if table.headers[place] else table.header_at(place)
            alike.setdefault((str(role) if role.kind == STAT else role.kind, role.why), []).append(header)
    return [_assumed(names, role, why) for (role, why), names in alike.items()]


def _assumed(names: list[str], role: str, why: str) -> str:
    if role == SKIP:
        return f"Skipped {listed(names)} ({why})."
    plural = role in (FACT, SKILL, HEADING)
    taken = f"{role}s" if plural and len(names) > 1 else f"a {role}" if plural else f"the {role}"
    return f"Took {listed(names)} for {taken} ({why})."


def _capitalised(name: str) -> str:
    return re.sub(r"[^ /(-]+", lambda word: word[0].capitalize(), name)


def _in_one_case(text: str) -> bool:
    return text.isupper() or text.islower()
