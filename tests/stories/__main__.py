"""`python -m tests.stories [FILE]` writes the sample campaign anew, in `saves/` or at FILE."""

import sys
from pathlib import Path

from tests.stories import Story
from xptui.core.journal.pages import Log
from xptui.core.registry import SYSTEMS
from xptui.storage.database import Database, Label

SAMPLE = Path(__file__).parents[2] / "saves" / "demo.json"


def sample(systems=tuple(SYSTEMS)):
    story = Story(seed=7, systems=systems)
    for _ in range(3):
        story.week()
    story.finish()
    return Log.of(story.entries)


if __name__ == "__main__":
    Database(Path(sys.argv[1]) if sys.argv[1:] else SAMPLE).write_new(
        [page.raw for page in sample().pages], Label(), {}
    )
