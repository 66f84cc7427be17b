"""What the GM fills in to choose a port, or to list a key."""

from typing import cast

from xptui.common.numbers import whole
from xptui.core.actor import Role
from xptui.core.host_controls import PORT, HostControls
from xptui.core.sharing.credentials import Key, key_in_file
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import Form


def port_of(app: Xptui) -> int:
    kept = app.library.preference("port") if app.library else None
    return int(kept) if kept and kept.isdecimal() else PORT


def port_form(app: Xptui) -> Form[int]:
    field = Field("port", "Port", str(port_of(app)), "0 takes any that is free.")
    return Form("The server's port", [field], lambda values: whole(values["port"], "A port", 0, 65535, "port"))


def key_form(app: Xptui, controls: HostControls) -> Form[Key]:
    """A remote GM pastes the key itself, and cannot name a file on the host."""
    local = app.library is not None
    holders = {each.id: f"player of {each.name}" for each in app.seat.state.party} | {"table": "table", "gm": "gm"}
    hint = "Paste the line from their id_ed25519.pub" + (", or type the file's path." if local else ".")
    fields = [
        Field("key", "Public key", hint=hint, needed=True),
        Field("character", "Joins as", hint="Type a few letters to choose. A gm can do everything.", options=holders),
    ]

    def read(values: Values) -> Key:
        line, holder = values["key"], values["character"]
        if local and " AAAA" not in line and "PRIVATE KEY" not in line:
            line = key_in_file(line)
        if holder in ("table", "gm"):
            return controls.add_key(line, cast(Role, holder))
        return controls.add_key(line, "player", holder)

    return Form("Add a key", fields, read, [look.muted("Someone who has no key makes one with: ssh-keygen")])
