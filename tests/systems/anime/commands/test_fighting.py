import pytest

from tests.helpers import reopened
from tests.systems.anime.table import hero, player, sheet
from xptui.common.refusal import Refused
from xptui.core.journal.corrections import Correct, as_made
from xptui.core.journal.undo import Undo
from xptui.systems.anime.commands.fighting import PayRound
from xptui.systems.anime.commands.spending import EndEffects, SetHp, Spend


def four(gm):
    """Each stalls an enemy, at 10 a round. Kenji has 5 exp left."""
    party = tuple(hero(gm, exp, name) for name, exp in (("Mira", 100), ("Sora", 50), ("Oda", 20), ("Kenji", 15)))
    for id in party:
        gm.run(Spend(id, "stall"))
    return party


def balances(gm, party):
    return [sheet(gm, id).exp for id in party]


def test_a_round_is_one_entry_and_names_who_cannot_pay(gm):
    party = four(gm)
    outcome = gm.run(PayRound(party))
    assert balances(gm, party) == [80, 30, 0, 5]
    assert outcome.remarks[0] == "Kenji cannot pay for Stall an enemy: 5 exp short."
    assert reopened(gm).state == gm.state
    gm.run(Undo())
    assert balances(gm, party) == [90, 40, 10, 5]
    with pytest.raises(Refused, match="Kenji cannot pay"):
        gm.run(PayRound(party[3:]))


def test_rounds_that_were_paid_ahead_are_not_charged_again(gm):
    mira = hero(gm, 100)
    gm.run(Spend(mira, "stall", 3))
    assert [gm.run(PayRound((mira,))) and sheet(gm, mira).exp for _ in range(3)] == [70, 70, 60]


@pytest.mark.parametrize(("exp", "left"), [(80, 0), (65, 5), (55, 5)])
def test_staying_up_comes_first_and_staying_alive_is_charged_once(gm, exp, left):
    mira = hero(gm, exp)
    gm.run(Spend(mira, "stall"))
    gm.run(Spend(mira, "conscious", hp="=-1"))
    gm.run(Spend(mira, "alive", hp="-30"))
    gm.run(PayRound((mira,)))
    assert sheet(gm, mira).exp == left


def test_rounds_paid_ahead_at_10_do_not_cover_staying_alive(gm):
    mira = hero(gm, 100)
    gm.run(Spend(mira, "conscious", 2, hp="=-1"))
    gm.run(Spend(mira, "alive", hp="-30"))
    assert [gm.run(PayRound((mira,))) and sheet(gm, mira).exp for _ in range(2)] == [40, 10]


def test_healing_ends_staying_up_and_one_effect_can_be_ended_alone(gm):
    mira = hero(gm, 100)
    for spend in (Spend(mira, "conscious", hp="=-1"), Spend(mira, "stall"), Spend(mira, "suspend")):
        gm.run(spend)
    gm.run(SetHp(mira, "+3"))
    gm.run(EndEffects(mira, "suspend"))
    gm.run(PayRound((mira,)))
    assert (sheet(gm, mira).exp, [each.item for each in sheet(gm, mira).effects]) == (50, ["stall"])


def test_a_player_pays_only_their_own_round(gm):
    party = four(gm)
    with pytest.raises(Refused, match="Only the GM"):
        player(gm, party[0]).run(PayRound(party))
    player(gm, party[0]).run(PayRound(party[:1]))
    assert balances(gm, party) == [80, 40, 10, 5]


def test_a_round_is_corrected_to_leave_someone_out(gm):
    party = four(gm)
    number = gm.run(PayRound(party)).record.n
    gm.run(PayRound(party))
    assert as_made(gm.campaign.history, number) == PayRound(party[:3])
    gm.run(Correct(number, PayRound((party[0], party[2]))))
    assert balances(gm, party) == [70, 30, 0, 5]
