"""`xptui quote`: the rules' arithmetic, with no campaign."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

import click

from xptui.common.numbers import spell
from xptui.shell.registry import SYSTEM_QUOTES


class Quotes(click.Group):
    """Gathers the commands that each system registers."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_quotes())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _quotes().get(cmd_name)


def _quotes() -> dict[str, click.Command]:
    return {command.name or "": command for key in SYSTEM_QUOTES for command in SYSTEM_QUOTES(key)}


@click.group(cls=Quotes)
def quote() -> None:
    """Work out a lesson, a course, a price or the odds."""


json_option = click.option("--json", "as_json", is_flag=True, help="Print an object for programs.")


def report(as_json: bool, working: Iterable[str], figures: Mapping[str, object]) -> None:
    """Print the working for a person, or the figures for a program."""
    if as_json:
        import json

        click.echo(json.dumps(figures, default=_exact))
    else:
        click.echo("\n".join(working))


def _exact(value: Fraction) -> int | str:
    return value.numerator if value.denominator == 1 else spell(value)
