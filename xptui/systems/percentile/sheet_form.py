"""The percentile sheet as cells: `Karate (physical 6)` `3.7 (2 failures)`."""

import re
from fractions import Fraction
from functools import cache, partial
from typing import Any

from msgspec import structs

from xptui.common import text
from xptui.common.numbers import exact, percent, show_tenths, spell, whole
from xptui.common.refusal import Refused, require
from xptui.core.sheet_form import Cell, SheetForm, Stat, split_brackets
from xptui.core.state import State
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.roll import FAILURES_FOR_A_TENTH
from xptui.systems.percentile.rules.skills import KINDS, MAX_STAT, read_kind, read_rank, usual_share
from xptui.systems.percentile.state import Percentile, Sheet, Skill

_number = partial(Stat.number, high=MAX_STAT)


def _ranks(key: str, skill: str, hint: str) -> list[Stat]:
    return [
        Stat(f"{key}_{kind}", f"{skill} ({kind})", read_rank, show_tenths, (f"{kind} {skill}",), hint) for kind in KINDS
    ]


class PercentileForm(SheetForm[Sheet]):
    state_type = Percentile
    stats = (
        _number("intelligence", "INT", "With DRV, it sets the hours of focus in a day.", "Intelligence"),
        _number("drive", "DRV", "With INT, it sets the hours of focus in a day.", "Drive"),
        _number("pex", "PEX", "The physical exhaustion pool.", low=1),
        _number("mex", "MEX", "The mental exhaustion pool.", low=1),
        _number("meta_limit", "Meta limit", "Left blank, it is 1.5 × (INT + DRV).", "Meta", low=1),
        _number("xpm", "XPM", "Taken off every target.", low=-MAX_STAT),
        _number("lvf", "LVF", "A tenth of it is taken off every target.", low=-MAX_STAT),
        *_ranks("teaching", "Teaching", "Shortens lessons, and adds 3 a rank to the students' bonus."),
        *_ranks("learning", "Learning", "Shortens lessons, and adds 3 a rank to the bonus."),
    )
    trait_type = Skill
    trait_fields = ("name", "kind", "share", "rank", "failures", "lvf", "banked")
    example = Cell("Karate", "3.7", "physical 6")
    trait_hint = "Rank: 3.7, or 3.7 (2 failures). Details: physical, mental or internal; PEX an hour; LVF 40."

    def __init__(self, physical_share: int) -> None:
        self._rules = HouseRules(physical_share=physical_share)

    def at(self, state: State) -> "PercentileForm":
        return _form(Percentile.of(state).rules.physical_share)

    def traits_on(self, sheet: Sheet) -> dict[str, Skill]:
        return sheet.skills

    def read_trait(self, cell: Cell) -> Skill:
        skill = _blank(cell, self._rules)
        _fill(skill, cell, self._rules)
        return skill

    def kind(self, words: str) -> str | None:
        word = text.fold(words).strip(" .,:")
        return next((each for each in KINDS if word and each.startswith(word)), None)

    def show_trait(self, trait: Skill) -> Cell:
        return _cell(trait, self._rules)

    def tidy_trait(self, cell: Cell, old: Cell | None) -> Cell:
        skill = _blank(cell, self._rules)
        if old:
            _fill(skill, old, self._rules)
        _fill(skill, cell, self._rules)
        return _cell(skill, self._rules)

    def merged(self, gone: Skill, kept: Skill, add: bool) -> Skill:
        rank = gone.rank + kept.rank if add else max(gone.rank, kept.rank)
        progress = {"failures": max(gone.failures, kept.failures), "banked": max(gone.banked, kept.banked)}
        return structs.replace(kept, rank=rank, used=gone.used or kept.used, **progress)

    def merge_traits(self, state: State, character: str, gone: str, kept: str, add: bool) -> None:
        """Its waiting rolls, its marks and its lessons pass to the skill that is kept."""
        sheet, game = Percentile.open(state, character), Percentile.of(state)
        sheet.skills[kept].earn(sheet.skills[gone].earned)
        sheet.skills[gone].keep_waiting({})
        sheet.passive = kept if sheet.passive == gone else sheet.passive
        for pool in sheet.pools.values():
            pool.used = tuple(dict.fromkeys(kept if id == gone else id for id in pool.used))
            if gone in pool.placed:
                pool.placed[kept] = pool.placed.get(kept, 0) + pool.placed.pop(gone)

        def moved(place: Any) -> Any:
            return structs.replace(place, skill=kept) if place and place.skill == gone else place

        game.lessons = tuple(
            structs.replace(each, students=tuple(map(moved, each.students)), teacher=moved(each.teacher))
            for each in game.lessons
        )
        super().merge_traits(state, character, gone, kept, add)

    def shown(self, value: str) -> str:
        return re.sub(r"[\d./]+(?= banked)", lambda banked: percent(Fraction(banked[0])), value)

    def erase_trait(self, state: State, character: str, id: str) -> None:
        sheet = Percentile.open(state, character)
        skill = sheet.skills.pop(id)
        places = [each for lesson in Percentile.of(state).lessons for each in (*lesson.students, lesson.teacher)]
        if sheet.passive == id or any(each and (each.character, each.skill) == (character, id) for each in places):
            raise Refused(f"{skill.name} is in the training week. Take it out there first.", "trait")
        require(not skill.earned, f"{skill.name} has training rolls waiting. Roll or discard them first.", "trait")


def _blank(cell: Cell, rules: HouseRules) -> Skill:
    return Skill(cell.id, text.name(cell.name, "skill's name", "trait"), "physical", rules.physical_share)


def _cell(skill: Skill, rules: HouseRules) -> Cell:
    # A physical share goes unsaid only where it did in 0.1.0, so that no file changes its meaning there.
    unsaid = skill.share == usual_share(skill.kind, rules) and (skill.kind != "physical" or skill.share == 7)
    detail = skill.kind + ("" if unsaid else f" {skill.share}")
    detail += "" if skill.lvf is None else f" LVF {skill.lvf}"
    progress = [text.count(skill.failures, "failure")] if skill.failures else []
    progress += [f"{spell(skill.banked)} banked"] if skill.banked else []
    value = show_tenths(skill.rank) + (f" ({' + '.join(progress)})" if progress else "")
    return Cell(skill.name, value, detail, skill.id)


def _fill(skill: Skill, cell: Cell, rules: HouseRules) -> None:
    """Take from a cell all that it says, and leave the rest of the skill as it is."""
    rank, progress = split_brackets(cell.value)
    skill.rank = read_rank(rank)
    for part in filter(None, re.split(r"\s*(?:\+|;|,\s)\s*", progress)):
        number, _, word = part.partition(" ")
        if text.one_of(word or "failures", ("failures", "banked"), "note on a rank") == "failures":
            skill.failures = whole(number, "The count of failures", 0, FAILURES_FOR_A_TENTH - 1)
        else:
            skill.banked = Fraction(number) if _is_long_ratio(number) else exact(number, "A banked part", 0, 1)
            require(skill.banked < 1, "Less than one whole roll can be banked.")
    details = re.fullmatch(r"([a-z]+?)??\W*(\d+)?(?:/\d+)?\W*?(?:lvf\W*?(-?\d+))?", text.fold(cell.detail))
    if not details:
        raise Refused(f"{text.quoted(cell.detail)} is not understood. Use a form such as “physical 6 LVF 40”.")
    kind, share, lvf = details.groups()
    if kind:
        skill.kind = read_kind(kind)
        skill.share = usual_share(skill.kind, rules)
    if share:
        skill.share = whole(share, "The physical share of an hour's exhaustion", 0, 10)
    if lvf:
        skill.lvf = whole(lvf, "LVF", -MAX_STAT, MAX_STAT)


def _is_long_ratio(number: str) -> bool:
    """Lessons at many different rates bank a fraction with more digits than anyone would type."""
    return re.fullmatch(r"[0-9]+/[1-9][0-9]*", number) is not None


_form = cache(PercentileForm)
FORM = _form(HouseRules().physical_share)
