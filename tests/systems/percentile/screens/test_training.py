import pytest

from tests.helpers import add, begin, sample
from tests.systems.percentile.training import game, plan, school, skill
from tests.ui.driving import typed
from xptui.core.actor import Actor
from xptui.core.party import Details, EditCharacter
from xptui.core.seat import Seat


@pytest.fixture
def s():
    return school()


def climbing(hours="6", danger=""):
    """Old Harl teaches Mira and Tobin."""
    return [
        "n",
        *typed("clim"),
        "enter",
        *hours,
        "tab",
        *typed("old"),
        "tab",
        "tab",
        "down",
        "space",
        "tab",
        "tab",
        *danger,
    ]


def week(s):
    return [(each.days, [s.gm.state.name_of(id)[0] for id in each.people]) for each in game(s.gm).lessons]


async def test_mishap_dice_that_are_refused_stay_to_be_fixed(play, s):
    table = await play(s.gm, "training")
    await table.press(*climbing(danger="1"), "ctrl+s", "enter", ".", "down", "enter", *"90 91 25", "enter")
    assert "Type 2 dice, not 3" in table.text and "90 91 25" in table.text
    await table.press(*["backspace"] * 3, "enter")
    assert table.state.day == 2


async def test_the_best_teacher_is_offered_first_and_no_one_teaches_themself(play, s):
    table = await play(s.gm, "training")
    await table.press("n", *"karate", "enter", "2", "tab", "right")
    assert table.app.screen.fields.values["teacher"] == s.master
    await table.press(*"mira", "ctrl+s")
    assert "✗ The teacher is the only student" in table.text


async def test_four_weeks_of_climbing_with_a_mishap_rolled_and_undone(play, s):
    before = s.gm.state
    table = await play(s.gm, "training")
    await table.press(*climbing(danger="1"), "ctrl+s", "enter")
    assert "Cut to 3 h 20 by the physical limit" in table.text
    await table.press("down")
    assert "Cut to 5 h by the physical limit" in table.text
    await table.press(">", *typed("28"), "enter", "down", "enter", *typed("07 90 06 50 x 01"), "enter")
    assert "Mira Voss meets a mishap in Climbing on day 2" in table.text
    await table.type("A fall", "enter", "enter")
    await table.type("Rope burn", "enter", "enter")
    assert "Mira Voss  6 h 40  lost 22 days: hurt" in table.text
    await table.press("enter")
    await table.press("up")
    assert (table.state.day, skill(s.gm, s.mira, "Climbing").training_rolls) == (29, 1)
    assert "Mishap, day 2: A fall" in table.text
    await table.press("m")
    assert game(s.gm).sheet(s.mira).mishap is None
    await table.press("r", "enter", *"00", "enter", "r")
    assert skill(s.gm, s.mira, "Climbing").rank == 20
    await table.press("u", "u", "u", "u")
    assert table.state == before


async def test_the_limits_follow_the_hours_as_they_are_typed(play, s):
    table = await play(s.gm, "training")
    await table.press("n", *typed("kar"), "enter", "3")
    assert "2 h left: physical" in table.text
    await table.type(".5")
    assert "21/30" in table.text
    assert "1 h 30 left: physical" in table.text


async def test_twenty_five_hours_are_refused_and_what_was_typed_stays(play, s):
    table = await play(s.gm, "training")
    await table.press(*climbing("25"), "ctrl+s")
    assert "from 0 to 24, not “25”" in table.text
    await table.press("3", "ctrl+s")
    assert week(s) == [((0, 1, 2, 3, 4, 5), ["M", "T", "O"])]


async def test_backing_out_of_any_dialog_writes_nothing(play, s):
    table = await play(s.gm, "training")
    entries = table.entries
    await table.press(*climbing(), "enter", "escape", "escape", "p", "k", "escape", "z", "escape", "+", "5", "escape")
    assert (table.entries, table.app.tab) == (entries, "training")


async def test_a_day_is_copied_joined_repeated_and_removed(play, s):
    s.gm.run(plan("Karate", s.mira, 120, s.master, days=(0,)))
    table = await play(s.gm, "training")
    await table.press("y", "down", "v", "right", "right", "v")
    assert week(s) == [((0,), ["M", "T", "M"]), ((2,), ["T", "M"])]
    await table.press("=")
    assert week(s)[1] == ((2, 3, 4, 5, 6), ["T", "M"])
    await table.press("delete", "down", "enter")
    assert week(s) == [((0,), ["M", "T", "M"])]


async def test_a_lesson_is_changed_on_all_its_days(play, s):
    s.gm.run(plan("Karate", s.mira, 120, s.master))
    table = await play(s.gm, "training")
    await table.press("enter", "4", "ctrl+s")
    assert [(each.minutes, len(each.days)) for each in game(s.gm).lessons] == [(240, 6)]


async def test_meta_is_projected_to_the_day_it_runs_out(play, s):
    s.gm.run(plan("Karate", s.mira, 300, s.master))
    table = await play(s.gm, "training", (120, 40))
    await table.press("+", *typed("59"), "tab", *typed("79"), "ctrl+s", "z", *typed("herb"), "enter")
    assert "Meta/day 14 19 24 29 34 39 0" in table.text
    assert "Passive Herb Lore 0/40 h" in table.text
    await table.press(".", "+", *typed("59"), "tab", *typed("79"), "ctrl+s")
    assert "Meta runs out on day 5 (Fri)" in table.text


async def test_plan_writes_the_best_week(play, s):
    table = await play(s.gm, "training")
    await table.press("p", *typed("kar"))
    await table.press("ctrl+s", "w")
    assert skill(s.gm, s.mira, "Karate").training_rolls == 10


async def test_a_player_sees_and_plans_only_their_own_week(play, s):
    ghost = add(s.gm, "Ghost", npc=True, hidden=True, percentile={"Karate": 9})
    s.gm.run(plan("Karate", s.mira, 60, ghost))
    table = await play(Seat(s.gm.campaign, Actor("player", "Ann", s.mira)), "training")
    assert "The GM arranged this lesson" in table.text
    assert not [word for word in ("Ghost", "Tobin", "min a roll") if word in table.text]
    await table.press("w", "n", *typed("herb"), "enter", "2", "ctrl+s")
    assert (table.state.day, [each.name for each in game(s.gm).studies(s.mira)]) == (1, ["Karate", "Herb Lore"])


async def test_names_stay_text_and_a_small_window_does_no_harm(play, s):
    s.gm.run(EditCharacter(s.mira, Details("Bob [/]")))
    s.gm.run(plan("Karate", s.mira, 120, s.master))
    table = await play(s.gm, "training", (40, 12))
    await table.press("e", "escape", "p", "escape")
    await table.pilot.resize_terminal(120, 40)
    await table.press()
    assert "Bob [/], day 1" in table.text


async def test_an_empty_week_says_what_to_press(play):
    table = await play(begin("percentile"), "training")
    await table.press("n", "p", "z", "right")
    assert "Press o" in table.text


LOOKS = {
    "small": ((80, 24), ()),
    "large": ((160, 50), ()),
    "lesson": ((80, 24), ("down", "e")),
    "plan": ((80, 24), "p"),
}


@pytest.mark.parametrize("name", LOOKS)
def test_the_look(snap, name):
    size, keys = LOOKS[name]
    assert snap(sample("percentile"), "training", *keys, size=size)
