"""Commands that bring a party in and take a campaign out."""

import sys
from collections.abc import Iterable
from typing import BinaryIO

import click

from xptui.cli_common.campaigns import campaign_argument, saves_option, seat_at
from xptui.cli_common.progress import progress
from xptui.common.refusal import Refused, require
from xptui.common.text import listed
from xptui.core.journal.recovery import Progress
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.state import State

_SYSTEM = click.Choice(tuple(SYSTEMS), case_sensitive=False)


@click.command("import")
@campaign_argument
@click.argument("file", type=click.File("rb"))
@click.option("--system", "key", type=_SYSTEM, required=True, help="Whose sheets the file holds.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@saves_option
def import_party(campaign: str, file: BinaryIO, key: str, dry_run: bool) -> None:
    """Add or update characters from a CSV file, one to a row.

    For a template: xptui export CAMPAIGN --format csv --system S
    """
    from xptui.exchange.import_preview import changes_of, tally
    from xptui.exchange.party_import import PartyFile
    from xptui.exchange.spreadsheet import MAX_BYTES

    seat = seat_at(campaign)
    _check_uses(seat.state, key)
    data = file.read(MAX_BYTES + 1)
    with progress("Importing"):
        reading = PartyFile(data, seat.state).read(key)
        if dry_run:
            changes = changes_of(seat.preview(reading.command).lines, seat.state)
        else:
            outcome = seat.run(reading.command)
            changes = changes_of(outcome.record.lines if outcome.record else (), outcome.before)
    for each in changes:
        click.echo(str(each))
    for remark in reading.remarks:
        click.echo(remark, err=True)
    if not changes:
        click.echo("The party already matches the file.")
    elif dry_run:
        click.echo(f"Would import {tally(changes, reading)}. Nothing was changed.")
    else:
        click.echo(f"Imported {tally(changes, reading)}. One undo takes it all back.")


@click.command()
@campaign_argument
@click.option(
    "--format",
    type=click.Choice(["json", "csv", "md"], case_sensitive=False),
    help="json: the whole state. csv: the party in one system. md: character sheets.",
)
@click.option("--system", "key", type=_SYSTEM, help="Only this system's sheets.")
@click.option("--character", metavar="NAME", help="Only this character's Markdown sheet.")
@click.option("--ledger", is_flag=True, help="The ledger, in place of the sheets.")
@click.option("--recap", is_flag=True, help="The last run in Markdown, for the group's chat.")
@click.option("--run", type=int, metavar="N", help="The recap of this run.")
@saves_option
def export(
    campaign: str,
    format: str | None,
    key: str | None,
    character: str | None,
    ledger: bool,
    recap: bool,
    run: int | None,
) -> None:
    """Write a campaign to standard output, in UTF-8."""
    recap = recap or run is not None
    require(format or recap, "Choose --format json, csv or md, or --recap.")
    require(not recap or (format in (None, "md") and not ledger), "A recap is Markdown, and is not the ledger.")
    require(not (key and (recap or ledger)), "The ledger and the recap cover every system. Leave out --system.")
    require(not character or (format == "md" and not (recap or ledger)), "--character picks a Markdown sheet.")
    seat = seat_at(campaign)
    # On a terminal, the text going by is the progress.
    with progress("Exporting", shown=not sys.stdout.isatty()) as report:
        if recap:
            from xptui.exchange import recap as recaps

            _write(recaps.recap(seat.campaign, run))
        elif ledger:
            _write(_ledger(seat, format, report))
        else:
            _write(_sheets(seat, format, key, character))


def _ledger(seat: Seat, format: str | None, report: Progress) -> Iterable[str]:
    from xptui.exchange.ledger_export import LEDGER_FORMATS, records

    return LEDGER_FORMATS[format or "csv"](records(seat.ledger, report))


def _sheets(seat: Seat, format: str | None, key: str | None, character: str | None) -> Iterable[str]:
    name, state = seat.campaign.name, seat.state
    if key:
        _check_uses(state, key)
    keys = [key] if key else state.systems
    if format == "json":
        from xptui.exchange.state_json import state_json

        return [state_json(name, state, keys)]
    if format == "md":
        from xptui.exchange.sheets_md import sheets_md

        return sheets_md(name, state, keys, [state.named(character)] if character else state.party)
    from xptui.exchange.party_csv import party_csv

    used = [each for each in keys if key or state.in_play(each)]
    require(len(used) == 1, f"A CSV holds one system's sheets. Add --system {listed(used, 'or')}, or --ledger.")
    return party_csv(state, used[0])


def _check_uses(state: State, key: str) -> None:
    if key not in state.systems:
        raise Refused(f"This campaign does not use {SYSTEMS(key).title}. It uses {listed(state.systems)}.")


def _write(pieces: Iterable[str]) -> None:
    out = sys.stdout.buffer
    try:
        out.writelines(piece.encode() for piece in pieces)
        out.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refused(f"The export was cut short: {(error.strerror or str(error)).lower()}.") from None
