"""Commands that share a campaign over SSH and with browsers."""

import json
import os
import sys

import click

from xptui.cli_common.campaigns import campaign_argument, library, saves_option, seat_at
from xptui.common.refusal import require
from xptui.core.actor import Role
from xptui.core.host_controls import (
    EVERYWHERE,
    LOOPBACK,
    PORT,
    HostControls,
    Web,
    chosen_port,
    chosen_web,
    public_origin,
)
from xptui.core.sharing.credentials import ROLES, Key
from xptui.core.sharing.public_keys import MAX_KEY_BYTES, key_in_file, key_text, read_key
from xptui.core.state import State


@click.command()
@campaign_argument
@click.option("--host", default=LOOPBACK, show_default=True, help="Where to listen. 0.0.0.0 opens it to the room.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help=f"The one chosen in the app, or {PORT}. 0 takes any free one."
)
@click.option("--web", type=click.IntRange(0, 65535), metavar="PORT", help="Serve browsers too, on this port.")
@click.option("--web-url", default="", metavar="URL", help="The address of a proxy or a tunnel in front of --web.")
@click.option("--attached", is_flag=True, hidden=True, help="Serve for an app, until it closes standard input.")
@saves_option
def serve(campaign: str, host: str, port: int | None, web: int | None, web_url: str, attached: bool) -> None:
    """Let the group join a campaign with ssh or a browser, until Ctrl+C."""
    opened = seat_at(campaign).campaign
    require(host.strip(), "Give --host an address: 127.0.0.1 for this computer alone, or 0.0.0.0 for the room.")
    require(web is not None or not web_url, "--web-url needs --web PORT, the port that the proxy passes requests to.")
    browsers = None if web is None else Web(web, web_url and public_origin(web_url))
    # Textual keeps each style's escape code for the whole process, so each session reduces its own colours.
    os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "truecolor")
    os.environ.pop("NO_COLOR", None)
    from xptui.serve.run import serve_until_stopped
    from xptui.systems import SYSTEM_PAGES

    port = chosen_port(library()) if port is None else port
    serve_until_stopped(opened, library().host_key, host, port, browsers, SYSTEM_PAGES, attached)


@click.command()
@campaign_argument
@click.argument("name")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the keys character, join, link and code.")
@saves_option
def invite(campaign: str, name: str, as_json: bool) -> None:
    """Make a code with which a character's player joins."""
    from xptui.core.views import qr
    from xptui.core.views.hosting import invitation, link_for
    from xptui.serve.address import for_the_room, join_line, web_address

    seat = seat_at(campaign)
    controls, character = HostControls(seat), seat.state.named(name)
    code, hosted = controls.invite(character.id), controls.hosted
    line = hosted.join if hosted else join_line(EVERYWHERE, chosen_port(library()))
    link = link_for(code, hosted, chosen_web(library()), lambda port: web_address(EVERYWHERE, port))
    if as_json:
        click.echo(json.dumps({"character": character.name, "join": line, "link": link or None, "code": code}))
        return
    click.echo((link and qr.for_the_shell(link)) + invitation(character.name, line, code, link).plain)
    if not hosted or hosted.loopback:
        now = "Only this computer can join now." if hosted else "The campaign is not being hosted now."
        start = for_the_room(seat.campaign.name, chosen_web(library()))
        click.echo(f"\n{now} To host it for the room: {start}", err=True)


@click.group()
def keys() -> None:
    """Say whose SSH keys may join a campaign."""


@keys.command()
@campaign_argument
@click.argument("file", metavar="FILE.pub", type=click.Path(allow_dash=True))
@click.option("--role", type=click.Choice(ROLES, case_sensitive=False), required=True)
@click.option("--character", metavar="NAME", help="The character that a player plays.")
@saves_option
def add(campaign: str, file: str, role: Role, character: str | None) -> None:
    """List a public key, give it another character, or change its role. FILE.pub may be - for standard input."""
    seat = seat_at(campaign)
    require(character or role != "player", "A player's key needs --character NAME.")
    played = seat.state.named(character).id if character else None
    line = key_text(sys.stdin.buffer.read(MAX_KEY_BYTES)) if file == "-" else key_in_file(file)
    key = HostControls(seat).add_key(line, role, played)
    click.echo(f"Added {_in_words(key, seat.state)}")


@keys.command("list")
@campaign_argument
@saves_option
def list_keys(campaign: str) -> None:
    """Show the keys and invitations that may join."""
    seat = seat_at(campaign)
    listed = HostControls(seat).keys
    for key in listed:
        click.echo(_in_words(key, seat.state))
    if not listed:
        click.echo("No keys are listed. Add one with: xptui keys add CAMPAIGN FILE.pub --role ROLE", err=True)


@keys.command()
@campaign_argument
@click.argument("key")
@saves_option
def remove(campaign: str, key: str) -> None:
    """Remove a key or withdraw an invitation, and drop whoever is connected by it.

    KEY is its .pub file, the start of its fingerprint, its comment, or the name of its character.
    """
    seat = seat_at(campaign)
    controls = HostControls(seat)
    before = controls.keys
    for found in controls.find_key(read_key(key_in_file(key))[0] if os.path.isfile(key) else key):  # noqa: PTH113
        controls.remove_key(found)
    for each in before:
        if each not in controls.keys:
            click.echo(f"Removed {_in_words(each, seat.state)}")


def _in_words(key: Key, state: State) -> str:
    return f"{key.label}  {key.holder(state)}  {key.comment}".rstrip()
