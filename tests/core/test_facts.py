import json

from tests.helpers import add, reopened
from xptui.core.actor import TABLE, Actor
from xptui.core.journal.undo import Undo
from xptui.core.party import EditCharacter
from xptui.core.seat import Seat
from xptui.core.sheet_form import Cell
from xptui.core.views import roster
from xptui.core.views.editor import SheetDraft
from xptui.exchange.catalogue import exports
from xptui.exchange.state_json import state_json


def elf(gm):
    gm.run(EditCharacter(id := add(gm, "Ada"), facts={"Race": "Moon elf", "Age": "31"}))
    return id


def test_facts_are_changed_removed_saved_and_undone(gm):
    ada = elf(gm)
    assert not gm.run(EditCharacter(ada, facts={"RACE": "Moon elf", "Gold": ""})).record
    gm.run(EditCharacter(ada, facts={"race": "Orc", "AGE": ""}))
    assert json.loads(state_json("", reopened(gm).state))["characters"][0]["facts"] == {"Race": "Orc"}
    gm.run(Undo())
    assert gm.state.character(ada).facts == {"Race": "Moon elf", "Age": "31"}


def test_a_fact_is_seen_by_those_who_may_see_the_sheet(gm):
    ada, bo = elf(gm), add(gm, "Bo")

    def sees(actor):
        seat = Seat(gm.campaign, actor)
        sheet = roster.sheet(seat, seat.state.character(ada), "percentile")
        taken = [list(each.make(None)) for each in exports(seat, 1).values()]
        return ["Moon elf" in repr(each) for each in (seat.state, sheet, taken)]

    assert all(sees(gm.actor)) and all(sees(Actor("player", "Ann", ada)))
    assert not any(sees(Actor("player", "Ben", bo))) and not any(sees(TABLE))


def test_the_editor_adds_renames_and_removes_facts(gm):
    ada = elf(gm)
    draft = SheetDraft(gm.state, gm.state.character(ada), "percentile")
    draft.put(0, Cell("RACE", "Moon elf", "fact"))
    draft.put(2, Cell("INT", "keen", "Fact"))
    del draft.cells[1]
    gm.run(draft.command(*({each.key: each.value for each in fields} for fields in (draft.details, draft.stats))))
    assert gm.state.character(ada).facts == {"RACE": "Moon elf", "INT": "keen"}
