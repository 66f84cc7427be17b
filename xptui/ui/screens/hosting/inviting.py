"""Inviting a character's player from `H`."""

from functools import partial

from textual.app import ComposeResult

from xptui.core.host_controls import HostControls, chosen_port, chosen_web
from xptui.core.views import hosting, look, qr
from xptui.ui import clipboard
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose


async def invite(app: Xptui, controls: HostControls, character: str | None) -> None:
    state = app.seat.state
    character = character or await app.ask(Pick[str]("Invite the player of", hosting.playable(state)))
    if not character:
        return
    code, hosted = await app.patiently(partial(controls.invite, character)), controls.hosted
    line = hosted.join if hosted else app.host.join_line(chosen_port(app.library)) if app.host else ""
    link = hosting.link_for(code, hosted, chosen_web(app.library), app.host.web_address if app.host else str)
    text = hosting.invitation(state.name_of(character), line, code, link)
    said = "It has been copied." if await clipboard.copy(app, text.plain) else clipboard.asked("it")
    notes = [look.muted(f"{said} The code cannot be shown again.")]
    if not hosted or hosted.loopback:
        now = "Only this computer can join now." if hosted else "You are not hosting yet."
        own = app.host and (app.host.running or not hosted)
        notes.append(look.warn(now + (" Close this, and press r to host for the room." if own else "")))
    await app.ask(Invitation(text, "", *notes, link=link))


class Invitation(Dialog[None]):
    """A link is drawn as a QR code beside the text."""

    DEFAULT_CSS = stylesheet("invitation")
    BINDINGS = keys("invitation", ("enter,escape", "cancel", "close", "Close this. The invitation stands"))

    def __init__(self, *text: look.Text, link: str = "", title: str = "Invitation") -> None:
        super().__init__(title, classes="-code" if link else "")
        self._text, self._link = text, link

    def body(self) -> ComposeResult:
        if self._link:
            lines = qr.lines(self._link)
            code = Prose(*lines, id="code")
            # With any less room, `Prose` would wrap each line and so drop its light margin.
            code.styles.width, code.styles.height = len(lines[0]) + 2, len(lines)
            yield Panel(code, Prose(*self._text, id="text"), id="both")
        else:
            yield Prose(*self._text, classes="intro")
