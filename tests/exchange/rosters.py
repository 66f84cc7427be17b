"""Parties to bring in and take out."""

import csv

from tests.helpers import sample
from xptui.core.registry import SYSTEMS
from xptui.exchange.party_csv import party_csv
from xptui.exchange.party_import import PartyFile
from xptui.exchange.spreadsheet import csv_lines

CLEAN = """\
Name,Player,INT,XPM,Teaching (mental),Long Bow (physical 6),Herb Lore (mental)
Inès O’Dare,Ann,14,-2,3,3.7,0.4
Bram,Ben,11,5,,,12.5
"""


def bring_in(seat, data, key="percentile"):
    return seat.run(PartyFile(data.encode() if isinstance(data, str) else data, seat.state).read(key).command)


def taken_out(seat, key="percentile"):
    return "".join(party_csv(seat.state, key))


def of_size(characters, key="percentile"):
    """A roster of any length: the sample's five again and again, each time with other names and players."""
    header, *rows = csv.reader(taken_out(sample(key), key).splitlines())
    made = ([f"{rows[n % 5][0]} {n}", f"Player {n}", *rows[n % 5][2:]] for n in range(characters))
    return "".join(csv_lines([header, *made]))


def sheets(seat, key="percentile"):
    """The party without its ids, and with its traits in no order."""
    return {
        (each.name, each.player, each.npc, each.hidden, each.retired, each.note): {
            (cell.name, cell.detail): cell.value for cell in SYSTEMS(key).form.cells(seat.state, each.id)
        }
        for each in seat.state.characters.values()
    }
