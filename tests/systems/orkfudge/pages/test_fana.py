from tests.systems.orkfudge.helpers import Band
from xptui.systems.orkfudge.rules.ladder import show_level


async def test_ep_raise_a_skill_and_a_gift_waits_for_the_gm_and_comes_back_with_a_no(serve):
    band = Band("A", EP=30)
    site = await serve(band.gm)
    phone = await site.player(band["A"], "/fana")
    await (await phone.press("Raise Spear")).press("Pay")
    assert show_level(band.sheet("A").trait_named("Spear").level) == "Good" and band.ep("A") < 30
    await (await phone.press("A gift")).press("Add to the cart", name="Night Sight")
    assert "Waiting for the GM" in (await phone.press("Pay")).text
    site.controls.turn_down(band.gm.approvals.requests[0].id)
    assert "Gift: Night Sight" in (await phone.get()).text


async def test_an_item_spends_its_own_fana_and_another_orkum_is_out_of_reach(serve):
    band = Band(EP=30)
    axe = band.item("Axe", fana=9)
    phone = await (await serve(band.gm)).player(band["A"], f"/fana?for={band['B']}")
    assert "Player B" not in phone.text
    await (await phone.press("Axe")).press("A new trait")
    await (await phone.press("Add to the cart", name="Chop", condition="felling trees")).press("Pay")
    assert band.gm.approvals.requests or band.book.items[axe].fana < 9
    assert band.ep("A") == 30
