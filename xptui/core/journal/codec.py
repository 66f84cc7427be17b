"""Entries and states as bytes."""

import json
from functools import cache
from typing import Any, TypeVar, Union

import msgspec
from msgspec import Raw, structs

from xptui.common.plain import read_fraction, write_fraction
from xptui.core import absences, calendar, departures, event, house_rules, party, set_calendar, sheet_edits, trait_names
from xptui.core.event import Entry, Event, events_in
from xptui.core.ports import Damaged, Notes
from xptui.core.registry import SYSTEMS
from xptui.core.state import State

T = TypeVar("T")


_json = msgspec.json.Encoder(enc_hook=write_fraction)
_msgpack = msgspec.msgpack.Encoder(enc_hook=write_fraction)


def to_json(value: object) -> bytes:
    """ASCII JSON, which stock TinyDB reads under any locale."""
    data = _json.encode(value)
    return data if data.isascii() else json.dumps(json.loads(data), separators=(",", ":")).encode()


def from_json(data: bytes | Raw, type: type[T]) -> T:
    return msgspec.json.decode(data, type=type, dec_hook=read_fraction)


def note_as(notes: Notes, key: str, type: type[T]) -> T | None:
    """None if there is no such note, or it cannot be made out."""
    try:
        return from_json(notes.read_note(key) or b"", type)
    except msgspec.MsgspecError:
        return None


def event_types() -> list[type[Event]]:
    return [
        *events_in(absences, calendar, departures, event, house_rules, party, set_calendar, sheet_edits, trait_names),
        *(each for key in SYSTEMS for each in SYSTEMS(key).events),
    ]


def blank_state() -> State:
    return State(system_states={key: SYSTEMS(key).state_type() for key in SYSTEMS})


@cache
def entries_decoder() -> msgspec.json.Decoder[list[Entry[Event]]]:
    any_event: Any = Union[tuple(event_types())]  # noqa: UP007
    return msgspec.json.Decoder(list[Entry[any_event]], dec_hook=read_fraction)


def pack(state: State) -> bytes:
    try:
        return _msgpack.encode((structs.replace(state, system_states={}), state.system_states))
    except (OverflowError, ValueError):
        raise Damaged("it holds a number that is far too large") from None


def unpack(data: bytes) -> State:
    try:
        state, system_states = _packed_state.decode(data)
        for key, game in system_states.items():
            state.system_states[key] = msgspec.msgpack.decode(
                game, type=SYSTEMS(key).state_type, dec_hook=read_fraction
            )
    except msgspec.ValidationError as error:
        raise Damaged(f"its entries add up to something impossible ({error})") from None
    return state


_packed_state = msgspec.msgpack.Decoder(tuple[State, dict[str, Raw]], dec_hook=read_fraction)
