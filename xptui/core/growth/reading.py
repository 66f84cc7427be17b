"""What the steps add up to, as much of it as a seat may know."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from xptui.common.numbers import whole
from xptui.common.refusal import Refused, require
from xptui.common.text import alphabetical, called, quoted, search, what_there_is
from xptui.core.growth import cache
from xptui.core.growth.steps import Step, Steps
from xptui.core.journal.replay import History
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.state import Character, Run
from xptui.core.tracker import Luck, Scale

RECENT = 10
"""An estimate goes by so many of the latest runs."""


class Runs(NamedTuple):
    """From one run to another, both included."""

    first: int = 0
    last: int = 1_000_000_000

    @classmethod
    def read(cls, typed: str, field: str = "") -> "Runs":
        """`20-25`, `20-`, `-25` or `20`. Blank is all of them."""
        first, *rest = map(str.strip, re.split(r"[-–—]|\.\.|to", typed, maxsplit=1))
        ends = zip((first, rest[0] if rest else first), cls(), strict=True)
        runs = cls(*(whole(text, "A run", 1, field=field) if text else default for text, default in ends))
        require(runs.first <= runs.last, f"Give the earlier run first: {runs.last}-{runs.first}.", field)
        return runs

    def has(self, run: int) -> bool:
        return self.first <= run <= self.last


ALL_RUNS = Runs()


class Gains(NamedTuple):
    """What some steps came to. Edits are no part of it."""

    by_source: dict[str, int]
    rolled: int
    """The part that came from dice."""
    luck: Luck | None
    """What the odds gave those dice. None if there were none."""

    @classmethod
    def of(cls, steps: Iterable[Step]) -> "Gains":
        by_source, rolled, odds = Counter[str](), 0, []
        for step in steps:
            if step.in_play:
                by_source[step.source] += step.gain
            if step.luck:
                rolled += step.gain
                odds.append(step.luck)
        sources = {source: gain for source, gain in by_source.most_common() if gain}
        return cls(sources, rolled, Luck.summed(odds) if odds else None)

    @property
    def total(self) -> int:
        return sum(self.by_source.values())


class TraitHistory(NamedTuple):
    id: str
    name: str
    scale: Scale
    counts: bool
    today: int | None
    """None if it is no longer on the sheet."""
    steps: Sequence[Step]
    """Those of the chosen runs, oldest first."""
    opening: int | None
    """Its value as those runs began. None if it was not on the sheet yet."""

    def milestones(self) -> dict[int, int]:
        """The run in which it first reached each whole value above its first."""
        unit, reached, best = self.scale.per_unit, {}, self.first or 0
        for step in self.steps:
            if step.after // unit > best // unit:
                best = step.after
                reached[best // unit * unit] = step.run
        return reached

    @property
    def first(self) -> int | None:
        """Its value as they began, or as it came onto the sheet."""
        return self.steps[0].before if self.opening is None and self.steps else self.opening


class Standing(NamedTuple):
    """A character's figures that the whole table knows. Each list has a value for each of the runs."""

    character: Character
    present: list[bool]
    awards: list[int]
    gains: list[int]
    balances: list[int | None]


class Estimate(NamedTuple):
    goal: str
    lacking: int
    a_run: Fraction

    @property
    def runs(self) -> int | None:
        return ceil(self.lacking / self.a_run) if self.a_run > 0 else None


class Growth:
    """One system's history over some runs. A player has their own characters' steps, and only totals of the rest."""

    def __init__(self, seat: Seat, history: History, steps: Steps, system: str, span: Runs = ALL_RUNS) -> None:
        self.seat, self.history, self.system, self.span = seat, history, system, span
        self.state = history.state.seen_by(seat.actor)
        self.tracker = SYSTEMS(system).tracker()
        self._steps = steps
        self._traits: dict[str, dict[str, TraitHistory]] = {}
        self._standings: dict[str, Standing] = {}

    @classmethod
    def of(cls, seat: Seat, system: str, span: Runs = ALL_RUNS) -> "Growth":
        """It may have the whole ledger to replay, so a screen calls it on a thread."""
        history = seat.campaign.history
        return cls(seat, history, cache.steps_of(seat.campaign, history), system, span)

    @classmethod
    def at_hand(cls, seat: Seat, system: str, span: Runs = ALL_RUNS) -> "Growth | None":
        history = seat.campaign.history
        steps = cache.at_hand(seat.campaign, history)
        return cls(seat, history, steps, system, span) if steps else None

    @cached_property
    def ended(self) -> dict[int, Run]:
        return {run.number: run for run in self._steps.ended() if self.span.has(run.number)}

    @cached_property
    def runs(self) -> list[int]:
        """In order, with the one that is being played."""
        return sorted({*self.ended, *filter(self.span.has, [self.state.run])})

    @cached_property
    def characters(self) -> list[Character]:
        """Those with a history in this system. Of the NPCs, only the GM has any."""
        known = (each for each in self.state.characters.values() if (self.system, each.id) in self._steps.tracks)
        found = [each for each in known if not each.npc or self.seat.actor.runs(each.id)]
        return sorted(found, key=lambda each: (each.npc, each.retired))

    @property
    def party(self) -> list[Character]:
        return [each for each in self.characters if not each.npc]

    @property
    def unit(self) -> str:
        """Of the awards."""
        reward = SYSTEMS(self.system).reward()
        return reward.unit if reward else "points"

    def in_units(self, amount: int) -> str:
        reward = SYSTEMS(self.system).reward()
        return reward.show(amount) if reward else f"{amount:,}"

    @property
    def gain_scale(self) -> Scale:
        return self.tracker.scales[self.tracker.gain_scale]

    def corrected_by(self, step: Step) -> int | None:
        return self.history.revisions.corrected_by.get(step.entry)

    def traits(self, character: str) -> dict[str, TraitHistory]:
        """By id: the balance, those on the sheet by name, and those that are gone. Empty for another's character."""
        return self._all_traits(character) if self.seat.actor.runs(character) else {}

    def counted(self, character: str) -> list[Step]:
        """The steps of those traits that count as gains."""
        return _counted(self.traits(character))

    def awards(self, character: str) -> list[Step]:
        """With the reasons, which are public."""
        track = self._steps.tracks.get((self.system, character), {}).get(self.tracker.balance)
        steps = track.steps() if track and character in self.state.characters else ()
        return [step for step in steps if step.award and self.span.has(step.run)]

    def by_run(self, amounts: Iterable[tuple[int, int]]) -> list[int]:
        """Amounts, each with its run, summed for each of `runs`. A number that was skipped goes to the next run."""
        runs, sums = self.runs, [0] * len(self.runs)
        for run, amount in amounts if runs else ():
            sums[min(bisect_left(runs, run), len(runs) - 1)] += amount
        return sums

    def values(self, trait: TraitHistory) -> list[int | None]:
        """As the runs began, and after each of them."""
        if trait.first is None or not trait.steps:
            return [trait.opening] * (len(self.runs) + 1)
        values: list[int | None] = [
            *accumulate(self.by_run((step.run, step.gain) for step in trait.steps), initial=trait.first)
        ]
        unborn = 0 if trait.opening is not None else min(bisect_left(self.runs, trait.steps[0].run), len(values) - 1)
        return [None] * unborn + values[unborn:]

    def standing(self, character: Character) -> Standing:
        if character.id not in self._standings:
            traits = self._all_traits(character.id)
            balance = traits.get(self.tracker.balance)
            self._standings[character.id] = Standing(
                character,
                [run in self.ended and character.id in self.ended[run].present for run in self.runs],
                self.by_run((step.run, step.gain) for step in self.awards(character.id)),
                self.by_run((step.run, step.gain) for step in _counted(traits) if step.in_play),
                self.values(balance)[1:] if balance else [None] * len(self.runs),
            )
        return self._standings[character.id]

    def lately(self, character: str, award: str = "") -> list[int | None]:
        """Their awards, of one kind or of all, in each run that has ended. None is a run that they missed."""
        steps = (step for step in self.awards(character) if award in ("", step.award))
        earned = dict(zip(self.runs, self.by_run((step.run, step.gain) for step in steps), strict=True))
        runs = [self.ended[number] for number in self.runs if number in self.ended]
        return [earned[run.number] or (0 if character in run.present else None) for run in runs]

    def estimate(self, character: str) -> Estimate | None:
        """By the latest runs that they played, if nothing is spent."""
        played = [each for each in self.lately(character) if each is not None][-RECENT:]
        goal = self.tracker.goal(self.state, character)
        return goal and Estimate(*goal, Fraction(sum(played), len(played) or 1))

    def _all_traits(self, character: str) -> dict[str, TraitHistory]:
        if character not in self._traits:
            state, tracker, span = self.history.state, self.tracker, self.span
            has_sheet = character in state.system_states[self.system].sheets
            today = tracker.values(state, character) if has_sheet else {}
            found = []
            for id, track in self._steps.tracks.get((self.system, character), {}).items():
                name, scale, counts = tracker.trait(state, character, id) if id in today else track.trait
                steps, opening = _within(track.steps(), span)
                found.append(TraitHistory(id, name, tracker.scales[scale], counts, today.get(id), steps, opening))
            found.sort(key=lambda t: (t.id != tracker.balance, t.today is None, t.counts, alphabetical(t.name)))
            self._traits[character] = {each.id: each for each in found}
        return self._traits[character]


def trait_named(growths: Sequence[Growth], character: Character, typed: str) -> tuple[Growth, TraitHistory]:
    """By its name or a part of it. Of two with one name, that which is still on the sheet, in the first system."""
    require(growths, f"{character.name} has no history yet. It begins with a sheet or an award.")
    traits = [(growth, trait) for growth in growths for trait in growth.traits(character.id).values()]
    traits.sort(key=lambda each: each[1].today is None)
    names = list(dict.fromkeys(trait.name for _, trait in traits))
    found = called(typed, names) or search(typed, names)
    if len(found) == 1:
        return next(each for each in traits if each[1].name == found[0])
    raise Refused(f"{character.name} has no trait named {quoted(typed)}. {what_there_is(typed, names)}")


def _counted(traits: dict[str, TraitHistory]) -> list[Step]:
    return [step for trait in traits.values() if trait.counts for step in trait.steps]


def _within(steps: list[Step], span: Runs) -> tuple[list[Step], int | None]:
    """Those of some runs, and the value before them. Rolls that were made late count in the run that earned them."""
    if span == ALL_RUNS:
        return steps, None
    earlier = [step.gain for step in steps if step.run < span.first]
    return [step for step in steps if span.has(step.run)], steps[0].before + sum(earlier) if earlier else None
