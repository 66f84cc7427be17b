"""Choose a campaign, or start one."""

import asyncio
from time import localtime, strftime

from textual.app import ComposeResult

from xptui.campaign.campaign import Campaign
from xptui.campaign.ports import Library
from xptui.campaign.seat import Seat
from xptui.campaign.systems import KEYS
from xptui.ui import look
from xptui.ui.flow import flow
from xptui.ui.keys import keys
from xptui.ui.screens.house_rules import systems_field
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.fields import Field, Values, ticked
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Column, Rows


class Picker(Dialog[None]):
    DEFAULT_CSS = look.stylesheet("picker")
    BINDINGS = keys(
        "picker",
        ("enter", "open", "open", "Open this campaign"),
        ("n", "new", "new", "Start a new campaign"),
        ("d", "demo", "demo", "Open your own copy of the sample campaign"),
        ("question_mark", "app.help", "help", "Show the keys"),
        ("q", "app.quit", "quit", "Quit"),
    )

    def __init__(self) -> None:
        super().__init__("Campaigns")
        empty = "No campaigns yet. Press n to start one, or d to look around the demo."
        self.shelf: Rows[str] = Rows(Column("Name", grow=1), Column("Last played", 16), id="shelf", empty=empty)

    @property
    def library(self) -> Library:
        assert self.app.library is not None
        return self.app.library

    def body(self) -> ComposeResult:
        yield Prose(look.join(look.accent("◆ xptui"), look.muted("  character advancement at the table")), id="welcome")
        yield self.shelf

    @flow
    async def on_mount(self) -> None:
        when = "%Y-%m-%d %H:%M"
        shelf = self.library.shelf()
        self.shelf.show(
            {each.name: [each.name, look.muted(strftime(when, localtime(each.modified)))] for each in shelf}
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return {"open": self.shelf.key is not None, "cancel": self.app.has_campaign}.get(action, True)

    def on_rows_clicked(self) -> None:
        self.action_open()

    @flow
    async def action_open(self) -> None:
        self._enter(await asyncio.to_thread(Campaign, self.library.store(self.shelf.key or "")))

    @flow
    async def action_demo(self) -> None:
        self._enter(await asyncio.to_thread(Campaign, self.library.demo()))

    @flow
    async def action_new(self) -> None:
        def begin(values: Values) -> Campaign:
            return Campaign.begin(self.library, values["name"], ticked(values["systems"]))

        fields = [Field("name", "Name", needed=True), systems_field(KEYS)]
        if campaign := await self.app.ask(Form("New campaign", fields, begin)):
            self._enter(campaign)

    def _enter(self, campaign: Campaign) -> None:
        if len(self.app.screen_stack) > 1:
            self.close(None)
        self.app.open(Seat(campaign))
