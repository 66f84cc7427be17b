"""How much a deed is worth."""

from collections.abc import Sequence

from xptui.common.text import best_match
from xptui.systems.anime.rules.catalogue import Row

MAX_AWARD = 1_000_000

_MANOEUVRES = {"fancy", "difficult"}


def offered(deed: Row) -> int:
    """The middle of the range, rounded down."""
    return (deed.exp + deed.most) // 2


def range_objection(deed: Row, exp: int) -> str | None:
    return None if deed.exp <= exp <= deed.most else f"“{deed.label}” earns {deed.rate} exp, not {exp:,}."


def would_stack(deed: str, other: str) -> bool:
    return {deed, other} == _MANOEUVRES


def deed_named(typed: str, deeds: Sequence[Row]) -> Row:
    return best_match(typed, deeds, lambda deed: deed.label, "deed")
