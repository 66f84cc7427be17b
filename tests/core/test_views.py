"""The shared screens as plain data, with no terminal."""

import subprocess
import sys

from tests.helpers import add, begin
from xptui.core.actor import Actor
from xptui.core.seat import Seat
from xptui.core.views import roster

_EVERY_VIEW = """
import sys
from tests.helpers import sample
from xptui.core.views import awards, editor, house_rules, ledger, roster, table
gm = sample()
for key in gm.state.systems:
    assert roster.sheet(gm, gm.state.party[0], key).summary
    assert editor.SheetDraft(gm.state, gm.state.party[0], key).stats
assert table.table_view(table.table_at(gm.campaign), None, 5).party
assert awards.RunAwards(gm.state, awards.Draft.kept(gm)).fields()
assert house_rules.menu(gm.state).options and list(ledger.working(gm, gm.ledger.record(2)))
assert "textual" not in sys.modules
"""


def test_no_view_needs_textual():
    subprocess.run([sys.executable, "-c", _EVERY_VIEW], check=True)


def test_a_player_gets_their_own_sheet_and_no_other():
    gm = begin("percentile")
    mira, tom = (add(gm, name, percentile={"Sword": 2.8, "Swim": 1}) for name in ("Mira", "Tom"))
    ann = Seat(gm.campaign, Actor("player", "Ann", mira))
    own, other = (roster.sheet(ann, ann.state.characters[id], "percentile", "swo") for id in (mira, tom))
    assert [str(row[0]) for row in own.rows.values()] == ["Sword"]
    assert (other.rows, list(map(str, other.summary))) == ({}, ["Only its player and the GM see a sheet."])
