"""The rolls that a run earns, and where they may go."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from xptui.common.numbers import Tenths, show, whole, within
from xptui.common.text import one_of

SCALE = {
    2: "terrible",
    4: "poor",
    6: "medium",
    8: "fair",
    10: "good",
    12: "very good",
    14: "excellent",
    16: "outstanding",
    18: "unbelievable",
}
MAX_POOL = 200
PER_SKILL = 3
PER_SKILL_WITH_APPROVAL = 5
LOWEST_RANK: Tenths = 10


class Claim(NamedTuple):
    """The experience rolls of one run in one skill: `earlier` ones already rolled, and `rolls` more."""

    skill: str
    rank: Tenths
    used: bool
    earlier: int
    rolls: int


class Verdict(NamedTuple):
    """What the rules say of a placement of experience rolls."""

    in_unused: int
    refusals: list[str]
    objections: list[str]
    approvals: list[str]


def unused_allowance(block: int) -> int:
    return block // 4


def judge(claims: Iterable[Claim], block: int, earlier_in_unused: int = 0) -> Verdict:
    claims = [claim for claim in claims if claim.rolls]
    in_unused = sum(claim.rolls for claim in claims if not claim.used)
    verdict = Verdict(earlier_in_unused + in_unused, [], [], [])
    for claim in claims:
        total = claim.earlier + claim.rolls
        if total > PER_SKILL_WITH_APPROVAL:
            verdict.refusals.append(
                f"{claim.skill} has {total} experience rolls. A skill takes {PER_SKILL}, "
                f"or {PER_SKILL_WITH_APPROVAL} if the GM grants them."
            )
        elif total > PER_SKILL:
            verdict.approvals.append(
                f"{claim.skill} has {total} experience rolls, {total - PER_SKILL} above the usual."
            )
        if claim.rank < LOWEST_RANK:
            verdict.objections.append(f"{claim.skill} is under 1.0, too low for experience rolls.")
    if in_unused and verdict.in_unused > unused_allowance(block):
        verdict.objections.append(
            f"{verdict.in_unused} experience rolls are in skills that were not used; "
            f"a block of {block} allows {unused_allowance(block)}."
        )
    return verdict


def check_character_rolls(rolls: int, field: str = "") -> None:
    within(rolls, "The number of character rolls", 1, 18, field)


def read_character_rolls(text: str, field: str = "") -> int:
    """A number, or a word of the scale."""
    if text[:1].isalpha():
        word = one_of(text, SCALE.values(), "word of the scale", field)
        return next(rolls for rolls in SCALE if SCALE[rolls] == word)
    return whole(text, "The number of character rolls", 1, 18, field)


def show_on_scale(rolls: int) -> str:
    words = [SCALE[near] for near in (rolls - 1, rolls, rolls + 1) if near in SCALE]
    return f"{rolls}, {' to '.join(words)}"


def scenario_objection(rolls: int) -> str | None:
    return None if rolls == 0 or 5 <= rolls <= 30 else f"A scenario is worth 5 to 30 rolls, not {rolls}."


def remark_on_length(hours: Fraction) -> str | None:
    if 3 <= hours <= 7:
        return None
    return f"A run is usually 3 to 7 hours; this one was {show(hours)}. The block is not scaled."
