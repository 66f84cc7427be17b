"""Pages, checkpoints and the note that keeps them must never change a result."""

from functools import cache

import pytest

from tests.helpers import MemoryStore, reopened, seat_at
from tests.stories import Story
from xptui.core.journal.pages import PAGE, Log
from xptui.core.journal.undo import Undo
from xptui.core.journal.wording import Filter, kinds
from xptui.core.party import Details, EditCharacter
from xptui.core.question import Asked


@cache
def story(seed=11):
    told = Story(seed)
    while len(told.entries) < 7 * PAGE:
        told.week()
    return told


@pytest.fixture
def gm():
    """Opened for the second time, so from its note."""
    return reopened(seat_at(MemoryStore("long", [page.raw for page in Log.of(story().entries).pages])))


def test_opening_from_the_note_gives_the_state_of_a_full_replay(gm):
    assert gm.campaign.store.notes
    assert gm.state == gm.campaign.check().state == story().state


def test_a_spoilt_note_is_passed_over(gm):
    notes = gm.campaign.store.notes
    notes.update({key: data[:-40] + bytes(40) for key, data in notes.items()})
    assert reopened(gm).state == story().state


def test_another_campaigns_note_is_passed_over(gm):
    store = MemoryStore("other", [page.raw for page in Log.of(story(12).entries).pages])
    store.notes = gm.campaign.store.notes
    assert seat_at(store).state == story(12).state


def test_entries_that_start_a_new_page_are_there_on_reopening(gm):
    first = gm.state.party[0].id
    for number in range(PAGE + 1):
        gm.run(EditCharacter(first, Details(note=str(number))))
    assert reopened(gm).state == gm.state == gm.campaign.check().state


@pytest.mark.parametrize("number", [99, 100, 101, 333, 690])
def test_undoing_an_old_entry_gives_what_a_replay_without_it_gives(gm, number):
    attempt = gm.attempt(Undo(number))
    try:
        gm.run(attempt)
    except Asked as asked:
        gm.run(attempt.answered(asked.question, *asked.question.choices))
    assert gm.ledger.is_undone(number)
    assert gm.state == reopened(gm).state == gm.campaign.check().state


def test_a_filter_finds_just_the_matching_entries(gm):
    entries, state = story().entries[::-1], gm.state
    for id in state.characters:
        assert list(gm.ledger.find(Filter(character=id))) == [each.n for each in entries if id in each.about]
    for run in range(1, state.run + 1):
        for kind in (None, *kinds(state)):
            wanted = [each.n for each in entries if each.run == run and kind in (None, each.kind)]
            assert list(gm.ledger.find(Filter(run=run, kind=kind))) == wanted
    assert {each.kind for each in entries} <= set(kinds(state))
