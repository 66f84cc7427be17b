import json
from fractions import Fraction

import pytest
from msgspec import structs

from tests.helpers import add, cells
from tests.systems.spacemaster.helpers import add_pilot, master_pilot, said, sheet, skill
from xptui.common.refusal import Refused
from xptui.core.calendar import AdvanceDays
from xptui.core.party import EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_form import Cell

ROSTER = """\
Name,Player,XP,DP,Constitution,Agility,Self-Discipline,Memory,Reasoning,Factor,Piloting (1/2),Piloting (3/7),Gunnery
Sam Solo,Player 1,"30,000",34,,,,,,0.1,4,,2 (5)
Zoë Ashgrove,Player 2,63500,40,95,88,76,91,83,,,6 (trained at level 5; Freighter +2),
"""


def edit(gm, character, *changed):
    return gm.run(EditCharacter(character, sheets={"spacemaster": changed}))


def test_a_roster_is_imported_once_however_often_it_is_given(cli, tmp_path):
    (file := tmp_path / "crew.csv").write_text(ROSTER, encoding="utf-8")
    cli("new", "crew", "--systems", "spacemaster")
    for _ in range(2):
        assert cli("import", "crew", file, "--system", "spacemaster").exit_code == 0
    assert "2 entries" in cli("check", "crew").stdout
    exported = json.loads(cli("export", "crew", "--format", "json").stdout)
    sam, zoe = (each["spacemaster"] for each in exported["characters"])
    assert [(each["xp"], each["level"], each["factor"]) for each in (sam, zoe)] == [
        (30_000, 3, "0.1"),
        (63_500, 5, "0.134"),
    ]
    assert [(each["name"], each["ranks"], each["cost"]) for each in sam["skills"]] == [
        ("Piloting", 4, "1/2"),
        ("Gunnery", 2, "5"),
    ]
    [piloting] = zoe["skills"]
    assert (piloting["cost"], piloting["trained_at"], piloting["specialties"]) == ("3/7", 5, {"Freighter": 2})


def test_a_typed_factor_goes_before_the_stats(gm):
    kit = add(gm, "Kit", spacemaster=dict.fromkeys(("Co", "Ag", "SD", "Me", "Re"), 70) | {"Factor": "0.2"})
    assert sheet(gm, kit).factor == Fraction("0.2")
    edit(gm, kit, Cell("Factor", ""))
    assert sheet(gm, kit).factor == Fraction("0.3")


def test_the_cells_of_a_sheet_make_the_same_sheet(gm):
    values = {"Factor": "2/15", "Piloting (2/*)": "4 (trained at level 0; X-1 + Mk 2 +3; 桜 +1)", "Chess": 0}
    kit, twin = add(gm, "Kit", spacemaster=values), add(gm, "Twin")

    def bare(character):
        return [structs.replace(cell, id="") for cell in SYSTEMS("spacemaster").form.cells(gm.state, character)]

    edit(gm, twin, *bare(kit))
    assert bare(twin) == bare(kit)
    assert skill(gm, twin).specialties == {"X-1 + Mk 2": 3, "桜": 1}


def test_importing_bare_ranks_keeps_the_cost_and_the_once_a_level_mark(gm):
    kit = add(gm, "Kit", spacemaster={"Piloting (1/2)": "4 (trained at level 0)"})
    edit(gm, kit, *cells({"piloting": 5}))
    assert (skill(gm, kit).ranks, str(skill(gm, kit).cost), skill(gm, kit).trained_at) == (5, "1/2", 0)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"Piloting (1//2)": 4}, "“1//2” is not a cost"),
        ({"Piloting": "4.5"}, "whole number from 0 to 999"),
        ({"Piloting": "4 (ace)"}, "“ace” is not understood"),
        ({"DP": 0}, "from 1 to 999"),
        ({"Factor": 0}, r"from 0\.01"),
        ({"Memory": "high"}, "from 1 to 200"),
        ({"Level": 3}, "The level follows from XP"),
    ],
)
def test_a_bad_cell_is_refused(gm, values, message):
    with pytest.raises(Refused, match=message):
        add(gm, "Kit", spacemaster=values)
    assert not gm.state.characters


def test_a_skill_that_is_being_studied_can_be_renamed_but_not_removed(gm):
    sam = add_pilot(gm)
    gm.run(master_pilot(sam))
    id = skill(gm, sam).id
    with pytest.raises(Refused, match="Piloting is being studied"):
        edit(gm, sam, Cell("Piloting", "", "", id))
    edit(gm, sam, Cell("Helm", "4", "1/2", id))
    assert "Sam Solo finished a course: Helm 4 → 20 ranks" in said(gm.run(AdvanceDays(261)))


def test_the_export_has_the_course_under_way(gm):
    sam = add_pilot(gm)
    gm.run(master_pilot(sam))
    gm.run(AdvanceDays(14))
    course = SYSTEMS("spacemaster").export(gm.state, sam)["course"]
    assert (course["studied"], course["days"], course["last_day"], course["skills"][0]["ranks"]) == (10, 187, 261, 16)
