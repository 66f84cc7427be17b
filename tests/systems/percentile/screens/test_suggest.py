"""Odds and Suggest in the dice grid, and moving between characters."""

import pytest

from tests.helpers import add, begin, reopened
from tests.systems.percentile.evening import Evening
from tests.systems.percentile.training import game, plan, school, skill
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.systems.percentile.commands.awards import AwardRolls, MarkSkill


@pytest.fixture
def gm():
    """Mira has 6 experience rolls and 4 character rolls, and used all three of her skills."""
    gm = begin("percentile")
    mira = add(gm, "Mira", percentile={"Axe": 3, "Bow": 9, "Lore": 5})
    for id in game(gm).sheet(mira).skills:
        gm.run(MarkSkill(mira, id))
    gm.run(EndRun(1, (mira,), awards=(AwardRolls(6, 0, {mira: 4}),)))
    return gm


@pytest.fixture
def evening():
    return Evening(begin("percentile"))


def placed(table):
    return [(each.experience, each.character) for each in table.app.screen.board.grid.work.placings.values()]


async def test_placed_rolls_show_their_exact_odds(play, gm):
    table = await play(gm, "dice")
    await table.press("1", "up")
    assert "1 roll: 70% to gain, +0.10 expected" in table.text
    assert "30%  40%  30%" in table.text and "+0.0 +0.1 +0.2" in table.text
    await table.press("+")
    assert "2 rolls: 91% to gain" in table.text


async def test_a_suggestion_stays_editable_and_is_what_gets_rolled(play, gm):
    table = await play(gm, "dice")
    await table.press("g")
    assert placed(table) == [(3, 4), (0, 0), (3, 0)]
    await table.press("]", "1", "r")
    assert "on 8 dice" in table.text


@pytest.mark.parametrize(
    ("keys", "suggestion"),
    [
        (("end", "*", "g"), [(3, 0), (0, 0), (3, 4)]),
        (("i", "g"), [(0, 0), (3, 0), (3, 4)]),
        (("g", "i"), [(0, 0), (3, 0), (3, 4)]),
        (("g", "i", "i"), [(3, 4), (0, 0), (3, 0)]),
        (("down", "2", "up", "p", "g"), [(3, 4), (2, 0), (1, 0)]),
        (("g", "2", "*"), [(2, 4), (0, 0), (3, 0)]),
    ],
)
async def test_a_player_steers_suggest(play, gm, keys, suggestion):
    table = await play(gm, "dice")
    await table.press(*keys)
    assert placed(table) == suggestion


async def test_wishes_survive_quitting(play, gm):
    table = await play(gm, "dice")
    await table.press("i")
    await table.stop()
    table = await play(reopened(gm), "dice")
    await table.press("g")
    assert "✗ Axe" in table.text and placed(table)[0] == (0, 0)


async def test_a_player_suggests_and_rolls_but_types_no_dice(play, evening):
    table = await play(evening.ann, "dice")
    await table.press("g")
    assert "27 rolls left unplaced" in table.text and "Tobin" not in table.text
    await table.press("enter", "r")
    assert "on 13 dice" in table.text


async def test_the_table_follows_the_turn_and_each_typed_die(play, evening):
    def turn():
        evening.gm.campaign.worker.submit(int).result()
        return evening.table.turn

    table = await play(evening.gm, "dice")
    assert (turn().character, turn().throws) == (evening.mira, ())
    await table.press("tab", "3", "up", "enter", *"71 05 9")
    assert (turn().character, turn().throws[0].dice) == (evening.tobin, (("71", True), ("05", False)))
    await table.press("enter", "r")
    assert turn() is None


async def test_undoing_a_characters_rolls_goes_back_to_their_grid(play, evening):
    table = await play(evening.gm, "dice")
    await table.press("g", "r", "enter")
    assert "Tobin · run 1" in table.text
    await table.press("u")
    assert "Mira · run 1" in table.text and placed(table)[0][0] == 3


async def test_mending_a_typed_die_leaves_the_apps_dice_as_they_fell(play, gm):
    def dice():
        (made,) = gm.ledger.events(len(gm.ledger))
        return [die.value for skill in made.skills for die in skill.dice()]

    table = await play(gm, "dice")
    await table.press("g", "enter", *"71", "escape", "r")
    first = dice()
    await table.press("u", "enter", "ctrl+u", *"17", "escape", "r")
    assert (first[0], dice()) == (71, [17, *first[1:]])


async def test_the_whole_partys_left_overs_are_discarded_at_once(play, evening):
    table = await play(evening.gm, "dice")
    await table.press(*["g", "r", "enter"] * 2, "tab", "X", "down", "enter")
    assert not any(sheet.pools for sheet in game(evening.gm).sheets.values())
    await table.press("u")
    assert sum(len(sheet.pools) for sheet in game(evening.gm).sheets.values()) == 2


async def test_undoing_the_awards_of_an_earlier_run_brings_its_draft_back(play):
    gm = begin("percentile")
    add(gm, "Mira")
    table = await play(gm)
    await table.press("a", "enter", "enter", *"14", "enter")
    assert "No skill is marked as used for Mira" in table.text
    await table.press("enter", "a", "enter", "enter", "2", "enter", "enter", "u", "u", "a")
    assert "30 experience + 14 character" in table.text


async def test_going_round_the_table_passes_over_last_runs_leftovers(play, evening):
    table = await play(evening.gm, "dice")
    await table.press(*["g", "r", "enter"] * 2, "a", "enter", "enter", "2", "enter", "2", "enter", "enter")
    await table.press("g", "r", "enter")
    assert "Tobin · run 2" in table.text
    await table.press("g", "r", "enter", "tab", "tab")
    assert "· run 1" in table.text
    await table.press("X", "enter")
    assert sorted(len(sheet.pools) for sheet in game(evening.gm).sheets.values()) == [0, 1, 2]


async def test_training_rolls_open_on_the_chosen_character_and_follow_what_is_earned(play):
    s = school()
    s.gm.run(plan("Karate", (s.mira, s.tobin), 180, s.master))
    s.gm.run(AdvanceDays(2))
    table = await play(s.gm, "training")
    await table.press("down", "r")
    assert "Tobin Reed · training" in table.text and "Climbing" not in table.text
    await table.press("-", "t", ".", "r")
    assert "Training 2/3" in table.text
    await table.press("r")
    assert skill(s.gm, s.tobin, "Karate").training_rolls == 1


def test_a_suggestion_with_room(snap, gm):
    assert snap(gm, "dice", "down", "2", "up", "p", "down", "*", "g", size=(120, 40))


async def test_the_screen_opens_past_left_overs_and_does_not_call_them_rolled(play, evening):
    table = await play(evening.gm, "dice")
    await table.press("g", "r", "o", "d")
    first, second = table.state.party
    assert f"●{second.name}" in table.text
    assert f"{first.name} {game(evening.gm).sheet(first.id).rolls_waiting} left" in table.text
