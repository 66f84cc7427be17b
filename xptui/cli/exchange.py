"""Commands that bring a party in and take a campaign out."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

import click

from xptui.cli_common.campaigns import campaign_argument, saves_option, seat_at
from xptui.cli_common.progress import progress
from xptui.common.refusal import require
from xptui.common.text import count, listed, quoted
from xptui.core.journal.recovery import Progress
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.state import State

_SYSTEM = click.Choice(tuple(SYSTEMS), case_sensitive=False)
_FORMATS = ("json", "csv", "md", "html", "xlsx")


@click.command("import")
@campaign_argument
@click.argument("file", type=click.File("rb"))
@click.option("--system", "key", type=_SYSTEM, help="Whose sheets the file holds. The headers usually show it.")
@click.option("--sheet", metavar="NAME", help="A workbook's sheet. The default is the first that holds a party.")
@click.option(
    "--column",
    "columns",
    metavar="HEADER=ROLE",
    multiple=True,
    help="A column's role: name, player, note, fact, skill, skip, or a stat. The campaign remembers it.",
)
@click.option("--encoding", metavar="E", help="Of a text file that is not UTF-8, such as cp1250.")
@click.option("--overwrite", is_flag=True, help="Write even the cells that undo what has been earned or spent.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@saves_option
def import_party(
    campaign: str,
    file: BinaryIO,
    key: str | None,
    sheet: str | None,
    columns: Sequence[str],
    encoding: str | None,
    overwrite: bool,
    dry_run: bool,
) -> None:
    """Add or update characters from a CSV file or a workbook (.xlsx, .xls or .ods).

    For a template: xptui export CAMPAIGN --format csv --system S
    """
    from xptui.exchange.grid import MAX_BYTES
    from xptui.exchange.import_plan import import_unseen, plan, remembered_roles
    from xptui.exchange.import_preview import changes_of, tally
    from xptui.exchange.party_import import Choices, PartyFile

    seat = seat_at(campaign)
    if key:
        seat.state.check_uses(key)
    choices = Choices(key, sheet, encoding, columns=dict(map(_column, columns)), remembered=remembered_roles(seat))
    party = PartyFile(file.read(MAX_BYTES + 1), seat.state, choices)
    with progress("Importing"):
        keys = [key] if key else party.likeliest()
        require(len(keys) == 1, f"The headers do not show the system. Add --system {listed(keys, 'or')}.")
        if dry_run:
            planned = plan(seat, party, keys[0], overwrite)
            changes = changes_of(seat.preview(planned.command).lines, seat.state)
        else:
            planned, outcome = import_unseen(seat, party, keys[0], overwrite)
            changes = changes_of(outcome.record.lines if outcome.record else (), outcome.before)
    for each in changes:
        click.echo(str(each))
    remarks = list(planned.remarks)
    if not key and len(seat.state.systems) > 1:
        remarks.insert(0, f"Took it for {SYSTEMS(planned.key).title} sheets. Use --system if they are not.")
    if party.not_utf8:
        remarks.append("If a letter looks wrong, give the encoding, as in --encoding cp1250.")
    if any(role.why for role in party.roles(planned.key)):
        remarks.append("To change a column's role, use --column HEADER=ROLE.")
    remarks += [f"{'Overwrites' if overwrite else 'Left alone:'} {each}." for each in planned.played]
    for remark in remarks:
        click.echo(remark, err=True)
    if left := 0 if overwrite else len(planned.played):
        click.echo(f"Left {count(left, 'cell')} alone that would undo play. To write them too, use --overwrite.")
    if not changes:
        click.echo("Nothing else differs." if left else "The party already matches the file.")
    elif dry_run:
        click.echo(f"Would import {tally(changes, planned.command)}. Nothing was changed.")
    else:
        click.echo(f"Imported {tally(changes, planned.command)}. One undo takes it all back.")


def _column(given: str) -> tuple[str, str]:
    header, equals, role = given.rpartition("=")
    require(equals, f"--column takes HEADER=ROLE, such as Race=fact, not {quoted(given)}.")
    return header, role


@click.command()
@campaign_argument
@click.option(
    "--format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="json: the whole state. csv: the party in one system. xlsx: in every system. md, html: character sheets.",
)
@click.option("--system", "key", type=_SYSTEM, help="Only this system's sheets.")
@click.option("--character", metavar="NAME", help="Only this character's sheet, in md or html.")
@click.option("--ledger", is_flag=True, help="The ledger, in place of the sheets.")
@click.option("--recap", is_flag=True, help="The last run in Markdown, for the group's chat.")
@click.option("--run", type=int, metavar="N", help="The recap of this run.")
@click.option(
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Write this file, whole or not at all. Its ending gives the format, unless --format does.",
)
@saves_option
def export(
    campaign: str,
    format: str | None,
    key: str | None,
    character: str | None,
    ledger: bool,
    recap: bool,
    run: int | None,
    output: Path | None,
) -> None:
    """Write a campaign to a file or to standard output. Text is UTF-8."""
    recap = recap or run is not None
    output = None if output == Path("-") else output
    if output and not (format or recap) and output.suffix[1:].lower() in _FORMATS:
        format = output.suffix[1:].lower()
    require(format or recap, f"Choose --format {listed(_FORMATS, 'or')}, or --recap.")
    require(not recap or (format in (None, "md") and not ledger), "A recap is Markdown, and is not the ledger.")
    require(not (ledger and format in ("html", "xlsx")), "The ledger comes as csv, json or md.")
    require(not (key and (recap or ledger)), "The ledger and the recap cover every system. Leave out --system.")
    one_sheet = format in ("md", "html") and not (recap or ledger)
    require(one_sheet or not character, "--character picks a Markdown sheet, or one to print.")
    require(output or format != "xlsx" or not sys.stdout.isatty(), "A workbook is not text. Add --output party.xlsx.")
    seat = seat_at(campaign)
    # On a terminal, the text going by is the progress.
    with progress("Exporting", shown=bool(output) or not sys.stdout.isatty()) as report:
        if recap:
            from xptui.exchange import recap as recaps

            _write(recaps.recap(seat.campaign, run), output)
        elif ledger:
            _write(_ledger(seat, format, report), output)
        else:
            keys = _systems(seat.state, format, key)
            _write(_sheets(seat, format, keys, character), output)
            if format in ("csv", "xlsx"):
                from xptui.exchange.old_sheets import remember_export

                remember_export(seat, seat.state, keys)


def _ledger(seat: Seat, format: str | None, report: Progress) -> Iterable[str]:
    from xptui.exchange.ledger_export import LEDGER_FORMATS, records

    return LEDGER_FORMATS[format or "csv"](records(seat.ledger, report))


def _systems(state: State, format: str | None, key: str | None) -> Sequence[str]:
    if key:
        state.check_uses(key)
        return [key]
    if format != "csv":
        return state.systems
    used = [each for each in state.systems if state.in_play(each)]
    require(len(used) == 1, f"A CSV holds one system's sheets. Add --system {listed(used, 'or')}, or --ledger.")
    return used


def _sheets(seat: Seat, format: str | None, keys: Sequence[str], character: str | None) -> Iterable[str | bytes]:
    name, state = seat.campaign.name, seat.state
    characters = [state.named(character)] if character else state.party
    if format == "json":
        from xptui.exchange.state_json import state_json

        return [state_json(name, state, keys)]
    if format == "md":
        from xptui.exchange.sheets_md import sheets_md

        return sheets_md(name, state, keys, characters)
    if format == "html":
        from xptui.exchange.sheets_html import sheets_html

        return sheets_html(seat, keys, characters)
    if format == "xlsx":
        from xptui.exchange.party_xlsx import party_xlsx

        return [party_xlsx(state, keys)]
    from xptui.exchange.party_table import party_csv

    return party_csv(state, keys[0])


def _write(pieces: Iterable[str | bytes], output: Path | None) -> None:
    from xptui.exchange.output import write_file, write_stream

    if output:
        write_file(output, pieces)
    else:
        write_stream(sys.stdout.buffer, pieces)
