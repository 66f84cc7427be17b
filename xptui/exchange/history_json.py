"""A character's history as JSON, for other programs."""

from collections.abc import Sequence
from typing import Any

import msgspec

from xptui.core.growth.reading import Gains, Growth, TraitHistory
from xptui.core.growth.steps import Step
from xptui.core.journal.codec import to_json
from xptui.core.state import Character


def trait_json(character: Character, growth: Growth, trait: TraitHistory) -> str:
    steps = [_step(growth, trait, step) for step in trait.steps]
    return _formatted({"character": character.name, **_trait(growth, trait), "steps": steps})


def character_json(character: Character, growths: Sequence[Growth]) -> str:
    traits = [_trait(growth, trait) for growth in growths for trait in growth.traits(character.id).values()]
    runs = [_run(growth, character, at) for growth in growths for at in range(len(growth.runs))]
    return _formatted({"character": character.name, "traits": traits, "runs": runs})


def _trait(growth: Growth, trait: TraitHistory) -> dict[str, Any]:
    gains, exact = Gains.of(trait.steps), trait.scale.exact
    return {
        "system": growth.system,
        "trait": trait.name,
        "value": None if trait.today is None else exact(trait.today),
        "gain": exact(gains.total),
        "sources": {source: exact(gain) for source, gain in gains.by_source.items()},
        "rolled": exact(gains.rolled),
        "expected": gains.luck and exact(gains.luck.gain),
    }


def _run(growth: Growth, character: Character, at: int) -> dict[str, Any]:
    standing = growth.standing(character)
    return {
        "system": growth.system,
        "run": growth.runs[at],
        "present": standing.present[at],
        "awards": standing.awards[at],
        "gain": growth.gain_scale.exact(standing.gains[at]),
        "balance": standing.balances[at],
    }


def _step(growth: Growth, trait: TraitHistory, step: Step) -> dict[str, Any]:
    exact = trait.scale.exact
    return {
        "entry": step.entry,
        "run": step.run,
        "day": growth.state.calendar.number(step.day),
        "source": step.source,
        "before": exact(step.before),
        "after": exact(step.after),
        "detail": step.detail,
        "expected": step.luck and exact(step.luck.gain),
        "corrected_by": growth.corrected_by(step),
    }


def _formatted(value: object) -> str:
    return msgspec.json.format(to_json(value)).decode()
