"""Placing a character's rolls in skills, and rolling them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, islice, zip_longest

from msgspec import Struct, structs

from xptui.common import text
from xptui.common.numbers import within
from xptui.common.refusal import require
from xptui.core.command import Command, Decision
from xptui.core.sheet_form import Cell
from xptui.core.state import State
from xptui.systems.percentile.events.rolls import (
    PLAY_POOLS,
    POOLS,
    Roll,
    RollsMade,
    SkillBegun,
    SkillRolled,
    Streak,
    die_key,
    new_skill_key,
)
from xptui.systems.percentile.rules import awards, roll
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.skills import Kind, usual_share
from xptui.systems.percentile.sheet_form import FORM
from xptui.systems.percentile.state import Percentile, Pool, Sheet, Skill

MAX_ROLLS = 5000
"""In one skill at one time."""


class NewSkill(Struct, frozen=True):
    name: str
    kind: Kind
    justification: str

    def as_skill(self, id: str, share: int = 0) -> Skill:
        return Skill(id, self.name, self.kind, share)


class Placing(Struct, frozen=True):
    """The rolls put in one skill."""

    skill: str
    """Its id. For a new skill, any text that tells it from the others."""
    training: int = 0
    experience: int = 0
    character: int = 0
    scenario: int = 0
    dice: tuple[roll.Typed, ...] = ()
    """Real dice, in order. The app rolls each None, and all that come after these."""
    new: NewSkill | None = None
    dropped: tuple[Roll, ...] = ()
    """Rolls to pass over. In a correction that makes fewer and names none, the last ones go."""

    @property
    def play(self) -> int:
        return self.experience + self.character + self.scenario

    @property
    def rolls(self) -> int:
        return self.training + self.play

    def skill_on(self, sheet: Sheet) -> Skill:
        return self.new.as_skill(self.skill) if self.new else sheet.skill(self.skill)


class PlaceRolls(Command, frozen=True):
    title = "Rolls"
    kind = "rolls"
    character: str
    run: int | None
    """Whose pool to draw on. None for training rolls alone."""
    placings: tuple[Placing, ...]
    used: tuple[str, ...] | None = None
    """The GM's correction of which skills were used in that run."""

    def open_to(self, character: str, state: State) -> bool:
        own_dice = any(die is not None for placing in self.placings for die in placing.dice)
        # To pass over a roll from a run would be to get a new throw for it.
        passed_over = any(pool != "training" for placing in self.placings for pool, _ in placing.dropped)
        return character == self.character and self.used is None and not own_dice and not passed_over

    def pool(self, sheet: Sheet) -> Pool:
        """The pool that is drawn on, with the correction made. An empty one if there is none."""
        pool = sheet.pools.get(self.run or 0) or Pool(self.run or 0, 0, 0, 0, 0)
        return pool if self.used is None else structs.replace(pool, used=self.used)

    def placed(self, pool: str) -> int:
        return sum(getattr(placing, pool) for placing in self.placings)

    def verdict(self, sheet: Sheet) -> awards.Verdict:
        """Every limit at once. The grid's counters and the decision both come from here."""
        pool = self.pool(sheet)
        claims = [
            awards.Claim(skill.name, skill.rank, skill.id in pool.used, pool.placed.get(skill.id, 0), each.experience)
            for each in self.placings
            if (skill := each.skill_on(sheet))
        ]
        verdict = awards.judge(claims, pool.block, pool.in_unused)
        for name in PLAY_POOLS:
            if (placed := self.placed(name)) > (there := getattr(pool, name)):
                verdict.refusals.append(f"That is {text.count(placed, f'{name} roll')}, and there are {there}.")
        return verdict

    def decide(self, decision: Decision) -> None:
        decision.state.active(self.character)
        sheet = Percentile.of(decision.state).sheet(self.character)
        self._check_counts()
        verdict = self.verdict(sheet)
        require(not verdict.refusals, " ".join(verdict.refusals))
        for objection in verdict.objections:
            decision.object(objection)
        for reason in verdict.approvals:
            decision.needs_approval(reason)
        used = self.pool(sheet).used
        rolled = []
        for placing in self.placings:
            if placing.rolls:
                skill = self._begin(decision, placing.skill, placing.new) if placing.new else sheet.skill(placing.skill)
                outcome = self._roll(decision, sheet, skill, placing)
                rolled.append(structs.replace(outcome, unused=bool(placing.experience) and skill.id not in used))
        from_pool = any(placing.play for placing in self.placings)
        decision.emit(RollsMade(self.character, tuple(rolled), self.run if from_pool else None, self.used))

    def _roll(self, decision: Decision, sheet: Sheet, skill: Skill, placing: Placing) -> SkillRolled:
        """A correction reads the dice from the rank that they were first read from."""
        made = (each for event in decision.as_played(RollsMade) for each in event.skills)
        played = next((each for each in made if each.skill == skill.id), None)
        rolls = self._rolls(decision, sheet, skill, placing, played.rolls() if played else [])
        waiting, skill = skill.waiting(), structs.replace(skill)
        skill.keep_waiting({str(place): waiting[str(place)] for _, place in rolls[: placing.training]})
        rolls[: placing.training] = [("training", number) for number in skill.numbers]
        if played:
            skill.rank, skill.failures = played.before
        name = new_skill_key(skill.name) if placing.new and not played else skill.id
        keys = [die_key(self.character, self.run, name, each) for each in rolls]
        dice = [d100(decision, key, die) for key, die in zip_longest(keys, placing.dice)]
        outcome = play_out(sheet, skill, placing, dice, Percentile.of(decision.state).rules)
        places = () if rolls == outcome.rolls() else tuple(place for _, place in rolls)
        return structs.replace(outcome, new=bool(placing.new), places=places)

    def _rolls(self, decision: Decision, sheet: Sheet, skill: Skill, placing: Placing, made: list[Roll]) -> list[Roll]:
        """Which rolls the dice are for: those that a corrected entry had `made`, and then the first that are free."""
        found: list[Roll] = []
        for pool in POOLS:
            if not (wanted := getattr(placing, pool)):
                continue
            if pool == "training":
                places: tuple[int | str, ...] = skill.numbers
            else:
                taken = self.pool(sheet).made.get(f"{pool} {skill.id}", ())
                places = tuple(place for place in range(1, 2 * awards.MAX_POOL + 1) if place not in taken)
            own = [each for each in made if each[0] == pool and each[1] in places]
            others = ((pool, place) for place in places if (pool, place) not in own)
            rolls = (
                each
                for each in chain(own, others)
                if each not in placing.dropped
                and not decision.is_rolled_later(die_key(self.character, self.run, skill.id, each))
            )
            free = list(islice(rolls, wanted))
            require(len(free) == wanted, f"{skill.name} has {text.count(len(free), f'{pool} roll')}.")
            found += free
        return found

    def _check_counts(self) -> None:
        require(len({each.skill for each in self.placings}) == len(self.placings), "A skill is placed twice.")
        for placing in self.placings:
            for pool in POOLS:
                within(getattr(placing, pool), f"The number of {pool} rolls", 0, MAX_ROLLS)
            require(len(placing.dice) <= placing.rolls, "There are more dice than rolls.", "dice")
        require(any(placing.rolls for placing in self.placings), "Place at least one roll first.")

    def _begin(self, decision: Decision, label: str, new: NewSkill) -> Skill:
        check_new_skill(new)
        if not decision.actor.is_gm:
            decision.needs_approval(f"{new.name} is a new skill: “{new.justification}”.")
        skill = new.as_skill(decision.new_id(label), usual_share(new.kind, Percentile.of(decision.state).rules))
        decision.emit(SkillBegun(self.character, skill.id, skill.name, skill.kind, skill.share, new.justification))
        return skill


def d100(decision: Decision, key: str, typed: roll.Typed) -> int:
    given = decision.typed_dice.get(key, typed)
    if isinstance(given, int):
        return given
    return decision.die(key, lambda random: random.randint(1, 100), anew=given is not None)


def check_new_skill(new: NewSkill) -> None:
    text.name(new.name, "skill's name")
    require(not FORM.stat_for(Cell(new.name)), f"{new.name} is a stat, not a skill.", "name")
    require(new.justification, f"Say how the character came by {new.name}.", "justification")


def modifiers(sheet: Sheet, skill: Skill, placing: Placing, rules: HouseRules) -> Iterator[tuple[Fraction, int]]:
    """Each modifier that the placed rolls are made under, in order, with the number of rolls."""
    left = placing.training
    require(left <= skill.training_rolls, f"{skill.name} has {text.count(skill.training_rolls, 'training roll')}.")
    for earned in skill.earned:
        if rolls := min(left, earned.rolls):
            yield sheet.modifier(skill, earned.bonus), rolls
        left -= rolls
    if placing.play:
        yield sheet.play_modifier(skill, rules), placing.play


def play_out(sheet: Sheet, skill: Skill, placing: Placing, dice: Iterable[int], rules: HouseRules) -> SkillRolled:
    """Roll as many of the placed rolls as there are dice, each against the rank that the last one left."""
    standing, streaks, left = skill.standing, [], iter(dice)
    for modifier, rolls in modifiers(sheet, skill, placing, rules):
        values, gains = [], []
        for _, die in zip(range(rolls), left, strict=False):
            after = roll.roll(standing, die, modifier, rules)
            values.append(die)
            gains.append(after.rank - standing.rank)
            standing = after
        streaks.append(Streak(modifier, tuple(values), tuple(gains)))
    counts = (placing.training, placing.experience, placing.character, placing.scenario)
    return SkillRolled(skill.id, skill.name, skill.standing, standing, tuple(streaks), *counts)
