"""Every action by name, and the choices that belong to the user and not to a campaign."""

from textual.keys import Keys

from xptui.rules.refusal import Refused, require
from xptui.rules.text import quoted
from xptui.ui import look
from xptui.ui.app import Xptui
from xptui.ui.keys import Action, actions, character_of, show_key
from xptui.ui.widgets.fields import Field, Values
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.rows import Column


async def _pick_action(app: Xptui, title: str, offered: list[Action]) -> Action | None:
    rows = {place: (each.binding.tooltip, look.accent(show_key(each.key))) for place, each in enumerate(offered)}
    place = await app.ask(Pick(title, rows, [Column(grow=1), Column(width=7, right=True)]))
    return None if place is None else offered[place]


async def run_action(app: Xptui) -> None:
    offered = [each for each in actions(app.screen, app.keymap) if each.binding.action != "palette"]
    if chosen := await _pick_action(app, "Actions", offered):
        await app.run_action(chosen.binding.action, chosen.node)


async def change_theme(app: Xptui) -> None:
    themes = sorted(app.available_themes.values(), key=lambda theme: theme not in look.THEMES)
    rows = {each.name: (each.name, look.muted("dark" if each.dark else "light")) for each in themes if not each.ansi}
    if name := await app.ask(Pick("Theme", rows, [Column(grow=1), Column(width=5)], app.theme)):
        app.theme = name


async def remap(app: Xptui) -> dict[str, str] | None:
    """The keymap with one action's key changed."""
    offered = list(actions(app.screen, app.keymap))
    chosen = await _pick_action(app, "Give which action another key?", offered)
    if chosen is None:
        return None

    def read(values: Values) -> dict[str, str]:
        key = _key_named(values["key"]) if values["key"] else chosen.binding.key
        for other in offered:
            taken = app.keymap.get(other.binding.id or "", other.binding.key).split(",")
            require(other is chosen or key not in taken, f"That key is taken: {other.binding.tooltip}.", "key")
        return app.keymap | {chosen.binding.id or "": key}

    hint = "A character, or a name such as f5 or ctrl+g. Leave it blank for the usual key."
    return await app.ask(Form("New key", [Field("key", "Key", hint=hint)], read, [chosen.binding.tooltip]))


def _key_named(text: str) -> str:
    if len(text) == 1:
        return "comma" if text == "," else text
    name = text.lower().replace(" ", "").replace("^", "ctrl+")
    if name in {key.value for key in Keys} or character_of(name):
        return name
    raise Refused(f"{quoted(text)} is not a key. Type one character, or a name such as f5 or ctrl+g.", "key")
