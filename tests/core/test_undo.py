import pytest

from tests.helpers import reopened, run
from tests.systems.anime.table import hero, sheet
from xptui.common.refusal import Refused
from xptui.core.calendar import AdvanceDays
from xptui.core.journal import replay as history
from xptui.core.journal.undo import Redo, Undo
from xptui.core.question import Asked
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.spending import Spend


@pytest.fixture
def mira(gm):
    return hero(gm, exp=0)


def award(gm, character, exp):
    return gm.run(AwardExp((character,), exp, reason="Bravery")).record.n


def spend(gm, character, exp):
    return gm.run(Spend(character, "own-roll", 2 * exp)).record.n


def test_undo_steps_back_through_the_entries_and_redo_forward(gm, mira):
    states = [gm.state]
    for exp in (1, 10, 100):
        award(gm, mira, exp)
        states.append(gm.state)
    for expected in reversed(states[:-1]):
        assert gm.run(Undo()).after == expected
    for expected in states[1:]:
        assert gm.run(Redo()).after == expected
    assert len(gm.ledger) == 2 + 3 * 3


def test_an_old_entry_is_undone_alone_when_the_later_ones_still_hold(gm, mira):
    first = award(gm, mira, 100)
    award(gm, mira, 90)
    spend(gm, mira, 80)
    gm.run(Undo(first))
    assert sheet(reopened(gm), mira).exp == 10


def test_dependents_are_named_and_undone_together_and_redone_together(gm, mira):
    first = award(gm, mira, 100)
    bought = spend(gm, mira, 80)
    with pytest.raises(Asked, match=f"#{bought} Mira spent 80 exp") as asked:
        gm.run(Undo(first))
    assert sheet(gm, mira).exp == 20
    run(gm, Undo(first), *asked.value.question.choices)
    assert sheet(gm, mira).exp == 0
    gm.run(Redo())
    assert sheet(reopened(gm), mira).exp == 20


def test_an_entry_is_not_redone_without_what_it_built_on(gm, mira):
    award(gm, mira, 100)
    bought = spend(gm, mira, 80)
    gm.run(Undo())
    gm.run(Undo())
    with pytest.raises(Refused, match=f"#{bought} cannot be redone"):
        gm.run(Redo(bought))


def test_a_new_entry_ends_plain_redo_but_the_ledger_can_still_redo(gm, mira):
    first = award(gm, mira, 5)
    gm.run(Undo())
    award(gm, mira, 7)
    with pytest.raises(Refused, match="nothing to redo"):
        gm.run(Redo())
    gm.run(Redo(first))
    assert sheet(gm, mira).exp == 12


def test_undoing_an_undo_brings_its_entry_back(gm, mira):
    award(gm, mira, 5)
    gm.run(Undo(gm.run(Undo()).record.n))
    assert sheet(gm, mira).exp == 5


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (Undo(), "nothing to undo"),
        (Undo(1), "#1 cannot be"),
        (Undo(9), "no entry #9"),
        (Redo(1), "is not undone"),
    ],
)
def test_what_cannot_be_taken_back_is_refused(gm, command, cause):
    with pytest.raises(Refused, match=cause):
        gm.run(command)
    assert len(gm.ledger) == 1


def test_an_undo_with_too_many_dependents_is_refused(gm, monkeypatch):
    monkeypatch.setattr(history, "MAX_DEPENDENTS", 3)
    for _ in range(5):
        gm.run(AdvanceDays(1))
    with pytest.raises(Refused, match="More than 3 later entries depend"):
        gm.run(Undo(2))
    assert gm.state.day == 6
