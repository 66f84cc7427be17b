"""Three runs by keyboard, each with an award in the middle, and with a death and a replacement in the second."""

from tests.helpers import add, begin
from tests.systems.anime.table import hero
from tests.systems.anime.table import sheet as anime_sheet
from tests.systems.orkfudge.helpers import Band
from tests.systems.spacemaster.helpers import PILOT, sheet, skill


async def award_all(table, amount):
    await table.press("x", *"all", "enter", *amount, "enter", *"Luck", "enter")


async def replace_the_first(table, name):
    await table.press("o", "home", "X", "ctrl+s", "end", "y", *name, "ctrl+s")


async def end_the_run(table, *typed):
    run = table.app.seat.state.run
    await table.press("a", "ctrl+s", *typed, "ctrl+s", "enter")
    assert table.app.seat.state.run == run + 1, table.text


async def test_spacemaster(play):
    gm = begin("spacemaster")
    sam, kit = (add(gm, name, spacemaster=PILOT) for name in ("Sam", "Kit"))
    table = await play(gm)
    for run in (1, 2, 3):
        await award_all(table, "4000")
        if run == 2:
            await replace_the_first(table, "Lee")
        await end_the_run(table, *"6000")
        await table.press("c", "end", *["up"] * (run > 1), "v", "end", "enter", "enter", "p", "enter")
        if run == 2:
            assert (sheet(gm, kit).level, skill(gm, kit).ranks) == (5, 8)
    lee = gm.state.named("Lee").id
    assert [sheet(gm, each).xp for each in (sam, kit, lee)] == [44_000, 60_000, 60_000]
    assert [sheet(gm, each).dp_to_spend for each in (kit, lee)] == [0, 34]


async def test_anime(play):
    gm = begin("anime")
    mira, sora = (hero(gm, 0, name) for name in ("Mira", "Sora"))
    table = await play(gm)
    for run in (1, 2, 3):
        await table.press("x", *"nemesis", "enter", *"all", "enter", *"50", "ctrl+s")
        await table.press("s", "w", *"so-16", "enter", *(["enter", "space"] if run == 2 else []), "escape")
        if run == 2:
            await replace_the_first(table, "Oda")
        await end_the_run(table)
    assert [anime_sheet(gm, each).exp for each in (mira, sora, gm.state.named("Oda").id)] == [100, 130, 50]
    assert anime_sheet(gm, sora).hp.current == -18


async def test_orkfudge(play):
    band = Band()
    table = await play(band.gm)
    for run in (1, 2, 3):
        await award_all(table, "1")
        await table.press("j", "b", "enter", *"held the ford", "tab", "tab", "*", "ctrl+s")
        if run == 2:
            await table.press("o", "home", "down", "X", "ctrl+s", "end", "y", *"Young", "ctrl+s")
        await end_the_run(table)
        for _ in range(2):
            await table.press("f", *"0000", "enter")
        await table.press("P", "enter")
        assert band.book.latest_told == run, table.text
    assert [band.ep(name) for name in ("Young", "B")] == [6, 6]
