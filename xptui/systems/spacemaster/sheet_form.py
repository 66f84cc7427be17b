"""The SpaceMaster sheet as cells: `Piloting (1/2)` `20 (trained at level 3)`."""

import re
from collections.abc import Callable, Iterable

from xptui.common import text
from xptui.common.numbers import spell, whole
from xptui.common.refusal import Refused, require
from xptui.core.sheet_form import Cell, SheetForm, Stat, split_brackets
from xptui.core.state import State
from xptui.systems.spacemaster.rules.costs import MAX_RANKS, read_cost, read_dp
from xptui.systems.spacemaster.rules.factor import STATS, read_factor
from xptui.systems.spacemaster.rules.levels import MAX_LEVEL, MAX_XP
from xptui.systems.spacemaster.state import Sheet, Skill, SpaceMaster

MAX_STAT = 200

_KEYS = ("constitution", "agility", "self_discipline", "memory", "reasoning")
_SHORT = (("Co", "Con"), ("Ag", "Agi"), ("SD",), ("Me", "Mem"), ("Re",))
_XP_NAMES = ("Exp", "EP", "Experience", "Experience points")


def _training_stat(key: str, header: str, aliases: tuple[str, ...]) -> Stat:
    hint = "The training factor is (100 − the mean of the five stats) ÷ 100."
    return Stat.number(key, header, hint, *aliases, low=1, high=MAX_STAT)


class SpaceMasterForm(SheetForm[Sheet]):
    state_type = SpaceMaster
    stats = (
        Stat.number("xp", "XP", "The level follows from it: level 1 is 10,000.", *_XP_NAMES, high=MAX_XP),
        Stat(
            "dp",
            "DP",
            read_dp,
            aliases=("DP per level", "Development points", "Dev points"),
            hint="Development points per level. The more there are, the shorter a skill course.",
        ),
        *map(_training_stat, _KEYS, STATS, _SHORT),
        Stat(
            "typed_factor",
            "Factor",
            read_factor,
            spell,
            ("Training factor", "Training stat factor"),
            "Such as 0.1. Left blank, it comes from the five stats.",
        ),
    )
    trait_type = Skill
    trait_fields = ("name", "ranks", "cost", "trained_at", "specialties")
    worked_out = {"level": "XP", "lvl": "XP"}
    other_stats = ("St", "Qu", "Pr", "In", "Em", "Quickness", "Presence", "Intuition", "Empathy")
    example = Cell("Piloting", "4", "1/2")
    trait_hint = "Ranks: 4, or 4 (trained at level 3; Freighter +2). Details: the cost, as 5, 1/2, 1/2/2 or 2/*."

    def traits_on(self, sheet: Sheet) -> dict[str, Skill]:
        return sheet.skills

    def read_trait(self, cell: Cell) -> Skill:
        return _read(cell)

    def show_trait(self, trait: Skill) -> Cell:
        return _cell(trait)

    def shown(self, value: str) -> str:
        return f"{int(value):,}" if value.isdecimal() else value

    def tidy_trait(self, cell: Cell, old: Cell | None) -> Cell:
        require(text.fold(cell.name) != "level", "The level follows from XP. Give the XP, and leave this out.", "trait")
        return _cell(_read(old, cell) if old else _read(cell))

    def merged(self, gone: Skill, kept: Skill, add: bool) -> Skill:
        both: Callable[[Iterable[int]], int] = sum if add else max
        specialties = dict(kept.specialties)
        for name, ranks in gone.specialties.items():
            specialties[kept.specialty(name)] = both((ranks, specialties.get(kept.specialty(name), 0)))
        ranks = both((gone.ranks, kept.ranks))
        require(ranks <= MAX_RANKS, f"A skill has at most {MAX_RANKS} ranks.")
        trained_at = max((each.trained_at for each in (gone, kept) if each.trained_at is not None), default=None)
        return Skill(kept.id, kept.name, ranks, kept.cost or gone.cost, trained_at, specialties)

    def erase_trait(self, state: State, character: str, id: str) -> None:
        sheet = SpaceMaster.open(state, character)
        skill = sheet.skills.pop(id)
        if sheet.course and any(each.skill == id for each in sheet.course.subjects):
            raise Refused(f"{skill.name} is being studied. Finish or leave the course first.", "trait")


def read_specialty(typed: str) -> str:
    name = text.name(typed, "specialty", "specialty")
    require(not set(name) & set("();"), "A specialty's name cannot hold round brackets or a semicolon.", "specialty")
    return name


def _cell(skill: Skill) -> Cell:
    notes = [] if skill.trained_at is None else [f"trained at level {skill.trained_at}"]
    notes += [f"{name} +{ranks}" for name, ranks in skill.specialties.items()]
    value = f"{skill.ranks} ({'; '.join(notes)})" if notes else str(skill.ranks)
    return Cell(skill.name, value, str(skill.cost or ""), skill.id)


def _read(*cells: Cell) -> Skill:
    """Each cell overwrites all that it says, and leaves the rest as the one before had it."""
    skill = Skill(cells[-1].id, text.name(cells[-1].name, "skill's name", "trait"))
    for cell in cells:
        ranks, notes = split_brackets(cell.value)
        skill.ranks = whole(ranks, "The number of ranks", 0, MAX_RANKS)
        if cell.detail:
            skill.cost = read_cost(cell.detail)
        for note in filter(None, map(str.strip, notes.split(";"))):
            _note(skill, note)
    return skill


def _note(skill: Skill, note: str) -> None:
    if specialty := re.fullmatch(r"(.+)\+ ?([0-9]+)", note):
        name = skill.specialty(read_specialty(specialty[1]))
        skill.specialties[name] = whole(specialty[2], "The number of ranks in a specialty", 1, MAX_RANKS)
    elif trained := re.fullmatch(r"trained(?: at)?(?: level)? (\S+)", text.fold(note)):
        skill.trained_at = whole(trained[1], "The level at which it was trained", 0, MAX_LEVEL)
    elif note[0].isdigit():
        skill.cost = read_cost(note)
    else:
        raise Refused(f"{text.quoted(note)} is not understood. Use “trained at level 3”, “Freighter +2” or a cost.")
