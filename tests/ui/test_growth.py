import pytest

from tests.helpers import add, begin, sample
from xptui.core.actor import Actor
from xptui.core.awards import Award
from xptui.core.calendar import EndRun
from xptui.core.growth import cache
from xptui.core.seat import Seat
from xptui.systems.anime.commands.awards import AwardExp


def played(runs):
    gm = begin("anime")
    mira, bram = (add(gm, name, anime={"Exp": 10, "Kendo": 50}) for name in ("Mira", "Bram"))
    for run in range(1, runs + 1):
        present = (mira, bram) if run % 3 else (mira,)
        gm.run(EndRun(run, present, awards=(AwardExp(present, 10 + run % 7, reason=f"Deed {run}"),)))
    return gm, mira, bram


async def test_one_key_opens_a_skill_and_enter_opens_the_entry_of_a_step(play):
    table = await play(sample("percentile"))
    await table.press("down", "enter", "end")
    skill = table.app.page.traits.key
    await table.press("G")
    page, who = table.app.page, table.state.party[1]
    name, steps = (shown := page.growth.traits(who.id)[skill]).name, shown.steps
    assert f"{who.name} · {name}" in table.text
    await table.press("enter", "down", "enter")
    assert (table.app.tab, table.app.page.entries.key) == ("ledger", steps[-2].entry)
    await table.press("escape")
    assert (table.app.tab, page.figures.index) == ("growth", 1)
    await table.press("]")
    assert f"{table.state.party[2].name} · {name}" in table.text
    await table.press("l")
    assert table.app.page.entries.key == table.entries


async def test_the_first_trait_shown_is_the_one_that_grew_most(play):
    table = await play(sample("percentile"), "growth")
    await table.press("1")
    page = table.app.page
    traits = page.growth.traits(page.who)
    gains = {id: sum(step.gain for step in each.steps if step.in_play) for id, each in traits.items() if each.counts}
    assert gains[page.choices.key] == max(gains.values()) > 0


async def test_it_follows_what_someone_else_does_and_an_undo(play):
    gm, mira, _ = played(2)
    table = await play(gm, "growth")
    await table.press("1")
    Seat(gm.campaign).run(Award("anime", (mira,), 100, "Luck"))
    await table.press()
    assert "10 → 133" in table.text
    await table.press("u")
    assert "10 → 33" in table.text and "Luck" not in "".join(table.text.splitlines()[:-2])


async def test_keys_that_are_typed_ahead_of_its_opening_count(play):
    table = await play(played(2)[0])
    await table.press("G", "down", "1", "down")
    assert "Bram · Kendo" in table.text


async def test_a_long_ledger_is_read_behind_the_first_paint(play, monkeypatch):
    monkeypatch.setattr(cache, "_AT_ONCE", 0)
    table = await play(played(2)[0], "growth")
    await table.press("1", "u")
    assert "10 → 21" in table.text


async def test_a_span_of_runs_is_typed_and_a_slip_is_refused(play):
    table = await play(played(5)[0], "growth")
    await table.press("1", "w", *"4-2", "enter")
    assert "Give the earlier run first: 2-4." in table.text
    await table.press("ctrl+u", *"2-3", "enter")
    assert "21 → 46  +25  in runs 2–3" in table.text


async def test_a_player_sees_their_own_steps_and_the_totals_of_the_rest(play):
    gm, _, bram = played(3)
    table = await play(Seat(gm.campaign, Actor("player", "Ben", bram)), "growth")
    assert "Bram" in table.text and "Mira" not in table.text
    await table.press("3", "enter", "up", "enter")
    assert "Bram is 13 exp behind Mira" in table.text and "Only its player and the GM" in table.text
    await table.press("1")
    assert "Bram · Exp" in table.text


@pytest.mark.parametrize("view", "1234")
async def test_an_empty_campaign_and_a_newcomer_say_so(play, view):
    gm = begin("anime")
    table = await play(gm, "growth")
    await table.press(view, "enter", "]", "v", "2")
    assert "No one yet" in table.text
    add(gm, "Nia")
    await table.press("o", "G")
    assert "Nia has no history yet" in table.text


async def test_the_wizard_has_the_last_three_awards_beside_each_field(play):
    table = await play(played(4)[0], "awards")
    await table.press("enter")
    lines = [" ".join(line.strip("│ ").split()) for line in table.text.splitlines()]
    assert "Mira last 12 13 14" in lines and "Bram last 12 – 14" in lines


@pytest.mark.parametrize(("runs", "view"), [(1, "1"), (200, "1"), (200, "3"), (200, "4")])
def test_the_look_of_few_runs_and_many(snap, runs, view):
    assert snap(played(runs)[0], "growth", view)


def test_the_look_of_a_character(snap):
    assert snap(sample("percentile"), "growth", size=(120, 40))
