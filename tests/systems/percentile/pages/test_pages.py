import pytest

from tests.helpers import add
from tests.systems.percentile.evening import Evening
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views.grids import Grids
from xptui.systems.percentile.views.waiting import Batch


@pytest.fixture
def evening(gm):
    return Evening(gm)


async def test_rolls_are_placed_with_their_odds_in_the_grid_that_the_gm_sees(serve, evening):
    gm, sword = evening.gm, evening.skill("Sword", evening.mira)
    phone = await (await serve(gm)).player(evening.mira, "/dice")
    assert "to gain" in (await phone.press("One more roll in Sword")).text
    work = Grids(gm).open(Batch(evening.mira, 1))
    assert work.placings[sword].experience == 1
    work.place(sword, "character", 2)
    Grids(gm).keep(work)
    assert "The figures have changed" in (await phone.press("Roll")).text
    await phone.press("Roll")
    assert phone.html.count('class="die') == 3
    await (await phone.press("Place the rolls that still wait")).press("Suggest")
    assert "8/8" in phone.text


async def test_rolls_that_need_approval_wait_and_a_yes_shows_their_dice(serve, evening):
    gm = evening.gm
    phone = await (await serve(gm)).player(evening.mira, "/dice?form=skill")
    await phone.press("Add it", name="Chess", justification="A long voyage", kind="mental")
    for label in ("Character", "One more roll in Chess", "Roll"):
        await phone.press(label)
    assert "wait for the GM" in phone.text and 'class="die' not in phone.html
    gm.run(gm.allowing(gm.approvals.requests[0]))
    assert 'class="die' in (await phone.get()).html


async def test_a_lesson_is_added_changed_and_removed_and_advice_is_taken(serve, gm):
    mira = add(gm, "Mira", percentile={"INT": 12, "DRV": 12, "PEX": 40, "MEX": 40, "Chess (mental)": 2.0})
    phone = await (await serve(gm)).player(mira, "/week")

    def week():
        return [(each.minutes, len(each.days)) for each in Percentile.of(gm.state).lessons]

    await (await phone.press("Add a lesson")).press("Save", skill="che", hours="2", partner="a bear")
    assert "Choose one of these" in phone.text
    await phone.press("Save", partner="")
    assert week() == [(120, 6)]
    await (await phone.press("Change")).press("Save", hours="1", days="Mon,Tue")
    assert week() == [(60, 2)]
    await (await phone.press("Remove")).press("Remove")
    assert week() == [(60, 1)]
    for label in ("What to train", "Chess", "Enrol"):
        await phone.press(label)
    assert phone.url.path == "/week" and "Planned: Chess" in phone.text
