"""What a player and the table may do and know, whatever their screens would let them press."""

from random import Random

import pytest
from msgspec import structs

from tests.helpers import add, begin, seat_at
from tests.systems.percentile.evening import Evening
from xptui.common.refusal import Refused
from xptui.core.actor import GM
from xptui.core.calendar import EndRun
from xptui.core.host_controls import HostControls
from xptui.core.journal.undo import Undo
from xptui.core.journal.wording import Filter
from xptui.core.party import Details, EditCharacter
from xptui.core.question import Changed
from xptui.core.seat import Attempt
from xptui.core.sharing.approvals import MAX_WAITING, Queued
from xptui.core.sharing.hidden_names import without_hidden_names
from xptui.core.sharing.live_turn import Turn


@pytest.fixture
def evening(gm):
    return Evening(gm)


def test_a_player_rolls_their_own_pool_and_the_entry_says_who_did(evening):
    assert evening.ann.run(evening.placing()).record.by == "Ann"


def test_a_player_does_nothing_else_and_the_table_does_nothing(evening):
    entries = len(evening.gm.ledger)
    forbidden = (
        evening.placing(of=evening.tobin),
        evening.placing(experience=1, dice=(100,)),
        structs.replace(evening.placing(), used=()),
        EndRun(2, (evening.mira,)),
        EditCharacter(evening.mira, Details("Queen Mira")),
        Undo(),
    )
    for command in forbidden:
        for ask in (evening.ann.run, evening.ann.preview, lambda it: evening.ann.run(Attempt(it, GM, 1))):
            with pytest.raises(Refused, match="Only the GM"):
                ask(command)
    with pytest.raises(Refused, match="only watches"):
        evening.table.run(evening.placing())
    for seat in (evening.ann, evening.table):
        with pytest.raises(Refused, match="Only the GM"):
            HostControls(seat)
    assert len(evening.gm.ledger) == entries


def test_a_player_cannot_override_even_with_an_answer_ready(evening):
    too_many = evening.placing("Whittling", experience=1)
    with pytest.raises(Refused) as asked:
        evening.gm.run(too_many)
    assert asked.value.question.kind == "override"
    with pytest.raises(Refused, match="Only the GM can override that"):
        evening.ann.run(evening.ann.attempt(too_many).answered(asked.value.question, "Because"))
    assert not evening.gm.approvals.requests


def test_a_player_cannot_choose_the_dice_by_choosing_a_seed():
    def thrown(seed, table_dice):
        evening = Evening(begin())
        evening.gm.campaign.dice = Random(table_dice)
        return evening.ann.run(Attempt(evening.placing(), evening.ann.actor, seed)).events

    assert thrown(1, 5) == thrown(2, 5) != thrown(1, 6)


def test_what_needs_leave_waits_until_the_gm_says_yes_and_is_done_once(evening):
    entries = len(evening.gm.ledger)
    request = evening.ask_for_leave()
    assert len(evening.gm.ledger) == entries
    assert "Sword has 4" in request.question.details[0]
    attempt = evening.gm.allowing(request)
    record = evening.gm.run(attempt).record
    assert (record.by, record.override.reason) == ("Ann", "The GM allowed it.")
    assert (evening.ann.approvals.requests, evening.ann.approvals.verdicts[-1].allowed) == ((), True)
    with pytest.raises(Refused):
        evening.gm.run(structs.replace(attempt, shown=None))
    assert len(evening.gm.ledger) == entries + 1


def test_a_player_cannot_say_yes_for_the_gm_nor_see_the_waiting_dice(evening):
    request = evening.ask_for_leave()
    with pytest.raises(Refused):
        evening.ann.run(evening.ann.allowing(request))
    assert evening.gm.approvals.requests == (request,)
    assert [each.seed for each in evening.ann.approvals.requests] == [0]
    assert evening.table.approvals.requests == ()


def test_a_player_rolls_nothing_more_until_the_waiting_rolls_are_answered(evening):
    request = evening.ask_for_leave()
    with pytest.raises(Refused, match="still waiting"):
        evening.ann.run(evening.placing())
    evening.controls.turn_down(request.id)
    assert not evening.ann.approvals.verdicts[-1].allowed
    assert evening.ann.run(evening.placing()).record


def test_a_request_that_would_now_do_something_else_is_not_carried_out(evening):
    request = evening.ask_for_leave()
    evening.gm.run(evening.placing(character=1, dice=(100,)))
    with pytest.raises(Changed):
        evening.gm.run(evening.gm.allowing(request))
    assert evening.gm.approvals.requests == (request,)


def test_one_player_has_only_so_many_requests_waiting(evening):
    request, approvals = evening.ask_for_leave(), evening.gm.approvals
    with pytest.raises(Queued, match="already waiting"):
        approvals.plus(request)
    with pytest.raises(Refused, match=f"{MAX_WAITING} of your requests"):
        for number in range(MAX_WAITING):
            approvals = approvals.plus(structs.replace(request, type=str(number)))


def test_the_desk_and_the_turn_reach_another_process(folder):
    evening = Evening(begin(library=folder))
    elsewhere = seat_at(folder.store("test"))
    request = evening.ask_for_leave()
    assert elsewhere.run(elsewhere.allowing(elsewhere.approvals.requests[0])).record.by == "Ann"
    assert evening.ann.approvals.verdicts[-1].request == request.id
    elsewhere.show_turn(Turn("Rolls", evening.mira))
    elsewhere.campaign.worker.shutdown()
    assert evening.table.turn == Turn("Rolls", evening.mira)


def test_only_the_gm_shows_a_turn_and_never_a_hidden_characters(evening):
    evening.gm.show_turn(Turn("Rolls", evening.spy))
    evening.ann.show_turn(Turn("Look at me", evening.mira))
    evening.gm.campaign.worker.shutdown()
    assert (evening.gm.turn.character, evening.table.turn, evening.ann.turn) == (evening.spy, None, None)


def test_a_players_ledger_is_their_own_and_the_tables_has_no_working(evening):
    evening.gm.run(evening.placing(of=evening.tobin))
    evening.ann.run(evening.placing())

    def lines(seat, wanted=None):
        return [said for number in seat.ledger.find(wanted) for said in seat.ledger.record(number).lines]

    assert {said.name for said in lines(evening.ann)} == {"Mira", ""}
    assert not evening.ann.ledger.events(len(evening.gm.ledger) - 1)
    assert {said.name for said in lines(evening.table)} == {"Mira", "Tobin", ""}
    assert not any(said.line.working for said in lines(evening.table) if said.name)
    assert not lines(evening.table, Filter(character=evening.spy))


def test_a_hidden_name_is_kept_out_of_what_a_player_is_told(gm):
    add(gm, "Vex", npc=True, hidden=True)
    add(gm, "Vex the Younger")
    assert (
        without_hidden_names("Vex teaches Vex the Younger. Vexing.", gm.state)
        == "someone teaches Vex the Younger. Vexing."
    )
