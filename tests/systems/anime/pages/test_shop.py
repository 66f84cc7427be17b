from tests.systems.anime.table import hero, sheet, trait


async def test_an_effect_is_started_paid_by_the_round_and_ended(serve, gm):
    mira = hero(gm)
    phone = await (await serve(gm)).player(mira, "/in-play")
    await (await phone.press("Stall an enemy")).press("Spend")
    round = 2000 - sheet(gm, mira).exp
    await phone.press("Pay the next round")
    assert round and sheet(gm, mira).exp == 2000 - 2 * round
    assert "Pay the next round" not in (await phone.press("End Stall")).text


async def test_a_cart_is_filled_changed_and_paid_and_shows_in_the_account(serve, gm):
    mira = hero(gm)
    phone = await (await serve(gm)).player(mira, "/for-good")
    await (await phone.press("Several points of Strength")).press("Add to the cart", quantity="3")
    await (await phone.press("Add Logic")).press("Take out +1 Logic")
    assert "Total 60 exp" in phone.text
    await (await phone.press("Pay")).press("Account")
    assert trait(gm, mira, "Strength").rating.max == 63 and "−60 1,940 left" in phone.text
