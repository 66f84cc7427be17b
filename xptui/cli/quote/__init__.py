"""`xptui quote`: the rules' arithmetic, with no campaign. Each module here holds one system's quotes."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from importlib import import_module
from pkgutil import iter_modules

import click

from xptui.rules.numbers import spell


class Quotes(click.Group):
    """Gathers the commands that each module lists as `QUOTES`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_quotes())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _quotes().get(cmd_name)


def _quotes() -> dict[str, click.Command]:
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return {command.name: command for module in modules for command in module.QUOTES}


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
