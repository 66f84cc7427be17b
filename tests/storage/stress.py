"""`python -m tests.storage.stress` kills writers at random moments, then has many write at once.

Each writer is a process that awards 1 exp again and again, and prints a line once each is acknowledged.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import click

from tests.helpers import seat_at
from xptui.core.calendar import AdvanceDays
from xptui.core.journal.recovery import Recovery, replay_all
from xptui.storage.folder import Folder
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.events.exp import ExpAwarded

NAME = "stress"


def prepare(path, entries):
    from tests.stories import Story
    from xptui.core.journal.pages import Log

    story = Story(seed=1)
    while len(story.entries) < entries:
        story.do(AdvanceDays(1))
    Folder(path).create(NAME, [page.raw for page in Log.of(story.entries).pages])


def write(path, label, count):
    seat = seat_at(Folder(Path(path)).store(NAME))
    character = next(iter(seat.state.characters))
    for place in range(int(count)):
        seat.run(AwardExp((character,), 1, reason=f"{label}-{place}"))
        print(f"{label}-{place}", flush=True)


def _writer(path, label, count):
    code = "import sys; from tests.storage.stress import write; write(*sys.argv[1:])"
    command = [sys.executable, "-c", code, str(path), label, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2])


def _reasons(path):
    """Replays the save from its first entry, which raises if it is damaged."""
    log = replay_all(Folder(path).store(NAME).read()).log
    return [each.reason for entry in log.between(0, len(log)) for each in entry.events if isinstance(each, ExpAwarded)]


def kills(path, count, seed=1):
    """The entries acknowledged, those of them that were lost, and the kills that fell inside a write."""
    random, acknowledged, lost, inside = Random(seed), set(), set(), 0
    halfway = path / f".{NAME}.json.tmp"
    for turn in range(count):
        with _writer(path, f"k{turn}", 10**6) as writer:
            first = writer.stdout.readline()
            assert first, "The writer could not write."
            time.sleep(random.uniform(0, 0.015))
            writer.kill()
            acknowledged.update(line[:-1] for line in (first, *writer.stdout) if line.endswith("\n"))
        inside += halfway.exists()
        lost |= acknowledged - set(_reasons(path))
    return len(acknowledged), len(lost), inside


def crowd(path, writers, each):
    """The entries acknowledged, and those of them that are not in the save exactly once."""
    running = [_writer(path, f"w{number}", each) for number in range(writers)]
    acknowledged = [line for writer in running for line in writer.communicate()[0].split()]
    reasons = _reasons(path)
    return len(acknowledged), sum(reasons.count(line) != 1 for line in acknowledged)


@click.command()
@click.option("--kills", "count", default=1000, show_default=True)
@click.option("--writers", default=8, show_default=True)
@click.option("--each", default=100, show_default=True, help="Entries for each writer.")
def main(count, writers, each):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch)
        prepare(path, 200)
        made, missing = crowd(path, writers, each)
        print(f"{writers} writers: {made:,} entries acknowledged, {missing} lost or doubled, save whole")
        acknowledged, lost, inside = kills(path, count)
        print(f"{count:,} kills, {inside:,} inside a write: {acknowledged:,} entries acknowledged, {lost} lost")
        recovery = Recovery(Folder(path).archive(NAME))
        whole = [recovery.of(backup) for backup in recovery.backups]
        print(f"The save was whole after every kill, and so are its {len(whole)} backups")
    sys.exit(bool(lost or missing or made != writers * each))


if __name__ == "__main__":
    main()
