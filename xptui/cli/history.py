"""`xptui history`."""

import click

from xptui.cli_common.campaigns import campaign_argument, saves_option, seat_at
from xptui.common.text import one_of


@click.command()
@campaign_argument
@click.argument("name")
@click.argument("trait", required=False)
@click.option("--runs", metavar="20-25", default="", help="Only these runs. Either end may be left out.")
@click.option("--system", metavar="KEY", help="Only this system, where a character has sheets in several.")
@click.option("--json", "as_json", is_flag=True, help="For other programs.")
@saves_option
def history(campaign: str, name: str, trait: str | None, runs: str, system: str | None, as_json: bool) -> None:
    """Show how a character has grown, or one trait step by step."""
    from xptui.core.growth.reading import Growth, Runs, trait_named

    span = Runs.read(runs)
    seat = seat_at(campaign)
    character = seat.state.named(name)
    keys = [one_of(system, seat.state.systems, "system of this campaign")] if system else seat.state.systems
    growths = [Growth.of(seat, key, span) for key in keys]
    growths = [each for each in growths if character in each.characters]
    found = trait_named(growths, character, trait) if trait else None
    if as_json:
        from xptui.exchange.history_json import character_json, trait_json

        click.echo(trait_json(character, *found) if found else character_json(character, growths))
    else:
        from xptui.exchange.history_text import character_text, trait_text

        click.echo("\n".join(trait_text(character, *found) if found else character_text(character, growths)))
