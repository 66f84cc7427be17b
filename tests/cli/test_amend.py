from fractions import Fraction

import pytest

from tests.helpers import add, begin, seat_at
from xptui.core.calendar import EndRun
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.state import Percentile
from xptui.systems.spacemaster.commands.awards import AwardXp


@pytest.fixture
def amend(cli, folder):
    """Entry 5 is an award, 6 ends the run without Zoe, and 7 has Mira's dice."""
    gm = begin("percentile", "anime", "spacemaster", library=folder)
    mira, tobin, _ = (add(gm, name, percentile={"Sword": 3}) for name in ("Mira", "Tobin", "Zoe"))
    gm.run(AwardExp((mira, tobin), 50, reason="A quest"))
    awards = AwardRolls(30, 0, {mira: 3, tobin: 5}), AwardXp({mira: 500, tobin: 500})
    gm.run(EndRun(1, (mira, tobin), Fraction(5), awards))
    [sword] = Percentile.of(gm.state).sheet(mira).skills
    gm.run(PlaceRolls(mira, 1, (Placing(sword, character=3, dice=(71, 32, 33)),)))
    return lambda *words: (cli("amend", "test", *words), len(seat_at(folder.store("test")).ledger) - 7)


@pytest.mark.parametrize(
    ("words", "today"),
    [
        ((7, "--character", "Mira", "--skill", "sword", "--dice", "17 32 33"), "Mira: Sword 3.3 → 3.2"),
        ((5, "--character", "Mira", "--exp", 35), "Mira: Exp 50 → 35"),
        ((6, "--character", "Tobin", "--xp", 600), "Tobin: XP 500 → 600"),
        ((6, "--character", "Tobin", "--absent"), "Tobin: rolls to place 35 → 0"),
        ((6, "--character", "Zoe", "--present"), "Zoe: rolls to place 0 → 33"),
    ],
)
def test_a_dry_run_shows_what_the_correction_then_does(amend, words, today):
    for more, entries in ((["--dry-run"], 0), ([], 1)):
        result, written = amend(*words, *more)
        assert (result.exit_code, written, result.output.count("Today, ")) == (0, entries, 1)
        assert today in result.output


def test_a_dry_run_shows_what_the_entry_said_before(amend):
    result, _ = amend(5, "--character", "Mira", "--exp", 35, "--dry-run")
    assert "Mira earned 35 exp: A quest\n  Was: earned 50 exp: A quest" in result.output


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((7, "--character", "Mira"), "Pass one of"),
        ((7, "--character", "Tobin", "--skill", "Sword", "--dice", "1 2 3"), "no dice for Tobin"),
        ((7, "--character", "Mira", "--skill", "Sword", "--dice", "17"), "1 die, for 3 rolls"),
        ((5, "--character", "Mira", "--absent"), "not the end of a run"),
        ((5, "--character", "Mira", "--exp", "lots"), "An award of exp"),
        ((5, "--character", "Mira", "--exp", "-5"), "without a sign"),
        ((99, "--character", "Mira", "--exp", 5), "no entry #99"),
        ((2, "--character", "Mira", "--exp", 5), "nothing to correct"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(amend, words, cause):
    result, written = amend(*words)
    assert result.exit_code and cause in result.output and not written
