"""Exact numbers, read as people type them and shown as people read them."""

import re
from fractions import Fraction
from functools import lru_cache

from xptui.common.refusal import Refused
from xptui.common.text import clean, quoted

Tenths = int
"""A rank counted in tenths: 45 is 4.5."""

Exact = Fraction | int

MAX_NUMBER = 1_000_000_000

_GROUPED = r"[+-]?[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?"
_DECIMAL = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)"
_RATIO = r"[+-]?\d+/0*[1-9]\d*"
_MAX_LENGTH = 40


def exact(text: str, what: str, low: Exact = 0, high: Exact = MAX_NUMBER, field: str = "") -> Fraction:
    """Read `4.5`, `4,5` or `9/2`."""
    value = _read(text)
    if value is None or not low <= value <= high:
        raise _refusal(text, f"{what} is a number from {show(low)} to {show(high)}", field)
    return value


@lru_cache(maxsize=4096)
def whole(text: str, what: str, low: int = 0, high: int = MAX_NUMBER, field: str = "") -> int:
    """Read `63500`, `63,500`, `63.500` or a spreadsheet's `63,500.00`."""
    grouped = re.fullmatch(_GROUPED, clean(text)) if high >= 1000 else None
    value = _read(grouped[0].replace(grouped[1], "") if grouped else text)
    if value is None or value.denominator != 1 or not low <= value <= high or "/" in text:
        raise _refusal(text, f"{what} is a whole number from {low:,} to {high:,}", field)
    return int(value)


@lru_cache(maxsize=4096)
def tenths(text: str, what: str, high: int, field: str = "") -> Tenths:
    value = _read(text)
    if value is None or (value * 10).denominator != 1 or not 0 <= value <= high or "/" in text:
        raise _refusal(text, f"{what} is a number from 0 to {high:,} with at most one decimal, such as 4.5", field)
    return int(value * 10)


def within(value: Exact, what: str, low: Exact, high: Exact, field: str = "") -> None:
    if not low <= value <= high:
        raise Refused(f"{what} is from {show(low)} to {show(high)}, not {show(value)}.", field)


def show_tenths(value: Tenths) -> str:
    return f"{'-' if value < 0 else ''}{abs(value) // 10}.{abs(value) % 10}"


def spell(value: Exact) -> str:
    """The exact value, in a form that `Fraction` reads: a decimal where a short one exists, else `2/15`."""
    return rounded(value, 6, trim=True) if 10**6 % value.denominator == 0 else str(value)


def show(value: Exact) -> str:
    """The exact value for a person, with thousands marked."""
    return f"{value.numerator:,}" if value.denominator == 1 else spell(value)


def rounded(value: Exact, places: int, trim: bool = False) -> str:
    """Rounded half up. `trim` drops the zeros at the end."""
    scaled = (2 * abs(value.numerator) * 10**places + value.denominator) // (2 * value.denominator)
    units, rest = divmod(scaled, 10**places)
    decimals = f"{rest:0{places}}" if places else ""
    decimals = decimals.rstrip("0") if trim else decimals
    return f"{'-' if value < 0 and scaled else ''}{units}{'.' if decimals else ''}{decimals}"


def percent(chance: Exact) -> str:
    """To the nearest whole percent, but never 0% or 100% for what is not certain."""
    text = rounded(chance * 100, 0)
    if 0 < chance < 1 and text in ("0", "100"):
        return "<1%" if text == "0" else ">99%"
    return f"{text}%"


def _read(text: str) -> Fraction | None:
    text = clean(text).replace("−", "-")
    if len(text) > _MAX_LENGTH or not (re.fullmatch(_DECIMAL, text) or re.fullmatch(_RATIO, text)):
        return None
    return Fraction(text.replace(",", "."))


def _refusal(text: str, accepted: str, field: str) -> Refused:
    return Refused(f"{accepted}, not {quoted(text)}." if text.strip() else f"{accepted}. Type one.", field)
