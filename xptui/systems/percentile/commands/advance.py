"""Days pass, and the week's lessons are given."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from xptui.common.refusal import require
from xptui.common.text import count
from xptui.core.availability import engage
from xptui.core.command import Decision
from xptui.core.question import Question
from xptui.systems.percentile.commands.placing import d100
from xptui.systems.percentile.events.training import MishapMet, Stint, Studied, Trained, mishap_key
from xptui.systems.percentile.rules import lesson as rule
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.roll import Typed, read_dice, show_die
from xptui.systems.percentile.state import Earned, Mishap, with_earned
from xptui.systems.percentile.state.days import Days, Place, Trainee, Visit

APP_ROLLS = "The app rolls them"
GM_TYPES = "I will type them"
GO_ON = "Go on without those lessons"

_Terms = tuple[Place | None, int, str, bool]
"""The place, or None for passive training; the size of the class; the limit met; whether it was gone over."""


def pass_days(decision: Decision, days: int) -> None:
    week = _gather(decision, days)
    visits: dict[str, list[Visit]] = {id: [] for id in week.trainees}
    risks: dict[str, list[tuple[int, int, int]]] = {id: [] for id in week.trainees}
    mishaps, dice = [], _MishapDice(decision)
    for _ in range(days):
        for visit in week.lessons(dice):
            visits[visit.place.trainee.id].append(visit)
            for nth in range(len(visit.dice)):
                risks[visit.place.trainee.id].append((week.day, visit.place.lesson.start, nth + 1))
            if visit.mishap:
                mishaps.append(_mishap(decision, week.day, visit))
        week.night()
    for id, trainee in week.trainees.items():
        skills = tuple(_studied(trainee, visits[id], week.rules))
        if skills or trainee.strain != trainee.sheet.strain:
            thrown = tuple(die for visit in visits[id] for die in visit.dice)
            strains = trainee.sheet.strain, trainee.strain
            decision.emit(Trained(id, decision.state.day, *strains, skills, thrown, tuple(risks[id])))
    for mishap in mishaps:
        decision.emit(mishap)


def _gather(decision: Decision, days: int) -> Days:
    """Claim the students, then the teachers whom they need."""
    week = Days(decision.state)
    students = dict.fromkeys(place.trainee.id for place in week.due(days) if not place.problem)
    away = {id for id in students if not engage(decision, id, "training")}
    due = [place for place in week.due(days) if place.trainee.id not in away]
    teachers = dict.fromkeys(place.teacher for place in due if place.teacher and not place.problem)
    away |= {id for id in teachers if id not in students and not engage(decision, id, "training")}
    if problems := tuple(dict.fromkeys(place.problem for place in due if place.problem)):
        decision.ask(Question(f"lessons {problems}", "Not every lesson can be given.", problems, (GO_ON,)), str, GO_ON)
    for id in dict.fromkeys(each.trainee.id for places in week.places for each in places if each.trainee.halted):
        decision.remark(f"{decision.state.name_of(id)} took no lessons: a mishap has halted them.")
    return Days(decision.state, away) if away else week


class _MishapDice:
    """The app's dice, or the GM's for as long as the GM cares to type them."""

    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._typed: bool | None = None

    def __call__(self, day: int, places: list[Place]) -> list[int]:
        decision = self._decision
        if decision.previewing:
            return [100] * len(places)
        if self._typed is None:
            question = Question("mishap dice", "Dangerous lessons need mishap dice.", (), (APP_ROLLS, GM_TYPES))
            self._typed = decision.ask(question, str, APP_ROLLS) == GM_TYPES
        typed = self._ask(day, places) if self._typed else []
        self._typed = bool(typed)
        keys = [
            mishap_key(place.trainee.id, day, place.lesson.start, nth + 1)
            for place, dice in Counter(places).items()
            for nth in range(dice)
        ]
        return [d100(decision, key, die) for key, die in zip(keys, typed or [None] * len(keys), strict=True)]

    def _ask(self, day: int, places: list[Place]) -> list[Typed]:
        def read(text: str) -> list[Typed]:
            dice = read_dice(text)
            require(len(dice) in (0, len(places)), f"Type {count(len(places), 'die', 'dice')}, not {len(dice)}.")
            return dice

        name, first = self._decision.state.name_of, places[0]
        whose = [f"{name(each.trainee.id)}: {count(n, 'die', 'dice')}" for each, n in Counter(places).items()]
        when = self._decision.state.calendar.show(day)
        details = (f"{first.skill.name} on {when}. A mishap is {first.chance} or under.", *whose)
        text = "Type the dice in that order. The app rolls an x, and all the rest if you type nothing."
        key = f"mishap dice {day} {first.lesson.start} {[each.trainee.id for each in places]}"
        return self._decision.ask(Question(key, text, details), read, [])


def _mishap(decision: Decision, day: int, visit: Visit) -> MishapMet:
    def read(text: str) -> str:
        require(text, "Write the effect, such as a sprained ankle. The ledger keeps it.")
        return text

    place, die = visit.place, visit.dice[-1]
    id, skill = place.trainee.id, place.skill
    details = (
        f"{decision.state.name_of(id)} meets a mishap in {skill.name} on {decision.state.calendar.show(day)}: "
        f"{show_die(die)} is at or under {place.chance}.",
        "The rolls earned so far are kept, and their lessons stop until you let them go on.",
    )
    effect = decision.ask(Question(f"mishap {day} {id}", "What is the effect?", details), read, "")
    return MishapMet(id, skill.id, skill.name, die, place.chance, Mishap(day, effect, place.teacher))


def _studied(trainee: Trainee, visits: list[Visit], rules: HouseRules) -> Iterable[Studied]:
    """Sum a character's visits up by skill, and within a skill by terms."""
    sheet = trainee.sheet
    sums: dict[_Terms, list[int]] = {}
    earning = {}
    for visit in visits:
        if visit.minutes:
            parts: list[tuple[_Terms, int]] = [
                ((visit.place, visit.class_size, visit.limit, visit.pushed), visit.rolls)
            ]
            for key, rolls in parts if visit.passive is None else (*parts, ((None, 0, "", False), visit.passive)):
                total = sums.setdefault(key, [0, 0, 0])
                total[:] = total[0] + 1, total[1] + visit.minutes, total[2] + rolls
                if rolls:
                    earning[key] = total
    stints: dict[str, dict[_Terms, Stint]] = {}
    for key, (lessons, minutes, _) in sums.items():
        place, size, limit, pushed = key
        if place:
            bonus = place.pace.bonus(size, rules)
            stint = Stint(lessons, minutes, place.a_roll, bonus, place.pace, place.teacher, limit, pushed)
        else:
            learning = sheet.learning(sheet.skill(sheet.passive or "").kind)
            bonus = rule.Pace(0, learning).bonus(1, rules)
            stint = Stint(lessons, minutes, Fraction(rule.passive_minutes(rules)), bonus)
        stints.setdefault(place.skill.id if place else sheet.passive or "", {})[key] = stint
    for id, terms in stints.items():
        earned = with_earned((), (Earned(total[2], terms[key].bonus) for key, total in earning.items() if key in terms))
        skill = sheet.skill(id)
        yield Studied(id, skill.name, skill.banked, trainee.banked[id], earned, tuple(terms.values()))
