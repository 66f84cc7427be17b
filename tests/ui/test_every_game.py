"""What all systems share, by keyboard: signed numbers, names, keys that do not apply, awards and deaths."""

import pytest

from tests.helpers import add, begin, sample
from xptui.core.actor import Actor
from xptui.core.awards import Award, reward_of
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.exchange.recap import recap
from xptui.systems.orkfudge.commands.items import SaveItem
from xptui.systems.orkfudge.state import OrkFudge


def cell(table, name):
    form = SYSTEMS(table.state.systems[0]).form.at(table.state)
    return next(each.value for each in form.cells(table.state, table.state.party[0].id) if each.name == name)


@pytest.mark.parametrize(
    ("system", "name", "before", "typed", "shown", "after"),
    [
        ("anime", "Exp", 45, "+20", "45 → 65", "65"),
        ("anime", "HP", "-5/30", "+3", "-5/30 → -2/30", "-2/30"),
        ("anime", "HP", 30, "=-5", "30 → -5/30", "-5/30"),
        ("spacemaster", "Piloting", 4, "+2", "4 → 6", "6"),
        ("percentile", "XPM", -5, "-5", "-5 → -10", "-10"),
        ("percentile", "Écriture", "3.7 (2 failures)", "-0.5", "→ 3.2", "3.2 (2 failures)"),
        ("orkfudge", "Spear", "Superb", "+1", "Good", "Good"),
    ],
)
async def test_a_signed_number_changes_a_cell(play, system, name, before, typed, shown, after):
    gm = begin(system)
    add(gm, "Mira", **{system: {name: before}})
    table = await play(gm)
    await table.press("e", "pagedown", *name.replace("É", "e"), "enter", *typed, "enter", "enter")
    assert shown in table.text
    await table.press("ctrl+s")
    assert cell(table, name) == after


async def test_a_change_adds_to_what_someone_else_has_done_meanwhile(play):
    gm = begin("anime")
    mira = add(gm, "Mira", anime={"Exp": 45, "HP": "-5/30"})
    table = await play(gm)
    await table.press("e", *["tab"] * 4, *"+20")
    gm.run(Award("anime", (mira,), 5, "Meanwhile"))
    await table.press()
    assert "50 → 70" in table.text
    await table.press("ctrl+s", "s", "h", *"-5")
    assert "-5 → -10 of 30" in table.text
    await table.press("enter")
    assert (cell(table, "Exp"), cell(table, "HP")) == ("70", "-10/30")


async def test_names_are_found_and_sorted_without_accents(play):
    gm = begin("percentile")
    add(gm, "Mira", percentile={"Zither": 1, "Écriture": 1, "Dance": 1})
    table = await play(gm)
    assert table.text.index("Dance") < table.text.index("Écriture") < table.text.index("Zither")


async def test_a_choice_that_matches_nothing_is_never_taken(play):
    gm = begin("orkfudge")
    ash, grom = add(gm, "Ash", orkfudge={"EP": 1}), add(gm, "Grom’s Son", orkfudge={"EP": 1})
    gm.run(SaveItem(None, "Axe", ash))
    table = await play(gm, "fana")
    await table.press("down", "e", "tab", "tab", *"Groz", "tab", "2", "enter")
    assert "Nothing matches" in table.text and OrkFudge.of(gm.state).held_by(ash)[0].fana == 0
    await table.press("backspace", *"m's", "space", "s", "ctrl+s")
    assert OrkFudge.of(gm.state).held_by(grom)[0].fana == 2


async def test_a_key_that_does_not_apply_says_why(play):
    gm = sample("orkfudge")
    table = await play(gm, "tale")
    await table.press("r", "home")
    for key in ("enter", "delete"):
        await table.press("s")
        assert "does not use Anime" in table.text
        await table.press(key)
        assert "That deed has been rolled" in table.text
    player = await play(Seat(gm.campaign, Actor("player", "Ann", gm.state.party[0].id)))
    for key in "uxXya":
        player.app.say("")
        await player.press(key)
        assert "Only the GM can do that" in player.text


async def test_a_group_award_takes_few_keys_and_the_last_system_is_offered(play, gm):
    party = [add(gm, name, spacemaster={"XP": 10000}, anime={"Exp": 0}) for name in ("Ann", "Ben", "Cy")]
    table = await play(gm)
    await table.press("x", *"xp", "enter", "enter", *"1000", "enter", *"Loot", "tab", "space")
    assert "1,000 ÷ 3 = 333 each; 1 XP left over" in table.text and "10,000 → 10,333" in table.text
    await table.press("enter")
    table.keystrokes = 0
    await table.press("x", "enter", "enter", *"50", "enter", *"Won", "enter")
    assert table.keystrokes <= 11
    assert [reward_of(gm.state, "spacemaster").held(gm.state, id) for id in party] == [10383] * 3


async def test_granted_rolls_are_placed_in_the_grid(play):
    gm = begin("percentile")
    add(gm, "Mira", percentile={"Sword": 3})
    table = await play(gm)
    await table.press("x", "enter", "4", "enter", *"Dream", "enter", "d", "g", "r")
    assert "rolled 4 dice" in gm.ledger.record(table.entries).summary


async def test_a_death_a_replacement_and_a_titled_run(play):
    gm = begin("anime")
    add(gm, "Mira", player="Ann", anime={"Kendo": 58})
    table = await play(gm)
    await table.press("X", "tab", *"Fell far", "ctrl+s")
    assert "† Mira" in table.text and "died in run 1: Fell far" in table.text
    await table.press("y", *"Nia", "ctrl+s")
    assert (gm.state.party[0].player, cell(table, "Kendo")) == ("Ann", "58")
    await table.press("a", "tab", "tab", *"The Cliff", "tab", *"Rain all night", *["ctrl+s"] * 3, "l")
    assert "“The Cliff”" in table.text and "Rain all night" in table.text
    assert "“The Cliff”: 5 hours with Mira and Nia.\nRain all night" in "".join(recap(gm.campaign))


async def test_finding_a_skill_twice_leaves_it_used(play):
    gm = begin("percentile")
    add(gm, "Mira", percentile={"Sword": 3})
    table = await play(gm)
    await table.press(*["/", "s", "enter"] * 2)
    assert "Sword is still marked as used" in table.text


@pytest.mark.parametrize("system", tuple(SYSTEMS))
async def test_three_runs_with_an_award_a_death_and_a_replacement(play, system):
    gm = begin(system)
    for name in ("Ann", "Ben"):
        add(gm, name, player=name, **{system: {"Sword": 3}})
    table = await play(gm)
    award = ["x", *([*"else", "enter"] if system == "anime" else []), *"all", "enter"]
    for run in (1, 2, 3):
        await table.press("o", *award, "2", "enter", *"Wit", "enter")
        if run == 2:
            await table.press("home", "X", "enter", "y", *"Cy", "ctrl+s")
        await table.press("a")
        for _ in range(8):
            needed = ": Character rolls" in table.text or ": XP" in table.text
            if gm.state.run == run:
                await table.press(*(["8", "tab", "8"] if needed else []), "ctrl+s")
        assert gm.state.run == run + 1
    assert [each.name for each in gm.state.party] == ["Ben", "Cy"]
    assert gm.state.named("Ann").departure.run == 2
    assert reward_of(gm.state, system).held(gm.state, gm.state.named("Ben").id) >= 6


def test_the_look_of_the_awards_on_offer(snap):
    assert snap(sample(), "roster", "x")


def test_the_look_of_a_death(snap):
    assert snap(sample("orkfudge"), "roster", "X", "tab", *"Held the ford alone")
