"""The lock on player spending, and what players have asked for that waits for a yes or no."""

import msgspec
from msgspec import Raw, Struct, structs

from xptui.common.refusal import Refused, require
from xptui.core.actor import Actor
from xptui.core.command import Command
from xptui.core.journal.codec import from_json, to_json
from xptui.core.journal.wording import NamedLine
from xptui.core.question import Question
from xptui.core.registry import SYSTEMS
from xptui.core.sharing.credentials import Key

MAX_WAITING = 5
"""For one character."""
KEPT_VERDICTS = 20
"""For one character, so that a player who was away still learns what became of their cart."""
MAX_REASON = 200


class Queued(Refused):
    """Nothing was written. The command now waits for the GM, who will carry it out or turn it down."""

    def __init__(self, message: str, request: str) -> None:
        super().__init__(message)
        self.request = request


class Request(Struct, frozen=True):
    id: str
    actor: Actor
    title: str
    question: Question
    shown: tuple[NamedLine, ...]
    """What the player was told it would do. It is carried out only if it still would."""
    seed: int
    rolled: bool
    """Whether the app's dice have fallen for it."""
    type: str
    fields: Raw
    character: str | None = None
    """Which of the actor's characters it is for."""

    @property
    def command(self) -> Command:
        try:
            return from_json(self.fields, _player_commands()[self.type])
        except (KeyError, msgspec.MsgspecError):
            raise Refused("This request was made by another version of xptui. Turn it down.") from None


def packed(command: Command) -> tuple[str, Raw]:
    """A request's `type` and `fields`."""
    names = {each: name for name, each in _player_commands().items()}
    return names[type(command)], Raw(to_json(command))


def _player_commands() -> dict[str, type[Command]]:
    return {f"{key}.{each.__name__}": each for key in SYSTEMS for each in SYSTEMS(key).player_commands()}


class Claim(Struct, frozen=True):
    """A guest says “I play Mira”."""

    id: str
    guest: str
    name: str
    address: str
    key: Key
    """What a yes lists."""


class Verdict(Struct, frozen=True):
    request: str
    """The id of a request or a claim."""
    character: str | None
    """Whose players are told. None for a claim, which is no one else's business."""
    title: str
    allowed: bool
    reason: str = ""
    entry: int = 0
    """The entry that a yes made."""


class Approvals(Struct, frozen=True):
    locked: bool = False
    requests: tuple[Request, ...] = ()
    """Oldest first."""
    verdicts: tuple[Verdict, ...] = ()
    claims: tuple[Claim, ...] = ()

    @property
    def waiting(self) -> tuple[Request | Claim, ...]:
        return (*self.requests, *self.claims)

    def seen_by(self, actor: Actor) -> "Approvals":
        """A player learns that their requests wait, but not their dice nor what the GM is asked."""
        if actor.is_gm:
            return self
        own = (each for each in self.requests if actor.plays(each.character))
        requests = tuple(structs.replace(each, seed=0, question=Question("", "")) for each in own)
        return Approvals(self.locked, requests, tuple(each for each in self.verdicts if actor.plays(each.character)))

    def of(self, character: str | None) -> list[Request]:
        return [each for each in self.requests if each.character == character]

    def verdict(self, id: str) -> Verdict | None:
        return next((each for each in self.verdicts if each.request == id), None)

    def plus(self, request: Request) -> "Approvals":
        waiting = self.of(request.character)
        for each in waiting:
            if (each.type, each.fields) == (request.type, request.fields):
                raise Queued("That is already waiting for the GM.", each.id)
        require(len(waiting) < MAX_WAITING, f"{MAX_WAITING} of your requests wait for the GM. Let those be answered.")
        return structs.replace(self, requests=(*self.requests, request))

    def claiming(self, claim: Claim) -> "Approvals":
        """A guest has one claim at a time."""
        return structs.replace(self, claims=(*self.unclaimed(claim.guest).claims, claim))

    def unclaimed(self, guest: str) -> "Approvals":
        return structs.replace(self, claims=tuple(each for each in self.claims if each.guest != guest))

    def waiting_as(self, id: str) -> Request | Claim:
        for each in self.waiting:
            if each.id == id:
                return each
        raise Refused("That request has already been answered, or taken back.")

    def settled(self, id: str, allowed: bool, reason: str = "", entry: int = 0) -> "Approvals":
        found = self.waiting_as(id)
        character, title = (found.character, found.title) if isinstance(found, Request) else (None, "")
        dropped = [each for each in self.verdicts if each.character == character][: 1 - KEPT_VERDICTS]
        kept = (each for each in self.verdicts if each not in dropped)
        return Approvals(
            self.locked,
            tuple(each for each in self.requests if each is not found),
            (*kept, Verdict(id, character, title, allowed, reason, entry)),
            tuple(each for each in self.claims if each is not found),
        )
