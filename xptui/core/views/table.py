"""What the table screen shows. It is made from the table's seat and nothing else."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from xptui.core.actor import TABLE
from xptui.core.calendar import DaysPassed, RunEnded
from xptui.core.campaign import Campaign
from xptui.core.journal.revisions import CORRECTION
from xptui.core.journal.wording import Ledger
from xptui.core.seat import Seat
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.ledger_lines import styled_lines
from xptui.core.views.lists import Column
from xptui.core.views.registry import SYSTEM_VIEWS

PLAYER = Column("Player", spare=9)
AND = " · "
"""Between the items of a list, where a line breaks best."""
_REACH = 300
"""Entries that are looked through, so that a long campaign costs no more than a short one."""
_SITTING = timedelta(hours=12)


class Section(NamedTuple):
    title: str
    lines: list[look.Text]


class TableView(NamedTuple):
    """A section with no lines is not shown."""

    columns: list[Column]
    party: list[list[look.Text]]
    turn: Turn | None
    turn_title: str
    tonight: Section
    under_way: Section
    latest: Section


@lru_cache(maxsize=1)
def table_at(campaign: Campaign) -> Seat:
    return Seat(campaign, TABLE)


def table_view(table: Seat, turn: Turn | None, most_latest: int) -> TableView:
    """`turn` comes from a `TurnOrder`."""
    state, ledger = table.state, table.ledger
    who = turn.character if turn else None
    title = AND.join(filter(None, [who and state.name_of(who), turn.title])) if turn else ""
    records = filter(None, map(ledger.record, _recent(ledger)))
    newest = (line for each in records for line in reversed(each.lines[: -1 if each.corrected_by else None]))
    latest = list(styled_lines(islice(newest, most_latest), working=False)) or [look.muted("Nothing has happened yet.")]
    under_way = Section("Under way", list(_under_way(state)))
    return TableView(*_party(state, who), turn, title, _tonight(state, ledger), under_way, Section("Latest", latest))


def _party(state: State, turn: str | None) -> tuple[list[Column], list[list[look.Text]]]:
    systems = [SYSTEM_VIEWS(key) for key in state.systems if state.in_play(key)]
    cells = {one.id: [each.table_cells(state, one.id) for each in systems] for one in state.party}
    columns = [Column("Party", grow=1), PLAYER]
    for part in next(iter(cells.values()), ()):
        columns += [column._replace(spare=1 + at if column.title else 8) for at, (column, _) in enumerate(part)]
    rows = [
        [_name(one, one.id == turn), look.muted(one.player), *(cell for part in cells[one.id] for _, cell in part)]
        for one in state.party
    ]
    # A column that says nothing of anyone is left out.
    kept = [at for at in range(len(columns)) if any(str(row[at]).strip("· ") for row in rows)]
    return [columns[at] for at in kept], [[row[at] for at in kept] for row in rows]


def _name(one: Character, their_turn: bool) -> look.Text:
    if their_turn:
        return look.accent(f"▶ {one.name}")
    return look.muted(f"∅ {one.name}") if one.absent else look.strong(f"  {one.name}")


def _under_way(state: State) -> Iterator[look.Text]:
    """What concerns everyone, then a line for each character, the party first."""
    systems = [SYSTEM_VIEWS(key) for key in state.systems]
    yield from (line for each in systems for line in each.party_activities(state))
    for one in sorted(state.characters.values(), key=lambda each: each.npc):
        if not one.retired and (lines := [line for each in systems for line in each.activities(state, one.id)]):
            yield look.join(look.strong(one.name), look.join(*lines, gap=look.muted(AND)), gap="  ")


def _tonight(state: State, ledger: Ledger) -> Section:
    """What each has had from the end of a run until days pass, or something is done at a later sitting."""
    gains: dict[str | None, list[str]] = {}
    newest = ""
    for number in _recent(ledger):
        if ledger.is_undone(number):
            continue
        if ledger.holds(number, DaysPassed):
            break
        if record := ledger.record(number):
            newest = newest or record.at
            if datetime.fromisoformat(newest) - datetime.fromisoformat(record.at) > _SITTING:
                break
            for each in reversed(record.lines):
                gains.setdefault(each.line.character, []).append(each.line.text)
            if ledger.holds(number, RunEnded):
                lines: list[look.Text] = [
                    look.join(look.strong(one.name), look.join(*gains[id], gap="; "), gap=" ")
                    for id, one in state.characters.items()
                    if id in gains
                ]
                return Section(f"Tonight: run {record.run}", lines)
    return Section("Tonight", [])


def _recent(ledger: Ledger) -> Iterator[int]:
    """Without corrections, since the entries that they change show the new figures."""
    numbers = range(len(ledger), max(1, len(ledger) - _REACH), -1)
    return (number for number in numbers if ledger.kind(number) != CORRECTION)
