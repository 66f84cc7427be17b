"""Parties to bring in and take out."""

from functools import cache

from tests.helpers import MemoryStore, seat_at
from tests.stories.__main__ import sample
from xptui.campaign.systems import system
from xptui.exchange.party_csv import party_csv
from xptui.exchange.party_import import PartyFile

CLEAN = """\
Name,Player,INT,XPM,Teaching (mental),Long Bow (physical 6),Herb Lore (mental)
Inès O’Dare,Ann,14,-2,3,3.7,0.4
Bram,Ben,11,5,,,12.5
"""


@cache
def _sample_pages():
    return [page.raw for page in sample().pages]


def played():
    """The GM's seat at a campaign of every system, a few runs in."""
    return seat_at(MemoryStore("sample", _sample_pages()))


def bring_in(seat, data, key="percentile"):
    return seat.run(PartyFile(data.encode() if isinstance(data, str) else data).read(key).command)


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
