"""The anime system in a campaign."""

from collections.abc import Iterable
from typing import Any

from xptui.core.command import Command, Decision
from xptui.core.corrector import Corrector
from xptui.core.event import events_in
from xptui.core.reward import Reward
from xptui.core.sheet_form import Cell
from xptui.core.state import State
from xptui.core.system import System
from xptui.core.tracker import Tracker
from xptui.systems.anime.events import exp, prices, purchases
from xptui.systems.anime.rules.rating import Rating
from xptui.systems.anime.rules.traits import KNOWN_OR_NOT, LEVELLED, Kind
from xptui.systems.anime.sheet_form import AnimeForm
from xptui.systems.anime.state import Anime, Trait

_LISTS: dict[Kind, str] = {
    "attribute": "attributes",
    "skill": "skills",
    "super power": "super_powers",
    "Bad Thing": "bad_things",
    "SF move": "sf_moves",
    "spell": "spells",
    "force power": "force_powers",
    "minor ability": "minor_abilities",
    "custom": "custom",
}


class AnimeSystem(System):
    form = AnimeForm()
    events = events_in(exp, prices, purchases)
    kinds = ("spent in play", "spent for good", "trained", "play")

    def player_commands(self) -> tuple[type[Command], ...]:
        from xptui.systems.anime.commands import buying, fighting, spending

        return buying.Buy, fighting.PayRound, spending.EndEffects, spending.SetGoal, spending.SetHp, spending.Spend

    def tracker(self) -> Tracker:
        from xptui.systems.anime.events.growth import AnimeTracker

        return AnimeTracker(self.form)

    def corrector(self) -> Corrector:
        from xptui.systems.anime.commands.corrections import AnimeCorrector

        return AnimeCorrector()

    def reward(self) -> Reward:
        from xptui.systems.anime.commands.awards import ExpReward

        return ExpReward()

    def settle(self, decision: Decision, character: str, died: bool) -> None:
        from xptui.systems.anime.commands.departures import settle

        settle(decision, character)

    def copy(self, state: State, character: str) -> Iterable[Cell]:
        from xptui.systems.anime.commands.departures import copy

        return copy(state, character)

    def export(self, state: State, character: str) -> dict[str, Any]:
        sheet = Anime.of(state).sheet(character)
        totals = ("exp", "opening", "earned", "spent_in_play", "spent_for_good", "corrected", "goal")
        return (
            {key: getattr(sheet, key) for key in totals}
            | {"hp": sheet.hp and _values(sheet.hp), "mp": sheet.mp and _values(sheet.mp)}
            | {name: [_exported(trait) for trait in sheet.of_kind(kind)] for kind, name in _LISTS.items()}
        )

    def export_campaign(self, state: State) -> dict[str, Any]:
        return {"changed_rows": list(Anime.of(state).rows.values())}


def _values(rating: Rating) -> dict[str, Any]:
    return {"current": rating.current, "max": rating.max}


def _exported(trait: Trait) -> dict[str, Any]:
    values: dict[str, Any] = _values(trait.rating)
    if trait.kind in LEVELLED:
        values = {"level": trait.level, "level_after_quest": trait.quest and trait.quest.level}
    elif trait.kind in KNOWN_OR_NOT:
        values = {"known": bool(trait.level)}
    return {"id": trait.id, "name": trait.name, **values, "refundable": trait.paid}
