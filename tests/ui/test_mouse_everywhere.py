"""Every screen, and every dialog that one key opens from it, by mouse."""

import pytest
from textual import events

from tests.helpers import sample
from xptui.core.views.styled import Styled
from xptui.ui.bindings import actions
from xptui.ui.navigation import TABS
from xptui.ui.widgets.choosers import Chooser
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.header_footer import Footer
from xptui.ui.widgets.rows import Rows
from xptui.ui.widgets.scrolled import Scrolled


async def mouse(table, x, y, *kinds):
    """As a terminal reports it. Without kinds, it is a click."""
    for kind in kinds or (events.MouseDown, events.MouseUp):
        table.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    await table.press()


async def click_on(table, text):
    y, line = next((y, line) for y, line in reversed(list(enumerate(table.text.splitlines()))) if text in line)
    await mouse(table, line.index(text), y)


def in_view(screen, kind):
    return [each for each in screen.query(kind) if each.content_region.area and each.region in screen.region]


async def try_the_mouse(table):
    screen = table.app.screen
    for each in in_view(screen, Scrolled):
        if each.extent > each.room + each.top and each.styles.text_wrap != "nowrap":
            top = each.top
            await mouse(table, *each.content_region.offset, events.MouseScrollDown)
            assert each.top > top, f"{each} does not scroll:\n{table.text}"
            await mouse(table, *each.content_region.offset, events.MouseScrollUp)
    for fields in in_view(screen, Fields):
        key, label = list(fields._labels.items())[-1]
        await mouse(table, *label.content_region.offset)
        assert fields.focused_key == key, table.text
    for rows in in_view(screen, Rows):
        shown = range(rows.top, min(rows.top + rows.room, len(rows.keys)))
        others = [at for at in shown if at != rows.index and not isinstance(rows._at(at), Styled)]
        if others and rows.is_attached:
            (x, y), wanted = rows.content_region.offset, rows.keys[others[0]]
            await mouse(table, x + 2, y + (rows._header + others[0] - rows.top) * rows._tall)
            assert str(rows.key).split()[0] == str(wanted).split()[0], f"{rows} ignores a click:\n{table.text}"
    assert table.app.screen is screen


@pytest.mark.parametrize("tab", TABS, ids=lambda tab: tab.name)
async def test_lists_fields_and_footers_take_the_mouse(play, folder, tab):
    table = await play(sample(), library=folder)
    app = table.app
    await table.press(tab.key)
    offered = [each for each in actions(app.screen, {}) if not each.typed_over and each.binding.action != "quit"]
    everywhere = [each for each in offered if each.node is app and not each.binding.action.startswith("go(")]
    opened = 0
    for each in [each for each in offered if each.node is not app] + everywhere * (tab.name == "roster"):
        if app.tab != tab.name:
            await table.press(tab.key)
        await table.press(each.key)
        if app.screen.is_modal:
            opened += 1
            assert "\ufdd0" not in table.text, f"The name of an action shows in place of its key:\n{table.text}"
            await try_the_mouse(table)
        for _ in range(4):
            if app.screen.is_modal:
                (footer,) = app.screen.query(Footer)
                ends = [end for end, action in footer._ends if "escape" in action.binding.key]
                assert ends, f"The mouse cannot close this:\n{table.text}"
                await mouse(table, footer.content_region.x + ends[0] - 2, footer.content_region.y)
        assert not app.screen.is_modal, table.text
    assert opened > 10 or tab.name != "roster"
    app.go(tab.name)
    await table.press()
    await try_the_mouse(table)


async def test_a_click_takes_the_option_that_it_is_on(play):
    table = await play(sample("anime"), "ledger", (160, 40))
    await table.press("o", "X")
    chooser = table.app.screen.query(Chooser).first()
    *_, (value, label) = chooser.options.items()
    for _ in range(2):
        await click_on(table, f"{'●' if chooser.value == value else '○'} {label}")
        assert chooser.value == value


async def test_the_scroll_bar_moves_the_view_and_the_titles_choose_nothing(play):
    table = await play(sample("anime"), "ledger")
    await table.press("?")
    text = table.app.screen.text
    await mouse(table, text.content_region.right - 1, text.content_region.bottom - 1)
    assert text.top == text.extent - text.room > 0
    await table.press("escape", "pagedown", "pagedown")
    entries = table.app.page.entries
    chosen = entries.key
    await mouse(table, entries.content_region.x + 2, entries.content_region.y)
    assert entries.key == chosen
