"""What moves a percentile skill, for its history."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from xptui.core.event import Event
from xptui.core.state import State
from xptui.core.tracker import AWARD, Cause, Luck, Scale, Tracker, Trait
from xptui.systems.percentile.events import rolls
from xptui.systems.percentile.rules import roll
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.odds import odds, threshold
from xptui.systems.percentile.rules.skills import KINDS
from xptui.systems.percentile.state import Percentile

_RANKS = tuple(f"{ability}_{kind}" for ability in ("teaching", "learning") for kind in KINDS)
_AWARDS = ("Experience rolls", "Character rolls", "Scenario rolls")
_AT_ONCE = 30
"""The odds of a longer series are worked out piece by piece, each from where the last one left the skill."""


class Rank(Scale):
    per_unit = 10


class PercentileTracker(Tracker):
    scales = {"": Rank(), "rolls": Scale()}
    gain_unit = "ranks"
    balance = "rolls"

    def values(self, state: State, character: str) -> dict[str, int]:
        sheet = Percentile.of(state).sheets[character]
        values = {id: skill.rank for id, skill in sheet.skills.items()}
        values[self.balance] = sum([pool.left for pool in sheet.pools.values()])
        return values | {key: rank for key in _RANKS if (rank := getattr(sheet, key))}

    def trait(self, state: State, character: str, id: str) -> Trait:
        if skill := Percentile.of(state).sheets[character].skills.get(id):
            return Trait(skill.name)
        if id == self.balance:
            return Trait("Rolls to place", "rolls", counts=False)
        return super().trait(state, character, id)

    def causes(self, event: Event, state: State, character: str) -> Iterable[Cause]:
        match event:
            case rolls.RollsMade():
                yield Cause("rolled")
                for rolled in event.skills:
                    yield from _by_pool(rolled, Percentile.of(state).rules)
            case rolls.RollsAwarded():
                for award, gain in zip(_AWARDS, (event.experience, event.for_character, event.scenario), strict=True):
                    if gain:
                        yield Cause(AWARD, award.lower(), self.balance, gain, award=award)
            case rolls.RollsGranted():
                yield Cause(AWARD, event.reason, self.balance, event.rolls, award="Granted in play")
            case rolls.RollsDiscarded():
                yield Cause("given up")

    def guidance(self, state: State) -> Mapping[str, str]:
        suggested = ("30 to 50 a run, of about 5 h", "1 to 18 a run; 8 is fair", "5 to 30 at a saga's end")
        return dict(zip(_AWARDS, suggested, strict=True))


def _by_pool(rolled: rolls.SkillRolled, rules: HouseRules) -> Iterator[Cause]:
    shifts = [(threshold(0, streak.modifier), streak) for streak in rolled.streaks]
    dice = [(shift, *die) for shift, streak in shifts for die in zip(streak.dice, streak.gains, strict=True)]
    standing = rolled.before
    for pool, count in zip(rolls.POOLS, rolled.counts, strict=True):
        own, dice, luck = dice[:count], dice[count:], []
        for start in range(0, len(own), _AT_ONCE):
            piece = own[start : start + _AT_ONCE]
            targets = groupby([min(100, standing.rank + shift) for shift, _, _ in piece])
            luck.append(_luck(standing.failures, tuple((t, len([*same])) for t, same in targets), rules))
            for shift, die, gain in piece:
                standing = roll.after(standing, gain if die > standing.rank + shift else 0, rules)
        if own:
            shown = " ".join([roll.show_die(die) + "↑" * gain for _, die, gain in own])
            source = pool if pool == "training" else f"{pool} rolls"
            yield Cause(source, shown, rolled.skill, sum([gain for _, _, gain in own]), Luck.summed(luck))


@lru_cache(maxsize=20_000)
def _luck(failures: int, series: tuple[tuple[int, int], ...], rules: HouseRules) -> Luck:
    """In tenths. The rank counts only through the targets, each of which is that of the rank at the start."""
    streaks = [(Fraction(-target), count) for target, count in series]
    return Luck.of(odds(roll.Standing(0, failures), streaks, rules).weights)
