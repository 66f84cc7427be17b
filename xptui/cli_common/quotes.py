"""How a quote prints the rules' arithmetic."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

import click

from xptui.common.numbers import spell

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
