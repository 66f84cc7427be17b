"""Who is asking."""

from typing import Literal

from msgspec import Struct

Role = Literal["gm", "player", "table"]


class Actor(Struct, frozen=True):
    role: Role
    name: str
    character: str | None = None
    """The id of the character that a player plays."""

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


GM = Actor("gm", "GM")
TABLE = Actor("table", "Table")
