"""`xptui amend` fills in the form that `e` opens in the ledger."""

from typing import TYPE_CHECKING

import click

from xptui.cli_common.campaigns import campaign_argument, perform, saves_option, seat_at
from xptui.common.refusal import require

if TYPE_CHECKING:
    from xptui.core.state import Character
    from xptui.core.views.correction import Correction


@click.command()
@campaign_argument
@click.argument("entry")
@click.option("--character", metavar="NAME", required=True, help="Whose part of the entry was wrong.")
@click.option("--skill", metavar="S", help="The skill whose dice were wrong.")
@click.option("--dice", metavar='"71 33 00"', help="All its dice, in order: x keeps one, n throws anew, - drops it.")
@click.option("--exp", metavar="N", help="The exp that the award should have been.")
@click.option("--xp", metavar="N", help="The XP that the award should have been.")
@click.option("--absent", is_flag=True, help="They missed the run that the entry ends.")
@click.option("--present", is_flag=True, help="They were at the run that the entry ends.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@click.option("--override", metavar="REASON", help="Go ahead where a rule says no.")
@click.option("--answer", metavar="WORD", default="", help="For later entries that no longer fit: undo or keep.")
@saves_option
def amend(
    campaign: str,
    entry: str,
    character: str,
    skill: str | None,
    absent: bool,
    present: bool,
    dry_run: bool,
    override: str | None,
    answer: str,
    **typed: str | None,
) -> None:
    """Correct an entry of the ledger, by its number."""
    from xptui.cli_common.progress import progress
    from xptui.common.numbers import MAX_NUMBER, whole
    from xptui.core.views.correction import Correction, as_it_was

    given = {what: text for what, text in typed.items() if text is not None}
    one = len(given) + absent + present == 1 and ("dice" in given) == (skill is not None)
    require(one, "Pass one of --skill S with --dice, --exp N, --xp N, --absent or --present.")
    require(all(text.strip() for text in given.values()), f"Give a value for --{next(iter(given), '')}.")
    signed = (text.strip()[0] in "+-" for what, text in given.items() if what != "dice")
    require(not any(signed), "Give the amount that it should have been, without a sign. 0 takes the award away.")
    seat = seat_at(campaign)
    who = seat.state.named(character)
    with progress("Working"):
        correction = Correction(seat, whole(entry.removeprefix("#"), "An entry's number", 1, MAX_NUMBER))
    values = {each.key: each.value for each in correction.form.fields}
    values |= _value(correction, who, *given.popitem(), skill) if given else _attendance(correction, who, present)
    command = correction.form.read(values)
    if dry_run:
        with progress("Working"):
            preview = seat.preview(command)
        for named in preview.lines[1:]:
            click.echo("\n  ".join((str(named), *as_it_was(named))))
        for line in (*preview.held, *preview.remarks):
            click.echo(line)
        click.echo("Nothing was written." if preview.lines else "Nothing to change.")
    elif not perform(seat, command, override, answer).record:
        click.echo("Nothing to change.")


def _value(correction: "Correction", who: "Character", what: str, typed: str, skill: str | None) -> dict[str, str]:
    from xptui.common.text import best_match
    from xptui.core.views.as_made import is_about

    fields = [each for each in correction.form.fields if is_about(each, what, who.id)]
    fields = [each for each in fields if each.value or each.placeholder != "none"] or fields
    require(fields, f"Entry #{correction.entry} has no {what} for {who.name}.")
    if skill is not None:
        fields = [best_match(skill, fields, lambda each: each.label, "skill in that entry")]
    several = f"Entry #{correction.entry} gave {who.name} {len(fields)} awards. Press e on it in the ledger."
    require(len(fields) == 1, several)
    return {fields[0].key: fields[0].read(typed)}


def _attendance(correction: "Correction", who: "Character", present: bool) -> dict[str, str]:
    from xptui.core.views.fields import ticked

    field = correction.form.fields[0]
    require(field.key.endswith(":present"), f"Entry #{correction.entry} is not the end of a run.")
    require(who.id in (field.options or ()), f"{who.name} was not in the party then.")
    return {field.key: ",".join([*(id for id in ticked(field.value) if id != who.id), *[who.id] * present])}
