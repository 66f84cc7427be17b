"""What the GM fills in to start a server, or to list a key."""

from typing import cast

from xptui.campaign.actor import Role
from xptui.campaign.door import EVERYWHERE, LOOPBACK, PORT, Door
from xptui.campaign.keys import Key, key_in_file
from xptui.rules.numbers import whole
from xptui.ui import look
from xptui.ui.app import Xptui
from xptui.ui.widgets.fields import Field, Values
from xptui.ui.widgets.form import Form


def start_form(app: Xptui) -> Form[tuple[str, int]]:
    where = {LOOPBACK: "this computer only", EVERYWHERE: "the room"}
    port = (app.library and app.library.preference("port")) or str(PORT)
    fields = [
        Field("host", "Open to", LOOPBACK, "The room is every device on your network.", where),
        Field("port", "Port", port),
    ]
    intro = ["Whoever joins needs the join code or a listed key."]
    return Form("Start hosting", fields, lambda v: (v["host"], whole(v["port"], "A port", 0, 65535, "port")), intro)


def key_form(app: Xptui, door: Door) -> Form[Key]:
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
            return door.add_key(line, cast(Role, holder))
        return door.add_key(line, "player", holder)

    return Form("Add a key", fields, read, [look.muted("Someone who has no key makes one with: ssh-keygen")])
