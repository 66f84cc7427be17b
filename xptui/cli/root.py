"""`xptui` itself, and the table of its commands."""

from importlib import import_module
from typing import Any

import click

import xptui.systems as _  # noqa: F401
from xptui.common.refusal import Refused
from xptui.shell.common import saves_option

COMMANDS = {
    "open": "screens:open_campaign",
    "demo": "screens:demo",
    "new": "campaigns:new",
    "list": "campaigns:list_campaigns",
    "import": "exchange:import_party",
    "export": "exchange:export",
    "award": "systems.anime.shell:award",
    "undo": "campaigns:undo",
    "check": "campaigns:check",
    "restore": "campaigns:restore",
    "delete": "campaigns:delete",
    "serve": "hosting:serve",
    "keys": "hosting:keys",
    "quote": "shell.quotes:quote",
}


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(
            import_module(f"xptui.{module}" if "." in module else f"xptui.cli.{module}"), name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            raise click.ClickException(str(refusal)) from None


@click.group(cls=Root, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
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
