"""What happens to percentile skills at the end of a run."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from xptui.common.numbers import Tenths, show, show_tenths
from xptui.common.refusal import Refused, require
from xptui.common.text import count
from xptui.core.event import CharacterEvent, Dice, Event, Line
from xptui.core.state import State
from xptui.systems.percentile.rules import roll
from xptui.systems.percentile.rules.awards import MAX_POOL, SCALE
from xptui.systems.percentile.rules.skills import Kind
from xptui.systems.percentile.state import Percentile, Pool, Sheet, Skill

PLAY_POOLS = ("experience", "character", "scenario")
POOLS = ("training", *PLAY_POOLS)
"""In the order in which a skill's dice are rolled."""

Roll = tuple[str, int | str]
"""One roll in a skill: its pool, and its place among the skill's rolls from there. A training roll's is its number."""


def die_key(character: str, run: int | None, skill: str, roll: Roll) -> str:
    """`skill` is an id, or what `new_skill_key` gives."""
    pool, place = roll
    return f"roll {character} {skill} {pool} {place}" + ("" if pool == "training" else f" {run}")


def new_skill_key(name: str) -> str:
    return f"“{name.casefold()}”"


def skill_name(state: State, character: str, skill: str, then: str) -> str:
    """Today's name for a skill, or the one that it had then if it is gone."""
    found = Percentile.of(state).sheet(character).skills.get(skill)
    return found.name if found else then


class SkillMarked(CharacterEvent, tag="percentile.SkillMarked", frozen=True):
    skill: str
    name: str
    used: bool = True

    def apply(self, state: State) -> None:
        Percentile.open(state, self.character).skill(self.skill).used = self.used

    def describe(self, state: State) -> Line:
        name = skill_name(state, self.character, self.skill, self.name)
        return Line(f"used {name}" if self.used else f"did not use {name} after all", (), self.character)


class MarksCleared(Event, tag="percentile.MarksCleared", frozen=True):
    def apply(self, state: State) -> None:
        for sheet in Percentile.of(state).sheets.values():
            for skill in sheet.skills.values():
                skill.used = False

    def describe(self, state: State) -> Line:
        return Line("The marks on used skills were cleared for the next run")


class RollsAwarded(CharacterEvent, tag="percentile.RollsAwarded", frozen=True):
    """The skills that are marked as used go with the pool."""

    public = True
    run: int
    experience: int
    for_character: int
    scenario: int = 0

    def apply(self, state: State) -> None:
        sheet = Percentile.open(state, self.character)
        pool = sheet.open_pool(self.run)
        require(not pool.block, f"The rolls for run {self.run} have already been awarded.")
        pool.block = pool.experience = self.experience
        pool.character, pool.scenario = pool.character + self.for_character, self.scenario
        pool.used = tuple(skill.id for skill in sheet.skills.values() if skill.used)

    def describe(self, state: State) -> Line:
        word = f" ({SCALE[self.for_character]})" if self.for_character in SCALE else ""
        parts = f"{self.experience} experience + {self.for_character} character{word}"
        parts += f" + {self.scenario} scenario" if self.scenario else ""
        total = self.experience + self.for_character + self.scenario
        return Line(f"earned {total} rolls", (f"{parts} = {total}",), self.character)


class RollsGranted(CharacterEvent, tag="percentile.RollsGranted", frozen=True):
    """They count among the character rolls of the run that is being played, or is next."""

    public = True
    rolls: Annotated[int, Meta(ge=1, le=MAX_POOL)]
    reason: str

    def apply(self, state: State) -> None:
        Percentile.open(state, self.character).open_pool(state.run).character += self.rolls

    def describe(self, state: State) -> Line:
        text = f"earned {count(self.rolls, 'roll')}: {self.reason}"
        return Line(text, ("They are placed as character rolls.",), self.character)


class SkillBegun(CharacterEvent, tag="percentile.SkillBegun", frozen=True):
    stays_if_used = True
    public = True
    skill: str
    name: str
    kind: Kind
    share: int
    justification: str = ""

    def new_ids(self) -> dict[str, str]:
        return {self.skill: self.skill}

    def apply(self, state: State) -> None:
        skills = Percentile.open(state, self.character).skills
        if any(each.name.casefold() == self.name.casefold() for each in skills.values()):
            raise Refused(f"{state.name_of(self.character)} already has {self.name}.", "name")
        skills[self.skill] = Skill(self.skill, self.name, self.kind, self.share)

    def describe(self, state: State) -> Line:
        name = skill_name(state, self.character, self.skill, self.name)
        return Line(f"took up {name}", (self.justification,) if self.justification else (), self.character)


class Streak(Struct, frozen=True, gc=False, array_like=True):
    """Dice rolled one after another under one modifier, and the tenths that each gained."""

    modifier: Fraction
    dice: tuple[int, ...]
    gains: tuple[Annotated[Tenths, Meta(ge=0, le=1000)], ...]


class Die(Struct, frozen=True):
    value: int
    target: Fraction
    gain: Tenths

    def __str__(self) -> str:
        tenth = " (tenth failure)" if self.gain and self.value <= self.target else ""
        result = f"+{show_tenths(self.gain)}{tenth}" if self.gain else "no gain"
        return f"{roll.show_die(self.value)} against {show(self.target)}: {result}"


class SkillRolled(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    skill: str
    name: str
    before: roll.Standing
    after: roll.Standing
    streaks: tuple[Streak, ...]
    training: int = 0
    experience: int = 0
    character: int = 0
    scenario: int = 0
    unused: bool = False
    """Its experience rolls counted toward the allowance for skills that were not used."""
    new: bool = False
    places: tuple[int | str, ...] | None = ()
    """Of each die's roll, unless each pool's count from 1. None if they are not known."""

    @property
    def counts(self) -> tuple[int, ...]:
        return self.training, self.experience, self.character, self.scenario

    def rolls(self) -> list[Roll]:
        """For each die."""
        counted: list[Roll] = [
            (pool, nth + 1) for pool, rolls in zip(POOLS, self.counts, strict=True) for nth in range(rolls)
        ]
        return list(zip((pool for pool, _ in counted), self.places, strict=True)) if self.places else counted

    @property
    def gain(self) -> Tenths:
        return self.after.rank - self.before.rank

    def dice(self) -> list[Die]:
        rank, dice = self.before.rank, []
        for streak in self.streaks:
            for value, gain in zip(streak.dice, streak.gains, strict=True):
                dice.append(Die(value, roll.target(rank, streak.modifier), gain))
                rank += gain
        return dice


class RollsMade(CharacterEvent, tag="percentile.RollsMade", frozen=True):
    public = True
    skills: tuple[SkillRolled, ...]
    run: int | None = None
    """Whose pool the rolls came from. None if they were all training rolls."""
    used: tuple[str, ...] | None = None
    """The skills that count as used in that run, if the GM corrected them."""

    def apply(self, state: State) -> None:
        sheet = Percentile.open(state, self.character)
        for rolled in self.skills:
            skill = sheet.skill(rolled.skill)
            if (skill.rank, skill.failures) != rolled.before:
                state.differs(f"It rolls {skill.name} from {show_tenths(rolled.before.rank)}.")
            skill.rank, skill.failures = skill.rank + rolled.gain, rolled.after.failures
            if rolled.training:
                _use_training(skill, rolled)
        if self.run is not None:
            self._draw(sheet, _pool(sheet, self.run))

    def _draw(self, sheet: Sheet, pool: Pool) -> None:
        for rolled in self.skills:
            pool.experience -= rolled.experience
            pool.character -= rolled.character
            pool.scenario -= rolled.scenario
            if rolled.experience:
                pool.placed[rolled.skill] = pool.placed.get(rolled.skill, 0) + rolled.experience
                pool.in_unused += rolled.experience if rolled.unused else 0
        require(min(pool.experience, pool.character, pool.scenario) >= 0, "It uses rolls that are not there.")
        if self.used is not None:
            pool.used = self.used
        for rolled in self.skills:
            at = rolled.training
            for name, rolls in zip(PLAY_POOLS, rolled.counts[1:], strict=True):
                if rolls:
                    key = f"{name} {rolled.skill}"
                    places = rolled.places[at : at + rolls] if rolled.places else range(1, rolls + 1)
                    pool.made[key] = (*pool.made.get(key, ()), *places)
                    at += rolls
        if not pool.left:
            sheet.close_pool(pool.run)

    def fallen(self) -> Dice:
        return {
            die_key(self.character, self.run, skill, each): die
            for rolled in self.skills
            if rolled.places is not None
            for skill in (rolled.skill, *[new_skill_key(rolled.name)] * rolled.new)
            for each, die in zip(rolled.rolls(), (die for s in rolled.streaks for die in s.dice), strict=False)
        }

    def describe(self, state: State) -> Line:
        gains, working = [], []
        for rolled in self.skills:
            name = skill_name(state, self.character, rolled.skill, rolled.name)
            placed = " + ".join(f"{rolls} {pool}" for pool, rolls in zip(POOLS, rolled.counts, strict=True) if rolls)
            ranks = f"{show_tenths(rolled.before.rank)} → {show_tenths(rolled.after.rank)}"
            working.append(f"{name} {ranks}, {count(rolled.after.failures, 'failure')} ({placed})")
            working.extend(f"    {die}" for die in rolled.dice())
            if rolled.gain:
                gains.append(f"{name} {ranks}")
        dice = count(sum(len(streak.dice) for rolled in self.skills for streak in rolled.streaks), "die", "dice")
        return Line(f"rolled {dice}: {', '.join(gains) or 'no gain'}", tuple(working), self.character)

    def of_run(self) -> int | None:
        return self.run


class RollsDiscarded(CharacterEvent, tag="percentile.RollsDiscarded", frozen=True):
    public = True
    run: int | None
    """None for the training rolls."""
    rolls: int

    def apply(self, state: State) -> None:
        sheet = Percentile.open(state, self.character)
        if waiting(sheet, self.run) != self.rolls:
            state.differs(f"It discards {count(self.rolls, 'roll')}.")
        if self.run is None:
            for skill in sheet.skills.values():
                skill.keep_waiting({})
            return
        pool, rolls = sheet.pools[self.run], self.rolls
        # What a correction has added to the pool was never given up.
        for name in ("experience", "scenario", "character"):
            taken = min(rolls, getattr(pool, name))
            setattr(pool, name, getattr(pool, name) - taken)
            rolls -= taken
        if not pool.left:
            sheet.close_pool(self.run)

    def describe(self, state: State) -> Line:
        source = "training" if self.run is None else f"run {self.run}"
        return Line(f"gave up {count(self.rolls, 'roll')} from {source}", (), self.character)

    def of_run(self) -> int | None:
        return self.run


def waiting(sheet: Sheet, run: int | None) -> int:
    """The rolls left from a run, or from training."""
    return sum(skill.training_rolls for skill in sheet.skills.values()) if run is None else _pool(sheet, run).left


def _use_training(skill: Skill, rolled: SkillRolled) -> None:
    rolls = skill.waiting()
    require(rolled.training <= len(rolls), f"{skill.name} has {count(len(rolls), 'training roll')}.")
    numbers = rolled.places or skill.numbers
    for number in numbers[: rolled.training]:
        require(
            rolls.pop(str(number), None) is not None, f"It makes a training roll in {skill.name} that is not there."
        )
    skill.keep_waiting(rolls)


def _pool(sheet: Sheet, run: int) -> Pool:
    if run not in sheet.pools:
        raise Refused(f"There are no rolls left from run {run}.")
    return sheet.pools[run]
