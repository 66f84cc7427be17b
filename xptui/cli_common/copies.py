"""Telling a shell that a save lacks entries which another copy holds."""

from collections.abc import Sequence

import click

from xptui.core.copies import OtherCopy
from xptui.core.ports import restore_line

NAMED = 20


def describe(name: str, copy: OtherCopy) -> str:
    from xptui.core.views import copies

    sides = (line for side in copies.sides(copy, NAMED) for line in (f"{side.title}:", *side.lines))
    return "\n".join([copies.headline(name, copy), *sides])


def how_to_settle(name: str) -> str:
    return f"Nothing is lost. Choose in the app, or with: {restore_line(name)} --keep this|other|both"


def warn_of(name: str, found: Sequence[OtherCopy]) -> None:
    for copy in found:
        click.echo(f"Warning: {describe(name, copy)}", err=True)
    if found:
        click.echo(how_to_settle(name), err=True)
