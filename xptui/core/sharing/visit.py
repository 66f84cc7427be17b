"""What someone who has joined can do about who they are. A server hands it to the screens that it shows them."""

from typing import Protocol


class Visit(Protocol):
    @property
    def new_code(self) -> str:
        """The invitation that was made for them when the GM said yes, if they have no key to come back by."""

    async def ask_to_play(self, character: str) -> str:
        """Put “I play Mira” to the GM, or raise `Refused`. It returns the id that the GM's verdict will have."""

    async def use_invitation(self, typed: str) -> None:
        """Take up its characters too, or raise `Refused`."""
