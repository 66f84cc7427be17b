"""What the commands share: where the saves are, and how a campaign is named and changed."""

import os
import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from xptui.core.command import Command
    from xptui.core.seat import Outcome, Seat
    from xptui.storage.folder import Folder


def _remember_saves(ctx: click.Context, _: click.Parameter, value: str | None) -> None:
    if value:
        ctx.meta["saves"] = value


saves_option = click.option(
    "--saves",
    metavar="DIR",
    type=click.Path(file_okay=False),
    callback=_remember_saves,
    expose_value=False,
    is_eager=True,
    help="The folder of campaigns. Also XPTUI_SAVES.",
)
"""Accepted both before and after a command's name."""


def library(ctx: click.Context | None = None) -> "Folder":
    from xptui.common.files import with_home
    from xptui.storage.folder import Folder

    chosen = (ctx or click.get_current_context()).meta.get("saves") or os.environ.get("XPTUI_SAVES")
    if chosen:
        return Folder(with_home(chosen, "The folder of campaigns"))
    from platformdirs import user_data_path

    return Folder(user_data_path("xptui", appauthor=False))


def _complete_campaign(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from xptui.common.text import bare

    return [each.name for each in library(ctx).saves() if bare(each.name).startswith(bare(typed))]


campaign_argument = click.argument("campaign", shell_complete=_complete_campaign)


def seat_at(campaign: str, warn: bool = True) -> "Seat":
    """It warns of entries that only another copy holds, unless the app is going to."""
    from xptui.cli_common.progress import progress
    from xptui.core.campaign import Campaign
    from xptui.core.seat import Seat

    with progress("Opening"):
        opened = Campaign(library().store(campaign))
        others = opened.compare_copies() if warn else ()
    if others:
        from xptui.cli_common.copies import warn_of

        warn_of(opened.name, others)
    return Seat(opened)


def perform(seat: "Seat", command: "Command", override: str | None = None, choice: str | None = None) -> "Outcome":
    """Run a command and say what it did. Questions that were not answered beforehand are put to the terminal."""
    from xptui.cli_common.progress import progress
    from xptui.common.text import one_of
    from xptui.core.question import Asked

    attempt = seat.attempt(command)
    while True:
        try:
            with progress("Working"):
                outcome = seat.run(attempt)
            break
        except Asked as asked:
            question = asked.question
            if question.kind == "override" and override and not question.problem:
                answer = override
            elif question.kind == "question" and question.choices and choice:
                answer = one_of(choice, question.choices, "choice here")
            elif sys.stdin.isatty():
                offered = f" ({' / '.join(question.choices)})" if question.choices else ""
                answer = click.prompt(f"{asked}{offered}", err=True)
                answer = one_of(answer, question.choices, "choice here") if question.choices else answer
            else:
                hint = " Pass it as --override REASON." if question.kind == "override" else ""
                if question.kind == "question" and question.choices and choice is not None:
                    hint = f" Pass --answer {' or '.join(each.split()[0].lower() for each in question.choices)}."
                raise click.ClickException(f"{asked}{hint} Nothing was changed.") from None
            attempt = attempt.answered(question, answer)
    for line in (*(outcome.record.lines if outcome.record else ()), *outcome.remarks):
        click.echo(line)
    return outcome
