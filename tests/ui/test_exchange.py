import pytest
from textual import events

from tests.exchange.rosters import CLEAN, SIDEWAYS, bring_in, workbook
from tests.helpers import add, sample
from xptui.core.actor import Actor
from xptui.core.seat import Seat
from xptui.exchange.recap import recap_parts
from xptui.systems.anime.commands.awards import AwardExp
from xptui.ui.screens.exchange.paths import unquoted


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The working folder, with a roster in a folder of its own."""
    (tmp_path / "here" / "sheets").mkdir(parents=True)
    (tmp_path / "here" / "sheets" / "party.csv").write_text(CLEAN, "utf-8")
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "here"


def names(table):
    return [each.name for each in table.state.party]


async def test_a_file_is_found_previewed_imported_once_and_undone(play, gm, folder, here):
    table = await play(gm, library=folder)
    await table.press("i", "s", "h", "enter", "enter")
    assert "2 characters: 2 new" in table.text and "Herb Lore (mental) 12.5" in table.text
    assert table.entries == 1
    await table.press("enter", "enter")
    assert (names(table), table.entries) == (["Inès O’Dare", "Bram"], 2)
    await table.press("u")
    assert names(table) == []


async def test_escape_at_either_step_imports_nothing(play, gm, folder, here):
    table = await play(gm, library=folder)
    await table.press("i", "escape", "i", *"sheets/party.csv", "enter", "escape")
    assert table.entries == 1


async def test_bad_cells_are_listed_and_the_mended_file_is_read_again(play, gm, folder, here):
    (here / "bad.csv").write_text(CLEAN.replace("14", "[/]").replace("12.5", "x"), "utf-8")
    table = await play(gm, library=folder)
    await table.press("i", *"nowhere.csv", "enter")
    assert "There is no file nowhere.csv" in table.text
    await table.press("ctrl+u", *"bad", "enter", "enter")
    assert "Row 2, column C (INT)" in table.text and "Row 3, column G" in table.text
    assert table.entries == 1
    (here / "bad.csv").write_text(CLEAN, "utf-8")
    await table.press("ctrl+r", "enter")
    assert len(names(table)) == 2


async def test_an_import_that_would_now_do_something_else_asks_again(play, gm, folder, here):
    table = await play(gm, library=folder)
    await table.press("i", *"sheets/party.csv", "enter")
    add(gm, "Bram", percentile={"INT": 3})
    await table.press("enter")
    assert "1 new and 1 updated" in table.text and "INT 3 → 11" in table.text
    assert names(table) == ["Bram"]


async def test_a_remote_session_can_paste_cells_but_reach_no_file(play, gm, here):
    table = await play(gm)
    await table.press("i")
    assert "sheets" not in table.text
    await table.press(*"sheets/party.csv", "enter")
    assert "Import a party" in table.text and "Herb Lore" not in table.text
    table.app.post_message(events.Paste(CLEAN.replace(",", "\t").replace("\n", "\r")))
    await table.press()
    await table.press("enter", "E", "s", "enter")
    assert len(names(table)) == 2
    assert [each.name for each in here.iterdir()] == ["sheets"]


async def test_two_keys_copy_the_recap_from_any_screen(play):
    seat = sample("percentile")
    table = await play(seat, "ledger")
    await table.press("E", "c")
    assert table.app.clipboard == recap_parts(seat.campaign)[0]
    await table.press("E", "left", "c")
    assert table.app.clipboard.startswith("**demo: run 2**")


async def test_an_export_is_saved_and_replaces_a_file_only_when_told(play, gm, folder, here):
    bring_in(gm, CLEAN)
    saved = here / "test percentile.csv"
    saved.write_text("mine")
    table = await play(gm, library=folder)
    await table.press("E", "down", "down", "s", "enter", "escape")
    assert saved.read_text() == "mine"
    await table.press("s", "ctrl+u", *"no/such.csv", "enter")
    assert "There is no folder" in table.text
    await table.press("escape", "s", "enter", "y")
    assert saved.read_bytes().startswith("Name,Player".encode("utf-8-sig"))
    assert not bring_in(gm, saved.read_bytes()).record


async def test_a_player_gets_the_recap_and_their_own_sheet_and_cannot_import(play, gm):
    bring_in(gm, CLEAN)
    table = await play(Seat(gm.campaign, Actor("player", "Ben", gm.state.named("Bram").id)), "roster")
    await table.press("i", "E", "down", "c")
    assert "## Bram" in table.app.clipboard and "Inès" not in table.app.clipboard


@pytest.mark.parametrize(
    ("pasted", "windows", "path"),
    [
        (r"/Users/gm/My\ Games/party\ \(1\).csv ", False, "/Users/gm/My Games/party (1).csv"),
        (r"'/home/gm/Ann'\''s party.csv' ", False, "/home/gm/Ann's party.csv"),
        ("/home/gm/Ann's party.csv", False, "/home/gm/Ann's party.csv"),
        ("file:///home/gm/My%20Games/a.csv", False, "/home/gm/My Games/a.csv"),
        (r'"C:\My Games\party 1.csv"', True, r"C:\My Games\party 1.csv"),
        (r"C:\Games\party.csv", True, r"C:\Games\party.csv"),
        (r"& 'C:\Ann''s\party.csv'", True, r"C:\Ann's\party.csv"),
    ],
)
def test_a_dropped_path_is_read_as_its_terminal_writes_it(pasted, windows, path):
    assert unquoted(pasted, windows) == path


async def test_a_dropped_workbook_is_imported_in_three_keys(play, gm, folder, here):
    (path := here / "our  party.xlsx").write_bytes(workbook(Notes="Friday", Party=SIDEWAYS))
    table = await play(gm, library=folder)
    await table.press("i")
    table.app.post_message(events.Paste(f'"{path}" '))
    await table.press()
    await table.press("enter", "enter")
    assert names(table) == ["Ada", "Bo"] and "Race" in table.text


async def test_a_sheet_and_roles_are_chosen_in_the_preview_and_the_roles_remembered(play, gm, folder, here):
    (here / "book.xlsx").write_bytes(workbook(Old=CLEAN, New="Name,Renown,Wits,DRV\nAda,4,12,9"))
    table = await play(gm, library=folder)
    await table.press(
        "i", "b", "tab", "enter", "s", "n", "enter", "down", "space", "down", "r", *"int", "enter", "enter"
    )
    assert [(each.name, each.facts) for each in table.state.party] == [("Ada", {"Renown": "4"})]
    await table.press("u", "i", "b", "enter", "s", "n", "enter")
    assert "Renown: 4" in table.text and "INT 12" in table.text


async def test_an_old_sheet_is_left_alone_until_o_is_pressed(play, gm, folder, here):
    (here / "old.csv").write_text(old := "Name,Exp,HP\nAda,120,9\n")
    bring_in(gm, old, "anime")
    gm.run(AwardExp((gm.state.named("Ada").id,), 100, reason="a rescue"))
    table = await play(gm, library=folder)
    await table.press("i", "o", "enter", "enter")
    assert "Exp is 220 after play" in table.text and table.entries == 3
    await table.press("o", "enter")
    assert table.entries == 4


async def test_a_long_recap_is_copied_a_part_at_a_time(play, gm):
    for number in range(12):
        gm.run(AwardExp((add(gm, f"Hero {number}"),), number + 1, reason="a deed " * 25))
    table = await play(gm)
    await table.press("E")
    for part in recap_parts(gm.campaign):
        await table.press("c")
        assert table.app.clipboard == part
    assert "part 2 of 2" in table.text


async def test_sheets_to_print_and_a_workbook_are_saved(play, gm, folder, here):
    bring_in(gm, CLEAN)
    table = await play(gm, library=folder)
    await table.press("E", "end", "s", "enter", "E", "end", "up", "enter", "enter")
    assert "<h1>Bram</h1>" in (here / "test sheets.html").read_text("utf-8")
    assert not bring_in(gm, (here / "test party.xlsx").read_bytes()).record


def test_the_look_of_a_workbook_with_headings(snap, folder, here):
    (here / "party.xlsx").write_bytes(workbook(Notes="Friday", Party=SIDEWAYS))
    assert snap(sample("percentile"), "roster", "i", "enter", size=(120, 40), library=folder)


def test_the_look_of_an_import(snap, folder, here):
    seat = sample("percentile")
    (here / "party.csv").write_text(CLEAN + "Grukk,Player 4,12\n", "utf-8")
    assert snap(seat, "roster", "i", "enter", library=folder)


def test_the_look_of_the_recap(snap, folder):
    assert snap(sample("percentile"), "roster", "E", library=folder)


def test_the_look_of_a_file_that_cannot_be_read(snap, folder, here):
    (here / "party.csv").write_text(CLEAN.replace("14", "high").replace("12.5", "#REF!") + "bram\n", "utf-8")
    assert snap(sample("percentile"), "roster", "i", "enter", library=folder)


def test_the_look_of_a_csv_on_a_wide_screen(snap, folder):
    assert snap(sample("anime"), "roster", "E", "down", "down", size=(120, 40), library=folder)
