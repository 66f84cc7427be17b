"""Every action by name, and the choices that belong to the user and not to a campaign."""

from collections.abc import Iterable, Iterator

from textual.binding import Binding
from textual.keys import Keys

from xptui.common.refusal import Refused, require
from xptui.common.text import quoted
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column
from xptui.ui.app import Xptui
from xptui.ui.bindings import Action, actions, bindings_of, character_of, declared, key_name, show_key
from xptui.ui.tab import Tab
from xptui.ui.theme import THEMES
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.pick import Pick

_COLUMNS = (Column(grow=1), Column(width=7, right=True))


def _rows(offered: list[Action]) -> list[tuple[look.Text, look.Text]]:
    return [(each.binding.tooltip, look.accent(show_key(each.key))) for each in offered]


async def run_action(app: Xptui) -> None:
    """An action of another screen leads there and names its key, since it may need something chosen first."""
    offered = [each for each in actions(app.screen, app.keymap) if each.binding.action != "palette"]
    others = list(_elsewhere(app, {each.binding.tooltip for each in offered}))
    rows = _rows(offered) + [
        (look.join(look.muted(f"{where}: "), what), look.muted(key)) for _, where, what, key in others
    ]
    place = await app.ask(Pick("Actions", dict(enumerate(rows)), _COLUMNS))
    if place is not None and place < len(offered):
        await app.run_action(offered[place].binding.action, offered[place].node)
    elif place is not None:
        tab, where, what, key = others[place - len(offered)]
        app.go(tab)
        app.say(look.join(look.muted(f"{where}: "), look.accent(key), f" {what}"))


def _elsewhere(app: Xptui, here: set[str]) -> Iterator[tuple[str, str, str, str]]:
    """The GM's actions that do not apply at the moment: the tab, the place in words, the action, and its key."""
    for tab in app.tabs.values() if app.page and app.screen is app.page and app.seat.actor.is_gm else ():
        listed = set(here)
        for kind, title in {tab.page(): "", **tab.page().PANELS}.items():
            where = f"{tab.title} › {title}" if title else tab.title
            for each in declared(kind):
                if each.tooltip not in listed:
                    listed.add(each.tooltip)
                    yield tab.name, where, each.tooltip, show_key(app.keymap.get(each.id or "", each.key).split(",")[0])


class _ThemePick(Pick[str]):
    """Tries each theme on as the cursor reaches it."""

    searched = 2

    def on_rows_moved(self) -> None:
        self.app.theme = self.rows.key or self.app.theme


async def change_theme(app: Xptui) -> None:
    themes = sorted(app.available_themes.values(), key=lambda theme: theme not in THEMES)
    rows = {each.name: (each.name, look.muted("dark" if each.dark else "light")) for each in themes if not each.ansi}
    before = app.theme
    app.theme = await app.ask(_ThemePick("Theme", rows, [Column(grow=1), Column(width=5)], before)) or before


async def remap(app: Xptui, every_tab: Iterable[Tab]) -> dict[str, str] | None:
    """The keymap with one action's key changed."""
    offered = list(actions(app.screen, app.keymap))
    place = await app.ask(Pick("Give which action another key?", dict(enumerate(_rows(offered))), _COLUMNS))
    if place is None:
        return None
    chosen = offered[place]

    def read(values: Values) -> dict[str, str]:
        key = _key_named(values["key"]) if values["key"] else chosen.binding.key
        require(key not in ("tab", "shift+tab"), "That key moves between panels. Choose another.", "key")
        wanted = set(map(key_name, key.split(",")))
        for place, other in _other_bindings(app, chosen, every_tab):
            taken = set(map(key_name, app.keymap.get(other.id or "", other.key).split(",")))
            # Where two actions come with the same key, they are meant to share it.
            meant = not values["key"] and other.id not in app.keymap
            if wanted & taken and other.id != chosen.binding.id and not meant:
                use = f": {other.tooltip.rstrip('.')}" if other.tooltip else ""
                raise Refused(f"That key is taken{place}{use}. Choose another.", "key")
        return app.keymap | {chosen.binding.id or "": key}

    hint = "A character, or a name such as f5 or ctrl+g. Leave it blank for the usual key."
    return await app.ask(Form("New key", [Field("key", "Key", hint=hint)], read, [chosen.binding.tooltip]))


def _other_bindings(app: Xptui, action: Action, every_tab: Iterable[Tab]) -> Iterator[tuple[str, Binding]]:
    """The bindings beside which an action must work, and where. One of the app's own must work on every screen."""
    for node in (app.focused or app.screen).ancestors_with_self:
        yield from (("", each) for each in bindings_of(type(node)))
    # Keys are remembered for all campaigns, so the screens that this one lacks count too.
    for tab in every_tab if action.node is app else ():
        for kind in (tab.page(), *tab.page().PANELS):
            yield from ((f" on the {tab.title} screen", each) for each in bindings_of(kind))


def _key_named(text: str) -> str:
    if len(text) == 1:
        return "comma" if text == "," else text
    name = text.lower().replace(" ", "").replace("^", "ctrl+")
    if name in {key.value for key in Keys} or character_of(name):
        return name
    raise Refused(f"{quoted(text)} is not a key. Type one character, or a name such as f5 or ctrl+g.", "key")
