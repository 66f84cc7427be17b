"""The forms that correct percentile entries. A skill's rolls are one line of text: `exp 71 32 char 45`."""

import re
from collections import ChainMap
from collections.abc import Sequence, Set
from functools import partial
from typing import Any

from msgspec import structs

from xptui.common.refusal import Refused, require
from xptui.common.text import alphabetical, count, one_of
from xptui.core.calendar import AdvanceDays
from xptui.core.corrector import Events, of_kind
from xptui.core.event import Dice
from xptui.core.views import look
from xptui.core.views.as_made import Made, editing, joined, number, people, who, words
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.condition import LogExhaustion
from xptui.systems.percentile.commands.corrections import days_out, mishap_answers
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.events.rolls import POOLS, Roll, RollsMade, SkillRolled, die_key
from xptui.systems.percentile.events.training import MishapMet, Trained
from xptui.systems.percentile.rules.awards import read_character_rolls
from xptui.systems.percentile.rules.roll import Typed, read_dice, show_die
from xptui.systems.percentile.state import Percentile

_DROP = "-"
_SHORT = dict(zip(POOLS, ("train", "exp", "char", "scen"), strict=True))
_ONCE = "The die before the = must be in this line just once. Or press ← in place of typing, and edit the line."
_HINT = "71=17 changes a die, 71=n throws it anew, 71=- drops it. An x adds a roll."

Fallen = Sequence[tuple[Roll, int]]


def form(made: Made) -> FormView[Any] | None:
    match command := made.command:
        case PlaceRolls():
            return _rolls(made, command)
        case AwardRolls():
            return _award(made, command)
        case AdvanceDays():
            return _days(made, command)
        case LogExhaustion():
            return editing(
                command,
                number("physical", "Physical", command.physical),
                number("mental", "Mental", command.mental),
                words("note", "Note", command.note),
                who(made.state, command.character),
            )
    return None


def rolls_to_drop(made: Made, now: Events) -> FormView[PlaceRolls] | None:
    """For an entry that has lost some of its rolls, with a dash for each that goes unless the GM says otherwise."""
    command = made.command
    kept = {
        (rolled.skill, roll) for each in of_kind(now, RollsMade) for rolled in each.skills for roll in rolled.rolls()
    }
    if not (isinstance(command, PlaceRolls) and 0 < len(kept) < sum(each.rolls for each in command.placings)):
        return None
    parts, name = [], made.state.name_of(command.character)
    for placing, rolled in _placed(made, command):
        gone = {roll for roll in rolled.rolls() if (rolled.skill, roll) not in kept}
        parts.append(_skill(command.character, f"{name}: {rolled.name}", placing, _fallen(rolled), gone))
    intro = [look.warn("There are now fewer rolls than were made. A - marks each that goes; x keeps one.")]
    return joined(parts, lambda *placings: structs.replace(command, placings=placings))._replace(intro=intro)


def _award(made: Made, award: AwardRolls) -> FormView[AwardRolls]:
    had, party = award.character_rolls, people(made.state, award.character_rolls)
    fields = [
        Field(f"rolls.{id}", f"{name}'s rolls", str(had.get(id, "")), "Character rolls, 1 to 18.", placeholder="absent")
        for id, name in party.items()
    ]

    def read(values: Values) -> dict[str, int]:
        given = {id: f"rolls.{id}" for id in (*had, *party) if id in had or values[f"rolls.{id}"]}
        return {id: read_character_rolls(values[key], key) for id, key in given.items()}

    block = number("block", "Experience rolls", award.block), number("scenario", "Scenario rolls", award.scenario)
    return joined(
        [editing(award, *block), FormView("", fields, read)],
        lambda edited, rolls: structs.replace(edited, character_rolls=rolls),
    )


def _rolls(made: Made, command: PlaceRolls) -> FormView[PlaceRolls]:
    parts: list[FormView[Any]] = [
        _skill(command.character, rolled.name, placing, _fallen(rolled)) for placing, rolled in _placed(made, command)
    ]
    placed = {each.skill for each in command.placings}
    skills = sorted(
        Percentile.of(made.state).sheet(command.character).skills.values(), key=lambda s: alphabetical(s.name)
    )
    if others := {each.id: each.name for each in skills if each.id not in placed}:
        parts.append(_another_skill(others))
    form = joined(parts, lambda *placings: structs.replace(command, placings=tuple(filter(None, placings))))
    return form._replace(
        intro=[look.strong(f"The dice of {made.state.name_of(command.character)}, by pool"), look.muted(_HINT)]
    )


def _days(made: Made, command: AdvanceDays) -> FormView[AdvanceDays] | None:
    """The dice that fell while they passed, and their mishaps. How many rolls there were is up to the lessons."""
    lines: dict[tuple[str, str], Dice] = {}
    for event in made.events:
        if isinstance(event, Trained) and event.fallen():
            lines.setdefault((event.character, "mishaps"), {}).update(event.fallen())
        elif isinstance(event, RollsMade):
            for rolled in event.skills:
                dice = {die_key(event.character, None, rolled.skill, roll): die for roll, die in _fallen(rolled)}
                lines.setdefault((event.character, rolled.name), {}).update(dice)
    # Some mishap dice of 0.1.0 cannot be matched to their lessons, and would be thrown anew.
    if not lines or any(len(each.dice) > len(each.risks) for each in of_kind(made.events, Trained)):
        return None
    parts = [_in_place(id, f"{made.state.name_of(id)}: {what}", dice) for (id, what), dice in lines.items()]
    mishaps = [_mishap(made, each) for each in of_kind(made.events, MishapMet)]
    return joined(
        [joined(each, lambda *typed: dict(ChainMap(*typed))) for each in (parts, mishaps)],
        lambda dice, answers: structs.replace(command, dice=dice, answers=answers),
    )


def _mishap(made: Made, met: MishapMet) -> FormView[dict[str, str]]:
    who = f"{made.state.name_of(met.character)}: hurt, {made.state.calendar.plain(met.mishap.day)}"
    fields = [
        Field("effect", who, met.mishap.effect, "The effect of the mishap.", change=None),
        Field("days", "  days out", days_out(met), placeholder="until I say"),
    ]
    return FormView("", fields, lambda values: mishap_answers(met, made.events, values["effect"], values["days"]))


def _in_place(character: str, label: str, fallen: Dice) -> FormView[Dice]:
    key, line = f"dice.{character}", " ".join(show_die(int(die)) for die in fallen.values())

    def read(values: Values) -> Dice:
        require("=" not in values[key], _ONCE, key)
        dice = read_dice(values[key])
        require(len(dice) == len(fallen), f"Type all {len(fallen)} dice, or change one as in 71=17.", key)
        return {roll: die for roll, die in zip(fallen, dice, strict=True) if die and die != fallen[roll]}

    hint = "71=17 changes that die, and 71=n throws it anew."
    return FormView("", [Field(key, label, line, hint, change=partial(_replaced, line))], read)


def _placed(made: Made, command: PlaceRolls) -> list[tuple[Placing, SkillRolled]]:
    return list(zip(command.placings, of_kind(made.events, RollsMade)[0].skills, strict=True))


def _fallen(rolled: SkillRolled) -> Fallen:
    return [(roll, die.value) for roll, die in zip(rolled.rolls(), rolled.dice(), strict=True)]


def _skill(
    character: str, label: str, placing: Placing, fallen: Fallen, gone: Set[Roll] = frozenset()
) -> FormView[Placing]:
    key = f"dice.{character}"
    field = Field(key, label, _spelled(fallen, gone), change=partial(_replaced, _spelled(fallen)))
    return FormView("", [field], lambda values: _read(values[key], placing, fallen, key))


def _another_skill(skills: dict[str, str]) -> FormView[Placing | None]:
    hint = "Such as: exp x x char 45. Take those rolls out of another skill."
    fields = [
        Field("skill", "Another skill", "", "For rolls that went in the wrong skill.", {"": "none"} | skills),
        Field("dice", "  its rolls", "", hint, change=None),
    ]

    def read(values: Values) -> Placing | None:
        require(values["skill"] or not values["dice"], "Choose the skill for those rolls.", "skill")
        return _read(values["dice"], Placing(values["skill"]), (), "dice") if values["skill"] else None

    return FormView("", fields, read)


def _spelled(fallen: Fallen, gone: Set[Roll] = frozenset()) -> str:
    pools: dict[str, list[str]] = {}
    for roll, die in fallen:
        pools.setdefault(roll[0], [_SHORT[roll[0]]]).append(_DROP if roll in gone else show_die(die))
    return "  ".join(" ".join(each) for each in pools.values())


def _replaced(as_fallen: str, before: str, typed: str) -> str:
    """`71=17` stands for the whole line, with 17 for its one 71."""
    line, dice = before.split(), as_fallen.split()
    for old, equals, new in (word.partition("=") for word in typed.split()):
        if not (equals and new and dice.count(old.zfill(2)) == 1):
            return typed
        line[dice.index(old.zfill(2))] = new
    return " ".join(line) if typed else typed


def _read(text: str, placing: Placing, fallen: Fallen, key: str) -> Placing:
    dice: list[Typed] = []
    dropped, counts = [], dict.fromkeys(POOLS, 0)
    try:
        typed = _by_pool(text, fallen)
        for pool in POOLS:
            old = [each for each in fallen if each[0][0] == pool]
            for at, word in enumerate(_lined_up(typed.get(pool, []), [show_die(die) for _, die in old])):
                if word == _DROP:
                    dropped += [roll for roll, _ in old[at : at + 1]]
                else:
                    dice.append(read_dice(word)[0] or (old[at][1] if at < len(old) else None))
                    counts[pool] += 1
    except Refused as refusal:
        raise Refused(str(refusal), key) from None
    return structs.replace(placing, dice=tuple(dice), dropped=tuple(dropped), **counts)


def _by_pool(text: str, fallen: Fallen) -> dict[str, list[str]]:
    """Without the names of pools, there is a die for each roll that was made."""
    require("=" not in text, _ONCE)
    typed = re.findall(r"[^\s,;]+", text.casefold())
    found: dict[str, list[str]] = {}
    if typed and not any(map(_names_a_pool, typed)):
        require(fallen, "Start with the pool: train, exp, char or scen.")
        given = f"That is {count(len(typed), 'die', 'dice')}, for {count(len(fallen), 'roll')}"
        require(len(typed) == len(fallen), f"{given}. Type them all, with - to drop one, or change one as in 71=17.")
        for ((pool, _), _), word in zip(fallen, typed, strict=True):
            found.setdefault(pool, []).append(word)
        return found
    dice = None
    for word in typed:
        if _names_a_pool(word):
            dice = found.setdefault(one_of(word, POOLS, "pool"), [])
        elif dice is None:
            raise Refused("Start with the pool: train, exp, char or scen.")
        else:
            dice.append(word)
    return found


def _names_a_pool(word: str) -> bool:
    return word.isalpha() and word not in ("x", "n")


def _lined_up(typed: list[str], old: list[str]) -> list[str]:
    """Dice that were simply deleted are dropped, and the others stay with their rolls."""
    if len(typed) >= len(old):
        return typed
    left = list(typed)
    line = [left.pop(0) if left and left[0] in (die, _DROP) else _DROP for die in old]
    require(not left, "Put a - in the place of each die that is dropped, so that the others keep theirs.")
    return line
