"""Everything that a seat may take out of a campaign."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from xptui.core.journal.recovery import Progress
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.exchange.ledger_export import ledger_csv, records
from xptui.exchange.old_sheets import remember_export
from xptui.exchange.party_table import party_csv
from xptui.exchange.recap import recap
from xptui.exchange.sheets_md import sheets_md
from xptui.exchange.state_json import state_json

RECAP, WORKBOOK = "recap", "workbook"


class Export(NamedTuple):
    title: str
    file: str
    """What its file is called, after the campaign's name."""
    make: Callable[[Progress | None], Iterable[str | bytes]]
    about: str = ""
    """Shown in place of a preview, for a file that cannot be read as text."""
    taken: Callable[[], None] = lambda: None
    """To be called once it has been copied or saved."""

    @property
    def private(self) -> bool:
        """Whether it holds the GM's notes and hidden NPCs."""
        return not self.file.endswith((".md", ".html"))


def exports(seat: Seat, run: int) -> dict[str, Export]:
    name, state = seat.campaign.name, seat.state
    # To a player, the others' sheets are blanks that would read as true.
    party = [each for each in state.party if seat.actor.runs(each.id)]

    def to_print(_: Progress | None) -> Iterable[str]:
        from xptui.exchange.sheets_html import sheets_html

        return sheets_html(seat, state.systems, party)

    def workbook(_: Progress | None) -> Iterable[bytes]:
        from xptui.exchange.party_xlsx import party_xlsx

        return [party_xlsx(state, state.systems)]

    offered = {
        RECAP: Export(f"Run {run} recap", f"run {run}.md", lambda _: recap(seat.campaign, run)),
        "sheets": Export("Sheets", "sheets.md", lambda _: sheets_md(name, state, state.systems, party)),
    }
    if seat.actor.is_gm:
        for key in state.systems:
            taken = partial(remember_export, seat, state, [key])
            offered[key] = Export(SYSTEMS(key).title, f"{key}.csv", partial(_csv, state, key), taken=taken)
        offered["ledger"] = Export("Ledger", "ledger.csv", lambda report: ledger_csv(records(seat.ledger, report)))
        offered["state"] = Export("Whole state", "state.json", lambda _: [state_json(name, state)])
        about = "A workbook with a sheet for each system. Edit it in any spreadsheet, and import it again."
        taken = partial(remember_export, seat, state, state.systems)
        offered[WORKBOOK] = Export("Workbook", "party.xlsx", workbook, about, taken)
    about = "A page for each character, with a box to tick beside each skill. Print it from a browser, on A4 or Letter."
    return offered | {"print": Export("Sheets to print", "sheets.html", to_print, about)}


def _csv(state: State, key: str, _: Progress | None) -> Iterable[str]:
    return party_csv(state, key)
