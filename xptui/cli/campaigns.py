"""Commands that make, list, check, correct, delete and restore campaigns."""

from contextlib import suppress

import click

from xptui.cli_common.campaigns import campaign_argument, library, perform, saves_option, seat_at
from xptui.cli_common.copies import NAMED, describe, how_to_settle, warn_of
from xptui.cli_common.progress import progress
from xptui.common.refusal import Refused, require
from xptui.common.text import clean, count, listed
from xptui.core.campaign import Campaign
from xptui.core.copies import KEEP, Comparer, Keep
from xptui.core.journal.recovery import Recovery, replay_all, show_backup
from xptui.core.journal.undo import Undo
from xptui.core.ports import Damaged, restore_line
from xptui.core.registry import SYSTEMS
from xptui.core.set_calendar import SetCalendar
from xptui.core.views import copies


@click.command()
@click.argument("campaign")
@click.option("--systems", metavar="A,B", default=",".join(SYSTEMS), show_default=True, help="The systems to use.")
@click.option("--run", metavar="N", help="The run that you will play next.  [default: 1]")
@click.option("--day", metavar="N", help="The game day that it is now.  [default: 1]")
@click.option("--weekday", metavar="NAME", help="The weekday of that day.  [default: Monday]")
@saves_option
def new(campaign: str, systems: str, run: str | None, day: str | None, weekday: str | None) -> None:
    """Start a campaign without characters, at its first run or in the middle."""
    made = Campaign.begin(library(), campaign, systems.replace(",", " ").split(), at=SetCalendar(run, day, weekday))
    state = made.history.state
    at = f", at run {state.run}, {state.calendar.show(state.day)}" if run or day or weekday else ""
    click.echo(f"Started “{made.name}” with {listed(state.systems)}{at}.")


@click.command("list")
@saves_option
def list_campaigns() -> None:
    """List the campaigns."""
    folder = library()
    saves = folder.saves()
    if not saves:
        click.echo("There are no campaigns yet. Try: xptui demo", err=True)
    width = max((len(each.name) for each in saves), default=0)
    for each in saves:
        try:
            with progress("Reading"):
                opened = Campaign(folder.store(each.name))
                state, others = opened.history.state, opened.compare_copies()
            warn_of(opened.name, others)
            party = count(len(state.party), "character")
            about = f"run {state.run}, {state.calendar.plain(state.day)}, {party}: {', '.join(state.systems)}"
        except Refused as refusal:
            about = str(refusal)
        click.echo(f"{clean(each.name):{width}}  {clean(about)}")
    if gone := [clean(each.name) for each in folder.gone()]:
        click.echo(f"Deleted, and kept for xptui restore: {listed(gone)}", err=True)


@click.command()
@campaign_argument
@saves_option
def undo(campaign: str) -> None:
    """Undo the newest entry that is not undone yet."""
    perform(seat_at(campaign), Undo())


@click.command()
@campaign_argument
@saves_option
def check(campaign: str) -> None:
    """Replay a save from its first entry. Exits with 0 if it is OK."""
    store = library().store(campaign)
    pages = store.read()
    try:
        with progress("Replaying") as report:
            history = replay_all(pages, report)
    except Damaged as damage:
        raise Damaged.campaign(store.name, damage) from None
    warn_of(store.name, Comparer(store).other_copies(history))
    entries = count(len(history.log), "entry", "entries")
    undone = f", {len(history.undone):,} of them undone" if history.undone else ""
    click.echo(f"“{store.name}” is OK: {entries} checked{undone}.")


@click.command()
@campaign_argument
@saves_option
def delete(campaign: str) -> None:
    """Delete a campaign. The restore command brings it back."""
    folder = library()
    archive = folder.archive(folder.store(campaign).name)
    archive.delete()
    click.echo(f"Deleted “{archive.name}”. Bring it back with: {restore_line(archive.name)}")


@click.command()
@campaign_argument
@click.option("--list", "only_list", is_flag=True, help="List the backups, and change nothing.")
@click.option("--backup", "number", type=click.IntRange(1), metavar="N", help="Restore this one of the list.")
@click.option("--keep", type=click.Choice(KEEP, case_sensitive=False), help="Settle two copies that have parted.")
@click.option("--dry-run", is_flag=True, help="Say what the backup lacks, and change nothing.")
@saves_option
def restore(campaign: str, only_list: bool, number: int | None, keep: Keep | None, dry_run: bool) -> None:
    """Bring back a damaged or deleted campaign, or an earlier copy of one.

    The save that it replaces is kept, so a restore can be taken back with another.

    Where two copies have parted, --keep chooses this save, the other copy, or both: the entries that the save lacks
    are then played on top of it. What is left out is kept as a backup.
    """
    if keep:
        require(
            not (only_list or number), "--keep chooses between two copies, so it goes with neither --list nor --backup."
        )
        _settle(Campaign(library().store(campaign)), keep, dry_run)
        return
    archive = library().archive(campaign)
    listing = "\n".join(f"{n:3}  {show_backup(each)}" for n, each in enumerate(archive.backups(), 1))
    listing = listing or f"“{archive.name}” has no backups yet."
    if only_list:
        click.echo(listing)
        return
    if not (number or dry_run) and archive.undelete():
        click.echo(f"Restored “{archive.name}” as it was when it was deleted.")
        with suppress(Refused):  # It may have been damaged then, or have lacked what another copy holds.
            seat_at(archive.name)
        return
    with progress("Replaying") as report:
        recovery = Recovery(archive, report)
        if number:
            require(number <= len(recovery.backups), f"There is no backup {number}.\n{listing}")
            chosen = recovery.of(recovery.backups[number - 1])
        elif recovery.present or recovery.unreadable:
            if recovery.present and (others := seat_at(campaign, warn=False).campaign.compare_copies()):
                raise Refused(f"{describe(archive.name, others[0])}\n{how_to_settle(archive.name)}")
            why = recovery.unreadable or f"“{archive.name}” is OK, so nothing was changed."
            raise Refused(f"{why} To go back to a backup, add --backup N.\n{listing}")
        else:
            chosen = recovery.best()
    click.echo("\n".join(chosen.lines))
    if dry_run:
        click.echo("Nothing was changed.")
    else:
        aside = recovery.restore(chosen)
        click.echo(f"Restored “{archive.name}”." + (f" The file that it replaced is kept as {aside}" if aside else ""))


def _settle(campaign: Campaign, keep: Keep, dry_run: bool) -> None:
    with progress("Comparing"):
        found = campaign.compare_copies()
    require(found, f"No other copy of “{campaign.name}” holds an entry that it lacks, so nothing was changed.")
    # Only one other copy can take the save's place.
    for _ in found[:1] if keep == "other" or dry_run else found:
        for copy in campaign.other_copies[:1]:
            click.echo(describe(campaign.name, copy))
            with progress("Replaying"):
                settled = copy if dry_run else campaign.settle(copy, keep)
            if keep == "both" and (left_out := copies.no_longer_holding(settled, NAMED)):
                click.echo("\n".join(["Cannot be played on top:", *left_out]))
            click.echo("Nothing was changed." if dry_run else copies.outcome(settled, keep))
    if not dry_run:
        warn_of(campaign.name, campaign.other_copies)
