import pytest
from msgspec import structs

from tests.helpers import add, begin, run, sample
from tests.serve.ssh.clients import until
from tests.systems.percentile.evening import Evening
from xptui.core.actor import TABLE
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.journal.corrections import Correct
from xptui.core.journal.undo import Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.seat import Seat
from xptui.core.sharing.live_turn import Throw, Turn
from xptui.core.views import turn_order
from xptui.core.views.table import table_view
from xptui.systems.anime.state import Anime
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.spacemaster.commands.awards import AwardXp
from xptui.ui.screens.table import page
from xptui.ui.screens.table.layout import screen_lines

THROWS = (
    Throw("Spear", (("07", False), ("81", True), ("44", True)), "2.5 → 2.8", True),
    Throw("Sling", (("12", False), ("03", False)), "no gain"),
    Throw("Storm Calling", (("35", False), ("00", True), ("19", False), ("62", True)), "4.6 → 4.9", True),
)


@pytest.fixture
def evening():
    return Evening(begin("percentile"))


async def sees(screen, text, wanted=True):
    await until(lambda: (text in screen.text) == wanted, lambda: screen.text)


@pytest.mark.parametrize("size", [(50, 30), (80, 24), (160, 50)], ids=["phone", "laptop", "tv"])
def test_the_table(snap, size):
    gm = sample()
    gm.show_turn(Turn("rolling", gm.state.party[1].id, THROWS))
    gm.campaign.worker.submit(int).result()
    assert snap(Seat(gm.campaign, TABLE), "table", size=size)


async def test_eight_characters_fit_at_80_by_24_with_room_for_the_rest(play):
    gm = sample()
    for name in ("Bob [/]", "桜", "Zoë [the Bold]"):
        add(gm, name)
    table = await play(Seat(gm.campaign, TABLE), "table")
    party = "\n".join(table.text.splitlines()[1:10])
    assert all(each.name in party for each in gm.state.party) and len(gm.state.party) == 8
    assert "Latest" in table.text and table.app.screen.board.extent <= table.app.screen.board.room


async def test_no_size_makes_a_line_too_wide_or_the_picture_too_tall(play):
    gm = sample()
    table = await play(Seat(gm.campaign, TABLE), "table")
    turn = Turn("rolling", gm.state.party[0].id, THROWS * 9)
    for width, height in ((10, 1), (38, 10), (48, 18), (78, 22), (118, 38), (158, 48), (238, 65), (498, 198)):
        for shown in (None, turn):
            lines = screen_lines(table.app.seat, shown, width, height)
            assert max(line.cell_length for line in lines) <= width
            assert len(lines) <= height or height < 18


async def test_it_follows_a_turn_then_the_dice_that_land_then_sums_the_evening_up(play, evening, monkeypatch):
    table = await play(evening.table, "table")
    evening.gm.show_turn(Turn("rolling", evening.tobin, THROWS))
    await sees(table, "▶ Tobin · rolling")
    assert "81▴" in table.text and "4.6 → 4.9" in table.text
    evening.gm.run(evening.placing(of=evening.tobin, character=1, dice=(100,)))
    evening.gm.show_turn(Turn("rolling", evening.mira))
    await sees(table, "▶ Tobin · gained 0.2")
    monkeypatch.setattr(turn_order, "LINGER_SECONDS", 0.01)
    monkeypatch.setattr(turn_order, "TURN_SECONDS", 0.01)
    evening.gm.show_turn(None)
    evening.ann.run(evening.placing())
    await sees(table, "Mira rolled 3 dice")
    await sees(table, "▶", False)
    assert "Tonight: run 1" in table.text and "Tobin rolled 1 die: Sword 2.0 → 2.2; earned 40 rolls" in table.text
    evening.gm.run(AdvanceDays(1))
    await sees(table, "Tonight", False)


def test_the_evenings_summary_ends_at_a_later_sitting(evening):
    evening.gm.run(evening.placing())
    assert [
        str(each).count("; ") for each in table_view(evening.table, None, 1).tonight.lines if "Mira" in str(each)
    ] == [1]
    evening.gm.campaign.clock = lambda: "2027-01-12T21:00:00Z"
    evening.gm.run(evening.placing())
    assert table_view(evening.table, None, 1).tonight.lines == []


def test_a_corrected_award_is_told_once_with_its_new_figure():
    gm = begin("spacemaster")
    vex = add(gm, "Vex", spacemaster={"XP": 61_000})
    ended = EndRun(1, (vex,), awards=(AwardXp({vex: 700}),))
    number = gm.run(ended).record.n
    outcome = gm.run(Correct(number, structs.replace(ended, awards=(AwardXp({vex: 600}),))))
    assert "XP 61,700 → 61,600" in outcome.remarks[0]
    view = table_view(Seat(gm.campaign, TABLE), None, 9)
    assert list(map(str, view.tonight.lines)) == ["Vex earned 600 XP"]
    assert [str(each) for each in view.latest.lines if "earned" in str(each) or "#" in str(each)] == [
        "Vex earned 600 XP"
    ]


async def test_it_has_each_systems_balances_and_what_is_under_way(play):
    gm = sample()
    table = await play(Seat(gm.campaign, TABLE), "table", (100, 30))
    heading, first = (line.split() for line in table.text.splitlines()[1:3])
    assert {"Exhaustion", "Level", "Exp", "EP"} <= set(heading)
    id, orks = gm.state.party[0].id, OrkFudge.of(gm.state)
    assert {"phys", str(Anime.of(gm.state).sheet(id).exp), str(orks.orkum_of(gm.state, id).ep)} <= set(first)
    assert all(words in table.text for words in ("Spear, ", " a week", "ranks of Piloting", "tells the tale"))


async def test_undone_dice_leave_the_table(play, evening):
    table = await play(evening.table, "table")
    evening.gm.run(evening.placing(character=1, dice=(100,)))
    await sees(table, "00▴")
    evening.gm.run(Undo())
    await sees(table, "2.2", False)


async def test_it_follows_the_wizard_without_its_draft(play, evening):
    table, gm = await play(evening.table, "table"), await play(evening.gm)
    await gm.press("a", "enter", "7", "7")
    await sees(table, "awards for run 2")
    assert "77" in gm.text and "77" not in table.text
    await gm.press("escape", "escape")
    await sees(table, "awards for run 2", False)


async def test_even_the_gms_own_table_screen_shows_nothing_secret(play, evening):
    run(evening.gm, evening.placing("Whittling", experience=1), "Mira bribed me")
    evening.gm.run(EditCharacter(evening.spy, Details(note="Poisons more wells")))
    gm = await play(evening.gm, "table", (160, 50))
    await gm.press("u")
    assert "The Spy" in str(gm.app.status)
    assert not any(secret in gm.text for secret in ("Spy", "wells", "bribed"))
    evening.gm.show_turn(structs.replace(Turn("rolling", evening.spy), throws=THROWS))
    evening.gm.campaign.worker.submit(int).result()
    await gm.press()
    assert "Spear" not in gm.text


async def test_the_table_has_no_key_that_leads_anywhere(play, evening):
    table, entries = await play(evening.table), len(evening.gm.ledger)
    await table.press(*"oadtscfluUxj>CEHRne", "escape", "enter", "space")
    assert isinstance(table.app.screen, page.TablePage) and len(evening.gm.ledger) == entries


async def test_a_party_too_large_for_the_screen_scrolls(play, gm):
    for number in range(30):
        add(gm, f"Recruit {number}")
    table = await play(Seat(gm.campaign, TABLE), "table", (40, 12))
    await table.press(*["down"] * 40)
    assert "Latest" in table.text
