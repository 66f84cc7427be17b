"""What happens as the days of training pass."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct, structs

from xptui.common.numbers import percent, rounded, show, spell
from xptui.common.refusal import Refused, require
from xptui.common.text import count, listed
from xptui.core.calendar import check_today
from xptui.core.event import CharacterEvent, Dice, Line
from xptui.core.state import State
from xptui.systems.percentile.events.rolls import skill_name
from xptui.systems.percentile.rules import exhaustion
from xptui.systems.percentile.rules.exhaustion import POINT, Strain
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.rules.lesson import Pace
from xptui.systems.percentile.rules.roll import show_die
from xptui.systems.percentile.state import Earned, Mishap, Percentile

NumbersKept = dict[str, dict[str, Annotated[int, Meta(ge=1, le=1_000_000)]]]
"""By skill and bonus."""


class Stint(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """The lessons that one student took on the same terms."""

    lessons: int
    minutes: int
    a_roll: Fraction
    bonus: Fraction
    pace: Pace | None = None
    """None for passive training."""
    teacher: str | None = None
    limit: str = ""
    """What cut the lessons short, or was gone over if `pushed`."""
    pushed: bool = False
    later: Fraction | None = None
    """The minutes for a roll in the last of the lessons, if a rising rank changed them."""

    def working(self, state: State) -> list[str]:
        how = "passively" if not self.pace else f"with {state.name_of(self.teacher)}" if self.teacher else "alone"
        time = show_hours(self.minutes) + (f" in {count(self.lessons, 'lesson')}" if self.pace else "")
        limit = f", {'over' if self.pushed else 'held to'} the {self.limit} limit" if self.limit else ""
        pace = self.pace.working() if self.pace else [f"{show(self.a_roll / 60)} h a roll"]
        pace += [f"{show(self.later)} min a roll by the last lesson"] if self.later else []
        return [f"{time} {how}{limit}, bonus {show(self.bonus)}", *(f"    {line}" for line in pace)]


class Studied(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    skill: str
    name: str
    banked_before: Fraction
    banked: Fraction
    earned: tuple[Earned, ...]
    stints: tuple[Stint, ...]

    @property
    def rolls(self) -> int:
        return sum(each.rolls for each in self.earned)

    def banked_from(self, before: Fraction) -> Fraction:
        """After a correction it adds what it added before, short of earning or losing a whole roll."""
        if before == self.banked_before:
            return self.banked
        return min(max(self.banked + before - self.banked_before, Fraction(0)), max(self.banked, Fraction(99, 100)))

    @property
    def minutes(self) -> int:
        """In lessons."""
        return sum(each.minutes for each in self.stints if each.pace)


def show_lost(lost: Sequence[tuple[str, int]]) -> str:
    """`lost 10 days: away`, or `lost 6 days: 4 hurt, 2 teacher away`."""
    causes = {cause: f"{cause} limit" if cause in exhaustion.LIMITS else cause for cause, _ in lost}
    why = ", ".join(f"{days} " * (len(lost) > 1) + causes[cause] for cause, days in lost)
    return f"lost {count(sum(days for _, days in lost), 'day')}: {why}" if lost else ""


def mishap_key(character: str, day: int, start: int, place: int) -> str:
    return f"mishap {character} {day} {start} {place}"


class Trained(CharacterEvent, tag="percentile.Trained", frozen=True):
    """Some days as one character spent them, in sum, so that a year is no longer than a week."""

    public = True
    day: int
    before: Strain
    after: Strain
    skills: tuple[Studied, ...] = ()
    dice: tuple[int, ...] = ()
    """For mishaps."""
    risks: tuple[tuple[int, int, int], ...] = ()
    """For each die, if that is known: the day, the start of the lesson, and its place among that lesson's dice."""
    lost: tuple[tuple[str, int], ...] = ()
    """Why lessons were missed, each with the days on which they so trained nothing."""
    waited: int = 0
    """The days before their first lesson."""
    numbers_kept: NumbersKept | None = None
    """Only if a correction has changed how many rolls they earned, under later training: see `Numbering`."""

    def numbers(self) -> NumbersKept:
        """Those that its rolls take up."""
        if self.numbers_kept is not None:
            return self.numbers_kept
        return {each.skill: {spell(e.bonus): e.rolls for e in each.earned} for each in self.skills if each.earned}

    def fallen(self) -> Dice:
        return {mishap_key(self.character, *risk): die for risk, die in zip(self.risks, self.dice, strict=False)}

    def apply(self, state: State) -> None:
        sheet = Percentile.open(state, self.character)
        check_today(state, self.day)
        if sheet.strain != self.before:
            state.differs("It starts from other exhaustion.")
        sheet.strain = self.after
        if self.skills:
            if sheet.injury(self.day + self.waited):
                state.falls_short("A mishap has halted that training.")
            planned = {sheet.passive, *(each.id for each in Percentile.of(state).studies(self.character))}
            for studied in self.skills:
                skill = sheet.skill(studied.skill)
                require(skill.id in planned, f"It trains {skill.name}, which is not in the week.")
                if skill.banked != studied.banked_before:
                    state.differs(f"It builds on time banked in {skill.name}.")
                skill.banked = studied.banked_from(skill.banked)
        kept, earned = self.numbers_kept, {each.skill: each.earned for each in self.skills}
        for id in {**earned, **(kept or {})}:
            sheet.skill(id).earn(earned.get(id, ()), self.day, None if kept is None else kept.get(id, {}))

    def describe(self, state: State) -> Line:
        parts, working = [], []
        for studied in self.skills:
            name = skill_name(state, self.character, studied.skill, studied.name)
            time = show_hours(studied.minutes) if studied.minutes else "passive"
            parts.append(f"{name} ({time}, {count(studied.rolls, 'roll')})")
            banked = f"{percent(studied.banked_before)} → {percent(studied.banked)} of a roll banked"
            working.append(f"{name}: {count(studied.rolls, 'roll')}, {banked}")
            working += [f"    {line}" for stint in studied.stints for line in stint.working(state)]
        if self.dice:
            working.append(f"Mishap dice: {' '.join(map(show_die, self.dice))}")
        meta = [rounded(Fraction(each.meta, POINT), 1, trim=True) for each in (self.before, self.after)]
        working.append(f"Meta-Exhaustion {meta[0]} → {meta[1]}")
        said = (parts and f"trained {listed(parts)}", show_lost(self.lost))
        text = ", and ".join(each for each in said if each) or "rested"
        return Line(text + (", and is overtrained" if self.after.overtrained else ""), tuple(working), self.character)

    def involves(self) -> tuple[str, ...]:
        teachers = [stint.teacher for studied in self.skills for stint in studied.stints if stint.teacher]
        return (self.character, *dict.fromkeys(teachers))


class MishapMet(CharacterEvent, tag="percentile.MishapMet", frozen=True):
    public = True
    skill: str
    name: str
    die: int
    chance: int
    mishap: Mishap

    def apply(self, state: State) -> None:
        Percentile.open(state, self.character).mishap = self.mishap

    def describe(self, state: State) -> Line:
        name = skill_name(state, self.character, self.skill, self.name)
        working = (self.mishap.effect, f"{show_die(self.die)} is at or under {self.chance}")
        out = "" if self.mishap.last is None else f", out for {count(self.mishap.last - self.mishap.day, 'day')}"
        return Line(f"met a mishap in {name} on {state.calendar.show(self.mishap.day)}{out}", working, self.character)

    def involves(self) -> tuple[str, ...]:
        return (self.character, self.mishap.teacher) if self.mishap.teacher else (self.character,)


class TrainingResumed(CharacterEvent, tag="percentile.TrainingResumed", frozen=True):
    public = True

    def apply(self, state: State) -> None:
        sheet = Percentile.open(state, self.character)
        require(sheet.injury(state.day), f"No mishap has halted {state.name_of(self.character)}.")
        sheet.mishap = None

    def describe(self, state: State) -> Line:
        return Line("is fit to train again", (), self.character)


class InjuryChanged(CharacterEvent, tag="percentile.InjuryChanged", frozen=True):
    public = True
    day: int
    """Of the mishap."""
    last: int | None = None

    def apply(self, state: State) -> None:
        sheet = Percentile.open(state, self.character)
        if not (sheet.mishap and sheet.mishap.day == self.day):
            raise Refused(f"No mishap has halted {state.name_of(self.character)}.")
        sheet.mishap = structs.replace(sheet.mishap, last=self.last)

    def describe(self, state: State) -> Line:
        return Line(
            f"is out until {state.calendar.show(self.last) if self.last else 'the GM says'}", (), self.character
        )


class ExhaustionLogged(CharacterEvent, tag="percentile.ExhaustionLogged", frozen=True):
    physical: int = 0
    mental: int = 0
    note: str = ""

    def apply(self, state: State) -> None:
        sheet = Percentile.open(state, self.character)
        sheet.strain = exhaustion.exert(sheet.strain, self.physical, self.mental)

    def describe(self, state: State) -> Line:
        meta = f"({self.physical} + {self.mental}) / 10 = {show(Fraction(self.physical + self.mental, 10))} Meta"
        text = f"spent {self.physical} PEX and {self.mental} MEX in play" + (f": {self.note}" if self.note else "")
        return Line(text, (meta,), self.character)
