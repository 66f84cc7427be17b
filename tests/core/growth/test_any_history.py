"""Whatever is done, undone or corrected, every trait's steps join up and end at today's sheet."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.core.slips import SLIPS, slipped
from tests.core.wild import Wild, agreed, kinds, opening
from tests.helpers import MemoryStore, reopened, sample, seat_at
from tests.stories.secretive import leaked, secretive
from xptui.common.refusal import Refused
from xptui.core.growth import cache, recorder
from xptui.core.growth.reading import Growth
from xptui.core.growth.steps import OPENING, Steps
from xptui.core.journal.corrections import Correct, as_made
from xptui.core.journal.pages import Log
from xptui.core.journal.undo import Redo, Undo
from xptui.core.registry import SYSTEMS
from xptui.core.views.chart_text import drawn
from xptui.core.views.growth import character, pace, party, trait


def check_the_chains(seat):
    state, history = seat.state, seat.campaign.history
    for key in SYSTEMS:
        growth = Growth.of(seat, key)
        for id in state.system_states[key].sheets:
            traits = growth.traits(id)
            assert {t.id: t.steps[-1].after for t in traits.values() if t.today is not None} == growth.tracker.values(
                state, id
            )
            for each in traits.values():
                assert each.steps[0].source == OPENING
                assert all(a.after == b.before and a.entry <= b.entry for a, b in pairwise(each.steps)), each
                assert not {step.entry for step in each.steps} & history.undone
                assert growth.values(each)[-1] == each.steps[-1].after


def every_view(seat):
    for key in seat.state.systems:
        growth = Growth.of(seat, key)
        yield from (party.party_view(growth, measure, None) for measure in party.measures(growth).keys)
        yield from (pace.pace_view(growth, whose) for whose in pace.pace_list(growth).keys)
        for one in growth.characters:
            yield character.character_view(growth, one.id)
            for at, each in enumerate(growth.traits(one.id).values()):
                yield trait.trait_view(growth, one.id, each, by_day=at % 2)


def in_words(view):
    rows = map(view.table.row, view.table.keys)
    lines = drawn(view.chart, 50, 7)
    assert all(line.cell_length <= 50 for line in lines)
    return " ".join(map(str, (view.title, *view.summary, *lines, *(cell for row in rows for cell in row))))


def _anything(seat, random):
    history, choice = seat.campaign.history, random.random()
    number = random.randint(2, len(history.log))
    if choice < 0.1:
        return Undo(number)
    if choice < 0.15:
        return Redo(random.choice([None, *sorted(history.undone)]))
    if choice < 0.4 and type(made := as_made(history, number)) in SLIPS:
        return Correct(number, slipped(random, made, seat.campaign.history, number)[0])
    return Wild(random, seat.state).command(random.choice(kinds()))


@settings(max_examples=8, phases=[Phase.generate])
@given(st.integers(0, 2**32).map(Random))
def test_steps_join_up_and_end_at_the_sheet_whatever_is_done(random):
    seat = seat_at(MemoryStore("any", [page.raw for page in Log.of(opening().entries).pages]))
    for turn in range(100):
        with suppress(Refused):
            agreed(seat, _anything(seat, random), random) if seat.state.party else None
        if turn % 10 == 0:
            seat = reopened(seat) if turn % 20 else seat
            check_the_chains(seat)
    check_the_chains(seat)
    history = seat.campaign.history
    kept, anew = (
        {(sheet, id): track.steps() for sheet, tracks in steps.tracks.items() for id, track in tracks.items()}
        for steps in (cache.steps_of(seat.campaign, history), recorder.continued(Steps(), history))
    )
    assert kept == anew
    assert all(map(in_words, every_view(seat)))


def test_every_step_of_the_sample_has_a_source_of_its_own():
    seat = sample()
    check_the_chains(seat)
    titles = {seat.ledger.record(n).title.lower() for n in seat.ledger.find()}
    titles -= {"training", "development", "spent in play"}
    for key in SYSTEMS:
        growth = Growth.of(seat, key)
        steps = [step for one in growth.characters for each in growth.traits(one.id).values() for step in each.steps]
        assert not {step.source for step in steps} & titles


@pytest.mark.parametrize("place", [1, 2])
def test_no_view_tells_a_player_or_the_table_a_secret(place):
    seat = secretive()[place]
    assert not leaked(list(map(in_words, every_view(seat))))
    for key in SYSTEMS:
        growth = Growth.of(seat, key)
        assert [each.id for each in growth.characters if growth.traits(each.id)] == list(seat.actor.characters)
        assert len(growth.party) == 5
