"""`xptui` itself, and where its commands come from."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import click

import xptui.systems as _  # noqa: F401
from xptui.cli_common.campaigns import saves_option
from xptui.cli_common.registry import SYSTEM_CLIS
from xptui.common.key_names import with_usual_keys
from xptui.common.refusal import Refused
from xptui.common.waiting import Wait


class LazyGroup(click.Group):
    """It reads its commands only as far as the one that is asked for."""

    def __init__(self, *, source: Callable[[], Iterable[click.Command]], **options: Any) -> None:
        super().__init__(**options)
        self._source = source

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted((each.name for each in self._source() if each.name), key=lambda name: name == "quote")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return next((each for each in self._source() if each.name == cmd_name), None)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return Wait(_say_aside).around(partial(super().invoke, ctx))
        except Refused as refusal:
            raise click.ClickException(with_usual_keys(str(refusal))) from None


def _say_aside(notice: str) -> None:
    clear = "\r" * sys.stderr.isatty()
    click.echo(f"{clear}{notice} Ctrl+C gives up.", err=True)


@click.group(cls=LazyGroup, source=lambda: (each for key in SYSTEM_CLIS for each in SYSTEM_CLIS(key).quotes))
def quote() -> None:
    """Work out a lesson, a course, a price or the odds."""


def _commands() -> Iterator[click.Command]:
    """Those that must start quickest come first, since a command imports all that is before it."""
    yield quote
    from xptui.cli.history import history

    yield history
    from xptui.cli import screens

    yield from (screens.open_campaign, screens.demo)
    from xptui.cli import campaigns, exchange, hosting

    yield from (campaigns.new, campaigns.list_campaigns, exchange.import_party, exchange.export)
    yield from (campaigns.undo, campaigns.check, campaigns.restore, campaigns.delete)
    yield from (hosting.serve, hosting.invite, hosting.keys)
    from xptui.cli.amend import amend
    from xptui.cli.award import award

    yield from (award, amend)
    yield from (each for key in SYSTEM_CLIS for each in SYSTEM_CLIS(key).commands)


@click.group(
    cls=LazyGroup,
    source=_commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@saves_option
@click.version_option(package_name="xptui")
@click.pass_context
def xptui(ctx: click.Context) -> None:
    """Run character advancement at the game table.

    With no command, it opens the last campaign, or the picker.
    """
    if ctx.invoked_subcommand is None:
        from xptui.cli.screens import resume

        resume()
