"""What imports and exports keep beside the save. A campaign is whole without it."""

from typing import TypeVar

import msgspec

from xptui.core.seat import Seat

T = TypeVar("T")


def recall(seat: Seat, key: str, type: type[T]) -> T | None:
    try:
        return msgspec.json.decode(seat.campaign.store.read_note(f"import-{key}") or b"", type=type)
    except msgspec.MsgspecError:
        return None


def keep(seat: Seat, key: str, value: object) -> None:
    seat.campaign.store.write_note(f"import-{key}", msgspec.json.encode(value))
