"""Parties to bring in and take out."""

from xptui.campaign.systems import system
from xptui.exchange.party_csv import party_csv
from xptui.exchange.party_import import PartyFile

CLEAN = """\
Name,Player,INT,XPM,Teaching (mental),Long Bow (physical 6),Herb Lore (mental)
Inès O’Dare,Ann,14,-2,3,3.7,0.4
Bram,Ben,11,5,,,12.5
"""


def bring_in(seat, data, key="percentile"):
    return seat.run(PartyFile(data.encode() if isinstance(data, str) else data, seat.state).read(key).command)


def taken_out(seat, key="percentile"):
    return "".join(party_csv(seat.state, key))


def sheets(seat, key="percentile"):
    """The party without its ids, and with its traits in no order."""
    return {
        (each.name, each.player, each.npc, each.hidden, each.retired, each.note): {
            (cell.name, cell.detail): cell.value for cell in system(key).form.cells(seat.state, each.id)
        }
        for each in seat.state.characters.values()
    }
