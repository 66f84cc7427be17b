"""What a skill is, and how its numbers are typed."""

from typing import Literal, cast

from xptui.common.numbers import Tenths, tenths
from xptui.common.text import one_of

Kind = Literal["physical", "mental", "internal"]
KINDS: tuple[Kind, ...] = ("physical", "mental", "internal")

DEFAULT_SHARE: dict[Kind, int] = {"physical": 7, "mental": 0, "internal": 3}
"""How much of an hour's 10 exhaustion is physical, unless the skill says."""

MAX_RANK = 999
MAX_STAT = 999


def read_rank(text: str, what: str = "A rank", field: str = "") -> Tenths:
    return tenths(text, what, MAX_RANK, field)


def read_kind(text: str, field: str = "") -> Kind:
    return cast(Kind, one_of(text, KINDS, "kind of skill", field))
