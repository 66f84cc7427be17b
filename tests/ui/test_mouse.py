from tests.helpers import sample
from xptui.ui.widgets.question import QuestionDialog


async def click(table, rows, index):
    with table.app._context():
        await table.pilot.click(rows, offset=(3, rows.gutter.top + rows._header + index - rows.top))
    await table.press()


async def test_a_click_moves_the_cursor_and_a_second_chooses(play):
    table = await play(sample("anime"))
    await table.press("x")
    pick = table.app.screen
    await click(table, pick.rows, 2)
    assert (table.app.screen, pick.rows.index) == (pick, 2)
    await click(table, pick.rows, 2)
    assert f"{pick.options[pick.rows.key][0]}: who?" in table.text


async def test_a_click_on_an_ork_shows_its_traits_and_a_second_goes_to_them(play):
    table = await play(sample("orkfudge"), "fana")
    page = table.app.page
    last = max(at for at, key in enumerate(page.balances.keys) if key in table.state.characters)
    await click(table, page.balances, last)
    assert (page.cart.buyer, page.focused) == (page.balances.keys[last], page.balances)
    await click(table, page.balances, last)
    assert page.focused is page.traits


async def test_clicking_an_entry_does_not_undo_it(play):
    table = await play(sample("anime"), "ledger")
    entries = table.entries
    for _ in range(2):
        await click(table, table.app.page.entries, 1)
    assert table.entries == entries
    assert not isinstance(table.app.screen, QuestionDialog)
