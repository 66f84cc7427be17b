"""Everything that a seat may take out of a campaign."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from xptui.core.journal.recovery import Progress
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.exchange.ledger_export import ledger_csv, records
from xptui.exchange.party_csv import party_csv
from xptui.exchange.recap import recap
from xptui.exchange.sheets_md import sheets_md
from xptui.exchange.state_json import state_json

RECAP = "recap"


class Export(NamedTuple):
    title: str
    file: str
    """What its file is called, after the campaign's name."""
    make: Callable[[Progress | None], Iterable[str]]

    @property
    def private(self) -> bool:
        """Whether it holds the GM's notes and hidden NPCs."""
        return not self.file.endswith(".md")


def exports(seat: Seat, run: int) -> dict[str, Export]:
    name, state = seat.campaign.name, seat.state
    offered = {RECAP: Export(f"Run {run} recap", f"run {run}.md", lambda _: recap(seat.campaign, run))}
    # To a player, the others' sheets are blanks that would read as facts.
    party = [each for each in state.party if seat.actor.runs(each.id)]
    offered["sheets"] = Export("Sheets", "sheets.md", lambda _: sheets_md(name, state, state.systems, party))
    if seat.actor.is_gm:
        for key in state.systems:
            offered[key] = Export(SYSTEMS(key).title, f"{key}.csv", partial(lambda key, _: party_csv(state, key), key))
        offered["ledger"] = Export("Ledger", "ledger.csv", lambda report: ledger_csv(records(seat.ledger, report)))
        offered["state"] = Export("Whole state", "state.json", lambda _: [state_json(name, state)])
    return offered
