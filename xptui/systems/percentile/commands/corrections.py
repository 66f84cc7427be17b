"""From percentile events back to their commands, and how a run's rolls follow its awards."""

from collections.abc import Set
from fractions import Fraction
from statistics import median_low

from msgspec import structs

from xptui.common.numbers import rounded
from xptui.core.awards import Award
from xptui.core.command import Command
from xptui.core.corrector import Cause, Corrector, Events, Happen, of_kind
from xptui.core.event import Event, Version
from xptui.core.state import State
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.condition import LogExhaustion
from xptui.systems.percentile.commands.placing import NewSkill, PlaceRolls, Placing
from xptui.systems.percentile.events.rolls import (
    PLAY_POOLS,
    RollsAwarded,
    RollsDiscarded,
    RollsGranted,
    RollsMade,
    SkillBegun,
)
from xptui.systems.percentile.events.training import ExhaustionLogged, MishapMet, Trained
from xptui.systems.percentile.rules.exhaustion import POINT
from xptui.systems.percentile.state import Percentile


def days_out(met: MishapMet) -> str:
    return "" if met.mishap.last is None else str(met.mishap.last - met.mishap.day)


def mishap_answers(met: MishapMet, events: Events, effect: str, days: str) -> dict[str, str]:
    """To what an advance asks about a mishap, in whichever of that day's lessons it comes."""
    risks = (risk for each in of_kind(events, Trained) for risk in each.risks)
    keys = {f"{day} {start} {met.character}" for day, start, _ in risks if day == met.mishap.day}
    return {f"mishap {key}": effect for key in keys} | {f"days out {key}": days for key in keys}


class PercentileCorrector(Corrector):
    def command(self, events: Events, state: State) -> Command | None:
        if granted := of_kind(events, RollsGranted):
            return Award.as_given(Percentile.key, {each.character: each.rolls for each in granted}, granted[0].reason)
        match events:
            case [ExhaustionLogged() as logged]:
                return LogExhaustion(logged.character, logged.physical, logged.mental, logged.note)
            case [*begun, RollsMade() as made] if all(isinstance(each, SkillBegun) for each in begun):
                return _placed(made, events)
        return None

    def awards(self, events: Events) -> list[Command]:
        awarded = of_kind(events, RollsAwarded)
        rolls = {each.character: each.for_character for each in awarded}
        return [AwardRolls(each.experience, each.scenario, rolls) for each in awarded[:1]]

    def attending(self, award: Command, character: str, others: Set[str]) -> Command:
        """Their character rolls are the middle one of the others'."""
        if isinstance(award, AwardRolls) and (rolls := award.character_rolls) and character not in rolls:
            return structs.replace(award, character_rolls=rolls | {character: median_low(rolls.values())})
        return award

    def missing(self, award: Command, character: str) -> Command | None:
        if isinstance(award, AwardRolls):
            rolls = {id: each for id, each in award.character_rolls.items() if id != character}
            return structs.replace(award, character_rolls=rolls)
        return award

    def answers(self, events: Events, state: State) -> dict[str, str]:
        """A mishap that still happens has the effect that it had."""
        given: dict[str, str] = {}
        for met in of_kind(events, MishapMet):
            given |= mishap_answers(met, events, met.mishap.effect, days_out(met))
        return given

    def follow(self, later: Version[Event], cause: Cause, state: State) -> Command | None:
        match later.events:
            case [*_, RollsMade() as made] if all(each.places is not None for each in made.skills):
                placed = _placed(made, later.events)
                fitted = _fitted(placed, made, state)
                return None if fitted == placed else fitted
            case events if of_kind(events, RollsDiscarded):
                left = tuple(filter(None, (_discarded(each, state) for each in later.events)))
                return None if left == later.events else Happen(left)
        return None

    def figures(self, state: State, character: str) -> dict[str, str]:
        sheet = Percentile.of(state).sheet(character)
        injury = sheet.injury(state.day)
        out = injury and f"until {state.calendar.plain(injury.last) if injury.last else 'you say'}"
        meta = rounded(Fraction(sheet.strain.meta, POINT), 1, trim=True)
        return {"rolls to place": str(sheet.rolls_waiting), "Meta-Exhaustion": meta, "injury": out or ""}


def _placed(made: RollsMade, events: Events) -> PlaceRolls:
    new = {each.skill: NewSkill(each.name, each.kind, each.justification) for each in of_kind(events, SkillBegun)}
    placings = tuple(
        Placing(each.skill, each.training, each.experience, each.character, each.scenario, new=new.get(each.skill))
        for each in made.skills
    )
    return PlaceRolls(made.character, made.run, placings, made.used)


def _fitted(command: PlaceRolls, made: RollsMade, state: State) -> PlaceRolls:
    """Without the rolls that the pool no longer has, of which the last go first, or that training no longer earns."""
    sheet = Percentile.of(state).sheet(command.character)
    pool = command.pool(sheet)
    left, placings = {name: getattr(pool, name) for name in PLAY_POOLS}, []
    for placing, rolled in zip(command.placings, made.skills, strict=True):
        waiting = set(sheet.skills[placing.skill].numbers) if placing.skill in sheet.skills else set()
        training = sum(place in waiting for _, place in rolled.rolls()[: placing.training])
        rolls = {name: min(getattr(placing, name), left[name]) for name in PLAY_POOLS}
        left = {name: left[name] - rolls[name] for name in PLAY_POOLS}
        placings.append(structs.replace(placing, training=training, **rolls))
    return structs.replace(command, placings=tuple(placings))


def _discarded(event: Event, state: State) -> Event | None:
    """No more is given up than there is."""
    if not isinstance(event, RollsDiscarded) or event.run is None:
        return event
    pool = Percentile.of(state).sheet(event.character).pools.get(event.run)
    return structs.replace(event, rolls=min(event.rolls, pool.left)) if pool else None
