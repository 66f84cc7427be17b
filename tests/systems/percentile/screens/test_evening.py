"""The end of an evening, from the wizard to the summary, by keyboard."""

import csv
from pathlib import Path

import pytest

from tests.helpers import add, begin, reopened, sample
from tests.ui.driving import typed
from xptui.common.numbers import show_tenths
from xptui.core.calendar import EndRun
from xptui.exchange.party_import import PartyFile
from xptui.systems.percentile.commands.awards import AwardRolls, MarkSkill
from xptui.systems.percentile.state import Percentile

DATA = Path(__file__).parents[3] / "data"
ROWS = list(csv.DictReader((DATA / "evening.csv").read_text("utf-8").splitlines()))
PLAYERS = {"Mira Voss": 10, "Tobin Reed": 8, "Zoë Ashgrove": 14, "Old Harl": 6}
POOLS = ("Experience rolls", "Character rolls", "Scenario rolls")
JUSTIFICATION = "Why"


def skills(state, name):
    return {skill.name: skill for skill in Percentile.of(state).sheet(state.named(name).id).skills.values()}


def wizard_keys():
    """Kestrel, last in the party, is absent; the block stays at 30; a saga is worth 10."""
    rolls = [key for number in PLAYERS.values() for key in (*str(number), "enter")]
    return ["a", "end", "space", "ctrl+s", "down", "1", "0", "enter", *rolls, "enter"]


def grid_rows(state, name):
    """The evening's rows in the grid's order, with None for a skill that gets nothing."""
    rows = {row["Skill"]: row for row in ROWS if row["Character"] == name}
    return [rows.get(skill) for skill in sorted(skills(state, name))] + [
        row for row in rows.values() if row["Rank before"] == "new"
    ]


def placing_keys(rows):
    """Down the experience column, marking what was used, then the other two by the shortest way."""
    keys = ["n", *rows[-1]["Skill"], "enter", *JUSTIFICATION, "ctrl+s", "home"]
    for row in rows[:-1]:
        keys += ["space"] * bool(row and row["Used"] == "yes") + [row["Experience rolls"] if row else "0"]
    at = len(rows) - 1
    for pool in POOLS[1:]:
        keys.append("right")
        wanted = [place for place, row in enumerate(rows) if row and row[pool] != "0"]
        for place in wanted:
            ways = [
                ["down"] * (place - at) + ["up"] * (at - place),
                ["home"] + ["down"] * place,
                ["end"] + ["up"] * (len(rows) - 1 - place),
            ]
            keys += [*min(ways, key=len), *rows[place][pool]]
            at = min(place + 1, len(rows) - 1)
    return keys


@pytest.fixture
def party():
    gm = begin()
    gm.run(PartyFile((DATA / "party-percentile.csv").read_bytes(), gm.state).read("percentile").command)
    return gm


async def test_an_evening_of_typed_dice_gives_every_expected_rank(play, party):
    table = await play(party)
    await table.press(*wizard_keys())
    for name in PLAYERS:
        rows = grid_rows(table.state, name)
        await table.press(*placing_keys(rows), "home", "enter")
        for row in filter(None, rows):
            table.app.screen.board.typed.value = row["Dice"]
            await table.press("enter")
        await table.press("r", "enter")
    assert "before and after" in table.text
    state = reopened(party).state
    found = [skills(state, row["Character"])[row["Skill"]] for row in ROWS]
    assert len(found) == 52
    assert [(show_tenths(each.rank), str(each.failures)) for each in found] == [
        (row["Rank after"], row["Failures after"]) for row in ROWS
    ]
    assert not any(party.ledger.record(number).override for number in party.ledger.find())


async def test_the_same_evening_with_the_app_rolling_takes_few_keys(play, party):
    table = await play(party)
    await table.press(*wizard_keys())
    for name in PLAYERS:
        await table.press(*placing_keys(grid_rows(table.state, name)), "r", "enter")
    assert "before and after" in table.text
    assert not any(sheet.pools for sheet in Percentile.of(table.state).sheets.values())
    assert table.keystrokes - len(PLAYERS) * len(JUSTIFICATION) <= 250


async def test_five_players_with_suggest_take_few_keys(play, party):
    for each in party.state.party:
        for skill in [skill for skill in skills(party.state, each.name).values() if skill.rank >= 10][:8]:
            party.run(MarkSkill(each.id, skill.id))
    table = await play(party)
    await table.press("a", "enter", "down", *"10", "enter")
    await table.press(*(key for rolls in ("10", "8", "14", "6", "12") for key in (*rolls, "enter")), "enter")
    await table.press(*["g", "r", "enter"] * 5)
    assert "before and after" in table.text
    assert [sheet.rolls_waiting for sheet in Percentile.of(table.state).sheets.values()] == [0] * 5
    assert table.keystrokes <= 60


@pytest.fixture
def gm():
    gm = begin("percentile")
    add(gm, "Mira", percentile={"Axe": 3, "Bow": 3, "Lore": 0.4})
    return gm


@pytest.fixture
def awarded(gm):
    mira = gm.state.named("Mira").id
    for name in ("Axe", "Bow"):
        gm.run(MarkSkill(mira, skills(gm.state, "Mira")[name].id))
    gm.run(EndRun(1, (mira,), awards=(AwardRolls(30, 0, {mira: 12}),)))
    return gm


@pytest.mark.parametrize("steps", range(4))
async def test_backing_out_of_the_wizard_at_any_step_awards_nothing(play, gm, steps):
    table = await play(gm)
    forward = [["enter"], ["enter"], ["8", "enter"]][:steps]
    await table.press("a", *(key for keys in forward for key in keys), *["escape"] * (steps + 1))
    assert table.entries == 2 and table.app.tab == "roster"


async def test_a_blank_award_gets_a_message_at_its_field(play, gm):
    table = await play(gm, "awards")
    await table.press("enter", "enter", "enter")
    assert "✗ Mira" in table.text and "from 1 to 18" in table.text


async def test_the_wizards_draft_survives_quitting(play, gm):
    table = await play(gm, "awards")
    await table.press("enter", *typed("50"), "ctrl+s", *typed("very"))
    await table.stop()
    table = await play(reopened(gm), "awards")
    assert "12, very good" in table.text
    await table.press("escape")
    assert "at most 12 in unused skills" in table.text


async def test_enter_twice_on_the_review_makes_one_entry(play, gm):
    table = await play(gm, "awards")
    await table.press("enter", "enter", "8", "enter", "enter", "enter")
    assert table.entries == 3 and table.state.run == 2


async def test_a_batch_of_dice_runs_on_down_the_grid(play, awarded):
    table = await play(awarded, "dice")
    await table.press("3", "1", "home", "enter", *typed("71 32 33 00"))
    assert "71>30 +.2  32≤32  33>32 +.1" in table.text
    await table.press("enter", "r")
    assert [skills(table.state, "Mira")[name].rank for name in ("Axe", "Bow")] == [33, 32]


@pytest.mark.parametrize(
    ("dice", "cause"), [("0", "not 0"), ("101", "not 101"), ("7o", "not a die"), ("1 2", "2 dice")]
)
async def test_a_bad_die_is_refused_and_stays_to_be_fixed(play, awarded, dice, cause):
    table = await play(awarded, "dice")
    await table.press("1", "home", "enter", *typed(dice), "enter")
    assert cause in table.text and table.app.screen.board.typed.value == dice


async def test_an_override_asks_for_a_reason_which_the_ledger_keeps(play, awarded):
    table = await play(awarded, "dice")
    before = table.entries
    await table.press("end", "2", "r")
    assert "Lore is under 1.0" in table.text
    await table.press("escape")
    assert table.entries == before
    await table.press("r", *typed("Read a book"), "enter", "l")
    assert "Reason: Read a book" in table.text


async def test_placings_survive_quitting_and_come_back_after_an_undo(play, awarded):
    table = await play(awarded, "dice")
    await table.press("2", "home", "enter", *typed("71 32"), "enter")
    await table.stop()
    table = await play(reopened(awarded), "dice")
    await table.press("r")
    assert skills(table.state, "Mira")["Axe"].rank == 32
    await table.press("u")
    assert skills(table.state, "Mira")["Axe"].rank == 30 and "71 32" in table.text


TO_THE_REVIEW = ("enter", "enter", *[key for rolls in "86889" for key in (rolls, "enter")])


def test_the_scale(snap):
    assert snap(sample("percentile"), "awards", "enter", "enter", "1", "0", "enter", "7")


def test_the_review(snap):
    assert snap(sample("percentile"), "awards", *TO_THE_REVIEW)


def test_the_grid(snap):
    assert snap(sample("percentile"), "awards", *TO_THE_REVIEW, "enter", "3", "3", "4", "home", "enter", *"71 32")


def test_the_dice(snap):
    assert snap(sample("percentile"), "awards", *TO_THE_REVIEW, "enter", "g", "r")


def test_the_summary(snap):
    assert snap(sample("percentile"), "awards", *TO_THE_REVIEW, "enter", *["g", "r", "enter"] * 5)
