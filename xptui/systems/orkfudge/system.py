"""OrkFUDGE in a campaign."""

from collections.abc import Iterable, Mapping
from typing import Any

from xptui.core.command import Command, Decision
from xptui.core.corrector import Corrector
from xptui.core.event import events_in
from xptui.core.reward import Reward
from xptui.core.sheet_form import Cell
from xptui.core.state import State
from xptui.core.system import System
from xptui.core.tracker import Tracker
from xptui.systems.orkfudge.events import orkums, purchases, tale
from xptui.systems.orkfudge.events.tale import TaleDue
from xptui.systems.orkfudge.rules.ladder import show_level
from xptui.systems.orkfudge.sheet_form import SHARED, OrkFudgeForm
from xptui.systems.orkfudge.state import Bearer, Item, OrkFudge
from xptui.systems.orkfudge.state.item_cell import read_items


class OrkFudgeSystem(System):
    form = OrkFudgeForm()
    events = events_in(orkums, purchases, tale)
    kinds = ("deed", "tale", "trouble", "purchase")

    def player_commands(self) -> tuple[type[Command], ...]:
        from xptui.systems.orkfudge.commands import orkums, spending

        return orkums.TradeBonus, spending.Spend

    def tracker(self) -> Tracker:
        from xptui.systems.orkfudge.events.growth import OrkFudgeTracker

        return OrkFudgeTracker(self.form)

    def corrector(self) -> Corrector:
        from xptui.systems.orkfudge.commands.corrections import OrkFudgeCorrector

        return OrkFudgeCorrector()

    def reward(self) -> Reward:
        from xptui.systems.orkfudge.commands.awards import EpReward

        return EpReward()

    def settle(self, decision: Decision, character: str, died: bool) -> None:
        from xptui.systems.orkfudge.commands.departures import settle

        settle(decision, character)

    def copy(self, state: State, character: str) -> Iterable[Cell]:
        return (cell for cell in super().copy(state, character) if cell.id not in (*SHARED, "trouble", "bonus"))

    def inherit(self, decision: Decision, departed: str, heir: str) -> None:
        from xptui.systems.orkfudge.commands.departures import inherit

        inherit(decision, departed, heir)

    def export(self, state: State, character: str) -> dict[str, Any]:
        game = OrkFudge.of(state)
        sheet, orkum, names = game.sheet(character), game.orkum_of(state, character), game.rules.virtue_names
        return {
            "orkum": orkum.id,
            "ep": orkum.ep,
            "virtues": dict(zip(names, map(show_level, sheet.virtues), strict=True)),
            "skills": _traits(sheet, names),
            "gifts": sheet.gifts,
            "zhoosha": sheet.zhoosha,
            "trouble": sheet.trouble,
            "bonus_points": sheet.bonus,
            "items": list(map(_item, game.held_by(character))),
        }

    def export_campaign(self, state: State) -> dict[str, Any]:
        game = OrkFudge.of(state)
        items = list(map(_item, game.items.values()))
        return {"orkums": list(game.orkums.values()), "items": items, "tales": list(game.tales.values())}

    def player_changed(self, decision: Decision, character: str) -> None:
        from xptui.systems.orkfudge.commands.orkums import follow_player

        follow_player(decision, character)

    def sheet_edited(self, decision: Decision, character: str) -> None:
        from xptui.systems.orkfudge.commands.orkums import check_one_balance

        check_one_balance(decision, character)

    def write_extras(self, decision: Decision, cells: Mapping[str, Cell]) -> None:
        from xptui.systems.orkfudge.commands.items import bring_in

        bring_in(decision, {holder: read_items(cell.value) for holder, cell in cells.items()})

    def end_run(self, decision: Decision) -> None:
        if (run := decision.state.run - 1) in OrkFudge.of(decision.state).tales:
            decision.emit(TaleDue(run))


def _item(item: Item) -> dict[str, Any]:
    plain = {key: getattr(item, key) for key in ("id", "name", "holder", "spear", "awake", "fana", "gifts")}
    return plain | {"traits": _traits(item, []), "tales": [{"run": run, "deed": deed} for run, deed in item.tales]}


def _traits(bearer: Bearer, virtues: list[str]) -> list[dict[str, Any]]:
    return [
        {"id": each.id, "name": each.name, "level": show_level(each.level)}
        | ({"virtue": None if each.virtue is None else virtues[each.virtue]} if virtues else {"limit": each.condition})
        for each in bearer.traits.values()
    ]
