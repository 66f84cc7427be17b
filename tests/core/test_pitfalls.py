"""Faults that campaign managers are prone to, tried in every system.

Those of a screen are in tests/screens/test_pitfalls.py, of a save in tests/storage, and of a CSV in tests/exchange.
"""

from random import Random

import pytest
from msgspec import structs

from tests.core.wild import agreed
from tests.helpers import MemoryStore, add, begin, run, sample, seat_at
from tests.stories import Story
from tests.stories.gm_only import SECRET, with_secrets
from xptui.common.refusal import Refused
from xptui.core.actor import TABLE, Actor
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.command import Decision
from xptui.core.journal.pages import Log
from xptui.core.journal.undo import Redo, Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.question import Asked, Changed
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.exchange.catalogue import exports
from xptui.exchange.ledger_export import records
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.price_list import Reprice
from xptui.systems.anime.state import Anime
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.state import Percentile

every_system = pytest.mark.parametrize("key", tuple(SYSTEMS))


def seat_with(log):
    return seat_at(MemoryStore("test", [page.raw for page in log.pages]))


@every_system
def test_undoing_any_entry_restores_every_field_and_redo_gives_the_same_dice(key):
    log = sample(key).campaign.history.log
    before = seat_with(log.first(1)).state
    for number in range(2, len(log) + 1):
        seat = seat_with(log.first(number))
        after = seat.state
        assert seat.run(Undo()).after == before
        assert seat.run(Redo()).after == after
        before = after


@every_system
def test_an_undo_under_later_work_names_it_and_takes_it_along(key):
    log, asked = sample(key).campaign.history.log, 0
    for number in range(2, len(log), 3):
        seat = seat_with(log)
        try:
            seat.run(Undo(number))
        except Asked as question:
            asked += 1
            assert len(seat.ledger) == len(log)
            run(seat, Undo(number), question.question.choices[0])
            assert seat.ledger.is_undone(int(question.question.details[0].split()[0].lstrip("#")))
        assert seat.campaign.check().state == seat.state
    assert asked


def test_undoing_an_award_that_was_spent_never_leaves_a_debt():
    seat = begin("anime")
    ann = add(seat, "Ann", anime={"Luck": 40})
    award = seat.run(AwardExp((ann,), 100, reason="The quest")).record.n
    seat.run(Buy(ann, (Order("attribute", 4, "luck"),)))
    with pytest.raises(Asked) as asked:
        seat.run(Undo(award))
    assert "Luck for 80 exp" in asked.value.question.details[0]
    run(seat, Undo(award), *asked.value.question.choices)
    assert Anime.of(seat.state).sheet(ann).exp == 0


def test_a_price_that_another_program_changes_is_asked_about_again(folder):
    seat = begin("anime", library=folder)
    ann = add(seat, "Ann", anime={"Exp": 100, "Luck": 40})
    cart = Buy(ann, (Order("attribute", 1, "luck"),))
    attempt = seat.attempt(cart, seat.preview(cart))
    seat_at(folder.store("test")).run(Reprice("attribute", 25))
    with pytest.raises(Changed):
        seat.run(attempt)
    assert Anime.of(seat.state).sheet(ann).exp == 100
    seat.run(seat.attempt(cart, seat.preview(cart)))
    assert Anime.of(seat.state).sheet(ann).exp == 75


@every_system
def test_no_one_is_paid_in_any_system_while_the_fourth_character_fails_a_check(key):
    story = Story(1, systems={key, "anime"})
    party = tuple(each.id for each in story.state.party)
    awards = [award for part in story.parts for award in part.awards(story, party)]
    awards += [AwardExp((id,), -5 if id == party[3] else 5, reason="Valour") for id in party]
    seat = seat_with(Log.of(story.entries))
    before = seat.campaign.history
    with pytest.raises(Refused):
        agreed(seat, EndRun(1, party, awards=tuple(awards)), Random(1))
    assert seat.campaign.history is before
    assert agreed(seat, EndRun(1, party, awards=tuple(awards[:-2])), Random(1)).record


def rename_all(seat, key, change):
    form = SYSTEMS(key).form.at(seat.state)
    for each in list(seat.state.characters.values()):
        traits = tuple(structs.replace(cell, name=change(cell.name)) for cell in form.traits(seat.state, each.id))
        seat.run(EditCharacter(each.id, Details(change(each.name)), {key: traits}))


@pytest.fixture
def same_dice(monkeypatch):
    """Gives a function that makes each of the app's dice depend on its roll alone."""
    # Not before it is called: the samples are made once, and every later test has them.
    return lambda: monkeypatch.setattr(Decision, "random", lambda _, key: Random(key))


@every_system
def test_history_and_schedule_follow_new_names(key, same_dice):
    kept, renamed = sample(key), sample(key)
    grukk, entries = kept.state.named("Grukk").id, len(kept.ledger)
    rename_all(renamed, key, "New {}".format)
    told = [said for each in records(renamed.ledger) if each.n <= entries for said in each.lines]
    assert {said.name for said in told if said.line.character == grukk} == {"New Grukk"}
    for seat in (kept, renamed):
        same_dice()
        agreed(seat, AdvanceDays(7), Random(1))
    rename_all(renamed, key, lambda name: name.removeprefix("New "))
    assert renamed.state == kept.state


def test_a_week_at_once_is_seven_single_days_in_all_systems_together(same_dice):
    at_once, one_by_one = sample(), sample()
    for seat, steps in ((at_once, [7] * 4), (one_by_one, [1] * 28)):
        same_dice()
        for days in steps:
            agreed(seat, AdvanceDays(days), Random(1))
    assert at_once.state == one_by_one.state != sample().state


def test_days_off_take_exhaustion_to_nothing_and_no_lower():
    seat = sample("percentile")
    used = lambda: [g.used for sheet in Percentile.of(seat.state).sheets.values() for g in sheet.gauges]  # noqa: E731
    assert max(used()) > 0
    seat.run(PlanWeek(drop=Percentile.of(seat.state).lessons))
    for _ in range(14):
        seat.run(AdvanceDays(1))
        assert min(used()) == 0
    assert max(used()) == 0


@pytest.mark.parametrize("role", ["table", "player"])
def test_no_secret_is_in_a_ledger_a_state_or_an_export_of_the_table_or_a_player(role):
    gm = with_secrets()
    assert SECRET in repr(gm.state) and SECRET in repr(list(records(gm.ledger)))
    seat = Seat(gm.campaign, TABLE if role == "table" else Actor("player", "Ann", gm.state.party[0].id))
    taken = [list(each.make(None)) for run in range(1, gm.state.run + 1) for each in exports(seat, run).values()]
    assert SECRET not in repr((seat.state, list(records(seat.ledger)), taken))
