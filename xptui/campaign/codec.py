"""Entries and states as bytes."""

import json
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, TypeVar, Union

import msgspec
from msgspec import Raw, structs

from xptui.campaign.event import Entry, Event
from xptui.campaign.ports import Damaged
from xptui.campaign.state import State
from xptui.campaign.systems import KEYS, system
from xptui.rules.numbers import spell

T = TypeVar("T")

_CORE_EVENTS = ("clock", "house_rules", "party")


def write_fraction(value: object) -> int | str:
    if not isinstance(value, Fraction):
        raise NotImplementedError(type(value))
    return _spelled(value.numerator, value.denominator)


@lru_cache(maxsize=4096)
def _spelled(numerator: int, denominator: int) -> int | str:
    return numerator if denominator == 1 else spell(Fraction(numerator, denominator))


def _read_fraction(_: type, value: Any) -> Fraction:
    return _fraction(value)


@lru_cache(maxsize=4096, typed=True)
def _fraction(value: object) -> Fraction:
    # `Fraction` would take "1e999999999", and never finish.
    if not isinstance(value, int | str) or "e" in str(value).lower():
        raise ValueError("Expected an exact number")
    try:
        return Fraction(value)
    except ZeroDivisionError:
        raise ValueError("Expected an exact number") from None


_json = msgspec.json.Encoder(enc_hook=write_fraction)
_msgpack = msgspec.msgpack.Encoder(enc_hook=write_fraction)


def to_json(value: object) -> bytes:
    """ASCII JSON, which stock TinyDB reads under any locale."""
    data = _json.encode(value)
    return data if data.isascii() else json.dumps(json.loads(data), separators=(",", ":")).encode()


def from_json(data: bytes | Raw, type: type[T]) -> T:
    return msgspec.json.decode(data, type=type, dec_hook=_read_fraction)


def event_types() -> list[type[Event]]:
    for module in (*_CORE_EVENTS, *KEYS):
        import_module(f"xptui.campaign.{module}")
    return [each for each in _descendants(Event) if each.apply is not Event.apply]


def _descendants(parent: type[Event]) -> Iterator[type[Event]]:
    for child in parent.__subclasses__():
        yield child
        yield from _descendants(child)


@cache
def entries_decoder() -> msgspec.json.Decoder[list[Entry[Event]]]:
    any_event: Any = Union[tuple(event_types())]  # noqa: UP007
    return msgspec.json.Decoder(list[Entry[any_event]], dec_hook=_read_fraction)


def pack(state: State) -> bytes:
    try:
        return _msgpack.encode((structs.replace(state, books={}), state.books))
    except (OverflowError, ValueError):
        raise Damaged("it holds a number that is far too large") from None


def unpack(data: bytes) -> State:
    try:
        state, books = _packed_state.decode(data)
        for key, book in books.items():
            state.books[key] = msgspec.msgpack.decode(book, type=system(key).book, dec_hook=_read_fraction)
    except msgspec.ValidationError as error:
        raise Damaged(f"its entries add up to something impossible ({error})") from None
    return state


_packed_state = msgspec.msgpack.Decoder(tuple[State, dict[str, Raw]], dec_hook=_read_fraction)
