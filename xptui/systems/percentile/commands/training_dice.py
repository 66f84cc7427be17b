"""The dice of a real advance: for mishaps, typed or the app's, and for rolls that are made as they are earned."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from itertools import groupby
from typing import NamedTuple

from xptui.common.numbers import whole
from xptui.common.refusal import require
from xptui.common.text import count, listed
from xptui.core.command import Decision
from xptui.core.question import Question
from xptui.core.spans import Span
from xptui.core.typed_dates import read_day
from xptui.systems.percentile.commands.placing import d100
from xptui.systems.percentile.events.rolls import SkillRolled, Streak, die_key
from xptui.systems.percentile.events.training import MishapMet, NumbersKept, Trained, mishap_key
from xptui.systems.percentile.rules import roll
from xptui.systems.percentile.rules.roll import Typed, read_dice, show_die
from xptui.systems.percentile.state import Mishap, Numbering
from xptui.systems.percentile.state.days import Days, Dice, Visit
from xptui.systems.percentile.state.trainees import Bonus, Place, Progress, Trainee

APP_ROLLS = "The app rolls them"
GM_TYPES = "I will type them"
_MOST_LINES = 8
_MAX_DAYS_OUT = 36_500

_Risk = tuple[int, int, str, int]
"""One mishap die: its day, the start of its lesson, whose it is, and its place among theirs in that lesson."""


class _Made(NamedTuple):
    """The rolls so far in one skill."""

    streaks: list[tuple[Bonus, list[int], list[int]]]
    """Each with its dice and their gains."""
    numbers: list[str]
    numbering: Numbering


def _risks(day: int, place: Place, dice: int) -> list[_Risk]:
    return [(day, place.lesson.start, place.trainee.id, nth + 1) for nth in range(dice)]


def _key(risk: _Risk) -> str:
    day, start, character, place = risk
    return mishap_key(character, day, start, place)


class RealDice(Dice):
    """For the days up to `end`. Each die belongs to one lesson or one roll, however many days pass at once."""

    def __init__(self, decision: Decision, end: int, busy: Set[str], kept: Mapping[str, NumbersKept]) -> None:
        self._decision, self._end, self._busy, self._kept = decision, end, busy, kept
        self._typing: bool | None = None
        self._typed: dict[_Risk, Typed] = {}
        self._foreseen: dict[_Risk, Visit] | None = None
        self._made: dict[Progress, _Made] = {}
        self.mishaps: list[MishapMet] = []

    def for_mishaps(self, day: int, risks: dict[Place, int]) -> dict[Place, list[int]]:
        decision = self._decision
        if decision.as_played(Trained):
            self._typing = False
        elif decision.previewing:
            return super().for_mishaps(day, risks)
        if self._typing is None:
            question = Question("mishap dice", "Dangerous lessons need mishap dice.", (), (APP_ROLLS, GM_TYPES))
            self._typing = decision.ask(question, str, APP_ROLLS) == GM_TYPES
        wanted = {place: _risks(day, place, dice) for place, dice in risks.items()}
        needed = {risk: place for place, own in wanted.items() for risk in own}
        while self._typing and (missing := {risk: needed[risk] for risk in needed if risk not in self._typed}):
            self._ask(missing)
        return {place: [d100(decision, _key(r), self._typed.get(r)) for r in own] for place, own in wanted.items()}

    def _ask(self, now: dict[_Risk, Place]) -> None:
        """For these dice, and in the same batch for all that are foreseen after them."""
        first = next(iter(now))
        later = {risk: each.place for risk, each in self._foresee().items() if risk[:2] >= first[:2]}
        batch = {risk: place for risk, place in (now | later).items() if risk not in self._typed}

        def read(text: str) -> list[Typed]:
            dice = read_dice(text)
            require(len(dice) <= len(batch), f"Type {count(len(batch), 'die', 'dice')}, not {len(dice)}.")
            return dice

        text = (
            f"Type {count(len(batch), 'die', 'dice')}, a day at a time in this order. The app rolls an x, "
            "and all the rest if you type nothing. Type fewer, and you are asked for the rest. "
            "A die for a lesson that is then missed goes unused."
        )
        lines = list(self._in_order(batch))
        details = (*lines[:_MOST_LINES], *["And so on."] * (len(lines) > _MOST_LINES))
        dice: list[Typed] = self._decision.ask(Question(f"mishap dice {first}", text, details), read, [])
        self._typed |= zip(batch, dice, strict=False)
        self._typing = bool(dice)
        # One that goes unused has fallen all the same, should a correction bring its lesson back.
        self._decision.dice |= {_key(risk): die for risk, die in self._typed.items() if isinstance(die, int)}

    def _foresee(self) -> dict[_Risk, Visit]:
        if self._foreseen is None:
            week, self._foreseen = Days(self._decision.state, busy=self._busy), {}
            while week.day < self._end:
                for visit in week.lessons():
                    self._foreseen |= dict.fromkeys(_risks(visit.day, visit.place, len(visit.dice)), visit)
                week.night()
        return self._foreseen

    def _in_order(self, batch: dict[_Risk, Place]) -> Iterator[str]:
        """Days that call for the same dice share a line."""
        state, by_day = self._decision.state, dict[int, Counter[str]]()
        for (day, _, id, _), place in batch.items():
            by_day.setdefault(day, Counter())[f"{state.name_of(id)} in {place.skill.name}"] += 1
        for whose, run in groupby(by_day, by_day.__getitem__):
            days = list(run)
            each = listed(who + f" ({dice} dice)" * (dice > 1) for who, dice in whose.items())
            lessons = f", on each of {len(days)} days" * (len(days) > 1)
            yield f"{each}{lessons}: {Span(days[0], days[-1]).show(state.calendar).removeprefix('on ')}"

    def mishap(self, visit: Visit) -> Mishap:
        decision, place, die, day = self._decision, visit.place, visit.dice[-1], visit.day
        state, id, chance = decision.state, place.trainee.id, visit.terms.chance
        name, key = state.name_of(id), f"{day} {place.lesson.start} {id}"

        def read_effect(text: str) -> str:
            require(text, "Write the effect, such as a sprained ankle. The ledger keeps it.")
            return text

        def read_last_day(text: str) -> int | None:
            if text.isdecimal():
                return day + whole(text, "The number of days out", 0, _MAX_DAYS_OUT)
            return read_day(text, state, since=day + 1, last=True) if text else None

        what = (
            f"{name} meets a mishap in {place.skill.name} on {state.calendar.show(day)}: "
            f"{show_die(die)} is at or under {chance}.",
            "The rolls earned so far are kept.",
        )
        effect = decision.ask(Question(f"mishap {key}", "What is the effect?", what), read_effect, "")
        how = (f"{name}: {effect}", "Such as 0, 4 or 2 weeks, after that day. Leave it blank for “until I say”.")
        days_out = Question(f"days out {key}", "For how many days are they out?", how)
        # Only a correction's preview meets a mishap. It assumes no days out, which fits whatever was played later.
        last = decision.ask(days_out, read_last_day, read_last_day("0"))
        mishap = Mishap(day, effect, place.teacher.id if place.teacher else None, last)
        self.mishaps.append(MishapMet(id, place.skill.id, place.skill.name, die, chance, mishap))
        return mishap

    def roll(self, trainee: Trainee, progress: Progress, rolls: int, bonus: Bonus) -> None:
        skill, standing = progress.skill, progress.standing
        if progress not in self._made:
            kept = self._kept[trainee.id].get(skill.id, {}) if trainee.id in self._kept else None
            self._made[progress] = _Made([], [], Numbering(skill.ever_earned, self._decision.state.day, kept))
        streaks, numbers, numbering = self._made[progress]
        if not streaks or streaks[-1][0] is not bonus:
            streaks.append((bonus, [], []))
        _, dice, gains = streaks[-1]
        for _ in range(rolls):
            numbers.append(numbering.next(bonus.spelled))
            dice.append(d100(self._decision, die_key(trainee.id, None, skill.id, ("training", numbers[-1])), None))
            progress.standing = roll.after(standing, roll.gain(dice[-1], standing.rank + bonus.shift), trainee.rules)
            gains.append(progress.standing.rank - standing.rank)
            standing = progress.standing

    def rolled(self, trainee: Trainee) -> Iterator[SkillRolled]:
        """Ask for these before the sheet is written on."""
        for progress, made in self._made.items():
            if progress in trainee.skills.values():
                skill, numbers = progress.skill, tuple(made.numbers)
                streaks = tuple(
                    Streak(bonus.modifier, tuple(dice), tuple(gains)) for bonus, dice, gains in made.streaks
                )
                yield SkillRolled(
                    skill.id, skill.name, skill.standing, progress.standing, streaks, len(numbers), places=numbers
                )
