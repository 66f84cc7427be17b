"""Awards as a GM jots them down: `role 25, silly; 8: brought the map`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xptui.common.numbers import whole
from xptui.common.refusal import require
from xptui.common.text import fold
from xptui.systems.anime.rules.awards import MAX_AWARD, deed_named, offered
from xptui.systems.anime.rules.catalogue import Row


class Jotted(NamedTuple):
    deed: Row | None
    exp: int
    reason: str


def read_awards(text: str, deeds: Sequence[Row]) -> Iterator[Jotted]:
    """A reason runs from a colon to the next semicolon, and belongs to the award just before it."""
    for part in text.split(";"):
        listed, _, reason = part.partition(":")
        items = [item.strip() for item in listed.split(",") if item.strip()]
        require(items or not reason.strip(), "Put a deed or an amount before the colon.")
        for place, item in enumerate(items, 1):
            yield _award(item, reason.strip() if place == len(items) else "", deeds)


def _award(item: str, reason: str, deeds: Sequence[Row]) -> Jotted:
    words = item.split()
    if not any(fold(item) == fold(deed.label) for deed in deeds):
        # 01 and 00 are the natural rolls, not amounts.
        amounts = [word for word in (words[-1], words[0]) if re.fullmatch(r"(?!0[01]$)[-+]?[\d.]+", word)]
        if amounts:
            words.remove(amounts[0])
            deed = deed_named(" ".join(words), deeds) if words else None
            require(deed or reason, f"Name a deed, or give a reason, as in “{amounts[0]}: a fine plan”.")
            return Jotted(deed, whole(amounts[0], "An award of exp", 1, MAX_AWARD), reason)
    deed = deed_named(item, deeds)
    return Jotted(deed, offered(deed), reason)
