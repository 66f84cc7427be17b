"""Typed values as plain JSON values, and back. A fraction is a whole number, or text such as `"4.5"` or `"2/15"`."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, structs

from xptui.common.numbers import spell

T = TypeVar("T")


def write_fraction(value: object) -> int | str:
    if not isinstance(value, Fraction):
        raise NotImplementedError(type(value))
    return _spelled(value.numerator, value.denominator)


def read_fraction(_: type, value: Any) -> Fraction:
    return _fraction(value)


def to_plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=write_fraction))


def from_plain(value: object, type: Any) -> Any:
    if value.__class__ is type:
        return value
    return msgspec.convert(value, type, dec_hook=read_fraction)


def mapped(value: T, kind: type, change: Callable[[Any], Any]) -> T:
    """The same value, with everything of one kind in it changed. A list becomes a tuple."""
    result: Any = value
    if isinstance(value, kind):
        result = change(value)
    elif isinstance(value, Struct):
        result = type(value)(**{name: mapped(each, kind, change) for name, each in structs.asdict(value).items()})
    elif isinstance(value, dict):
        result = {mapped(key, kind, change): mapped(each, kind, change) for key, each in value.items()}
    elif type(value) in (tuple, list):
        result = tuple(mapped(each, kind, change) for each in result)
    return result  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _spelled(numerator: int, denominator: int) -> int | str:
    return numerator if denominator == 1 else spell(Fraction(numerator, denominator))


@lru_cache(maxsize=4096, typed=True)
def _fraction(value: object) -> Fraction:
    # `Fraction` would take "1e999999999", and never finish.
    if not isinstance(value, int | str) or "e" in str(value).lower():
        raise ValueError("Expected an exact number")
    try:
        return Fraction(value)
    except ZeroDivisionError:
        raise ValueError("Expected an exact number") from None
