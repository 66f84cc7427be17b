"""What is there on every screen: tabs, help, the palette, themes, keys and house rules."""

import pytest

from tests.helpers import add, begin, sample, seat_at
from xptui.core.actor import Actor
from xptui.core.calendar import AdvanceDays
from xptui.core.house_rules import settings
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.ui import navigation
from xptui.ui.bindings import actions, declared


@pytest.fixture
def gm(folder):
    gm = begin("percentile", library=folder)
    add(gm, "Mira", percentile={"Sword": 2.8})
    return gm


async def test_every_screen_is_one_key_away_and_named_at_80_columns(play):
    table = await play(sample())
    names = [(each.short or each.title).lower() for each in navigation.TABS]
    for tab in navigation.TABS:
        await table.press(tab.key)
        assert table.app.tab == tab.name
        assert tab.name == "table" or all(name in table.text.splitlines()[1].lower() for name in names)
        await table.press("escape")
        assert table.app.tab == "roster"


@pytest.mark.parametrize("tab", [tab.name for tab in navigation.TABS])
async def test_every_screen_has_help_and_a_palette_of_all_its_keys(play, tab):
    table = await play(sample(), tab)
    offered = [each.binding for each in actions(table.app.screen, {}) if each.binding.action != "palette"]
    assert table.app.page.RULES
    await table.press("f1")
    assert "Keys here" in table.text
    await table.press("escape", "ctrl+p")
    assert [row[0] for row in table.app.screen.options.values()][: len(offered)] == [each.tooltip for each in offered]


async def test_a_notice_such_as_that_of_a_paste_left_out_is_shown(play, gm):
    table = await play(gm)
    table.app.call_later(table.app.notify, "That paste was left out", severity="warning")
    await table.press("down")
    assert "That paste was left out" in table.text


async def test_a_page_lists_its_panels_that_have_keys(play):
    table = await play(sample())
    for tab in navigation.TABS:
        await table.press(tab.key)
        own = {type(each) for each in table.app.page.query() if ".screens." in type(each).__module__}
        assert {kind for kind in own if declared(kind)} <= set(table.app.page.PANELS)
        await table.press("escape")


async def test_the_palette_leads_to_an_action_of_another_screen_and_does_not_run_it(play):
    table = await play(sample())
    entries = table.entries
    await table.press("ctrl+p", *"savings goal", "enter")
    assert (table.app.tab, table.entries) == ("shop", entries)
    assert "Shop: g Set or clear this character's savings goal" in table.text


async def test_a_players_palette_has_only_what_applies(play):
    gm = sample()
    table = await play(Seat(gm.campaign, Actor("player", "Ann", gm.state.party[0].id)))
    await table.press("ctrl+p", *"discard")
    assert "Nothing matches" in table.text


async def test_a_number_is_never_cut_short_nor_a_name_while_there_is_room(play):
    gm, name = begin("anime"), "Lady Wilhelmina Featherstonehaugh III"
    add(gm, name, anime={"exp": 1_234_567})
    table = await play(gm, size=(160, 50))
    assert all(text in table.text.splitlines()[4][:80] for text in (name, "1,234,567"))
    await table.press("s")
    assert "1,234,567" in table.text.splitlines()[3][:60]


async def test_space_reads_on_through_the_help(play, gm):
    table = await play(gm)
    await table.press("?", "space")
    assert "Keys everywhere" in table.text and "Keys here" not in table.text


async def test_only_the_screens_of_the_systems_in_use_are_offered(play, gm):
    table = await play(gm)
    await table.press("s")
    assert table.app.tab == "roster" and "Shop" not in table.text
    await table.press("R", *"syst", "enter", "down", "down", "space", "enter", "s")
    assert table.app.tab == "shop"


async def test_the_palette_runs_an_action_by_name(play, gm):
    table = await play(gm)
    await table.press("ctrl+p", *"advance", "enter", "3", "enter")
    assert "day 4 (Thu)" in table.text


async def test_the_theme_and_a_remapped_key_are_remembered(play, gm, folder):
    first = await play(gm, library=folder)
    await first.press("T", *"parch", "enter", "K", *"ledger", "enter", "Z", "enter")
    await first.stop()
    table = await play(gm, library=folder)
    assert table.app.theme == "parchment" and "Z ledger" in table.text
    await table.press("l")
    assert table.app.tab == "roster"
    await table.press("Z")
    assert table.app.tab == "ledger"


async def test_a_key_that_is_taken_is_refused(play, gm):
    table = await play(gm)
    await table.press("K", *"ledger", "enter", "u", "enter")
    assert "That key is taken" in table.text


@pytest.mark.parametrize(("key", "use"), [("/", "Find a skill"), ("down", "taken"), ("tab", "panels"), ("v", "screen")])
async def test_a_key_that_would_never_reach_its_action_is_refused(play, gm, key, use):
    table = await play(gm)
    await table.press("K", *"ledger", "enter", *key, "enter")
    assert use in table.text.partition("✗ That key")[2]
    assert not table.app.keymap


@pytest.mark.parametrize("key", ["h", "P", "X"])
async def test_a_key_of_an_inner_panel_or_of_a_system_not_in_use_is_taken_too(play, gm, key):
    table = await play(gm)
    await table.press("K", *"ledger", "enter", key, "enter")
    assert "That key is taken on the" in table.text


async def test_a_theme_is_found_by_being_light(play, gm):
    table = await play(gm)
    await table.press("T", *"light", "enter")
    assert not table.app.current_theme.dark


async def test_a_choice_that_matches_no_one_is_not_taken_for_someone_else(play):
    gm = begin("orkfudge")
    add(gm, "Arg"), add(gm, "Crug")
    table = await play(gm)
    await table.press("j", *"crag", "enter")
    assert "Nothing matches “crag”" in table.text
    await table.press("backspace", "backspace", "enter", *"ran", "enter")
    assert "Crug had a deed jotted: ran" in table.text


async def test_a_theme_is_tried_on_and_escape_takes_it_off(play, gm):
    table = await play(gm)
    await table.press("T", "down")
    assert table.app.theme == "parchment"
    await table.press("escape")
    assert table.app.theme == "lamplight"


async def test_a_blank_key_restores_the_usual_one(play, gm):
    table = await play(gm)
    await table.press("K", *"ledger", "enter", "Z", "enter", "K", *"ledger", "enter", "enter", "l")
    assert table.app.tab == "ledger"


@pytest.mark.parametrize("key", [key for key in SYSTEMS if settings(key)])
async def test_every_house_rule_is_in_the_form(play, key):
    table = await play(begin(key))
    await table.press("R", "enter")
    assert list(table.app.screen.fields.values) == [each.id for each in settings(key)]


async def test_a_house_rule_is_changed_in_the_form(play, gm):
    table = await play(gm)
    await table.press("R", "enter", "5", "0", "ctrl+s")
    assert settings("percentile")[0].value(table.state) == 50


async def test_a_change_by_another_process_appears(play, gm, folder):
    table = await play(gm)
    seat_at(folder.store("test")).run(AdvanceDays(2))
    gm.campaign.refresh()
    await table.press()
    assert "day 3 (Wed)" in table.text


async def test_a_tall_roster_adds_the_latest_entries_and_the_other_sheets(play):
    table = await play(sample(), size=(120, 40))
    assert all(text in table.text for text in ("Lately", "SpaceMaster", "Anime"))


async def test_a_long_text_scrolls_to_keep_the_cursor_in_view(play, gm):
    table = await play(gm)
    await table.press("/", *"abcdefghij" * 7, *"END")
    assert "END" in table.text


def test_the_help(snap):
    assert snap(sample("percentile"), "roster", "?")


def test_the_palette(snap):
    assert snap(sample("percentile"), "roster", "ctrl+p", "u", "n")


def test_the_house_rules(snap):
    assert snap(sample("percentile"), "roster", "R", "enter")


def test_the_tall_roster_in_the_light_theme(snap):
    assert snap(sample(), "roster", "T", *"parch", "enter", size=(160, 50))
