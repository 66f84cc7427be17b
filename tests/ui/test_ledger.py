import pytest

from tests.helpers import begin, sample
from tests.systems.anime.table import hero, sheet
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.spending import Spend


@pytest.fixture
def gm():
    gm = begin("anime")
    mira, tobin = hero(gm, 0), hero(gm, 0, "Tobin")
    gm.run(AwardExp((mira,), 100, reason="Held the bridge"))
    gm.run(AwardExp((tobin,), 7, reason="A good pun"))
    gm.run(Spend(mira, "own-roll", 160))
    return gm


def exp(table, name):
    return sheet(table.app.seat, table.state.named(name).id).exp


async def test_enter_undoes_the_chosen_entry_and_redoes_it(play, gm):
    table = await play(gm, "ledger")
    await table.press("down", "enter")
    assert (exp(table, "Mira"), exp(table, "Tobin")) == (20, 0)
    assert "↶ Undone" in table.text
    await table.press("enter")
    assert exp(table, "Tobin") == 7


async def test_an_undo_says_what_it_took_back(play, gm):
    table = await play(gm, "ledger")
    await table.press("u", "home")
    assert "Mira spent" in table.text.partition("Undo ─")[2].partition("╰")[0]
    await table.press("escape")
    assert table.app.tab == "roster"


async def test_undoing_under_later_work_names_it_and_can_be_declined(play, gm):
    table = await play(gm, "ledger")
    await table.press("down", "down", "enter")
    assert "1 later entry depends on it" in table.text and "spent 80 exp" in table.text
    await table.press("escape")
    assert table.entries == 6
    await table.press("enter", "enter")
    assert (exp(table, "Mira"), exp(table, "Tobin"), table.entries) == (0, 7, 7)


async def test_the_filter_narrows_by_character_and_kind_and_escape_clears_it(play, gm):
    table = await play(gm, "ledger")
    await table.press("/", "m", "i", "tab", "tab", "a", "w", "enter")
    assert "Ledger · Mira · award" in table.text and "Held the bridge" in table.text
    assert "A good pun" not in table.text and "Shift" not in table.text
    await table.press("escape")
    assert "A good pun" in table.text


async def test_a_run_that_has_not_been_played_is_refused_in_the_filter(play, gm):
    table = await play(gm, "ledger")
    await table.press("/", "tab", "9", "enter")
    assert "✗ Run" in table.text


async def test_end_reaches_the_first_entry_of_a_long_ledger(play):
    table = await play(sample(), "ledger")
    await table.press("end")
    assert "#1 Systems" in table.text


def test_the_ledger(snap):
    assert snap(sample("percentile"), "ledger", "down")


def test_the_wide_ledger(snap):
    assert snap(sample("percentile"), "ledger", "/", "b", "enter", size=(160, 50))


@pytest.mark.parametrize("keys", [["down"], ["/", *"bridge", "enter"]], ids=["moved", "searched"])
async def test_it_keeps_its_place_until_something_is_done_elsewhere(play, gm, keys):
    table = await play(gm, "ledger")
    await table.press(*keys)
    chosen = table.app.page.entries.key
    await table.press("o", "l")
    assert table.app.page.entries.key == chosen != table.entries
    await table.press("o", "m", "l")
    assert table.app.page.entries.key == table.entries
