"""Every action by name, and the choices that belong to the user and not to a campaign."""

from collections.abc import Iterator

from textual.binding import Binding
from textual.keys import Keys

from xptui.rules.refusal import Refused, require
from xptui.rules.text import quoted
from xptui.ui import look
from xptui.ui.app import Xptui
from xptui.ui.keys import Action, actions, bindings_of, character_of, key_name, show_key
from xptui.ui.system_ui import load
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


class _ThemePick(Pick[str]):
    """Tries each theme on as the cursor reaches it."""

    def on_rows_moved(self) -> None:
        self.app.theme = self.rows.key or self.app.theme


async def change_theme(app: Xptui) -> None:
    themes = sorted(app.available_themes.values(), key=lambda theme: theme not in look.THEMES)
    rows = {each.name: (each.name, look.muted("dark" if each.dark else "light")) for each in themes if not each.ansi}
    before = app.theme
    app.theme = await app.ask(_ThemePick("Theme", rows, [Column(grow=1), Column(width=5)], before)) or before


async def remap(app: Xptui) -> dict[str, str] | None:
    """The keymap with one action's key changed."""
    offered = list(actions(app.screen, app.keymap))
    chosen = await _pick_action(app, "Give which action another key?", offered)
    if chosen is None:
        return None

    def read(values: Values) -> dict[str, str]:
        key = _key_named(values["key"]) if values["key"] else chosen.binding.key
        require(key not in ("tab", "shift+tab"), "That key moves between panels. Choose another.", "key")
        wanted = set(map(key_name, key.split(",")))
        for place, other in _rivals(app, chosen):
            taken = set(map(key_name, app.keymap.get(other.id or "", other.key).split(",")))
            # Where two actions come with the same key, they are meant to share it.
            meant = not values["key"] and other.id not in app.keymap
            if wanted & taken and other.id != chosen.binding.id and not meant:
                use = f": {other.tooltip.rstrip('.')}" if other.tooltip else ""
                raise Refused(f"That key is taken{place}{use}. Choose another.", "key")
        return app.keymap | {chosen.binding.id or "": key}

    hint = "A character, or a name such as f5 or ctrl+g. Leave it blank for the usual key."
    return await app.ask(Form("New key", [Field("key", "Key", hint=hint)], read, [chosen.binding.tooltip]))


def _rivals(app: Xptui, action: Action) -> Iterator[tuple[str, Binding]]:
    """The bindings beside which an action must work, and where. One of the app's own must work on every screen."""
    for node in (app.focused or app.screen).ancestors_with_self:
        yield from (("", each) for each in bindings_of(type(node)))
    for tab in app.tabs.values() if action.node is app and app.has_campaign else ():
        yield from ((f" on the {tab.title} screen", each) for each in bindings_of(load(tab.page)))


def _key_named(text: str) -> str:
    if len(text) == 1:
        return "comma" if text == "," else text
    name = text.lower().replace(" ", "").replace("^", "ctrl+")
    if name in {key.value for key in Keys} or character_of(name):
        return name
    raise Refused(f"{quoted(text)} is not a key. Type one character, or a name such as f5 or ctrl+g.", "key")
