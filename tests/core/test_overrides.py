"""The one way in which any command is refused, held for the GM, or previewed."""

import pytest

from tests.helpers import add, reopened, run
from xptui.common.refusal import Refused
from xptui.core.calendar import EndRun
from xptui.core.house_rules import ChangeRules, ChooseSystems, settings
from xptui.core.question import Asked, Changed
from xptui.core.registry import SYSTEMS
from xptui.systems.percentile.commands.awards import AwardRolls


@pytest.fixture
def mira(gm):
    return add(gm, "Mira", percentile={"Sword": 2.8})


def awards(character, scenario):
    return EndRun(1, (character,), awards=(AwardRolls(30, scenario, {character: 10}),))


def test_an_objection_waits_for_a_reason_which_the_ledger_keeps(gm, mira):
    with pytest.raises(Asked):
        gm.run(awards(mira, 60))
    assert len(gm.ledger) == 2
    run(gm, awards(mira, 60), "  ", "The saga's end")
    override = reopened(gm).ledger.record(3).override
    assert override.reason == "The saga's end" and len(override.rules) == 1


def test_a_preview_writes_nothing_and_says_what_the_entry_will(gm, mira):
    preview = gm.preview(awards(mira, 10))
    assert len(gm.ledger) == 2 and gm.state.run == 1
    outcome = gm.run(gm.attempt(awards(mira, 10), preview))
    assert (outcome.record.lines, outcome.after) == (preview.lines, preview.state)


def test_a_run_is_not_ended_twice(gm, mira):
    gm.run(awards(mira, 0))
    with pytest.raises(Changed, match="now at run 2"):
        gm.run(awards(mira, 0))


def test_a_system_that_is_turned_off_refuses_and_keeps_its_sheets(gm, mira):
    before = gm.state
    gm.run(ChooseSystems(("anime",)))
    with pytest.raises(Refused, match="does not use Percentile"):
        gm.run(awards(mira, 0))
    assert gm.run(ChooseSystems(tuple(SYSTEMS))).after == before


@pytest.mark.parametrize("setting", [each for key in SYSTEMS for each in settings(key)], ids=lambda each: each.id)
def test_every_house_rule_takes_its_own_values_and_names_a_bad_one(gm, setting):
    for value in setting.choices or ([] if setting.tidy else [setting.low, setting.high]):
        gm.run(ChangeRules({setting.id: str(value)}))
        assert setting.value(reopened(gm).state) == value
    with pytest.raises(Refused) as refusal:
        gm.run(ChangeRules({setting.id: "=?"}))
    assert refusal.value.field == setting.id
