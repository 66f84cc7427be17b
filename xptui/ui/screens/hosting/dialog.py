"""`H`: the server, the requests that wait for the GM, who is connected, and the keys."""

import asyncio
from collections.abc import Iterator

from textual.app import ComposeResult

from xptui.core.host_controls import EVERYWHERE, LOOPBACK, HostControls
from xptui.core.sharing.approvals import Request
from xptui.core.sharing.credentials import Key
from xptui.core.sharing.shared_state import Guest, Hosted
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.flow import flow
from xptui.ui.screens.hosting.forms import key_form, port_form, port_of
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows


async def manage(app: Xptui) -> None:
    await app.ask(Hosting(HostControls(app.seat)))


class Hosting(Dialog[None]):
    DEFAULT_CSS = stylesheet("hosting")
    BINDINGS = keys(
        "hosting",
        ("y", "allow", "yes", "Allow this request, and carry it out"),
        ("n", "turn_down", "no", "Turn this request down"),
        ("s,enter", f"start('{LOOPBACK}')", "start", "Start the server, for this computer only"),
        ("r", f"start('{EVERYWHERE}')", "room", "Start the server for the room: every device on your network"),
        ("p", "port", "port", "Choose the port"),
        ("S", "stop", "stop", "Stop the server"),
        ("k", "add_key", "add key", "List someone's public key"),
        ("delete", "drop", "drop", "Drop this connection"),
        ("delete", "remove_key", "remove", "Remove this key, and drop whoever is connected by it"),
        ("L", "lock", "lock", "Lock player spending, or unlock it"),
        ("escape", "cancel", "close", "Close this. The server goes on"),
    )
    RULES = (
        ("The table", "Anyone with the join code can watch. The code is new each time that the server starts."),
        ("Players", "A player joins by a key listed for their character. They roll its pools, plan its week and shop."),
        ("Requests", "What the rules leave to you waits here. A player can never set a rule aside."),
        ("The lock", "While spending is locked, players can look and plan, but cannot buy."),
        ("Dropping", "Whoever is dropped can join again. To keep them out, remove the key, or restart for a new code."),
    )

    def __init__(self, controls: HostControls) -> None:
        super().__init__("Hosting", "-large")
        self.controls = controls
        self.server = Prose(id="server")
        self.people: Rows[str] = Rows(Column(width=22, grow=1, most=32), Column(width=20, grow=3), id="people")
        self.detail = Prose(id="detail")
        self._things: dict[str, Request | Guest | Key] = {}
        self._starting = False

    def body(self) -> ComposeResult:
        yield from (self.server, self.people, self.detail)

    def on_mount(self) -> None:
        self.follow()

    @property
    def chosen(self) -> Request | Guest | Key | None:
        return self._things.get(self.people.key or "")

    @property
    def _can_widen(self) -> bool:
        """Whether this app's own server could start again for the room."""
        hosted, host = self.controls.hosted, self.app.host
        return bool(hosted and hosted.loopback and host and host.running)

    def follow_presence(self) -> None:
        self.follow()

    def follow(self) -> None:
        state, approvals, hosted = self.app.seat.state, self.app.seat.approvals, self.controls.hosted
        self.server.show(self._server_lines(hosted, approvals.locked))
        guests = hosted.guests if hosted else ()
        self._things = {each.id: each for each in approvals.requests}
        self._things |= {each.id: each for each in guests}
        self._things |= {each.fingerprint: each for each in self.controls.keys}
        rows: dict[str, Row] = {}
        if approvals.requests:
            rows["requests"] = look.warn(look.strong("Waiting for you"))
        for request in approvals.requests:
            rows[request.id] = [request.actor.name, " ".join(request.question.details) or request.question.text]
        if hosted:
            rows["guests"] = look.accent("Connected") + look.muted("" if guests else "  no one yet")
        for guest in guests:
            role = f"player of {state.name_of(guest.actor.character)}" if guest.actor.character else guest.actor.role
            way = f"by {'key' if guest.key else 'code'} from {guest.address}"
            rows[guest.id] = [guest.actor.name, look.join(role, look.muted(way), gap="  ")]
        rows["keys"] = look.accent("Keys") + look.muted("" if self.controls.keys else "  none yet; press k to add one")
        for key in self.controls.keys:
            rows[key.fingerprint] = [key.holder(state), look.join(key.comment, look.muted(key.fingerprint), gap="  ")]
        self.people.show(rows)
        self.on_rows_moved()

    def _server_lines(self, hosted: Hosted | None, locked: bool) -> Iterator[look.Text]:
        if hosted:
            reach = "this computer only. Press r to open it to the room" if self._can_widen else _reach(hosted)
            yield look.join(look.good("● Hosting"), f" for {reach}.")
            yield look.join(look.muted("Join with  "), look.strong(hosted.join))
            yield look.join(look.muted("Join code  "), look.accent(hosted.code))
            yield look.join(look.muted("Host key   "), hosted.fingerprint)
        elif self._starting:
            yield look.info("○ Starting…")
        else:
            yield look.join(look.muted("○ Not hosting."), " The group joins with ssh, by a code or a listed key.")
            if self.app.host:
                yield look.join(
                    look.accent("s"), " starts it for this computer only, ", look.accent("r"), " for the room."
                )
                yield look.join(look.muted("Port       "), str(port_of(self.app)))
        yield look.join(look.muted("Spending   "), look.warn("locked") if locked else "open to players")

    def on_rows_moved(self) -> None:
        request = self.chosen
        self.detail.show(_in_full(request) if isinstance(request, Request) else [])
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "start" and parameters == (EVERYWHERE,) and self._can_widen:
            return True
        if action in ("start", "port", "stop"):
            return self.app.host is not None and (self.controls.hosted is None) != (action == "stop")
        wanted = {"allow": Request, "turn_down": Request, "drop": Guest, "remove_key": Key}.get(action)
        return wanted is None or isinstance(self.chosen, wanted)

    @flow
    async def action_start(self, address: str) -> None:
        self.complain(None)
        app, hosted = self.app, self.controls.hosted
        if hosted and hosted.guests and not await confirmed(app, "Start again? Everyone must join anew."):
            return
        if app.host:
            self._starting = True
            self.follow()
            try:
                name = app.seat.campaign.name
                await asyncio.to_thread(app.host.start, name, address, port_of(app), self.controls.forget_server)
            finally:
                self._starting = False
                self.follow()

    @flow
    async def action_port(self) -> None:
        if (port := await self.app.ask(port_form(self.app))) is not None and self.app.library:
            self.app.library.prefer("port", str(port))
            self.complain(None)
            self.follow()

    @flow
    async def action_stop(self) -> None:
        hosted = self.controls.hosted
        if hosted and (not hosted.guests or await confirmed(self.app, "Stop, and disconnect everyone?")):
            await asyncio.to_thread(self.controls.dismiss, hosted.id)

    @flow
    async def action_add_key(self) -> None:
        if await self.app.ask(key_form(self.app, self.controls)):
            self.follow()

    @flow
    async def action_remove_key(self) -> None:
        if isinstance(key := self.chosen, Key):
            question = f"Remove the key of the {key.holder(self.app.seat.state)}?"
            if await confirmed(self.app, question, "Yes", key.fingerprint):
                await asyncio.to_thread(self.controls.remove_key, key)
                self.follow()

    @flow
    async def action_drop(self) -> None:
        if isinstance(guest := self.chosen, Guest):
            await asyncio.to_thread(self.controls.dismiss, guest.id)

    @flow
    async def action_lock(self) -> None:
        await asyncio.to_thread(self.controls.lock_spending, not self.app.seat.approvals.locked)
        self.follow()

    @flow
    async def action_allow(self) -> None:
        self.complain(None)
        if isinstance(request := self.chosen, Request):
            await self.app.perform(self.app.seat.allowing(request))
            self.follow()

    @flow
    async def action_turn_down(self) -> None:
        self.complain(None)
        if isinstance(request := self.chosen, Request):
            await asyncio.to_thread(self.controls.turn_down, request.id)
            self.follow()


def _reach(hosted: Hosted) -> str:
    return "this computer only" if hosted.loopback else "the room"


def _in_full(request: Request) -> Iterator[look.Text]:
    yield look.strong(f"{request.actor.name} asks: {request.title}")
    yield from (look.join(look.warn("• "), detail) for detail in request.question.details)
    if not request.rolled:
        yield from (look.muted(str(said)) for said in request.shown)
    yield request.question.text
