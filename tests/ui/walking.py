"""A seeded walk of random keys. `python -m tests.ui.walking FIRST LAST` takes more seeds than the suite does."""

import asyncio
import sys
import tempfile
import traceback
from contextlib import ExitStack, chdir, suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.core.wild import Wild, agreed, kinds
from tests.exchange.rosters import CLEAN
from tests.helpers import begin, sample, seat_at
from tests.ui.driving import Session
from xptui.common.refusal import Refused
from xptui.core.actor import TABLE, Actor
from xptui.core.journal.undo import Undo
from xptui.core.seat import Seat
from xptui.storage.folder import Folder
from xptui.ui import navigation
from xptui.ui.bindings import actions
from xptui.ui.screens.help import Reading

SCREENS = (*(tab.name for tab in navigation.TABS), "picker")

_MOVES = ("enter", "enter", "enter", "tab", "tab", "down", "down", "up", "left", "right", "space", "escape")
_RARE = ("shift+tab", "end", "home", "pagedown", "pageup", "backspace", "delete", "ctrl+u", "y", "f1")
_WORDS = ("1", "2", "3", "7", "20", "0", "-1", "4.5", "1/2", "71 32 00", "+-0+", "Good", "sp", "[/]", "桜", "9" * 12)
_SIZES = ((80, 24), (80, 24), (120, 40), (160, 50), (40, 12))


async def walk(seed, screen, steps, scratch):
    """Raises whatever ends the app. Others change the campaign meanwhile, and the window changes its size."""
    random, folder = Random(f"{seed} {screen}"), Folder(scratch / "saves")
    opening = begin() if seed % 7 == 6 else sample()
    gm = seat_at(folder.create("walk", opening.campaign.store.read()))
    seat = None if screen == "picker" else _seat(gm, seed)
    session = Session(seat, screen, random.choice(_SIZES[:4]), folder if seat in (gm, None) else None)
    session.app.action_quit = lambda: None
    with _confined(scratch):
        await session.start()
        try:
            for _ in range(steps):
                await asyncio.wait_for(_step(session, random, gm, screen), 30)
                assert session.text and "\ufdd0" not in session.text, "The name of an action shows in place of its key."
        finally:
            await session.stop()
    assert not session.app.return_code


def _seat(gm, seed):
    if seed % 5 == 4 and gm.state.party:
        return Seat(gm.campaign, TABLE if seed % 4 == 3 else Actor("player", "Ann", gm.state.party[0].id))
    return gm


def _confined(scratch):
    """Whatever path is typed, it names a file in the scratch folder."""
    (scratch / "party.csv").write_text(CLEAN, "utf-8")
    stack = ExitStack()
    stack.enter_context(chdir(scratch))
    for module in ("source", "exporting"):
        name = f"xptui.ui.screens.exchange.{module}.typed_path"
        stack.enter_context(patch(name, lambda text: scratch / text.replace("/", "_").replace("..", "_")))
    return stack


async def _step(session, random, gm, screen):
    app, roll = session.app, random.random()
    offered = [each for each in actions(app.screen, app.keymap) if not each.typed_over]
    own = [each.key for each in offered if each.node is not app and each.key not in ("escape", "f1", "ctrl+q")]
    if len(app.screen_stack) == 1 and app.tab != screen and roll < 0.3:
        keys = [next((tab.key for tab in navigation.TABS if tab.name == screen), "C")]
    elif len(app.screen_stack) > 1 and roll < (0.6 if isinstance(app.screen, Reading) else 0.07):
        keys = ["escape"]
    elif roll < 0.4 and own:
        keys = [random.choice(own)]
    elif roll < 0.43 and offered:
        keys = [random.choice(offered).key]
    elif roll < 0.63:
        keys = list(random.choice(_WORDS))
    elif roll < 0.95:
        keys = [random.choice(_MOVES if roll < 0.9 else _RARE)]
    elif roll < 0.96:
        keys = []
        await session.resize(*random.choice(_SIZES))
    else:
        keys = []
        _meddle(gm, random)
    await session.press(*keys)


def _meddle(gm, random):
    """What someone else at the table might do under an open screen."""
    for _ in range(10):
        with suppress(Refused):
            command = Undo() if random.random() < 0.1 else Wild(random, gm.state).command(random.choice(kinds()))
            if agreed(gm, command, random).record:
                return


def main(first, last):
    failed = 0
    for seed in range(first, last + 1):
        for screen in SCREENS:
            with tempfile.TemporaryDirectory() as scratch:
                try:
                    asyncio.run(walk(seed, screen, 150, Path(scratch)))
                except Exception:
                    failed += 1
                    print(f"Seed {seed}, {screen}:\n{traceback.format_exc(-12, chain=False)}", flush=True)
    print(f"{(last + 1 - first) * len(SCREENS)} walks, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
