"""Tests that need the tiny system registered. pytest does not collect this file: `test_tiny.py` runs it."""

import json

from tests.helpers import seat_at
from tests.systems import tiny
from xptui.core.actor import TABLE
from xptui.core.seat import Seat
from xptui.systems import register

register(tiny)

PARTY = "Name,Player,Stars,Juggling\nMira,Ann,2,fair\nBram,Ben,0,\n"


async def test_it_gets_import_a_sheet_an_award_export_and_undo(cli, folder, play, tmp_path):
    def stars():
        exported = json.loads(cli("export", "camp", "--format", "json").stdout)
        return [each["tiny"]["Stars"] for each in exported["characters"]]

    (tmp_path / "party.csv").write_text(PARTY)
    assert cli("new", "camp", "--systems", "tiny").exit_code == 0
    assert "2 new" in cli("import", "camp", tmp_path / "party.csv", "--system", "tiny").stdout
    assert cli("export", "camp", "--format", "csv").stdout.splitlines() == PARTY.splitlines()

    table = await play(seat_at(folder.store("camp")))
    assert "2 stars" in table.text and "Juggling" in table.text
    await table.press("a", "enter", "3", "enter", "enter", "o")
    assert "5 stars" in table.text
    assert stars() == ["5", "3"]
    assert "OK: 3 entries checked" in cli("check", "camp").stdout
    assert "earned 3 stars" in cli("export", "camp", "--recap").stdout
    steps = json.loads(cli("history", "camp", "Mira", "Stars", "--json").stdout)["steps"]
    assert [(each["source"], each["after"]) for each in steps] == [("opening value", 2), ("an award", 5)]
    await table.press("G", "4")
    assert "3.0 stars a run" in table.text
    await table.press("o")
    assert "Juggling" not in str(Seat(table.app.seat.campaign, TABLE).state)

    await table.press("u")
    assert "2 stars" in table.text
    assert stars() == ["2", "0"]

    assert "Bram has 2 stars" in cli("award", "camp", "bram", "--stars", "2", "--reason", "Luck").stdout
    table.app.seat.campaign.refresh()
    await table.press("x", "enter", "1", "enter", *"Wit", "enter")
    await table.press("X", "enter", "y", *"Nia", "ctrl+s")
    assert stars() == ["3", "3", "3"] and "† Mira" in table.text
