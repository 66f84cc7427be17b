from tests.systems.spacemaster.commands.test_development import levelled
from tests.systems.spacemaster.helpers import sheet, skill


async def test_one_level_is_spent_and_the_next_is_finished_with_no_ranks(serve, gm):
    sam = levelled(gm)
    phone = await (await serve(gm)).player(sam, "/development")
    for label in ("One more rank of Piloting",) * 2 + ("One more rank of Gunnery", "One rank fewer of Gunnery"):
        await phone.press(label)
    assert "31 of 34 DP left" in phone.text
    await phone.press("Pay")
    assert (skill(gm, sam).ranks, skill(gm, sam, "Gunnery").ranks) == (6, 2)
    await phone.press("Finish it")
    assert not sheet(gm, sam).to_develop
