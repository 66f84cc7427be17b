"""Commands that bring a party in and take a campaign out."""

from typing import BinaryIO

import click

from xptui.campaign.systems import KEYS
from xptui.cli.common import campaign_argument, perform, saves_option, seat_at

_SYSTEM = click.Choice(KEYS, case_sensitive=False)


@click.command("import")
@campaign_argument
@click.argument("file", type=click.File("rb"))
@click.option("--system", type=_SYSTEM, required=True, help="Whose sheets the file holds.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@saves_option
def import_party(campaign: str, file: BinaryIO, system: str, dry_run: bool) -> None:
    """Add or update characters from a CSV file, one to a row."""
    from xptui.exchange.party_csv import read_party

    seat = seat_at(campaign)
    command = read_party(file.read(), system)
    if dry_run:
        for line in seat.preview(command).lines:
            click.echo(line)
    elif not perform(seat, command).record:
        click.echo("The party already matches the file.")


@click.command()
@campaign_argument
@click.option("--format", type=click.Choice(["json"], case_sensitive=False), required=True)
@saves_option
def export(campaign: str, format: str) -> None:
    """Write a campaign to standard output."""
    from xptui.exchange.state_json import state_json

    seat = seat_at(campaign)
    click.echo(state_json(seat.campaign.name, seat.state), nl=False)
