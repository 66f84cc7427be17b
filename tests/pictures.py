"""`python -m tests.pictures` draws the manual's pictures anew, by pressing keys in the app."""

import asyncio
import os
from pathlib import Path

from tests.helpers import sample
from tests.systems.percentile.six_weeks import KEYS, city
from tests.ui.driving import Session

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"


def _words(line):
    """The keys for some words, with Enter after each."""
    return [key for word in line.split() for key in (*word, "enter")]


async def _draw(seat, size, **steps):
    """Each step's keys follow on from the step before, and its name is its picture's."""
    table = await Session(seat, "roster", size, None).start()
    for name, keys in steps.items():
        await table.press(*keys)
        with table.app._context():
            (FOLDER / f"{name}.svg").write_text(table.app.export_screenshot(simplify=True), "utf-8")
    await table.stop()


async def main():
    os.environ.pop("NO_COLOR", None)
    FOLDER.mkdir(exist_ok=True)
    await _draw(sample(), (124, 34), roster=[])
    await _draw(
        sample("percentile"),
        (100, 26),
        editor=["e", "pagedown", *"Riding", "enter", *"3.5"],
        wizard=["escape", "a", "enter", "enter", *_words("good 8 excellent"), *"6"],
        grid=["enter", *_words("12"), "enter", "g"],
        dice=["enter", *"71 32 00"],
        summary=["escape", "r", "enter", *["g", "r", "enter"] * 4],
        ledger=["l"],
        correction=[*["down"] * 4, "e", *"71=17"],
    )
    await _draw(city(), (110, 32), timeline=[*KEYS, "down", "pagedown"], suggest=["home", "g"])
    await _draw(sample("percentile"), (110, 34), growth=["G"])
    for name, keys in {"training": "t", "courses": "c", "shop": "s9", "tale": "f", "table": "b"}.items():
        await _draw(sample(), (124, 30), **{name: keys})


if __name__ == "__main__":
    asyncio.run(main())
