"""Every command of every system, sent by a player and by the table; and all that either can read."""

from random import Random

import pytest
from msgspec import structs

from tests.core.wild import Wild, kinds
from tests.stories.secretive import SECRETS, leaked, secretive
from xptui.common.refusal import Refused
from xptui.core.host_controls import HostControls
from xptui.core.journal.undo import Redo, Undo
from xptui.core.sharing.approvals import Approvals, Queued
from xptui.exchange.catalogue import exports

PLAYERS_MAY = {
    "percentile": {"PlaceRolls", "PlanWeek", "ChoosePassive"},
    "anime": {"Spend", "Buy", "SetHp", "EndEffects", "SetGoal", "PayRound"},
    "orkfudge": {"Spend", "TradeBonus"},
    "spacemaster": {"Develop"},
}
LOCKED = {
    ("spacemaster", "Develop"),
    ("anime", "Spend"),
    ("anime", "Buy"),
    ("anime", "PayRound"),
    ("orkfudge", "Spend"),
    ("orkfudge", "TradeBonus"),
}


def named(kind):
    return kind.__module__.split(".")[2], kind.__name__


def made_up(kind, state, character, times):
    for seed in range(times):
        wild = Wild(Random(seed), state)
        wild.character = character
        yield wild.command(kind)


def of_the_others(state, character):
    system_states = {
        key: {id: s for id, s in game.sheets.items() if id != character} for key, game in state.system_states.items()
    }
    return system_states, state.characters, state.run, state.day, [game.rules for game in state.system_states.values()]


@pytest.mark.parametrize("kind", [*kinds(), Undo, Redo], ids=lambda kind: ".".join(named(kind)))
def test_a_player_changes_only_their_own_sheet_and_learns_no_secret_and_the_table_does_nothing(kind):
    gm, ann, table = secretive()
    system, name = named(kind)
    allowed, own = name in PLAYERS_MAY.get(system, ()), ann.actor.first
    others = of_the_others(gm.state, own)
    for character in (own, gm.state.party[1].id, gm.state.named("Master Oduya").id):
        for command in made_up(kind, gm.state, character, 25 if allowed else 3):
            with pytest.raises(Refused, match="only watches"):
                table.run(command)
            try:
                assert not leaked(ann.preview(command))
                outcome = ann.run(command)
            except Refused as refusal:
                assert not leaked((str(refusal), ann.approvals))
                assert allowed or str(refusal) == "Only the GM can do that."
                assert isinstance(refusal, Queued) == bool(gm.approvals.requests)
                gm.campaign.shared.approvals.post(Approvals())
            else:
                assert allowed and not leaked(outcome)
                if outcome.record:
                    written = gm.ledger.record(outcome.record.n)
                    assert (written.by, written.override) == ("Ann", None)
    assert of_the_others(gm.state, own) == others


def test_the_lock_stops_every_way_of_spending_and_nothing_else():
    gm, ann, _ = secretive()
    HostControls(gm).lock_spending(True)
    stopped = set()
    for kind in kinds():
        for command in made_up(kind, gm.state, ann.actor.first, 4):
            try:
                ann.run(command)
            except Refused as refusal:
                stopped |= {named(kind)} if "locked spending" in str(refusal) else set()
    assert stopped == LOCKED


def everything(seat):
    ledger = seat.ledger
    entries = [(ledger.record(n), ledger.events(n)) for n in range(1, len(ledger) + 1)]
    texts = [list(each.make(None)) for run in range(1, seat.state.run + 1) for each in exports(seat, run).values()]
    return structs.astuple(seat.state), entries, texts


def test_no_state_ledger_export_or_recap_holds_a_secret_but_the_gms():
    gm, ann, table = secretive()
    assert len(leaked(everything(gm))) == len(SECRETS)
    assert not leaked(everything(ann))
    assert not leaked(everything(table))
