"""The anime sheet as cells: `Kendo` `58/60`, `Flight (super power)` `L2`, `Fireball (spell)` `yes`."""

from functools import partial
from typing import Any, get_args

from msgspec import structs

from xptui.common import text
from xptui.common.refusal import require
from xptui.core.sheet_form import Cell, SheetForm, Stat, split_brackets
from xptui.core.state import State
from xptui.systems.anime.rules.rating import MAX_VALUE, Rating
from xptui.systems.anime.rules.traits import ACTIVITIES, ATTRIBUTES, KNOWN_OR_NOT, LEVELLED, Activity, Kind
from xptui.systems.anime.state import Anime, Sheet, Trait, cells

_KINDS: dict[str, Kind] = {kind.casefold().replace(" ", ""): kind for kind in ACTIVITIES} | {
    "power": "super power",
    "super": "super power",
    "bad": "Bad Thing",
    "badpower": "Bad Thing",
    "sf": "SF move",
    "move": "SF move",
    "streetfighter": "SF move",
    "force": "force power",
    "minor": "minor ability",
    "ability": "minor ability",
}
_SHORT = {"strength": "Str", "agility": "Agi", "stamina": "Sta", "charisma": "Cha"}
_RATING = "One number, or current/max such as 60/65."


class AnimeForm(SheetForm[Sheet]):
    state_type = Anime
    stats = (
        Stat.number("exp", "Exp", "The balance in hand.", "Experience", "XP"),
        Stat(
            "hp",
            "HP",
            partial(cells.read_pool, what="HP", low=-MAX_VALUE),
            aliases=("Hit Points",),
            hint="One number, or current/max such as -5/30. -7 is damage, and +3 heals.",
            change=cells.change_pool,
        ),
        Stat(
            "mp",
            "MP",
            partial(cells.read_pool, what="MP"),
            aliases=("Magic Points",),
            hint=_RATING,
            change=cells.change_pool,
        ),
        *(
            Stat(key, key.title(), cells.read_rating, cells.show_rating, (_SHORT.get(key, key),), _RATING)
            for key in ATTRIBUTES
        ),
        Stat("goal", "Goal", cells.read_goal, cells.show_goal, ("Savings goal",), "Exp to save: 500 for Flight."),
    )
    trait_type = Trait
    trait_fields = ("name", "kind", "activity", "rating", "quest")
    example = Cell("Kendo", "58/60")
    trait_hint = (
        "A skill: 58 or 58/60. Details: super power or Bad Thing (L1 to L3); SF move (points); "
        "spell, force power or minor ability (yes)."
    )

    def traits_on(self, sheet: Sheet) -> dict[str, Trait]:
        return sheet.traits

    def read_trait(self, cell: Cell) -> Trait:
        return _trait(cell)

    def show_trait(self, trait: Trait) -> Cell:
        return _cell(trait)

    def tidy(self, cell: Cell, old: Cell | None = None) -> Cell:
        """A bare `60/65` says nothing of what was paid, so it leaves `60/65 (5 bought at 20)` as it is."""
        new = super().tidy(cell, old)
        unsaid = old and old.id != "goal" and new.value == split_brackets(old.value)[0]
        return structs.replace(new, value=old.value) if old and unsaid else new

    def set_stat(self, state: State, character: str, key: str, value: Any) -> None:
        if key == "exp":
            sheet = Anime.open(state, character)
            if sheet.earned or sheet.spent_in_play or sheet.spent_for_good:
                sheet.corrected += value - sheet.exp
            sheet.move(value - sheet.exp)
        else:
            super().set_stat(state, character, key, value)

    def merged(self, gone: Trait, kept: Trait, add: bool) -> Trait:
        """Levels, and what is simply known, are never added."""
        one, other = gone.rating, kept.rating
        if add and kept.kind not in (*LEVELLED, *KNOWN_OR_NOT):
            require(one.max + other.max <= MAX_VALUE, f"A value is at most {MAX_VALUE:,}.")
            return structs.replace(kept, rating=Rating(one.current + other.current, one.max + other.max, other.lots))
        if (one.max, one.current) <= (other.max, other.current):
            return kept
        require(not kept.paid, f"{kept.name} has exp paid and pending. Train or cancel that in the shop first.")
        return structs.replace(kept, rating=one)

    def erase_trait(self, state: State, character: str, id: str) -> None:
        trait = Anime.open(state, character).traits.pop(id)
        problem = (
            f"{trait.name} has {trait.paid:,} exp paid and pending. Cancel that in the shop first, for its refund."
        )
        require(not trait.paid, problem, "trait")

    def kind(self, words: str) -> str | None:
        return _kind(words.replace("ilities", "ility"))

    def identity(self, cell: Cell) -> str:
        name, kind = _name_and_kind(cell)
        return f"{kind}:{text.fold(name)}"

    def replayed_identity(self, trait: Trait) -> str:
        return f"{trait.kind}:{trait.name.casefold()}"


def _kind(detail: str) -> Kind | None:
    word = "".join(filter(str.isalpha, detail.partition(":")[0].casefold()))
    return _KINDS.get(word) or _KINDS.get(word.removesuffix("s"))


def _name_and_kind(cell: Cell) -> tuple[str, Kind]:
    """Brackets that name no kind are part of a skill's name, as in `Language (Japanese)`."""
    kind = _kind(cell.detail)
    return (cell.name, kind) if kind else (cell.header, "skill")


def _trait(cell: Cell) -> Trait:
    name, kind = _name_and_kind(cell)
    activity = ACTIVITIES[kind]
    if kind == "custom" and (said := cell.detail.partition(":")[2]):
        activity = text.one_of(said, get_args(Activity), "way to earn it")  # type: ignore[assignment]
    blank = Trait(cell.id, text.name(name, "skill's name", "trait"), kind, activity)
    if kind in LEVELLED:
        rating, quest = cells.read_level(cell.value, kind)
        return structs.replace(blank, rating=rating, quest=quest)
    return structs.replace(blank, rating=(cells.read_known if kind in KNOWN_OR_NOT else cells.read_rating)(cell.value))


def _cell(trait: Trait) -> Cell:
    detail: str = trait.kind
    if trait.kind == "skill" and not _kind(split_brackets(trait.name)[1]):
        detail = ""
    elif trait.activity != ACTIVITIES[trait.kind]:
        detail += f": {trait.activity}"
    if trait.kind != "skill" and not (trait.rating.max or trait.quest):
        value = ""
    elif trait.kind in LEVELLED:
        value = cells.show_level(trait.level, trait.quest)
    else:
        value = (cells.show_known if trait.kind in KNOWN_OR_NOT else cells.show_rating)(trait.rating)
    return Cell(trait.name, value, detail, trait.id)
