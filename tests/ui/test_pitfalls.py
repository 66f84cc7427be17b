"""Faults that campaign managers are prone to, tried on every screen and in every dialog that one key opens."""

import pytest
from rich.cells import cell_len
from textual.widgets import Input

from tests.helpers import sample
from tests.stories.gm_only import SECRET, with_secrets
from xptui.core.actor import TABLE, Actor
from xptui.core.party import Details, EditCharacter
from xptui.core.seat import Seat
from xptui.ui import navigation
from xptui.ui.bindings import actions

every_screen = pytest.mark.parametrize("screen", [tab.name for tab in navigation.TABS])

NAMES = {"Sefa Lindqvist": "Bob [the Bold]", "Isaura Venn": "Bob [/]", "Bram Okoro": "Bob [b", "Grukk": "桜"}


def marked_up():
    gm = sample()
    for old, new in NAMES.items():
        gm.run(EditCharacter(gm.state.named(old).id, Details(f"\x1b[31m{new}")))
    return gm


async def dialogs(table, screen):
    """Presses each key of a screen, and stops at those that open a dialog. The roster tries the app's keys too."""
    app = table.app
    everywhere = [each.key for each in navigation.anywhere(table.state, app.seat.actor).values() if screen == "roster"]
    own = [each.key for each in actions(app.screen, {}) if each.node is not app and not each.typed_over]
    for key in dict.fromkeys([*own, *everywhere]):
        entries = table.entries
        await table.press(key)
        if len(app.screen_stack) > 1:
            yield key, entries
            await back_out(table)
        if app.tab != screen or isinstance(app.focused, Input):
            await table.press("escape")
            app.call_later(app.go, screen)
            await table.press()


async def back_out(table):
    for _ in range(3):
        if len(table.app.screen_stack) > 1:
            await table.press("escape")


def field(app):
    focused = app.focused
    return focused, getattr(focused, "value", None), getattr(focused, "cursor_position", None)


@every_screen
async def test_a_dialog_outlasts_a_narrow_window_and_anothers_change_and_esc_writes_nothing(play, screen):
    gm = marked_up()
    table = await play(gm, screen)
    async for key, entries in dialogs(table, screen):
        if isinstance(table.app.focused, Input):
            await table.press("1", "2", "left")
        before = field(table.app)
        gm.run(EditCharacter(gm.state.party[0].id, Details(note=f"Changed under {key}")))
        for size in ((40, 12), (80, 24)):
            await table.resize(*size)
        assert field(table.app) == before, key
        assert set(map(cell_len, table.text.splitlines())) == {80}, key
        await back_out(table)
        assert table.entries == entries + 1, key


@every_screen
async def test_names_are_shown_as_typed_and_a_narrow_window_does_no_harm(play, screen):
    plain, table = await play(sample(), screen, (160, 50)), await play(marked_up(), screen, (160, 50))
    shown = table.text
    assert [new for old, new in NAMES.items() if old in plain.text and new not in shown] == []
    assert "[31m" not in shown and set(map(cell_len, shown.splitlines())) == {160}
    for size in ((40, 12), (160, 50)):
        await table.resize(*size)
        assert len(table.text.splitlines()) == size[1]


@pytest.mark.parametrize("role", ["table", "player"])
async def test_no_secret_shows_on_any_screen_of_the_table_or_a_player(play, role):
    gm = with_secrets()
    seat = Seat(gm.campaign, TABLE if role == "table" else Actor("player", "Ann", gm.state.party[0].id))
    for screen in navigation.tabs(seat.state, seat.actor):
        table = await play(seat, screen, (160, 50))
        assert SECRET not in table.text, screen
        async for key, _ in dialogs(table, screen):
            assert SECRET not in table.text, (screen, key)


@every_screen
async def test_enter_twice_on_a_dialog_makes_no_second_entry(play, screen):
    table = await play(sample(), screen)
    async for key, entries in dialogs(table, screen):
        await table.press("enter", "enter")
        assert table.entries <= entries + 1, key
