import json

import pytest

from tests.helpers import add, begin, cells, run
from tests.systems.orkfudge.helpers import Band
from xptui.common.refusal import Refused
from xptui.core.house_rules import ChangeRules
from xptui.core.journal.undo import Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_form import Cell
from xptui.systems.orkfudge.commands.orkums import ANOTHER_PLAYER, SAME_PLAYER

ROSTER = """Name,Player,EP,Cunning,Zhoosha,Gifts,Tell Stories (cunning),Spear
Grukk,Ann,{},good,2,Night Sight; Keen Nose,Great,
Urza,ann,{},,,,,Legendary 2nd
Mog,Bob,3,Poor,,,,Fair
"""


@pytest.fixture
def band():
    return Band(EP=7)


@pytest.fixture
def load(cli, tmp_path):
    """Imports a roster, and gives the result and everyone's EP."""
    cli("new", "orks", "--systems", "orkfudge")

    def load(text):
        (tmp_path / "orks.csv").write_text(text)
        result = cli("import", "orks", tmp_path / "orks.csv", "--system", "orkfudge")
        exported = json.loads(cli("export", "orks", "--format", "json").stdout)
        return result, [each["ep"] for each in exported["systems"]["orkfudge"]["orkums"]]

    return load


def played_by(band, name, player, *answers):
    return run(band.gm, EditCharacter(band[name], Details(player=player)), *answers)


@pytest.mark.parametrize("given", [(5, 5), (5, ""), ("", 5)])
def test_two_orks_of_one_player_share_one_balance_however_often_they_are_imported(load, cli, given):
    assert load(ROSTER.format(*given))[1] == [5, 3]
    before = cli("export", "orks", "--format", "json").stdout
    assert load(ROSTER.format(*given))[1] == [5, 3]
    assert cli("export", "orks", "--format", "json").stdout == before


def test_two_balances_for_one_player_are_refused(load):
    result, ep = load(ROSTER.format(5, 4))
    assert "5 EP for Grukk and 4 EP for Urza" in result.stderr
    assert ep == []


def test_an_import_that_respells_a_player_keeps_the_orkum(load):
    load(ROSTER.format(5, 5))
    result, ep = load("Name,Player\nGrukk,Anne\nUrza,Anne\nNew,Anne\n")
    assert (result.exit_code, ep) == (0, [5, 3])


def test_an_unknown_word_or_virtue_is_named(load):
    assert "not on the ladder" in load("Name,Spear (Prowess)\nMog,Awesome\n")[0].stderr
    assert (
        "Took “Spear (Luck)” for a skill (named with the brackets)" in load("Name,Spear (Luck)\nMog,Good\n")[0].stderr
    )


def test_ep_survives_a_new_spelling(band):
    played_by(band, "A", "PLAYER a")
    played_by(band, "A", "Anne", SAME_PLAYER)
    add(band.gm, "Heir", player="anne", orkfudge={"Courage": "Good"})
    assert (band.ep("A"), band.ep("Heir"), len(band.book.orkums)) == (7, 7, 3)


@pytest.mark.parametrize(("player", "ep"), [("Carl", 0), ("Player T", 0), ("Player B", 7)])
def test_an_ork_that_changes_hands_leaves_the_ep_behind(band, player, ep):
    before = band.gm.state
    played_by(band, "A", player, ANOTHER_PLAYER)
    add(band.gm, "Heir", player="Player A")
    assert (band.ep("A"), band.ep("Heir")) == (ep, 7)
    assert sum(each.ep for each in band.book.orkums.values()) == 14
    band.gm.run(Undo())
    assert band.gm.run(Undo()).after == before


def test_correcting_a_misspelt_player_joins_the_two_orkums(band):
    played_by(band, "B", "Player A", SAME_PLAYER)
    assert (band.ep("A"), band.ep("B"), len(band.book.orkums)) == (14, 14, 2)


def test_renamed_virtues_keep_their_levels_and_skills():
    band = Band(Prowess="Great")
    band.gm.run(ChangeRules({"orkfudge.virtues": "Heart, Wits, Grit, Skill at Arms, Brawn"}))
    band.gm.run(EditCharacter(band["A"], sheets={"orkfudge": cells({"wits": "Good", "Lying (Wits)": "Fair"})}))
    shown = {cell.header: cell.value for cell in SYSTEMS("orkfudge").form.cells(band.gm.state, band["A"])}
    wanted = {"Skill at Arms": "Great", "Wits": "Good", "Spear (Skill at Arms)": "Fair", "Lying (Wits)": "Fair"}
    assert shown.items() >= wanted.items()
    with pytest.raises(Refused, match="five names") as refused:
        band.gm.run(ChangeRules({"orkfudge.virtues": "Heart"}))
    assert refused.value.field == "orkfudge.virtues"


def test_a_sheet_comes_back_the_same_from_its_cells():
    band = Band(EP=7, Orkum="Red Fern", Gifts="Tough, Keen Nose", Trouble=2, Bonus=1, Herding="Legendary 2nd")
    written = [
        Cell(each.name, each.value, each.detail) for each in SYSTEMS("orkfudge").form.cells(band.gm.state, band["A"])
    ]
    other = begin("orkfudge")
    other.run(EditCharacter(None, Details("A"), {"orkfudge": tuple(written)}))
    read = SYSTEMS("orkfudge").form.cells(other.state, other.state.named("A").id)
    assert [Cell(each.name, each.value, each.detail) for each in read] == written
