"""Only what has changed is sent to the terminal, so these tests keep a terminal and look at that."""

import asyncio

import pyte
import pytest
from textual import events
from textual.geometry import Region, Size

from tests.helpers import sample
from tests.ui.driving import Session
from xptui.ui import navigation

SIZE = (120, 40)


class Watched(Session):
    def __init__(self, seat, library):
        super().__init__(seat, "roster", SIZE, library)
        self.terminal, self.sent = pyte.Screen(*SIZE), ""
        self.app._display = self._display

    def _display(self, screen, update):
        if update and not self.app._batch_count:
            self.sent += update.render_segments(self.app.console)

    async def shown(self, *keys):
        """Every cell of the terminal after these keys, with its colours."""
        await self.press(*keys)
        await self.pilot.pause()
        await self.press()
        pyte.Stream(self.terminal).feed(self.sent)
        self.last, self.sent = self.sent, ""
        return [[self.terminal.buffer[y][x] for x in range(SIZE[0])] for y in range(SIZE[1])]

    async def afresh(self):
        for screen in self.app.screens:
            screen.on_terminal = False
            for widget in screen.walk_children(with_self=True):
                widget.refresh()
        return await self.shown()


@pytest.fixture
async def table(folder):
    table = await Watched(sample(), folder).start()
    yield table
    await table.stop()


@pytest.mark.parametrize("tab", navigation.TABS, ids=lambda tab: tab.name)
async def test_the_terminal_shows_what_a_whole_repaint_would(table, tab):
    for keys in ([tab.key], ["down", "down", "tab"], ["f1"], ["escape", "o", "down", tab.key]):
        assert await table.shown(*keys) == await table.afresh(), keys


async def test_a_change_shows_behind_a_dialog(table):
    before = await table.shown("x")
    table.app.say("Something new")
    assert before != await table.shown() == await table.afresh()


async def test_a_move_sends_only_the_lines_that_change(table):
    await table.shown("enter")
    await table.shown("down")
    assert table.last.count("\n") == 1


async def test_a_letter_shows_though_the_page_behind_changes_in_the_same_frame(table):
    await table.shown("x")
    table.app.screen.refresh(Region(0, 0, 5, 1))
    table.app.focused.value = "zq"
    await table.shown()
    assert "zq" in "".join(table.terminal.display)


async def test_two_sizes_in_quick_succession_end_at_the_second(table):
    old, new = Size(100, 35), Size(*SIZE)
    for size in (old, new):
        table.app.screen.post_message(events.Resize(size, size))
        table.app.screen.call_later(lambda: None)
    await asyncio.wait_for(table.press(), 20)
    assert table.app.screen.size == new
