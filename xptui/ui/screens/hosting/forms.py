"""What the GM fills in to choose a port, or to list a key."""

from typing import cast

from xptui.common.numbers import whole
from xptui.core.actor import Role
from xptui.core.host_controls import WEB_PORT, HostControls, Web, chosen_port, chosen_web, public_origin
from xptui.core.sharing.credentials import Key
from xptui.core.sharing.public_keys import is_pasted, key_in_file
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import Form, SavingForm


def port_form(app: Xptui) -> Form[int]:
    field = Field("port", "Port", str(chosen_port(app.library)), "0 takes any that is free.")
    return Form("The server's port", [field], lambda values: whole(values["port"], "A port", 0, 65535, "port"))


def web_form(app: Xptui) -> Form[tuple[Web | None]]:
    now = chosen_web(app.library) or Web(WEB_PORT)
    fields = [
        Field("port", "Port", str(now.port), "Leave it blank to serve no browsers."),
        Field(
            "public", "Public address", now.public, "Only for a proxy or a tunnel, such as https://table.example.org."
        ),
    ]

    def read(values: Values) -> tuple[Web | None]:
        port, public = values["port"], values["public"]
        return (Web(whole(port, "A port", 0, 65535, "port"), public and public_origin(public)) if port else None,)

    return Form("Serve browsers", fields, read, [look.muted("Phones and the TV then join by a QR code or a link.")])


def key_form(app: Xptui, controls: HostControls) -> Form[Key]:
    """A remote GM pastes the key itself, and cannot name a file on the host."""
    local, state = app.library is not None, app.seat.state
    keyed = {key.character for key in controls.keys if not key.is_invitation}
    holders = {
        each.id: f"player of {each.name}" + (" (has a key)" if each.id in keyed else "")
        for each in sorted(state.party, key=lambda each: each.id in keyed)
        if not each.hidden
    } | {"table": "table", "gm": "gm"}
    hint = "Paste the line from their id_ed25519.pub" + (", or type the file's path." if local else ".")
    fields = [
        Field("key", "Public key", hint=hint, needed=True),
        Field("character", "Joins as", hint="Type a few letters to choose. A gm can do everything.", options=holders),
    ]

    def read(values: Values) -> Key:
        text, holder = values["key"], values["character"]
        if local and not is_pasted(text):
            text = key_in_file(text)
        if holder in ("table", "gm"):
            return controls.add_key(text, cast(Role, holder))
        return controls.add_key(text, "player", holder)

    return SavingForm("Add a key", fields, read, [look.muted("A player needs none: an invitation (i) is quicker.")])
