"""How much a deed is worth."""

from collections.abc import Sequence

from xptui.common.refusal import Refused
from xptui.common.text import bare, called, listed, quoted, search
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
    """The one deed that a few letters point to."""
    found = search(typed, deeds, lambda deed: deed.label)
    starting = [deed for deed in found if bare(deed.label).startswith(bare(typed))]
    whole = called(typed, starting, lambda deed: deed.label)
    for matches in (whole, starting, found):
        if len(matches) == 1:
            return matches[0]
    labels = listed((f"“{deed.label}”" for deed in found or deeds), "or")
    raise Refused(f"{quoted(typed)} names {'several deeds' if found else 'no deed'}. Use {labels}.", "deed")
