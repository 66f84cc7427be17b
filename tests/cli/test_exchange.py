import json

import pytest

from tests.exchange.rosters import CLEAN


@pytest.fixture
def roster(cli, tmp_path):
    cli("new", "Ashes")
    (tmp_path / "party.csv").write_text(CLEAN, "utf-8")
    return tmp_path / "party.csv"


def characters(cli):
    return json.loads(cli("export", "ashes", "--format", "json").stdout)["characters"]


def test_a_dry_run_shows_the_changes_and_makes_none(cli, roster):
    said = cli("import", "ashes", roster, "--system", "percentile", "--dry-run").stdout
    assert "+ Bram: is played by Ben, INT 11, XPM 5, Herb Lore (mental) 12.5\n" in said
    assert said.endswith("Would import 2 characters: 2 new. Nothing was changed.\n")
    assert characters(cli) == []


def test_an_import_is_exported_repeated_and_undone(cli, roster):
    assert "Imported 2 characters: 2 new" in cli("import", "ashes", roster, "--system", "Percentile").stdout
    skill = characters(cli)[0]["percentile"]["skills"][0]
    assert {"name": "Long Bow", "rank": "3.7", "failures": 0}.items() <= skill.items()
    assert "already matches" in cli("import", "ashes", roster, "--system", "percentile").stdout
    cli("undo", "ashes")
    assert characters(cli) == []


def test_a_bad_file_goes_to_standard_error(cli, roster):
    roster.write_text(CLEAN.replace("3.7", "good"), "utf-8")
    result = cli("import", "ashes", roster, "--system", "percentile")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Row 2, column F (Long Bow (physical 6))" in result.stderr
    assert "No such file" in cli("import", "ashes", "absent.csv", "--system", "percentile").stderr


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("--format csv", "Name,Player,INT"),
        ("--format csv --system percentile", "Name,Player,INT"),
        ("--format csv --ledger", "Entry,Run,Day"),
        ("--format json --ledger", '[\n{"n":1'),
        ("--format md --ledger", "# Ledger"),
        ("--format md", "# Ashes"),
        ("--format md --character BRAM", "# Ashes\n\nRun 1, day 1 (Mon).\n\n## Bram"),
        ("--format html --character bram", "<!DOCTYPE html>"),
        ("--recap", "**Ashes: run 1**"),
        ("--format md --run 1", "**Ashes: run 1**"),
    ],
)
def test_each_export(cli, roster, words, start):
    cli("import", "ashes", roster, "--system", "percentile")
    text = cli("export", "ashes", *words.split()).stdout
    assert text.startswith(start)
    assert "Bram" in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Choose --format"),
        ("--format csv --recap", "A recap is Markdown"),
        ("--format csv --ledger --system percentile", "Leave out --system"),
        ("--format json --character Bram", "picks a Markdown sheet"),
        ("--format md --character Nobody", "No character is named"),
        ("--format xlsx --ledger", "csv, json or md"),
        ("--format md --output no/such/folder.md", "was not written"),
        ("--run 7", "There is no run 7"),
    ],
)
def test_an_export_that_makes_no_sense_says_why(cli, roster, words, cause):
    result = cli("export", "ashes", *words.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_the_shell_says_what_it_assumed_and_remembers_what_was_chosen(cli, roster):
    roster.write_bytes("Hero,INT,DRV,Race,Renown\nMałgosia,9,9,Elf,4\n".encode("cp1250"))
    said = cli("import", "ashes", roster, "--dry-run", "--column", "Race=skip").stderr
    assert all(each in said for each in ("Percentile", "not UTF-8", "--encoding", "“Hero” for the name"))
    cli("import", "ashes", roster, "--encoding", "cp1250", "--column", "renown=fact")
    cli("undo", "ashes")
    cli("import", "ashes", roster, "--encoding", "cp1250")
    assert [(each["name"], each["facts"]) for each in characters(cli)] == [("Małgosia", {"Race": "Elf", "Renown": "4"})]


@pytest.mark.parametrize(
    ("words", "cause"),
    [("", "Add --system percentile, spacemaster"), ("--column Bow", "HEADER=ROLE"), ("--sheet A", "Only a workbook")],
)
def test_an_import_that_lacks_something_says_what(cli, roster, words, cause):
    roster.write_text("Name,Bow\nAda,2\n")
    assert cause in cli("import", "ashes", roster, *words.split()).stderr


def test_an_old_sheet_is_left_alone_but_a_new_export_or_overwrite_updates(cli, roster, tmp_path):
    def exp_after(*words):
        said = cli("import", "ashes", *words)
        return characters(cli)[0]["anime"]["exp"], said.stdout + said.stderr

    roster.write_text("Name,Exp,HP\nAda,120,9\n")
    cli("import", "ashes", roster)
    cli("award", "ashes", "Ada", "--exp", "100", "--reason", "a rescue")
    exp, said = exp_after(roster)
    assert exp == 220 and "Ada: Exp is 220 after play" in said and "--overwrite" in said
    cli("export", "ashes", "--output", new := tmp_path / "new.csv")
    new.write_text(new.read_text().replace("220", "250"))
    assert exp_after(new)[0] == 250
    cli("award", "ashes", "Ada", "--exp", "1", "--reason", "a joke")
    assert exp_after(roster, "--overwrite")[0] == 120


def test_a_workbook_goes_to_a_file_and_back_but_never_over_a_save(cli, roster, folder, tmp_path):
    cli("import", "ashes", roster)
    assert cli("export", "ashes", "--output", tmp_path / "party.xlsx").stdout == ""
    assert "already matches" in cli("import", "ashes", tmp_path / "party.xlsx").stdout
    assert "is a campaign's save" in cli("export", "ashes", "--output", folder.store("ashes").path).stderr
    assert len(characters(cli)) == 2
