"""Inviting a character's player from `H`."""

from functools import partial

from textual.app import ComposeResult

from xptui.core.host_controls import HostControls, chosen_port
from xptui.core.views import hosting, look
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose


async def invite(app: Xptui, controls: HostControls, character: str | None) -> None:
    state = app.seat.state
    character = character or await app.ask(Pick[str]("Invite the player of", hosting.playable(state)))
    if not character:
        return
    code, hosted = await app.patiently(partial(controls.invite, character)), controls.hosted
    line = hosted.join if hosted else app.host.join_line(chosen_port(app.library)) if app.host else ""
    text = hosting.invitation(state.name_of(character), line, code)
    app.copy_to_clipboard(text.plain)
    notes = [look.muted("It has been sent to the clipboard. The code cannot be shown again.")]
    if not hosted or hosted.loopback:
        now = "Only this computer can join now." if hosted else "You are not hosting yet."
        own = app.host and (app.host.running or not hosted)
        notes.append(look.warn(now + (" Close this, and press r to host for the room." if own else "")))
    await app.ask(Invitation(text, "", *notes))


class Invitation(Dialog[None]):
    BINDINGS = keys("invitation", ("enter,escape", "cancel", "close", "Close this. The invitation stands"))

    def __init__(self, *text: look.Text) -> None:
        super().__init__("Invitation")
        self._text = text

    def body(self) -> ComposeResult:
        yield Prose(*self._text, classes="intro")
