import pytest

from tests.helpers import add, reopened
from xptui.common.refusal import Refused
from xptui.core.journal.undo import Undo
from xptui.core.registry import SYSTEMS
from xptui.core.trait_names import RenameTrait


def traits(gm, system, id):
    return {each.name: each.value for each in SYSTEMS(system).form.traits(gm.state, id)}


@pytest.mark.parametrize(
    ("system", "values", "added", "higher"),
    [
        ("percentile", ("0.4", "3.0"), "3.4", "3.0"),
        ("spacemaster", ("5", "2"), "7", "5"),
        ("anime", ("10", "30/35"), "40/45", "30/35"),
        ("orkfudge", ("Great", "Good"), "Great", "Great"),
    ],
)
def test_a_skill_is_renamed_for_all_and_merged_where_both_are(gm, system, values, added, higher):
    mira = add(gm, "Mira", player="Ann", **{system: dict(zip(("Swiming", "Swimming"), values, strict=True))})
    tobin = add(gm, "Tobin", player="Ben", **{system: {"Swiming": values[0]}})
    before = gm.state
    for adding, value in ((True, added), (False, higher)):
        merged = gm.run(RenameTrait(system, "swiming", "Swimming", add=adding)).events[0]
        ids = [each.id for each in SYSTEMS(system).form.traits(before, mira)]
        assert sorted(ids) == [merged.gone.id, merged.kept.id]
        assert [traits(reopened(gm), system, id) for id in (mira, tobin)] == [
            {"Swimming": value},
            {"Swimming": values[0]},
        ]
        gm.run(Undo())
        assert gm.state == before


def test_a_skill_that_no_one_has_is_refused(gm):
    add(gm, "Mira", percentile={"Sword": 3})
    with pytest.raises(Refused, match="not on the sheet"):
        gm.run(RenameTrait("percentile", "Axe", "Axes"))


async def test_a_merge_by_keyboard(play, gm):
    mira = add(gm, "Mira", percentile={"Swiming": 0.4, "Swimming": 3})
    table = await play(gm)
    await table.press("enter", "M", *"Swimming")
    assert "Swiming 0.4 merged into Swimming (physical 6) 3.0 → 3.4" in table.text
    await table.press("ctrl+s")
    assert traits(gm, "percentile", mira) == {"Swimming": "3.4"}
