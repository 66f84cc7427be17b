"""Moving about, to the last byte, beside an app of stock widgets. The screens and dialogs are found by trying keys."""

import asyncio
import sys
from collections import defaultdict
from inspect import iscoroutinefunction
from pathlib import Path
from statistics import median

from textual.actions import parse

from tests.bench.lab import SIZES, WIDE
from tests.bench.report import figure
from tests.ui.driving import Session
from xptui.core.campaign import Campaign
from xptui.core.seat import Seat
from xptui.ui import navigation
from xptui.ui.bindings import actions, key_name
from xptui.ui.main_app import MainApp

CAMPAIGNS = {"demo": SIZES["demo"], WIDE: "12 × 80 skills", "10000": SIZES["10000"]}
MOVE, SWITCH, OPEN, ESCAPE = "Move", "Switch to", "Open", "Esc"
QUICKER = {MOVE: 4, SWITCH: 4, OPEN: 3}
ESCAPE_MS = 25


async def dialogs(lab, name):
    """The tab, the key and the action of each. One that opens on every screen is taken on the first."""
    found, table = {}, None
    for tab in navigation.TABS:
        tried = set()
        while True:
            table = (
                table or await Session(Seat(Campaign(lab.fresh(name).store(name))), tab.name, (120, 40), None).start()
            )
            await table.press(tab.key)
            left = (each for each in actions(table.app.screen, {}) if each.key not in tried and _may_ask(each, tab))
            if not (action := next(left, None)):
                break
            tried.add(action.key)
            before = table.entries, table.app.focused
            await table.press(action.key)
            if table.app.top.is_modal:
                found[tab, key_name(action.key)] = action.binding.action
                await table.press("escape")
            if (table.entries, table.app.focused) != before:
                table = await table.stop()
    await table.stop()
    return found


def _may_ask(action, tab):
    name = parse(action.binding.action)[1]
    again = isinstance(action.node, MainApp) and tab.name != "roster"
    return not again and name != "quit" and iscoroutinefunction(getattr(action.node, f"action_{name}", None))


def _moves(terminal):
    """There and back, so that each is a move even in a short list."""
    for there, back in (("down", "up"), ("up", "down"), ("right", "left")):
        if first := terminal.last_byte(there):
            return [first, *map(terminal.last_byte, (back, there, back))]
    return []


def _xptui(terminal, found, taken):
    first, *others = navigation.TABS
    for tab in others:
        taken[OPEN, tab.title].append(terminal.last_byte(tab.key))
    for tab in (first, *others):
        taken[SWITCH, tab.title].append(terminal.last_byte(tab.key))
        taken[MOVE, tab.title] += _moves(terminal)
        for key, action in ((key, action) for (on, key), action in found.items() if on == tab):
            taken[OPEN, f"{tab.title}, `{key}` {action}"].append(terminal.last_byte(key))
            terminal.last_byte("escape")
    taken[ESCAPE, "to the roster"].append(terminal.last_byte("\x1b"))


def _stock(lab, taken):
    with lab.terminal(sys.executable, Path(__file__).with_name("stock.py")) as terminal:
        terminal.shows("Skill 11")
        terminal.settle(0.5)
        taken[OPEN].append(terminal.last_byte("2", quiet=0.5))
        taken[SWITCH] += [terminal.last_byte(key, quiet=0.5) for key in "1212"]
        taken[MOVE] += _moves(terminal)


def run(lab, campaigns=CAMPAIGNS):
    found = {name: asyncio.run(dialogs(lab, name)) for name in campaigns}
    stock, taken = defaultdict(list), {name: defaultdict(list) for name in campaigns}
    for _ in range(max(1, lab.rounds // 3)):
        for name in campaigns:
            _stock(lab, stock)
            lab.fresh(name)
            with lab.app(name) as terminal:
                _xptui(terminal, found[name], taken[name])
    stock = {kind: median(each) for kind, each in stock.items()}
    stock[ESCAPE] = stock[SWITCH]
    lab.report.table("Moving about, in ms", ("Work", *campaigns.values(), "Stock", "The slowest", "Target"))
    for kind, where in sorted({work for each in taken.values() for work in each}):
        times = [[ms for ms in taken[name][kind, where] if ms] for name in campaigns]
        if not any(times):
            continue
        worst, quicker = max(median(each) for each in times if each), QUICKER.get(kind)
        if quicker:
            target = lab.report.verdict(f"≥ {quicker}×", stock[kind] / worst >= quicker)
        else:
            target = lab.report.verdict(f"a switch + {ESCAPE_MS}", worst <= stock[kind] / QUICKER[SWITCH] + ESCAPE_MS)
        ours = (figure(median(each)) if each else "" for each in times)
        lab.report.cells(
            f"{kind} {where}", *ours, figure(stock[kind]), f"{figure(stock[kind] / worst)}× quicker", target
        )
