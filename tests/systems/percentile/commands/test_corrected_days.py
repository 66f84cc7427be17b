"""Correcting the dice of an advance, under the training that followed it."""

from pathlib import Path
from shutil import copy

import pytest

from tests.core.test_correction_forms import filled
from tests.helpers import run, sample, seat_at
from tests.systems.percentile.training import game, plan, school, settle, skill
from xptui.core.calendar import AdvanceDays
from xptui.core.corrector import of_kind
from xptui.core.event import dice_of
from xptui.core.journal.corrections import KEEP_THEM, Correct
from xptui.core.journal.undo import Undo
from xptui.core.views.correction import Correction
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.commands.training_dice import GM_TYPES
from xptui.systems.percentile.events.training import Trained

MISSES = "91 92 93 94 95 96"


def all_dice(gm, number, label, die):
    correction = Correction(gm, number)
    [field] = [each for each in correction.form.fields if each.label == label]
    return filled(correction, **{label: f"{die} " * len(field.value.split())})


def fortnights(**more):
    s = school(rolls="as earned")
    settle(s.gm, plan("Karate", (s.mira, s.tobin), 300, s.master, **more))
    return s, [settle(s.gm, AdvanceDays(14)).record.n for _ in range(3)]


@pytest.mark.parametrize("die", ["01", "00"])
def test_later_weeks_with_a_teacher_stay_as_they_were_played(die):
    s, (first, *later) = fortnights()
    before, played = s.gm.state, [s.gm.ledger.events(n) for n in later]
    tobin, rank = game(s.gm).sheet(s.tobin), skill(s.gm, s.mira, "Karate").rank
    s.gm.run(all_dice(s.gm, first, "Mira Voss: Karate", die))
    assert [s.gm.ledger.events(n) for n in later] == played
    assert game(s.gm).sheet(s.tobin) == tobin and s.gm.state.day == before.day
    karate = skill(s.gm, s.mira, "Karate")
    assert karate.rank < rank if die == "01" else karate.rank > rank
    assert of_kind(s.gm.ledger.events(first), Trained)[0].numbers_kept and not karate.earned
    keys = [key for n in (first, *later) for key in dice_of(s.gm.ledger.events(n))]
    assert len(keys) == len(set(keys))
    assert s.gm.campaign.check().state == s.gm.state
    assert s.gm.run(Undo()).after == before


def test_a_later_advance_is_still_corrected_from_the_ranks_that_it_was_played_with():
    s, (first, second, _) = fortnights()
    s.gm.run(all_dice(s.gm, first, "Mira Voss: Karate", "01"))
    mira, tobin = game(s.gm).sheet(s.mira), skill(s.gm, s.tobin, "Karate").rank
    assert not s.gm.preview(Correct(second, AdvanceDays(14))).lines
    s.gm.run(all_dice(s.gm, second, "Tobin Reed: Karate", "01"))
    assert game(s.gm).sheet(s.mira) == mira and skill(s.gm, s.tobin, "Karate").rank < tobin


def test_a_lesson_that_would_now_have_reached_its_rank_is_there_for_the_later_weeks():
    s = school(rolls="as earned")
    settle(s.gm, plan("Karate", s.mira, 300, s.master, until=55))
    first, second = (settle(s.gm, AdvanceDays(days)).record.n for days in (7, 35))
    played = s.gm.ledger.events(second)
    s.gm.run(all_dice(s.gm, first, "Mira Voss: Karate", "00"))
    assert s.gm.ledger.events(second) == played and skill(s.gm, s.mira, "Karate").rank > 55


def risky():
    s = school()
    settle(s.gm, plan("Climbing", s.mira, 180, danger=8))
    first, _ = (run(s.gm, AdvanceDays(7), GM_TYPES, MISSES).record.n for _ in range(2))
    return s, filled(Correction(s.gm, first), **{"Mira Voss: mishaps": "92=01"})


def test_rolls_that_a_missed_mishap_would_have_cost_are_dropped_and_the_others_keep_their_dice():
    s, correct = risky()
    climbing = skill(s.gm, s.mira, "Climbing")
    rolled = s.gm.run(PlaceRolls(s.mira, None, (Placing(climbing.id, climbing.training_rolls),))).record.n
    before = dice_of(s.gm.ledger.events(rolled))
    run(s.gm, correct, "A fall", "2")
    after = dice_of(s.gm.ledger.events(rolled))
    assert after.items() < before.items() and len(before) - len(after) == 2


def test_an_injury_that_reaches_into_later_training_is_kept_by_override():
    s, correct = risky()
    assert not any("No longer fits" in each for each in s.gm.preview(correct).remarks)
    run(s.gm, correct, "A fall", "20", KEEP_THEM, "She trained on")
    assert s.gm.state.day == 15 and game(s.gm).sheet(s.mira).injury(15)


def test_typed_dice_that_went_unused_count_when_a_correction_brings_their_lessons_back():
    s = school()
    settle(s.gm, plan("Climbing", s.mira, 180, danger=8))
    number = run(s.gm, AdvanceDays(7), GM_TYPES, "91 01 93 94 95 96", "A fall", "2").record.n
    s.gm.run(filled(Correction(s.gm, number), **{"Mira Voss: mishaps": "01=92"}))
    assert list(dice_of(s.gm.ledger.events(number)).values()) == [91, 92, 93, 94, 95, 96]


def test_the_effect_and_the_days_out_of_a_mishap():
    s = school()
    settle(s.gm, plan("Climbing", s.mira, 180, danger=8))
    number = run(s.gm, AdvanceDays(7), GM_TYPES, "91 01 93 94 95 96", "A fall", "4").record.n
    s.gm.run(filled(Correction(s.gm, number), **{"Mira Voss: hurt, day 2": "A graze", "  days out": "1"}))
    mishap = game(s.gm).sheet(s.mira).mishap
    assert (mishap.effect, mishap.last) == ("A graze", 3)
    assert list(dice_of(s.gm.ledger.events(number)).values()) == [91, 1, 94, 95, 96]


def test_the_preview_gives_banked_time_in_percent():
    gm = sample("percentile")
    number = [n for n in gm.ledger.find() if of_kind(gm.ledger.events(n), Trained)][-1]
    [remark] = gm.preview(all_dice(gm, number, Correction(gm, number).form.fields[0].label, "01")).remarks[:1]
    assert remark.startswith("Today") and "% banked" in remark and "/" not in remark


def test_mishap_dice_of_the_first_release_fall_the_same_way_after_an_undo(folder):
    folder.path.mkdir(exist_ok=True)
    copy(Path(__file__).parents[3] / "fixtures" / "0.1.0.json", folder.path / "old.json")
    gm = seat_at(folder.store("old"))
    number, dice = next(
        (n, each.dice) for n in gm.ledger.find() for each in of_kind(gm.ledger.events(n), Trained) if each.dice
    )
    day = gm.campaign.history.state_after(number).day
    settle(gm, Undo(number))
    again = settle(gm, AdvanceDays(day - gm.state.day)).record.n
    assert dice in [each.dice for each in of_kind(gm.ledger.events(again), Trained)]
