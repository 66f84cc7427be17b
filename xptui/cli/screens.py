"""Commands that open the app."""

import gc
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from xptui.cli.child_server import ChildServer
from xptui.cli_common.campaigns import campaign_argument, library, saves_option, seat_at
from xptui.common.refusal import Refused, require
from xptui.common.text import listed, quoted
from xptui.core.campaign import Campaign
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.tour import Tour
from xptui.storage.folder import Folder

if TYPE_CHECKING:
    from xptui.ui.app import Xptui


def _complete_screen(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from xptui.ui.navigation import TABS

    return [tab.name for tab in TABS if tab.name.startswith(typed)]


screen_option = click.option(
    "--screen",
    metavar="S",
    default="roster",
    shell_complete=_complete_screen,
    help="The screen to start on: roster, awards, ledger, table, or one of a system's.",
)


@click.command("open")
@campaign_argument
@screen_option
@saves_option
def open_campaign(campaign: str, screen: str) -> None:
    """Open a campaign."""
    _run(seat_at(campaign, warn=False), library(), screen)


@click.command()
@click.option(
    "--system",
    type=click.Choice(tuple(SYSTEMS), case_sensitive=False),
    help="A sample of this game alone, which says what to try next.",
)
@screen_option
@saves_option
def demo(system: str | None, screen: str) -> None:
    """Open your own copy of the sample campaign."""
    folder = library()
    campaign = Campaign(folder.demo(system))
    _run(Seat(campaign), folder, screen, Tour(SYSTEM_VIEWS(system).tour, campaign.history.log) if system else None)


def resume() -> None:
    """The last campaign, or the picker if there is none or it no longer opens."""
    folder, seat = library(), None
    if last := folder.preference("campaign"):
        with suppress(Refused):
            seat = seat_at(last, warn=False)
    _run(seat, folder, "roster")


def _run(seat: Seat | None, folder: Folder, screen: str, tour: Tour | None = None) -> None:
    from xptui.ui.colours import has_256_colours

    # Textual reads this as it is imported. The driver then finds the nearest colours, which Textual would not.
    if few_colours := has_256_colours(os.environ.get("TERM", ""), os.environ.get("COLORTERM", "")):
        os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
    from xptui.ui.main_app import MainApp

    screen = screen.lower()
    app = MainApp(seat, folder, screen)
    if seat and screen not in app.tabs:
        raise Refused(f"This campaign has no {quoted(screen)} screen. It has {listed(app.tabs)}.")
    at_a_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    require(at_a_terminal, "The app needs a terminal. See xptui --help for the commands that do not.")
    if sys.platform != "win32":
        from xptui.ui.terminal import DriverOf256Colours, LocalDriver

        app.driver_class = DriverOf256Colours if few_colours else LocalDriver
    app.tour = tour
    app.on_first_frame = lambda: _after_the_first_frame(app)
    app.host = ChildServer(folder.path)
    app.run()
    app.host.stop()
    sys.exit(app.return_code)


def _after_the_first_frame(app: "Xptui") -> None:
    from xptui.ui.preload import preload

    gc.freeze()
    # At Python's own threshold, opening one dialog sets off dozens of collections.
    gc.set_threshold(20_000)
    gc.enable()
    preload(app)
