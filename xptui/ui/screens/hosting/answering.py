"""The GM's yes or no, in `H` or over whatever is on the screen."""

from functools import partial

from textual.app import ComposeResult

from xptui.core.host_controls import HostControls
from xptui.core.sharing.approvals import Claim, Request
from xptui.core.views import look, requests
from xptui.core.views.fields import Field, Values
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.prose import Prose


class Answering(Dialog[None]):
    """A subclass gives `request` and `answered`."""

    BINDINGS = keys(
        "hosting",
        ("y", "allow", "yes", "Allow this request, and carry it out"),
        ("n", "turn_down", "no", "Turn this request down"),
        ("w", "say_why", "no, and why", "Turn this request down, and give the player a reason"),
    )

    def __init__(self, title: str, classes: str, controls: HostControls) -> None:
        super().__init__(title, classes)
        self.controls = controls

    @property
    def request(self) -> Request | Claim | None:
        raise NotImplementedError

    def answered(self) -> None:
        raise NotImplementedError

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "allow turn_down say_why", self.request, "There is no request here to answer."

    async def action_allow(self) -> None:
        self.show_refusal(None)
        app, request = self.app, self.request
        if isinstance(request, Claim):
            await self.app.patiently(partial(self.controls.allow, request))
            app.say(look.good(f"✓ {request.name} plays {app.seat.state.name_of(request.key.character or '')}."))
        elif not (request and await app.perform(app.seat.allowing(request))):
            return
        self.answered()

    async def action_turn_down(self) -> None:
        self.show_refusal(None)
        if request := self.request:
            await self.app.patiently(partial(self.controls.turn_down, request.id))
            self._turned_down(request)

    async def action_say_why(self) -> None:
        self.show_refusal(None)
        if not (request := self.request):
            return

        def read(values: Values) -> bool:
            self.controls.turn_down(request.id, values["reason"])
            return True

        field = Field("reason", "Reason", hint=f"{requests.asker(request)} is told this. The ledger does not keep it.")
        if await self.app.ask(Form("No, because", [field], read, [requests.headline(request, self.app.seat.state)])):
            self._turned_down(request)

    def _turned_down(self, request: Request | Claim) -> None:
        self.app.say(f"You said no to {requests.asker(request)}.")
        self.answered()


class OneRequest(Answering):
    """It keeps to the request that it opened on, so a yes never goes to one that the GM has not read."""

    BINDINGS = keys("request", ("escape", "cancel", "later", "Leave it waiting"))

    def __init__(self, controls: HostControls, request: Request | Claim) -> None:
        super().__init__("A request", "-warning", controls)
        self._request = request

    @property
    def request(self) -> Request | Claim:
        return self._request

    def body(self) -> ComposeResult:
        yield Prose(*requests.in_full(self._request, self.app.seat.state), classes="intro", focusable=True)

    def show_notice(self, text: look.Text) -> None:
        """This is the request."""

    def answered(self) -> None:
        self.close(None)


async def answer_the_oldest(app: Xptui) -> None:
    waiting = app.seat.approvals.waiting
    if not waiting:
        app.say("No request is waiting.")
    elif not any(isinstance(each, OneRequest) for each in app.screens):
        await app.ask(OneRequest(HostControls(app.seat), waiting[0]))
