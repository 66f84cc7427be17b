"""`H`: the server, the requests that wait for the GM, who is in, and the keys and invitations."""

import asyncio
from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult

from xptui.core.host_controls import EVERYWHERE, LOOPBACK, HostControls, choose_web, chosen_port, chosen_web
from xptui.core.sharing.approvals import Claim, Request
from xptui.core.sharing.credentials import Key
from xptui.core.sharing.shared_state import Guest, Hosted
from xptui.core.state import Character
from xptui.core.views import hosting, look, requests
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.screens.hosting.answering import Answering
from xptui.ui.screens.hosting.forms import key_form, port_form, web_form
from xptui.ui.screens.hosting.inviting import Invitation, invite
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows


async def manage(app: Xptui) -> None:
    await app.ask(Hosting(HostControls(app.seat)))


class Hosting(Answering):
    DEFAULT_CSS = stylesheet("hosting")
    BINDINGS = Answering.BINDINGS + keys(
        "hosting",
        ("s,enter", f"start('{LOOPBACK}')", "start", "Start the server, for this computer only"),
        ("r", f"start('{EVERYWHERE}')", "room", "Start the server for the room: every device on your network"),
        ("b", "browsers", "browsers", "Let phones and the TV join in a browser, or stop that"),
        ("c", "code", "QR code", "Show the table's QR code"),
        ("i", "invite", "invite", "Invite a character's player: a line and a code to send them"),
        ("a", "add_character", "add character", "Give this player another character"),
        ("delete", "drop", "drop", "Drop this connection"),
        ("delete", "remove_key", "remove", "Remove this key or invitation, and drop whoever is connected by it"),
        ("p", "port", "port", "Choose the port"),
        ("S", "stop", "stop", "Stop the server"),
        ("k", "add_key", "add key", "List someone's public key"),
        ("L", "lock", "lock", "Lock player spending, or unlock it"),
        ("escape", "cancel", "close", "Close this. The server goes on"),
    )
    RULES = (
        ("The table", "Anyone with the join code can watch. The code is new each time that the server starts."),
        ("Browsers", "They join by a QR code, a link or the join code, with the same roles. Never as the GM."),
        ("Players", "A player joins by an invitation or a listed key, or asks from the table to play a character."),
        ("Invitations", "One works until you withdraw it. If the player's ssh has a key, that is listed too."),
        ("Requests", "What the rules leave to you waits here. A player can never set a rule aside."),
        ("The lock", "While spending is locked, players can look and plan, but cannot buy."),
        ("Dropping", "Whoever is dropped can join again. To keep them out, remove the key, or restart for a new code."),
    )

    def __init__(self, controls: HostControls) -> None:
        super().__init__("Hosting", "-large", controls)
        self.server = Prose(id="server")
        self.people: Rows[str] = Rows(*hosting.COLUMNS, id="people")
        self.detail = Prose(id="detail")
        self._things: dict[str, hosting.Thing | None] = {}
        self._starting = False

    def body(self) -> ComposeResult:
        yield from (self.server, self.people, self.detail)

    def on_mount(self) -> None:
        self.follow()

    @property
    def chosen(self) -> hosting.Thing | None:
        return self._things.get(self.people.key or "")

    @property
    def request(self) -> Request | Claim | None:
        return self.chosen if isinstance(self.chosen, Request | Claim) else None

    @property
    def _player(self) -> Key | None:
        """What lets in the player who is under the cursor."""
        chosen = self.chosen
        fingerprint = chosen.key if isinstance(chosen, Guest) else chosen.fingerprint if isinstance(chosen, Key) else ""
        return next((key for key in self.controls.keys if key.fingerprint == fingerprint and key.character), None)

    @property
    def _can_widen(self) -> bool:
        """Whether this app's own server could start again for the room."""
        hosted, host = self.controls.hosted, self.app.host
        return bool(hosted and hosted.loopback and host and host.running)

    def follow_presence(self) -> None:
        self.follow()

    def follow(self) -> None:
        seat, hosted = self.app.seat, self.controls.hosted
        self.server.show(self._server_lines(hosted, seat.approvals.locked))
        rows = list(hosting.people(seat.state, seat.approvals.waiting, hosted, self.controls.keys))
        self._things = {id: thing for id, thing, _ in rows}
        self.people.show({id: row for id, _, row in rows})
        self.on_rows_moved()

    def answered(self) -> None:
        self.follow()

    def _server_lines(self, hosted: Hosted | None, locked: bool) -> Iterator[look.Text]:
        if hosted:
            reach = "this computer only. Press r to open it to the room" if self._can_widen else _reach(hosted)
            yield look.join(look.good("● Hosting"), f" for {reach}.")
            yield look.join(look.muted("Join with  "), look.strong(hosted.join))
            yield look.join(look.muted("Join code  "), look.accent(hosted.code))
            yield look.join(look.muted("Host key   "), hosted.fingerprint)
            yield look.join(look.muted("Browsers   "), look.strong(hosted.web) or look.muted("off"))
        elif self._starting:
            yield look.info("○ Starting…")
        else:
            yield look.join(look.muted("○ Not hosting."), " The group joins with ssh, by a code or a key.")
            if self.app.host:
                yield look.join(
                    look.accent("s"), " starts it for this computer only, ", look.accent("r"), " for the room."
                )
                yield look.join(look.muted("Port       "), str(chosen_port(self.app.library)))
                web = chosen_web(self.app.library)
                yield look.join(look.muted("Browsers   "), f"on port {web.port}" if web else "off: b lets phones join")
        yield look.join(look.muted("Spending   "), look.warn("locked") if locked else "open to players")

    def on_rows_moved(self) -> None:
        self.detail.show(requests.in_full(self.request, self.app.seat.state) if self.request else [])
        self.refresh_bindings()

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield from super().conditions(parameters)
        running, widens = self.controls.hosted is not None, parameters == (EVERYWHERE,) and self._can_widen
        yield "start port stop", widens or self.app.host, "The server is run from the computer that hosts the campaign."
        yield "start port", widens or not running, "The server is running. S stops it."
        own = self.app.host and (self.app.host.running or not running)
        yield "browsers", own, "This server was started elsewhere. Start it there with --web PORT."
        yield "code", (hosted := self.controls.hosted) and hosted.web, "No browsers are being served. Press b."
        yield "stop", running, "The server is not running."
        yield "add_character", self._player is not None, "Choose a player, or their key, first."
        yield "drop", isinstance(self.chosen, Guest), "Choose a connection, a key or an invitation to remove."
        yield "remove_key", isinstance(self.chosen, Key), ""

    async def action_start(self, address: str) -> None:
        self.show_refusal(None)
        app, hosted = self.app, self.controls.hosted
        if hosted and hosted.guests and not await confirmed(app, "Start again? Everyone must join anew."):
            return
        if app.host:
            self._starting = True
            self.follow()
            try:
                name, port, web = app.seat.campaign.name, chosen_port(app.library), chosen_web(app.library)
                await asyncio.to_thread(app.host.start, name, address, port, web, self.controls.forget_server)
            finally:
                self._starting = False
                self.follow()
            await self.action_code()

    async def action_browsers(self) -> None:
        if (chosen := await self.app.ask(web_form(self.app))) and self.app.library:
            choose_web(self.app.library, *chosen)
            self.follow()
            if hosted := self.controls.hosted:
                await self.action_start(LOOPBACK if hosted.loopback else EVERYWHERE)

    async def action_code(self) -> None:
        if (hosted := self.controls.hosted) and hosted.web:
            await self.app.ask(Invitation(*hosting.table_code(hosted), link=hosted.link(hosted.code), title="Join"))

    async def action_port(self) -> None:
        if (port := await self.app.ask(port_form(self.app))) is not None and self.app.library:
            self.app.library.prefer("port", str(port))
            self.show_refusal(None)
            self.follow()

    async def action_stop(self) -> None:
        hosted = self.controls.hosted
        if hosted and (not hosted.guests or await confirmed(self.app, "Stop, and disconnect everyone?")):
            await self.app.patiently(partial(self.controls.dismiss, hosted.id))

    async def action_invite(self) -> None:
        self.show_refusal(None)
        await invite(self.app, self.controls, self.chosen.id if isinstance(self.chosen, Character) else None)
        self.follow()

    async def action_add_character(self) -> None:
        if key := self._player:
            played = [each.character for each in self.controls.keys if each.fingerprint == key.fingerprint]
            if id := await self.app.ask(Pick("They also play", hosting.playable(self.app.seat.state, played))):
                await self.app.patiently(partial(self.controls.add_character, key, id))
                self.follow()

    async def action_add_key(self) -> None:
        if await self.app.ask(key_form(self.app, self.controls)):
            self.follow()

    async def action_remove_key(self) -> None:
        if isinstance(key := self.chosen, Key):
            question, details = f"Remove the key of the {key.holder(self.app.seat.state)}?", [key.label]
            if key.is_invitation:
                question = f"Withdraw the invitation of the {key.holder(self.app.seat.state)}?"
                details.append("Whoever joined by it is disconnected, and the keys that it listed are removed.")
            elif key.through:
                details.append("The invitation that listed it still works, until you withdraw that.")
            if await confirmed(self.app, question, "Yes", *details):
                await self.app.patiently(partial(self.controls.remove_key, key))
                self.follow()

    async def action_drop(self) -> None:
        if isinstance(guest := self.chosen, Guest):
            await self.app.patiently(partial(self.controls.dismiss, guest.id))

    async def action_lock(self) -> None:
        await self.app.patiently(partial(self.controls.lock_spending, not self.app.seat.approvals.locked))
        self.follow()


def _reach(hosted: Hosted) -> str:
    return "this computer only" if hosted.loopback else "the room"
