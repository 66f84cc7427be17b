"""`python -m tests.bench.campaign NAME --entries N [--saves DIR]` writes a long campaign of all four systems."""

import click

from tests.helpers import cells
from tests.stories import PARTY, Story
from xptui.cli_common.campaigns import library, saves_option
from xptui.common.refusal import Refused
from xptui.core.campaign import Campaign
from xptui.core.house_rules import ChangeRules
from xptui.core.journal.pages import Log
from xptui.core.party import Details, EditCharacter
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.percentile.commands.awards import MarkSkill
from xptui.systems.percentile.state import Percentile

FIRST = "Benchmark"
KEEP_ROLLS = ChangeRules({"percentile.training_rolls": "kept"})
"""For the last days, so that there are training dice to time."""


def write(folder, name, entries, seed):
    """Play for as many weeks as fit, and stop in the middle of a run, as the sample does."""
    story = Story(seed, (FIRST, *PARTY[1:]))
    story.week()
    while len(story.entries) + 2 * len(story.entries) / story.state.run < entries:
        story.week()
    _finish(story)
    while len(story.entries) < entries:
        _one_more(story)
    return _saved(story, folder, name)


def write_wide(folder, name, seed):
    """Three weeks of a party of 12, each with 80 percentile skills."""
    story = Story(seed, (*PARTY, *(f"Hireling {letter}" for letter in "ABCDEFG")))
    for each in story.state.party:
        lacking = 80 - len(Percentile.of(story.state).sheet(each.id).skills)
        skills = {f"Lore {n} (mental)": story.random.randint(8, 55) / 10 for n in range(lacking)}
        story.do(EditCharacter(each.id, Details(), {"percentile": cells(skills)}))
    for _ in range(3):
        story.week()
    _finish(story)
    return _saved(story, folder, name)


def _saved(story, folder, name):
    # Opening it leaves the checkpoints that a campaign in use always has.
    return Campaign(folder.create(name, [page.raw for page in Log.of(story.entries).pages]))


def _finish(story):
    story.do(KEEP_ROLLS)
    story.finish()


def _one_more(story):
    who = story.random.choice(story.state.party).id
    skill = story.random.choice(list(Percentile.of(story.state).sheet(who).skills.values()))
    award = AwardExp((who,), story.random.randint(2, 12), reason="Good thinking")
    story.do(story.random.choice((award, MarkSkill(who, skill.id, not skill.used))))


@click.command()
@click.argument("name")
@click.option("--entries", type=click.IntRange(1, 300_000), required=True, help="At least a run is always played.")
@click.option("--seed", default=1, show_default=True)
@saves_option
def main(name, entries, seed):
    try:
        campaign = write(library(), name, entries, seed)
    except Refused as refusal:
        raise click.ClickException(str(refusal)) from None
    click.echo(f"Wrote {name}: {len(campaign.history.log):,} entries over {campaign.history.state.run:,} runs.")


if __name__ == "__main__":
    main()
