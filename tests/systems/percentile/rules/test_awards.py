from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xptui.common.refusal import Refused
from xptui.systems.percentile.rules import awards
from xptui.systems.percentile.rules.awards import Claim, judge
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.roll import Standing
from xptui.systems.percentile.rules.suggest import Budget, Candidate, suggest


def said(verdict):
    return [len(each) for each in (verdict.refusals, verdict.objections, verdict.approvals)]


def claims(used, unused):
    return [Claim("Axe", 10, at < len(used), 0, rolls) for at, rolls in enumerate((*used, *unused))]


@pytest.mark.parametrize(("block", "most"), [(30, 7), (50, 12)])
def test_a_quarter_of_the_block_may_go_to_unused_skills(block, most):
    assert awards.unused_allowance(block) == most
    assert said(judge(claims([], [1] * most), block)) == [0, 0, 0]
    assert said(judge(claims([], [1] * (most + 1)), block)) == [0, 1, 0]


def test_six_used_and_four_unused_skills_take_25_of_30():
    skills = [Candidate(Standing(10 + at, 0), Fraction(0), 3, at < 6) for at in range(10)]
    placed = [rolls for rolls, _ in suggest(skills, Budget(30, 7, 0), HouseRules())]
    assert (sum(placed), said(judge(claims(placed[:6], placed[6:]), 30))) == (25, [0, 0, 0])
    for at in range(10):
        more = [rolls + (place == at) for place, rolls in enumerate(placed)]
        assert any(said(judge(claims(more[:6], more[6:]), 30)))


@pytest.mark.parametrize(
    ("earlier", "rolls", "verdict"),
    [(0, 3, [0, 0, 0]), (0, 4, [0, 0, 1]), (0, 5, [0, 0, 1]), (0, 6, [1, 0, 0]), (3, 1, [0, 0, 1]), (4, 2, [1, 0, 0])],
)
def test_a_skill_takes_three_and_the_gm_may_grant_two_more(earlier, rolls, verdict):
    assert said(judge([Claim("Axe", 30, True, earlier, rolls)], 30)) == verdict


@pytest.mark.parametrize(("rank", "objections"), [(9, 1), (10, 0)])
def test_a_skill_under_one_needs_an_override(rank, objections):
    assert said(judge([Claim("Axe", rank, True, 0, 1)], 30)) == [0, objections, 0]


def test_rolls_placed_later_stay_under_their_runs_allowance():
    assert said(judge(claims([], [2]), 30, earlier_in_unused=5)) == [0, 0, 0]
    assert said(judge(claims([], [3]), 30, earlier_in_unused=5)) == [0, 1, 0]
    assert said(judge(claims([3], []), 30, earlier_in_unused=9)) == [0, 0, 0]


def test_the_scale_of_character_rolls():
    words = ["terrible", "poor", "medium", "fair", "Good", "very", "excellent", "outst", "unbelievable"]
    assert [awards.read_character_rolls(word) for word in words] == list(range(2, 19, 2))
    assert [awards.show_on_scale(rolls) for rolls in (1, 9, 18)] == [
        "1, terrible",
        "9, fair to good",
        "18, unbelievable",
    ]


@pytest.mark.parametrize("text", ["0", "19", "", "2.5", "splendid"])
def test_character_rolls_off_the_scale_are_refused(text):
    with pytest.raises(Refused):
        awards.read_character_rolls(text)


def test_a_scenario_is_worth_none_or_five_to_thirty():
    assert [rolls for rolls in range(33) if awards.scenario_objection(rolls)] == [1, 2, 3, 4, 31, 32]


def test_a_short_or_long_run_gets_a_remark():
    remarks = [awards.remark_on_length(Fraction(hours)) for hours in ("2.75", "3", "7", "7.25")]
    assert [bool(each) for each in remarks] == [True, False, False, True]


any_claim = st.builds(Claim, st.just("Axe"), st.integers(5, 30), st.booleans(), st.just(0), st.integers(0, 6))


@given(st.lists(any_claim, max_size=6), st.integers(1, 50))
def test_a_placement_passes_just_when_it_keeps_every_limit(placed, block):
    in_unused = sum(each.rolls for each in placed if not each.used)
    legal = 4 * in_unused <= block and all(each.rolls <= (3 if each.rank >= 10 else 0) for each in placed)
    verdict = judge(placed, block)
    assert (verdict.in_unused, not any(said(verdict))) == (in_unused, legal)
