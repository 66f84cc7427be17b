import pytest

from tests.helpers import MemoryStore, add, reopened, run, seat_at
from tests.systems.percentile.six_weeks import KEYS, city
from tests.systems.percentile.training import game, plan, school, skill
from xptui.core.actor import Actor
from xptui.core.calendar import AdvanceDays
from xptui.core.seat import Seat
from xptui.core.spans import Absence, Span
from xptui.exchange.recap import recap
from xptui.systems.percentile.commands.training_dice import GM_TYPES
from xptui.systems.percentile.events.training_totals import totals


@pytest.fixture
def s():
    return school(rolls="as earned")


@pytest.mark.usefixtures("same_dice")
async def test_six_weeks_are_laid_out_in_150_keys_and_pass_at_once_as_they_would_singly(play):
    gm = city()
    mira, tobin, zoe, harl, kestrel, oro, sefa, wen = gm.state.characters
    table = await play(gm)
    await table.press(*KEYS)
    assert table.keystrokes <= 150
    laid_out = {
        (game(gm).subject(each), each.people, each.span, each.until, each.turn, each.partner)
        for each in game(gm).lessons
    }
    assert laid_out == {
        ("Sword", (mira, zoe, oro), (1, 14), None, 0, "sparring"),
        ("Herb Lore", (mira, sefa), (15, 42), None, 0, ""),
        ("Archery", (zoe, wen), (15, 42), 25, 0, ""),
        ("Herb Lore", (zoe, sefa), (15, 42), None, 1, ""),
        ("Archery", (tobin, wen), (1, 42), None, 0, ""),
        ("Riding", (kestrel, harl), (1, 21), None, 0, ""),
        ("Climbing", (kestrel,), (22, 42), None, 0, ""),
    }
    assert gm.state.absences == (Absence(tobin, 10, 19), Absence(oro, 15), Absence(harl, 22, None, "resting"))

    singly = seat_at(MemoryStore("test", gm.campaign.store.pages))
    for day in range(1, 43):
        spar = day in (1, 2, 8, 9, 10, 11, 12, 13)
        answers = (GM_TYPES, "05 99", "A cut hand", "4") if day == 3 else (GM_TYPES, "99 99") * spar
        run(singly, AdvanceDays(1), *answers)

    entries, dice = table.entries, " ".join(["99"] * 4 + ["05"] + ["99"] * 19)
    await table.press(">", *"42", "enter", "down", "enter")
    assert "Type 24 dice" in table.text
    await table.press(*dice, "enter", *"A cut hand", "enter", "4", "enter")
    assert (table.entries, gm.state) == (entries + 1, singly.state)
    assert gm.state == reopened(gm).state and not game(gm).lessons

    sums = totals(gm.ledger.events(table.entries))
    assert [dict(sums[id].lost) for id in (mira, tobin, zoe)] == [{"hurt": 3}, {"away": 9}, {}]
    sword, archery, lore = sums[zoe].studied.values()
    assert {each.pace.danger: each.lessons for each in sword.stints} == {4: 9, 0: 3}
    assert 25 <= skill(gm, zoe, "Archery").rank < 30
    assert sum(each.lessons for each in (*archery.stints, *lore.stints)) == 24
    assert [each.bonus for each in lore.stints] == [9 + 3 - 5]
    assert "Report: day 1 to day 42" in table.text and "lost 9 days: away" in table.text
    await table.press("enter", "l")
    assert "lost 3 days: hurt" in table.text
    told = "".join(recap(gm.campaign))
    assert "lost 9 days: away" in told and "Sword 2.8 →" in told
    assert sorted(told.splitlines()) == sorted("".join(recap(singly.campaign)).splitlines())


async def test_a_lesson_is_moved_lengthened_and_removed(play, s):
    s.gm.run(plan("Karate", s.mira, 120, s.master, span=Span(1, 6)))
    table = await play(s.gm, "timeline")
    await table.press("m", "pagedown", "right", "]", "]")
    assert "Moving Karate: day 9 to day 16" in table.text and game(s.gm).lessons[0].span == (1, 6)
    await table.press("enter", "m", "left", "escape")
    assert (game(s.gm).lessons[0].span, table.app.tab) == ((9, 16), "timeline")
    await table.press("delete")
    assert not game(s.gm).lessons


async def test_a_move_onto_another_lesson_says_why_not(play, s):
    s.gm.run(plan("Karate", s.mira, 120, span=Span(1, 6)))
    s.gm.run(plan("Climbing", s.mira, 120, span=Span(8, 13)))
    table = await play(s.gm, "timeline")
    await table.press("m", "pagedown")
    assert "✗ Mira Voss already has Climbing" in table.text


@pytest.mark.parametrize(("typed", "cause"), [("soon", "is not a day"), ("2", "before the start")])
async def test_a_bad_date_is_refused_at_its_field_and_stays(play, s, typed, cause):
    table = await play(s.gm, "timeline")
    await table.press("pagedown", "n", *"kar", "enter", "tab", "tab", *typed, "ctrl+s")
    assert "✗ Until" in table.text and cause in table.text and typed in table.text
    await table.press("escape", "w", *typed, "ctrl+s")
    assert "✗ Until" in table.text and not (game(s.gm).lessons or s.gm.state.absences)


async def test_the_day_on_which_each_limit_binds_is_shown(play, s):
    s.gm.run(plan("Karate", s.mira, 330, days=tuple(range(7))))
    table = await play(s.gm, "timeline")
    assert "physical limit binds at 5 h, first on day 1" in table.text
    assert "seventh day limit forces a day off, first on day 7" in table.text


async def test_an_injury_is_given_an_end_and_ended(play, s):
    s.gm.run(plan("Karate", s.mira, 60, danger=5))
    run(s.gm, AdvanceDays(1), GM_TYPES, "01", "A sprain", "")
    table = await play(s.gm, "timeline")
    await table.press("e", "enter", *"1 week", "enter")
    assert "A sprain. Out until day 8" in table.text
    await table.press("delete", "enter")
    assert game(s.gm).sheet(s.mira).mishap is None


async def test_months_ahead_are_drawn_and_the_mouse_picks_a_day(play, s):
    s.gm.run(plan("Karate", s.tobin, 120, span=Span(200, 260)))
    table = await play(s.gm, "timeline")
    with table.app._context():
        await table.pilot.click("#chart", offset=(1 + 14 + 9, 4))
    assert "Tobin Reed, day 10" in table.text
    await table.press("-", *["right"] * 30)
    assert "Karate alone" in table.text and "▆▆" in table.text


async def test_the_best_is_enrolled_with_one_key_and_the_party_with_one_entry(play, s):
    table = await play(s.gm, "timeline")
    await table.press("g")
    await table.press("enter")
    assert [(each.people, each.span) for each in game(s.gm).lessons] == [((s.mira, s.master), (1, 30))]
    entries = table.entries
    await table.press("P")
    await table.press("ctrl+n", *"herb", "enter")
    assert "Mira Voss ■" in table.text and "It displaces Karate" in table.text
    await table.press("enter")
    assert table.entries == entries + 1
    assert [each.name for each in game(s.gm).studies(s.mira)] == ["Herb Lore"]
    assert all(game(s.gm).studies(id) for id in (s.tobin, s.harl))


async def test_a_player_sees_their_own_days_and_nothing_of_a_hidden_teacher(play, s):
    ghost = add(s.gm, "Ghost", npc=True, hidden=True, percentile={"Karate": 9})
    s.gm.run(plan("Karate", s.mira, 60, ghost))
    table = await play(Seat(s.gm.campaign, Actor("player", "Ann", s.mira)), "timeline")
    assert "Karate" in table.text
    assert not [word for word in ("Ghost", "Tobin", "roll", "rank") if word in table.text]
    await table.press("t")
    assert "weeks earn" not in table.text
    await table.press("p")
    assert "Master Oduya" in table.text and "Ghost" not in table.text


LOOKS = {
    "small": ((80, 24), ("up", "home", "down", "tab")),
    "large": ((160, 50), ("up", "home", "down", "down", "tab")),
    "lesson": ((80, 24), ("up", "home", "e")),
    "suggest": ((80, 24), ("g",)),
    "party": ((80, 24), ("home", "P")),
    "report": (
        (80, 24),
        (
            ">",
            *"42",
            "enter",
            "down",
            "enter",
            *"99 99 99 99 05" + " 99" * 19,
            "enter",
            *"A cut",
            "enter",
            "4",
            "enter",
        ),
    ),
}


@pytest.mark.usefixtures("same_dice")
@pytest.mark.parametrize("name", LOOKS)
def test_the_look(snap, name):
    size, keys = LOOKS[name]
    assert snap(city(), "roster", *KEYS, *keys, size=size)
