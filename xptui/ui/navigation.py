"""The screens, and the actions that work on all of them: the app's own, then each system's."""

from xptui.core.actor import Actor
from xptui.core.registry import SYSTEMS
from xptui.core.state import State
from xptui.ui.registry import SYSTEM_UIS
from xptui.ui.system_ui import Anywhere, Tab

_FIRST = (
    Tab("roster", "Roster", "o", "roster:Roster"),
    Tab("awards", "Awards", "a", "awards.wizard:Wizard", ("gm",)),
)
_LAST = (
    Tab("ledger", "Ledger", "l", "ledger:LedgerPage"),
    Tab("table", "Table", "b", "table.page:TablePage", ("gm", "player", "table")),
)
_ACTIONS = (
    Anywhere("undo", "u", "Undo the newest entry", "undo:undo"),
    Anywhere("redo", "U", "Redo what was undone last", "undo:redo"),
    Anywhere("advance", "greater_than_sign", "Advance the calendar by some days", "calendar:advance"),
    Anywhere("hosting", "H", "Host over SSH: the server, keys, and players' requests", "hosting.dialog:manage"),
    Anywhere("rules", "R", "Change the house rules and the systems in use", "house_rules:change"),
    Anywhere("export", "E", "Copy the run's recap, or export sheets", "exchange.exporting:export", ("gm", "player")),
)

TABS: dict[Tab, str | None] = {
    **dict.fromkeys(_FIRST),
    **{tab: key for key in SYSTEMS for tab in SYSTEM_UIS(key).tabs},
    **dict.fromkeys(_LAST),
}
"""Each with the system that it belongs to, if any."""

ACTIONS: dict[Anywhere, str | None] = {
    **{action: key for key in SYSTEMS for action in SYSTEM_UIS(key).anywhere},
    **dict.fromkeys(_ACTIONS),
}


def tabs(state: State, actor: Actor) -> dict[str, Tab]:
    return {tab.name: tab for tab, key in TABS.items() if actor.role in tab.roles and key in (None, *state.systems)}


def anywhere(state: State, actor: Actor) -> dict[str, Anywhere]:
    return {one.name: one for one, key in ACTIONS.items() if actor.role in one.roles and key in (None, *state.systems)}
