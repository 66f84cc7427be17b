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
        ("--run 7", "There is no run 7"),
    ],
)
def test_an_export_that_makes_no_sense_says_why(cli, roster, words, cause):
    result = cli("export", "ashes", *words.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
