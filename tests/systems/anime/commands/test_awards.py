import pytest

from tests.helpers import add, run
from tests.systems.anime.table import hero, player, sheet
from xptui.common.refusal import Refused
from xptui.core.calendar import EndRun
from xptui.core.journal.undo import Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.question import Asked
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.spending import Spend
from xptui.systems.anime.views.account import account


@pytest.mark.parametrize(("exp", "held"), [(9, True), (10, False), (40, False), (41, True)])
def test_outside_the_range_is_an_override(gm, exp, held):
    mira = hero(gm, 0)
    outcome = run(gm, AwardExp((mira,), exp, "role-playing"), *["A fine speech"] * held)
    assert (sheet(gm, mira).exp, bool(outcome.record.override)) == (exp, held)


def test_an_evening_from_nothing(gm):
    mira = add(gm, "Mira")
    for deed, exp in (("role-playing", 25), ("natural-01", 10), ("difficult", 10), ("silly", 2), ("minor-quest", 15)):
        gm.run(AwardExp((mira,), exp, deed))
    gm.run(Spend(mira, "own-roll", 9))
    gm.run(Spend(mira, "stall"))
    now = sheet(gm, mira)
    assert (now.earned, now.spent_in_play, now.exp) == (62, 15, 47)
    assert now.trail == (25, 35, 45, 47, 62, 57, 47)
    assert [line.balance for line in account(gm, mira)] == [47, 57, 62, 47, 45, 35, 25]


def test_each_one_present_gets_the_whole_of_a_group_award(gm):
    *present, absent = party = [add(gm, name) for name in "ABCDE"]
    with pytest.raises(Refused, match="E was absent"):
        gm.run(EndRun(1, tuple(present), awards=(AwardExp((*present, absent), 60, "major-quest"),)))
    gm.run(EndRun(1, tuple(present), awards=(AwardExp(tuple(present), 60, "major-quest"),)))
    assert [sheet(gm, id).exp for id in party] == [60, 60, 60, 60, 0]


def test_nobody_is_paid_if_the_fourth_fails_a_check(gm):
    party = tuple(add(gm, name) for name in "ABCD")
    gm.run(EditCharacter(party[3], Details(retired=True)))
    with pytest.raises(Refused, match="D has retired"):
        gm.run(AwardExp(party, 15, "minor-quest"))
    assert [sheet(gm, id).exp for id in party] == [0, 0, 0, 0]


def test_the_two_manoeuvre_awards_do_not_stack(gm):
    mira = hero(gm)
    fancy, difficult = AwardExp((mira,), 5, "fancy"), AwardExp((mira,), 10, "difficult")
    with pytest.raises(Asked, match="do not stack"):
        gm.run(EndRun(1, (mira,), awards=(fancy, difficult)))
    gm.run(fancy)
    with pytest.raises(Asked, match="do not stack"):
        gm.run(difficult)
    assert not gm.run(AwardExp((mira,), 10, "difficult", "A second leap")).record.override


@pytest.mark.parametrize(
    ("exp", "deed", "reason", "problem"),
    [
        (0, "silly", "", "from 1 to 1,000,000, not 0"),
        (-5, "", "Why", "not -5"),
        (10**12, "", "Why", "from 1 to"),
        (5, "", "", "give a reason"),
        (5, "stall", "", "not in the catalogue"),
    ],
)
def test_a_bad_award_is_refused(gm, exp, deed, reason, problem):
    with pytest.raises(Refused, match=problem):
        gm.run(AwardExp((hero(gm),), exp, deed, reason))


def test_undoing_an_award_that_was_spent_names_the_spend(gm):
    mira = hero(gm, 0)
    award = gm.run(AwardExp((mira,), 100, "major-quest")).record.n
    gm.run(Spend(mira, "stall", 8))
    with pytest.raises(Asked, match="spent 80 exp in play"):
        gm.run(Undo(award))
    run(gm, Undo(award), "Undo that too")
    assert sheet(gm, mira).exp == 0


def test_the_running_balance_follows_an_undo_and_is_private(gm):
    mira, tobin = hero(gm, 50), hero(gm, name="Tobin")
    award = gm.run(AwardExp((mira,), 20, "idea")).record.n
    gm.run(Spend(mira, "stall"))
    gm.run(Undo(award))
    lines = [(line.column, line.amount, line.balance) for line in account(player(gm, mira), mira)]
    assert lines == [("spent_in_play", 10, 40), (None, 50, 50)]
    assert not list(account(player(gm, tobin), mira))
