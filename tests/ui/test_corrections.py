"""Corrections by keyboard. The key counts are from the roster."""

import asyncio
from fractions import Fraction
from threading import Event

import pytest

from tests.helpers import add, begin, run, sample
from tests.ui.driving import typed
from xptui.core.actor import Actor
from xptui.core.awards import Award
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.seat import Seat
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.spending import Spend
from xptui.systems.anime.state import Anime
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.commands.telling import CloseTale, TellDeed
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.percentile.commands.awards import AwardRolls, DiscardLeftOvers, MarkSkill
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.state import Percentile

NAMES = ("Bram", "Kestrel", "Mira", "Tobin", "Zoe")
SKILLS = ("Archery", "Climbing", "Riding", "Sword", "Tracking")


def sheet(gm, name):
    return Percentile.of(gm.state).sheet(gm.state.named(name).id)


def exp(gm):
    return [Anime.of(gm.state).sheet(id).exp for id in gm.state.characters]


def evenings(runs):
    """Each run has marks, awards, spends, five grids, left-overs and a week. Mira's first Sword dice are 71 32 33."""
    gm = begin("percentile", "anime")
    ids = tuple(add(gm, name, percentile=dict.fromkeys(SKILLS, 3)) for name in NAMES)
    for number in range(1, runs + 1):
        gm.run(AwardExp(ids, 50, reason="Beat the troll" if number == 1 else "Finished a quest"))
        for id in ids:
            gm.run(Spend(id, "own-roll", 2))
            for skill in Percentile.of(gm.state).sheet(id).skills:
                gm.run(MarkSkill(id, skill))
        gm.run(EndRun(number, ids, Fraction(5), (AwardRolls(30, 0, dict.fromkeys(ids, 4)),)))
        for name, id in zip(NAMES, ids, strict=True):
            placings = [
                Placing(skill.id, 0, 3, 4 * (skill.name == "Riding"), dice=(71, 32, 33) * first)
                for skill in sheet(gm, name).skills.values()
                for first in [(number, name, skill.name) == (1, "Mira", "Sword")]
            ]
            gm.run(PlaceRolls(id, number, tuple(placings)))
        gm.run(DiscardLeftOvers())
        gm.run(AdvanceDays(7))
    return gm


def rank(gm, name="Mira", skill="Sword"):
    return sheet(gm, name).skill_named(skill).rank


async def test_one_wrong_die_three_runs_ago_takes_at_most_20_keys(play):
    gm = evenings(4)
    table, before = await play(gm), rank(gm)
    await table.press("l", "/", *typed("mi sw 71"), "enter", "down", "e", *typed("71=17"))
    assert "Today, Mira: Sword" in table.text
    await table.press("ctrl+s")
    assert (rank(gm), table.keystrokes) == (before - 1, 19)


async def test_an_absence_after_all_have_rolled_takes_at_most_12_keys(play):
    gm = evenings(2)
    table, others = await play(gm), [sheet(gm, name) for name in NAMES[:-1]]
    await table.press("l", "[", "e", *["down"] * 4, "space", "ctrl+s")
    assert [sheet(gm, name) for name in NAMES[:-1]] == others
    assert (len(gm.state.last_run.present), table.keystrokes) == (4, 9)


async def test_a_wrong_amount_in_an_old_group_award_takes_at_most_15_keys(play):
    gm = evenings(4)
    table, before = await play(gm), exp(gm)
    await table.press("l", "/", *typed("troll"), "enter", "e", *typed("35"), "enter", "enter")
    assert (exp(gm), table.keystrokes) == ([each - 15 for each in before], 13)


async def test_a_correction_and_its_original_are_linked_both_ways(play):
    table = await play(evenings(1), "ledger")
    await table.press("/", *typed("troll"), "enter", "e", "down", "down", "-", "5", "ctrl+s", "escape", "home")
    assert exp(table.app.seat)[:2] == [49, 44] and "It corrects #7" in table.text
    await table.press("g")
    assert f"corrected by #{table.entries}" in table.text and "Kestrel earned 45" in table.text
    await table.press("g")
    assert "It corrects #7" in table.text


async def test_the_gm_chooses_which_rolls_go(play):
    gm = evenings(1)
    table = await play(gm, "ledger")
    await table.press("[", "e", *["tab"] * 3, "3", "ctrl+s")
    riding = next(each for each in table.app.screen.fields.fields.values() if each.label == "Bram: Riding")
    assert "fewer rolls" in table.text and riding.value.endswith(" -")
    _, *kept = riding.value.partition("char ")[2].split()[:3]
    await table.press("down", "down", *typed("x x x - x x x"), "ctrl+s")
    number = table.entries
    assert gm.ledger.record(number).corrects and not table.app.screen.is_modal
    made = next(each for each in gm.campaign.history.log[number].replaces[1].events[0].skills if each.character)
    assert [f"{die.value % 100:02}" for die in made.dice()][3:5] == kept


async def test_a_purchase_that_no_longer_fits_is_named_and_undone_with_it(play, gm):
    mira = add(gm, "Mira")
    gm.run(Award("anime", (mira,), 100, "A prize"))
    gm.run(Spend(mira, "own-roll", 160))
    table = await play(gm, "ledger")
    await table.press("down", "e", *typed("50"), "ctrl+s")
    assert "would no longer fit" in table.text and "spent 80 exp" in table.text and table.entries == 4
    await table.press("enter")
    assert exp(gm) == [50]


async def test_an_entry_that_cannot_be_corrected_says_what_to_do(play, gm):
    add(gm, "Mira")
    table = await play(gm, "ledger")
    await table.press("e")
    assert "Press e on the roster" in " ".join(table.text.split())


async def test_the_summary_corrects_the_evening(play):
    gm = evenings(1)
    table = await play(gm, "dice")
    await table.press("e", *typed("mira"), "enter", *["down"] * 3, *typed("71=17"), "ctrl+s")
    assert rank(gm) == 32 and "before and after" in table.text


async def test_the_dice_that_were_just_rolled_are_corrected_where_they_show(play):
    gm = begin("percentile")
    mira = add(gm, "Mira", percentile={"Sword": 3})
    gm.run(EndRun(1, (mira,), awards=(AwardRolls(30, 0, {mira: 1}),)))
    table = await play(gm, "dice")
    await table.press("right", "1", "enter", *typed("71"), "enter", "r", "e", *typed("17"), "enter")
    assert rank(gm) == 30 and "17≤30" in table.text


async def test_a_slow_preview_shows_that_it_is_working_and_typing_goes_on(play, monkeypatch):
    table, go_on, preview = await play(evenings(1), "ledger"), Event(), Seat.preview
    await table.press("/", *typed("troll"), "enter", "e")
    monkeypatch.setattr(Seat, "preview", lambda *given: go_on.wait(10) and preview(*given))
    pressed = asyncio.create_task(table.press(*typed("35")))
    async with asyncio.timeout(10):
        while "Working…" not in table.text:
            await asyncio.sleep(0.02)
    assert "each 35" in table.text
    go_on.set()
    await pressed
    assert "Today, Bram" in table.text


@pytest.fixture
def tale():
    """Zhoosha 2, and A's two rolls and B's one all succeed."""
    gm = begin("orkfudge")
    ids = [add(gm, name, player=name, orkfudge={"Zhoosha": 2} if name == "T" else {"EP": 0}) for name in "ABT"]
    for id in (ids[0], ids[0], ids[1]):
        gm.run(JotDeed(id, "held the ford"))
    gm.run(EndRun(1, tuple(ids)))
    for deed in list(OrkFudge.of(gm.state).tales[1].deeds):
        gm.run(TellDeed(1, deed, dice="++++"))
    run(gm, CloseTale(1))
    return gm


async def test_a_rolled_deed_is_corrected_in_its_tale(play, tale):
    table = await play(tale, "tale")
    await table.press("[", "end", "e", *typed("----"), "enter", "enter")
    assert [OrkFudge.of(tale.state).orkum_of(tale.state, id).ep for id in tale.state.characters] == [2, 0, 0]


async def test_a_roll_that_would_now_be_a_push_is_void_unless_the_gm_pushes(play):
    gm = begin("orkfudge")
    ids = tuple(add(gm, name, player=name, orkfudge={"Zhoosha": 2} if name == "T" else {"EP": 0}) for name in "ABT")
    for id in (ids[1], ids[0], ids[0]):
        gm.run(JotDeed(id, "held the ford"))
    gm.run(EndRun(1, ids))
    for deed in list(OrkFudge.of(gm.state).tales[1].deeds):
        gm.run(TellDeed(1, deed, dice="++++"))
    table = await play(gm, "ledger")
    await table.press(*["down"] * 6, "e", "down", "a", "ctrl+s")
    assert "would now be a push" in table.text and "(void)" in table.text
    await table.press("space", "enter")
    assert OrkFudge.of(gm.state).orkum_of(gm.state, ids[0]).ep == 3


async def test_a_run_that_ended_with_deeds_typed_in_the_wizard_is_corrected(play):
    gm = begin("orkfudge")
    ids = tuple(add(gm, name, player=name, orkfudge={"Zhoosha": 2}) for name in "ABT")
    gm.run(EndRun(1, ids, awards=tuple(JotDeed(ids[at], f"deed {n}", run=1) for n, at in enumerate((0, 0, 1)))))
    deeds = dict(OrkFudge.of(gm.state).tales[1].deeds)
    table = await play(gm, "ledger")
    await table.press("e", "down", "space", "ctrl+s")
    assert gm.state.last_run.present == (ids[0], ids[2]) and OrkFudge.of(gm.state).tales[1].deeds == deeds


async def test_a_player_finds_only_what_they_may_see_and_corrects_nothing(play, gm):
    mira, tobin = add(gm, "Mira"), add(gm, "Tobin")
    gm.run(AwardExp((mira,), 5, reason="Found the secret door"))
    gm.run(AwardExp((tobin,), 5, reason="Kept a secret pact"))
    table = await play(Seat(gm.campaign, Actor("player", "Ann", mira)), "ledger")
    await table.press("/", *typed("secret"))
    assert "1 found" in table.text and "door" in table.text and "pact" not in table.text
    await table.press("enter", "e")
    assert "Only the GM" in table.text
    await table.press("/", *typed("pact"))
    assert "0 found" in table.text


def test_the_look_of_a_correction(snap):
    assert snap(evenings(2), "ledger", "/", *"mi sw 71", "enter", "end", "e", *"71=17")


def test_the_look_of_the_end_of_a_run(snap):
    assert snap(sample(), "ledger", "[", "e", "space", size=(120, 40))


async def test_one_key_brings_back_the_cells_that_suggest_replaced(play):
    gm = begin("percentile")
    mira = add(gm, "Mira", percentile=dict.fromkeys(SKILLS, 3))
    gm.run(EndRun(1, (mira,), awards=(AwardRolls(30, 0, {mira: 9}),)))
    table = await play(gm, "dice")
    await table.press("right", "5")
    typed_in = table.app.screen.board.grid.work.command
    await table.press("g")
    assert "z brings back" in table.text and table.app.screen.board.grid.work.command != typed_in
    await table.press("g", "z")
    assert table.app.screen.board.grid.work.command == typed_in
