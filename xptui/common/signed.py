"""A number typed with a sign changes a value: `+20` on 45 is 65. `=-5` sets it. Files are never read this way."""

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from xptui.common.numbers import MAX_NUMBER, exact, spell, whole
from xptui.common.refusal import Refused

Change = Callable[[str, str], str]
"""From a value and what was typed over it, the new value."""

_VALUE = re.compile(r"(L?)(-?[0-9]+(?:\.[0-9]+)?)(.*)")
_TYPED = re.compile(r"(=|(?=[-+−]))\s*([-+−]?)\s*([0-9.,][0-9.,' ]*)")


def changed_by(before: str, typed: str) -> str:
    """What stands around the number stays, as in `L2` or `3.7 (2 failures)`.

    With no number to change, as on a blank or a word of a ladder, what was typed is the value.
    """
    if not (parts := _TYPED.fullmatch(typed.strip())):
        return typed
    sets, sign, digits = parts.groups()
    value, amount = _VALUE.fullmatch(before), _amount(sign + digits)
    if not value or amount is None:
        return sign + digits if sets else typed
    return f"{value[1]}{spell(amount if sets else Fraction(value[2]) + amount)}{value[3]}"


def is_signed(typed: str) -> bool:
    return _TYPED.fullmatch(typed.strip()) is not None


def as_typed(value: str) -> str:
    """What one would type to set a value."""
    return f"={value}" if is_signed(value) and value[0] != "=" else value


def _amount(text: str) -> Fraction | None:
    for read in (whole, exact):
        with suppress(Refused):
            return Fraction(read(text, "", -MAX_NUMBER, MAX_NUMBER))
    return None
