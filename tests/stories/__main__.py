"""`python -m tests.stories [FILE]` writes the samples anew in `saves/`, or only that of every system, at FILE."""

import sys
from pathlib import Path

from tests.stories import Story
from xptui.core.journal.pages import Log
from xptui.core.registry import SYSTEMS
from xptui.storage.database import Database, Label

SAMPLE = Path(__file__).parents[2] / "saves" / "demo.json"
SAMPLES = {SAMPLE: tuple(SYSTEMS)} | {SAMPLE.with_name(f"{key}.demo.json"): (key,) for key in SYSTEMS}


def sample(systems=tuple(SYSTEMS)):
    story = Story(seed=7, systems=systems)
    for _ in range(3):
        story.week()
    story.finish()
    return Log.of(story.entries)


if __name__ == "__main__":
    for path, systems in ({Path(sys.argv[1]): tuple(SYSTEMS)} if sys.argv[1:] else SAMPLES).items():
        Database(path).write_new([page.raw for page in sample(systems).pages], Label(), {})
