"""Every action on every screen, as someone over SSH has them: with no library, so no way to the host."""

import pytest

from tests.stories.secretive import leaked, secretive
from xptui.ui.bindings import actions
from xptui.ui.navigation import TABS


async def try_each_action(session, depth=0):
    """Each that is offered here, and each that is offered in the dialog that it opens."""
    app, screen = session.app, session.app.screen
    tab, tried = app.tab, {"quit", "app.quit", "cancel", "back", "remap", "change_theme"}
    while each := next((each for each in actions(screen, {}) if each.binding.action not in tried), None):
        tried.add(each.binding.action)
        if each.binding.action.startswith("go("):
            continue
        each.node.call_later(app.run_action, each.binding.action, each.node)
        await session.press()
        assert not leaked(session.text)
        if app.screen is not screen and screen in app.screen_stack and not depth:
            await try_each_action(session, 1)
        while screen in app.screen_stack[:-1]:
            assert app.is_running
            await session.press("escape")
        if screen is not app.screen:
            if depth:
                return
            app.call_later(app.go, tab)
            await session.press()


@pytest.mark.parametrize("tab", [tab.name for tab in TABS if "player" in tab.roles])
async def test_no_action_shows_a_player_a_secret(play, tab):
    gm, ann, _ = secretive()
    entries = len(gm.ledger)
    session = await play(ann, tab, (160, 50))
    await try_each_action(session)
    for key in ("down", "right", "tab", "down", "end"):
        await session.press(key)
        assert not leaked(session.text)
    assert session.app.is_running
    assert {gm.ledger.record(n).by for n in range(entries + 1, len(gm.ledger) + 1)} <= {"Ann"}


async def test_no_action_shows_the_table_a_secret(play):
    session = await play(secretive()[2], "table", (200, 100))
    assert "Shared a meal" in session.text
    await try_each_action(session)


async def test_a_remote_gm_has_no_way_to_a_file_or_another_campaign(play, tmp_path):
    (tmp_path / "party.csv").write_text("Name,exp\nIntruder,5\n")
    gm = await play(secretive()[0])
    await gm.press("C")
    assert len(gm.app.screen_stack) == 1
    await gm.press("E", "s")
    assert "Save as" not in gm.text
    await gm.press("escape", "i", *f"{tmp_path}/")
    assert "party.csv" not in gm.text
    await gm.type("party.csv", "enter")
    assert "Intruder" not in gm.text
