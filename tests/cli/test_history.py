import json
import shutil
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

from tests.helpers import add, begin

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def camp(cli, folder):
    gm = begin("anime", "percentile", library=folder, name="camp")
    add(gm, "Mira Voss", anime={"Exp": 10}, percentile={"Karate (physical 6)": 4.5})
    add(gm, "Newcomer")
    cli("award", "camp", "Mira Voss", "--exp", 25, "--reason", "[b]Wit")


def test_a_trait_is_given_oldest_first_from_its_opening_value(cli, camp):
    steps = json.loads(cli("history", "camp", "mira voss", "exp", "--json").stdout)["steps"]
    assert [[step[key] for key in ("entry", "run", "source", "before", "after")] for step in steps] == [
        [2, 1, "opening value", 10, 10],
        [4, 1, "an award", 10, 35],
    ]
    assert json.loads(cli("history", "camp", "Mira Voss", "kar", "--json").stdout)["value"] == "4.5"
    assert cli("history", "camp", "Mira Voss", "exp").stdout.split()[-5:] == ["10", "35", "+25", "[b]Wit", "#4"]
    assert json.loads(cli("history", "camp", "Mira Voss", "exp", "--runs", "20-25", "--json").stdout)["steps"] == []
    assert "Karate" in cli("history", "camp", "Mira Voss", "--runs", "20-25").stdout


def test_an_unknown_name_gets_the_nearest_and_no_history_says_so(cli, camp):
    assert "Did you mean Mira Voss?" in cli("history", "camp", "Mria").stderr
    assert "Did you mean Karate?" in cli("history", "camp", "Mira Voss", "Karatte").stderr
    said = cli("history", "camp", "Newcomer")
    assert (said.exit_code, "Newcomer has no history yet" in said.stdout) == (0, True)


def test_a_campaign_of_the_first_release_has_its_whole_history(cli, folder, tmp_path):
    (tmp_path / "saves").mkdir(exist_ok=True)
    shutil.copy(FIXTURES / "0.1.0.json", tmp_path / "saves" / "old.json")
    exported = json.loads((FIXTURES / "0.1.0.export.json").read_text("utf-8"))["characters"][0]
    for skill in exported["percentile"]["skills"]:
        said = cli("history", "old", exported["name"], skill["name"], "--system", "percentile", "--json")
        steps = json.loads(said.stdout)["steps"]
        assert all(a["after"] == b["before"] for a, b in pairwise(steps))
        assert Fraction(steps[-1]["after"]) == Fraction(skill["rank"])
    whole = json.loads(cli("history", "old", exported["name"], "--json").stdout)
    assert any("experience rolls" in each["sources"] for each in whole["traits"])
