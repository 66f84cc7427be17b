"""What a skill is, and how its numbers are typed."""

from typing import Literal, cast, get_args

from xptui.common.numbers import Tenths, tenths
from xptui.common.text import one_of
from xptui.systems.percentile.rules.house_rules import HouseRules

Kind = Literal["physical", "mental", "internal"]
KINDS: tuple[Kind, ...] = get_args(Kind)

MAX_RANK = 999
MAX_STAT = 999


def usual_share(kind: Kind, rules: HouseRules) -> int:
    """How much of an hour's 10 exhaustion is physical, unless the skill says."""
    return {"physical": rules.physical_share, "mental": 0, "internal": 3}[kind]


def read_rank(text: str, what: str = "A rank", field: str = "") -> Tenths:
    return tenths(text, what, MAX_RANK, field)


def read_kind(text: str, field: str = "") -> Kind:
    return cast(Kind, one_of(text, KINDS, "kind of skill", field))
