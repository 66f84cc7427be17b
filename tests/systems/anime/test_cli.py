import json
import subprocess
import sys

import pytest

from tests.helpers import add, begin
from tests.systems.spacemaster.helpers import add_pilot, master_pilot


@pytest.fixture
def balances(folder, cli):
    gm = begin(library=folder, name="saga")
    for name, absent in (("Mira Voss", False), ("Tobin", False), ("Zoë", True)):
        add(gm, name, absent=absent)
    return lambda: [
        c["anime"]["exp"] for c in json.loads(cli("export", "saga", "--format", "json").stdout)["characters"]
    ]


def test_a_free_award_to_a_blank_sheet(cli, balances):
    result = cli("award", "saga", "mira voss", "--exp", 5000, "--reason", "Saved the city")
    assert result.stdout == "Mira Voss earned 5,000 exp: Saved the city\nMira Voss has 5,000 exp.\n"
    assert balances() == [5000, 0, 0]
    cli("undo", "saga")
    assert balances() == [0, 0, 0]


def test_a_deed_for_everyone_present(cli, balances):
    assert cli("award", "saga", "--all", "--deed", "minor").exit_code == 0
    assert cli("award", "saga", "Zoë", "Tobin", "--deed", "role", "--exp", 41, "--override", "Wept").exit_code == 0
    assert balances() == [15, 56, 41]


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        (("Mira", "--exp", 5, "--reason", "x"), "Did you mean Mira Voss?"),
        (("Tobin", "Nobody", "--exp", 5, "--reason", "x"), "No character is named “Nobody”"),
        *((("Tobin", "--exp", exp, "--reason", "x"), "from 1 to 1,000,000") for exp in (0, -5, "ten", 2.5, 10**20)),
        (("Tobin", "--exp", 5), "--reason TEXT"),
        (("--exp", 5, "--reason", "x"), "--all"),
        (("Tobin", "--deed", "quest"), "several deeds"),
        (("Tobin", "--deed", "role", "--exp", 41), "--override REASON"),
    ],
)
def test_a_bad_award_names_its_cause_and_pays_nothing(cli, balances, words, problem):
    result = cli("award", "saga", *words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert problem in result.stderr
    assert balances() == [0, 0, 0]


def test_a_student_on_a_skill_course_is_asked_about(folder, cli):
    gm = begin(library=folder, name="saga")
    gm.run(master_pilot(add_pilot(gm)))
    award = ("award", "saga", "Sam Solo", "--deed", "silly")
    assert "0 of 187 days lost" in cli(*award).stderr
    assert "Pass --answer skip or forfeit. Nothing was changed." in cli(*award).stderr
    assert "Use Skip this character or Forfeit the course" in cli(*award, "--answer", "yes").stderr
    assert cli(*award, "--answer", "skip").stdout.endswith("stays on the course.\nSam Solo has 0 exp.\n")
    assert cli(*award, "--answer", "forfeit").stdout.endswith("Sam Solo has 2 exp.\n")


def test_it_does_not_import_textual(balances):
    words = ["-X", "importtime", "-m", "xptui", "award", "saga", "Tobin", "--exp", "1", "--reason", "x"]
    imports = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=True).stderr
    assert "msgspec" in imports
    assert "textual" not in imports
    assert balances() == [0, 1, 0]
