"""Who is asking."""

from typing import Literal

from msgspec import Struct

Role = Literal["gm", "player", "table"]


class Actor(Struct, frozen=True):
    role: Role
    name: str
    first: str | None = None
    """The id of the character that a player's screens open on."""
    others: tuple[str, ...] = ()
    """The rest of their characters."""

    @property
    def characters(self) -> tuple[str, ...]:
        return (self.first, *self.others) if self.first else ()

    def plays(self, character: str | None) -> bool:
        return character in self.characters

    def runs(self, character: str | None) -> bool:
        """Whether they read this character's whole sheet and act for them: as their player, or as the GM."""
        return self.is_gm or self.plays(character)

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


GM = Actor("gm", "GM")
TABLE = Actor("table", "Table")
