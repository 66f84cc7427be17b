"""Commands that make, list, check and correct campaigns."""

import click

from xptui.campaign.campaign import Campaign
from xptui.campaign.systems import KEYS
from xptui.campaign.undo import Undo
from xptui.cli.common import campaign_argument, library, perform, saves_option, seat_at
from xptui.rules.refusal import Refused
from xptui.rules.text import count, listed


@click.command()
@click.argument("campaign")
@click.option("--systems", metavar="A,B", default=",".join(KEYS), show_default=True, help="The systems to use.")
@saves_option
def new(campaign: str, systems: str) -> None:
    """Start an empty campaign."""
    made = Campaign.begin(library(), campaign, systems.replace(",", " ").split())
    click.echo(f"Started “{made.name}” with {listed(made.history.state.systems)}.")


@click.command("list")
@saves_option
def list_campaigns() -> None:
    """List the campaigns."""
    folder = library()
    shelf = folder.shelf()
    if not shelf:
        click.echo("There are no campaigns yet. Try: xptui demo", err=True)
    width = max((len(each.name) for each in shelf), default=0)
    for each in shelf:
        try:
            state = Campaign(folder.store(each.name)).history.state
            party = count(len(state.party), "character")
            about = f"run {state.run}, day {state.day}, {party}: {', '.join(state.systems)}"
        except Refused as refusal:
            about = str(refusal)
        click.echo(f"{each.name:{width}}  {about}")


@click.command()
@campaign_argument
@saves_option
def undo(campaign: str) -> None:
    """Undo the newest entry that still stands."""
    perform(seat_at(campaign), Undo())


@click.command()
@campaign_argument
@saves_option
def check(campaign: str) -> None:
    """Replay a save from its first entry. Exits with 0 if it is whole."""
    opened = seat_at(campaign).campaign
    history = opened.check()
    entries = count(len(history.log), "entry", "entries")
    click.echo(f"“{opened.name}” is whole: {entries}, {len(history.undone):,} of them undone.")
