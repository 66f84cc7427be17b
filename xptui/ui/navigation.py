"""The screens, and the actions that work on all of them: the app's own, then each system's."""

from typing import TYPE_CHECKING

from xptui.common.key_names import app_key
from xptui.core.actor import Actor, Role
from xptui.core.journal.undo import Redo
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.presence import ANSWER
from xptui.ui.registry import SYSTEM_UIS
from xptui.ui.system_ui import GlobalAction
from xptui.ui.tab import PageType, Tab

if TYPE_CHECKING:
    from xptui.ui.app import Xptui


def _roster() -> PageType:
    from xptui.ui.screens.roster import Roster

    return Roster


def _awards() -> PageType:
    from xptui.ui.screens.awards import Wizard

    return Wizard


def _timeline() -> PageType:
    from xptui.ui.screens.timeline import TimelinePage

    return TimelinePage


def _growth() -> PageType:
    from xptui.ui.screens.growth import GrowthPage

    return GrowthPage


def _ledger() -> PageType:
    from xptui.ui.screens.ledger import LedgerPage

    return LedgerPage


def _table() -> PageType:
    from xptui.ui.screens.table.page import TablePage

    return TablePage


async def _award(app: "Xptui") -> None:
    from xptui.ui.screens.quick_award import award

    await award(app)


async def _undo(app: "Xptui") -> None:
    from xptui.ui.screens.undo import undo

    await undo(app)


async def _advance(app: "Xptui") -> None:
    from xptui.ui.screens.calendar import advance

    await advance(app)


async def _calendar(app: "Xptui") -> None:
    from xptui.ui.screens.calendar import correct

    await correct(app)


async def _hosting(app: "Xptui") -> None:
    from xptui.ui.screens.hosting.dialog import manage

    await manage(app)


async def _answer(app: "Xptui") -> None:
    from xptui.ui.screens.hosting.answering import answer_the_oldest

    await answer_the_oldest(app)


async def _play(app: "Xptui") -> None:
    from xptui.ui.screens.hosting.claiming import claim

    await claim(app)


async def _rules(app: "Xptui") -> None:
    from xptui.ui.screens.house_rules import change

    await change(app)


async def _export(app: "Xptui") -> None:
    from xptui.ui.screens.exchange.exporting import export

    await export(app)


_FIRST = (
    Tab("roster", "Roster", "o", _roster),
    Tab("awards", "Awards", "a", _awards, ("gm",)),
)
_TIMELINE = Tab("timeline", "Timeline", "L", _timeline)
_LAST = (
    _TIMELINE,
    Tab("growth", "Growth", "G", _growth),
    Tab("ledger", "Ledger", "l", _ledger),
    Tab("table", "Table", "b", _table, ("gm", "player", "table")),
)
_ACTIONS = (
    GlobalAction("award", "x", "Give an award to one, several or all present", _award),
    GlobalAction("undo", "u", "Undo the newest entry", _undo),
    GlobalAction("redo", "U", "Redo what was undone last", lambda app: app.perform(Redo())),
    GlobalAction("advance", "greater_than_sign", "Advance the calendar by some days", _advance),
    GlobalAction("calendar", "D", "Correct the run or the day, or name the months and weekdays", _calendar),
    GlobalAction("hosting", "H", "Host the table: the server, invitations, keys and requests", _hosting),
    GlobalAction("answer", ANSWER.key, "Answer the request that has waited longest", _answer),
    GlobalAction("play", "I", "Ask to play a character, or type an invitation", _play, ("player", "table")),
    GlobalAction("rules", "R", "Change the house rules and the systems in use", _rules),
    GlobalAction("export", "E", "Copy the run's recap, or export sheets", _export, ("gm", "player")),
)

TABS: dict[Tab, str | None] = {
    **dict.fromkeys(_FIRST),
    **{tab: key for key in SYSTEMS for tab in SYSTEM_UIS(key).tabs},
    **dict.fromkeys(_LAST),
}
"""Each with the system that it belongs to, if any."""

ACTIONS: dict[GlobalAction, str | None] = {
    **{action: key for key in SYSTEMS for action in SYSTEM_UIS(key).actions},
    **dict.fromkeys(_ACTIONS),
}


def tabs(state: State, actor: Actor) -> dict[str, Tab]:
    found = {tab.name: tab for tab, key in TABS.items() if actor.role in tab.roles and key in (None, *state.systems)}
    if not any(SYSTEM_UIS(key).on_timeline for key in state.systems):
        found.pop(_TIMELINE.name, None)
    return found


def anywhere(state: State, actor: Actor) -> dict[str, GlobalAction]:
    return {one.name: one for one, key in ACTIONS.items() if actor.role in one.roles and key in (None, *state.systems)}


def conditions(action: str, roles: tuple[Role, ...], system: str | None, seat: Seat) -> Conditions:
    """Of a tab or of an action on every screen."""
    actor = seat.actor
    if system:
        why = (
            f"This campaign does not use {SYSTEMS(system).title}."
            + f" {app_key('rules', 'R')} turns it on." * actor.is_gm
        )
        yield action, system in seat.state.systems, why
    whys = {"gm": "That is for a guest.", "player": GM_ONLY, "table": "The table only watches."}
    yield action, actor.role in roles, whys[actor.role]
