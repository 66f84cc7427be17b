import pytest

from xptui.systems.anime.state import Anime
from xptui.systems.anime.views.shorthand import read_awards
from xptui.systems.anime.views.steps import short_name


def balances(table):
    return [Anime.of(table.state).sheet(each.id).exp for each in table.state.party]


@pytest.mark.parametrize(
    ("keys", "after"),
    [
        ((*"role", "enter", "enter", "enter", "enter"), [145, 35, 510, 0]),
        ((*"idea", "enter", *"tob", "enter", "9", "enter"), [120, 44, 510, 0]),
        ((*"major", "enter", "enter", *"60", "enter"), [180, 95, 570, 0]),
        ((*"silly", "enter", *"sev", "enter", "space", "down", "down", "space", "enter", "enter"), [122, 35, 512, 0]),
        ((*"else", "enter", *"kes", "enter", *"333", "enter", *"Back pay", "enter"), [120, 35, 510, 333]),
        ((*"role", "enter", "enter", *"41", "enter", *"Wept", "enter"), [161, 35, 510, 0]),
    ],
)
async def test_a_quick_award_is_one_entry(play, gm, keys, after):
    table = await play(gm)
    before = table.entries
    await table.press("x", *keys)
    assert (balances(table), table.entries) == (after, before + 1)


async def test_backing_out_or_a_blank_amount_awards_nothing(play, gm):
    table = await play(gm, "ledger")
    before = table.entries
    await table.press("x", "escape", "x", "enter", "escape", "x", "enter", "enter", "backspace", "enter")
    assert "✗ An award of exp is a whole number" in table.text
    await table.press("escape")
    assert (table.entries, len(table.app.screen_stack)) == (before, 1)


async def test_the_wizard_awards_the_group_and_each_character(play, gm):
    table = await play(gm, "awards")
    before = table.entries
    await table.press("enter", *"quest", "enter", "enter")
    assert "✗" in table.text and "several deeds" in table.text
    await table.press("ctrl+u", *"major 60", "enter", *"role, silly", "enter", *"7: the map", *["enter"] * 3)
    assert (balances(table), table.entries) == ([207, 102, 570, 0], before + 1)


def test_each_name_that_the_wizard_lists_can_be_typed():
    deeds = Anime().deeds
    assert [each.deed for each in read_awards(", ".join(map(short_name, deeds)), deeds)] == deeds


def test_the_quick_award(snap, gm):
    assert snap(gm, "roster", "x", *"major", "enter", "enter")


def test_the_wizards_step(snap, gm):
    assert snap(gm, "awards", "enter", *"minor", "down", *"role 45, silly")
