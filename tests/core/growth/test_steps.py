from fractions import Fraction

import pytest

from tests.helpers import add, begin, cells, reopened, run, sample
from tests.systems.percentile.training import plan, school, settle
from xptui.common.refusal import Refused
from xptui.core.awards import Award
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.growth import recorder
from xptui.core.growth.reading import Gains, Growth, Runs, trait_named
from xptui.core.journal.corrections import Correct, as_made
from xptui.core.journal.undo import Undo
from xptui.core.party import EditCharacter
from xptui.core.sheet_form import Cell
from xptui.core.tracker import Luck
from xptui.core.trait_names import RenameTrait
from xptui.core.views.growth.pace import pace_view
from xptui.core.views.growth.party import party_view
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.odds import odds
from xptui.systems.percentile.rules.roll import Standing
from xptui.systems.spacemaster.commands.awards import AwardXp


def history(seat, id, name, runs=""):
    growths = [Growth.of(seat, key, Runs.read(runs)) for key in seat.state.systems]
    return trait_named(growths, seat.state.characters[id], name)[1]


def steps(*args):
    return [(step.run, step.source, step.before, step.after) for step in history(*args).steps]


def test_training_is_dated_by_the_last_of_its_days():
    s = school(rolls="as earned")
    settle(s.gm, plan("Karate", s.mira, 240, s.master))
    for days in (14, 7):
        settle(s.gm, AdvanceDays(days))
    assert [step.day for step in history(s.gm, s.mira, "Karate").steps] == [1, 14, 21]


def test_each_pool_is_a_step_with_its_dice_and_the_odds_that_they_had():
    gm = begin("percentile")
    mira = add(gm, "Mira", percentile={"Sword (physical 6)": 4.0})
    gm.run(EndRun(1, (mira,), awards=(AwardRolls(30, 0, {mira: 2}),)))
    sword = history(gm, mira, "sw").id
    run(gm, PlaceRolls(mira, 1, (Placing(sword, experience=2, character=1, dice=(90, 10, 43)),)))
    assert steps(gm, mira, "Sword") == [
        (1, "opening value", 40, 40),
        (1, "experience rolls", 40, 42),
        (1, "character rolls", 42, 43),
    ]
    _, first, second = history(gm, mira, "Sword").steps
    assert (first.detail, second.detail) == ("90↑↑ 10", "43↑")
    assert first.luck.gain == 10 * odds(Standing(40, 0), [(Fraction(0), 2)], HouseRules()).expected
    # Against 42, 40 faces gain a tenth and 18 gain two.
    assert second.luck == Luck(760_000, 1_120_000 - 760**2)
    assert second.luck.is_usual(2) and not second.luck.is_usual(3)


def test_it_follows_a_rename_an_edit_an_undo_and_a_correction():
    gm = begin("anime")
    mira = add(gm, "Mira", anime={"Exp": 10, "Kendo": 50})
    wrong = gm.run(AwardExp((mira,), 5, reason="Wit")).record.n
    undone = gm.run(AwardExp((mira,), 7, reason="Slip")).record.n
    gm.run(EditCharacter(mira, sheets={"anime": (Cell("Iaido", "52", id=history(gm, mira, "Kendo").id),)}))
    assert history(gm, mira, "Exp").today == 22
    gm.run(Undo(undone))
    fix = run(gm, Correct(wrong, as_made(gm.campaign.history, wrong).with_amounts({mira: 9}))).record.n
    assert steps(gm, mira, "exp") == [(1, "opening value", 10, 10), (1, "an award", 10, 19)]
    assert Growth.of(gm, "anime").corrected_by(history(gm, mira, "exp").steps[1]) == fix
    assert steps(gm, mira, "Iaido") == [(1, "opening value", 50, 50), (1, "an edit", 50, 52)]
    assert Gains.of(history(gm, mira, "Iaido").steps).total == 0


def test_a_trait_that_is_removed_keeps_its_history():
    gm = begin("spacemaster")
    sam = add(gm, "Sam", spacemaster={"Piloting (1/2)": 4})
    gm.run(EditCharacter(sam, sheets={"spacemaster": cells({"Piloting": ""})}))
    assert (history(gm, sam, "Piloting").today, steps(gm, sam, "Piloting")[-1]) == (None, (1, "an edit", 4, 0))


def test_a_merge_is_a_step_of_both_skills_and_no_gain():
    gm = begin("spacemaster")
    sam = add(gm, "Sam", spacemaster={"Piloting (1/2)": 4, "Pilot (1/2)": 2})
    gm.run(RenameTrait("spacemaster", "Pilot", "Piloting"))
    kept, gone = (history(gm, sam, name).steps[-1] for name in ("Piloting", "Pilot"))
    assert [(each.source, each.detail, each.before, each.after) for each in (kept, gone)] == [
        ("a merge", "with Pilot", 4, 6),
        ("a merge", "into Piloting", 2, 0),
    ]
    assert not Gains.of(Growth.of(gm, "spacemaster").counted(sam)).by_source


def test_orks_of_one_orkum_share_the_balance_but_not_the_award():
    gm = begin("orkfudge")
    grukk, ulf = (add(gm, name, player="Ann", orkfudge={"Trouble": 1}) for name in ("Grukk", "Ulf"))
    gm.run(Award("orkfudge", (grukk,), 3, "Song"))
    assert [steps(gm, id, "EP")[-1] for id in (grukk, ulf)] == [(1, "an award", 0, 3), (1, "another ork's award", 0, 3)]
    assert [len(Growth.of(gm, "orkfudge").awards(id)) for id in (grukk, ulf)] == [1, 0]


@pytest.fixture
def four_runs():
    """Sam plays all four, and Bo misses the second."""
    gm = begin("spacemaster")
    sam, bo = (add(gm, name, spacemaster={"XP": 10_000}) for name in ("Sam", "Bo"))
    for number, xp in enumerate((1000, 2000, 500, 500), 1):
        present = (sam,) if number == 2 else (sam, bo)
        gm.run(EndRun(number, present, Fraction(4), (AwardXp(dict.fromkeys(present, xp)),)))
    return gm, sam, bo


def test_a_span_of_runs_starts_from_the_value_before_it(four_runs):
    gm, sam, _ = four_runs
    assert steps(gm, sam, "XP", "2-3") == [(2, "an award", 11_000, 13_000), (3, "an award", 13_000, 13_500)]
    assert Growth.of(gm, "spacemaster", Runs(2, 3)).values(history(gm, sam, "XP", "2-3")) == [11_000, 13_000, 13_500]


def test_the_party_says_who_is_behind_and_the_pace_when_the_next_level_comes(four_runs):
    gm, sam, bo = four_runs
    growth = Growth.of(gm, "spacemaster")
    said = [*party_view(growth, "awards", sam).summary, *pace_view(growth, sam).summary]
    assert [str(each).replace("\xa0", " ") for each in said] == [
        "Bo is 2,000 XP behind Sam, in 1 run fewer.",
        "1,000 XP a run  250 an hour  4,000 ÷ 4 runs, 16 h",
        "Estimate: Sam, level 2 in about 6 runs",
        "6,000 to go ÷ 1,000 a run lately",
    ]
    assert growth.lately(bo) == [1000, None, 500, 500]


@pytest.mark.parametrize(("typed", "runs"), [("20-25", (20, 25)), ("7", (7, 7)), ("-3", (0, 3)), ("2 – 4", (2, 4))])
def test_a_span_is_read_as_people_type_it(typed, runs):
    assert Runs.read(typed) == runs


@pytest.mark.parametrize("typed", ["5-2", "x", "0", "1-2-3"])
def test_a_span_that_makes_no_sense_is_refused(typed):
    with pytest.raises(Refused, match="run"):
        Runs.read(typed)


def test_a_campaign_that_is_opened_again_replays_only_what_is_new(monkeypatch):
    gm = sample("anime")
    Growth.of(gm, "anime")
    count, starts, continued = len(gm.ledger), [], recorder.continued
    gm.run(AwardExp((gm.state.party[0].id,), 5, reason="Wit"))
    monkeypatch.setattr(recorder, "continued", lambda known, h: starts.append(known.count) or continued(known, h))
    Growth.of(reopened(gm), "anime")
    gm.campaign.store.notes["growth"] = b"spoilt"
    Growth.of(reopened(gm), "anime")
    assert starts == [count, 0]
