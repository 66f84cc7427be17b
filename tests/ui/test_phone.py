"""Every screen that a player has, and all that one or two keys open on it, at the size of a phone's SSH app."""

import re
from functools import cache

import pytest
from rich.cells import cell_len
from textual.widgets import Input

from tests.helpers import MemoryStore, sample, seat_at
from xptui.core.actor import Actor
from xptui.core.calendar import EndRun
from xptui.core.seat import Seat
from xptui.core.views.lists import INDENT, Column, stack
from xptui.core.views.styled import Styled
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.ui import navigation
from xptui.ui.bindings import actions
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

PHONE = (45, 30)
RISKS = ("Mishap", "Danger", "If hurt", "Short")
NUMBER = re.compile(r"\d(?:[.,/:]?\d)*")
NARROWEST_PANEL = 30


@cache
def _pages():
    gm = sample()
    party = tuple(each.id for each in gm.state.party)
    gm.run(EndRun(gm.state.run, party, awards=(AwardRolls(30, 5, dict.fromkeys(party, 10)),)))
    return gm.campaign.store.pages


def player():
    gm = seat_at(MemoryStore("demo", _pages()))
    return Seat(gm.campaign, Actor("player", "Ann", gm.state.party[0].id))


def faults(table):
    screen = table.app.screen
    for widget in screen.query("*"):
        if not all(each.display for each in widget.ancestors_with_self):
            continue
        region = widget.region
        if region.right > PHONE[0]:
            yield f"{widget} runs off the screen"
        if widget.has_class("panel") and region.width < NARROWEST_PANEL:
            yield f"{widget} is only {region.width} wide"
        if isinstance(widget, Rows | Input) and (widget.size.width < 6 or not widget.size.height):
            yield f"{widget} has no room"
        elif isinstance(widget, Rows):
            yield from _in_a_list(widget)
        elif isinstance(widget, Prose) and widget.size.height == 1 < widget.extent and widget.id != "status":
            yield f"{widget} shows one line of “{widget.text[0]}”"


def _in_a_list(rows):
    layouts = rows.layout_of_columns()
    widths = dict(each for line in layouts for each in line)
    for place, line in enumerate(layouts):
        if sum(width + 1 for _, width in line) + INDENT * (place > 0) > rows.size.width - 1:
            yield f"{rows} is wider than its room"
    for at, column in enumerate(rows.columns):
        if at not in widths and str(column.title).strip() in RISKS:
            yield f"{rows} hides {column.title}"
    for index in range(rows.top, min(rows.top + rows.room, len(rows.keys))):
        row = rows._at(index)
        for at, cell in enumerate(() if isinstance(row, Styled) else row):
            text = str(cell).rstrip()
            a_figure = 0 < len(NUMBER.findall(text)) < 3 and not re.search(r"[^\W\d]{4}", text)
            if a_figure and cell_len(text) > widths.get(at, 999):
                yield f"{rows} cuts “{text}”"


async def views(table, depth, path=()):
    """The screen, and then what each of its keys leads to. Yields the keys that led there."""
    yield path
    app = table.app
    screen, tab = app.screen, app.tab
    keys = [each.key for each in actions(screen, {}) if each.node is not app and not each.typed_over]
    if not path and tab == "roster":
        keys += [
            "question_mark",
            "ctrl+p",
            *(each.key for each in navigation.anywhere(table.state, app.seat.actor).values()),
        ]
    for key in dict.fromkeys(keys) if depth else ():
        if key in ("escape", "f1", "ctrl+q", "ctrl+g") or app.screen is not screen:
            continue
        was = app.focused
        await table.press(key)
        async for each in views(table, depth - 1 if app.screen is not screen and app.tab == tab else 0, (*path, key)):
            yield each
        for _ in range(3):
            if len(app.screen_stack) > 1 and app.screen is not screen and screen in app.screen_stack:
                await table.press("escape")
        if app.focused is not was and isinstance(app.focused, Input) and len(app.screen_stack) == 1:
            await table.press("escape")
        if app.tab != tab:
            app.call_later(app.go, tab)
            await table.press()


async def tour(table):
    """A screen that has pages, such as the shop, is gone through on each of them."""
    turns = [
        each.key for each in actions(table.app.screen, {}) if each.binding.action == "turn(1)" and each.key == "right"
    ]
    for page in range(5 if turns else 1):
        focused = table.app.focused
        async for path in views(table, 2):
            yield (*turns * page, *path)
        if turns and table.app.focused is focused:
            await table.press("right")


@pytest.mark.parametrize("screen", [tab.name for tab in navigation.TABS if "player" in tab.roles])
async def test_it_is_whole_and_cuts_no_number_and_hides_no_risk(play, screen):
    table, found = await play(player(), screen, PHONE), {}
    async for path in tour(table):
        for fault in faults(table):
            found.setdefault(fault, f"{fault}, after {path}:\n{table.text}")
    assert not found, "\n".join(found.values())


def test_columns_that_must_stay_wrap_once_the_spare_ones_are_gone():
    columns = [Column("Skill", 12, grow=1), Column("Rolls", 5, spare=1), *[Column("Mishap", 6, right=True)] * 2]
    assert stack(columns, 23) == [[(0, 9), (2, 6), (3, 6)]]
    assert stack(columns, 20) == [[(0, 13), (2, 6)], [(3, 6)]]


@pytest.mark.parametrize("width", range(10, 15))
def test_an_ellipsis_takes_all_of_a_number_or_none(width):
    assert Styled("Short by 1,250 exp").truncate(width, ellipsis=True).plain == "Short by …".ljust(width)
