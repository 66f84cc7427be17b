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

MAX_WAITING = 5
"""For one character."""
KEPT_VERDICTS = 20


class Queued(Refused):
    """Nothing was written. The command now waits for the GM, who will carry it out or turn it down."""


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


class Verdict(Struct, frozen=True):
    request: str
    character: str | None
    title: str
    allowed: bool


class Approvals(Struct, frozen=True):
    locked: bool = False
    requests: tuple[Request, ...] = ()
    """Oldest first."""
    verdicts: tuple[Verdict, ...] = ()

    def seen_by(self, actor: Actor) -> "Approvals":
        """A player learns that their requests wait, but not their dice nor what the GM is asked."""
        if actor.is_gm:
            return self
        requests = tuple(
            structs.replace(each, seed=0, question=Question("", "")) for each in self.of(actor.character or "")
        )
        return Approvals(
            self.locked, requests, tuple(each for each in self.verdicts if each.character == actor.character)
        )

    def of(self, character: str | None) -> list[Request]:
        return [each for each in self.requests if each.actor.character == character]

    def plus(self, request: Request) -> "Approvals":
        waiting = self.of(request.actor.character)
        if any((each.type, each.fields) == (request.type, request.fields) for each in waiting):
            raise Queued("That is already waiting for the GM.")
        require(len(waiting) < MAX_WAITING, f"{MAX_WAITING} of your requests wait for the GM. Let those be answered.")
        return structs.replace(self, requests=(*self.requests, request))

    def settled(self, id: str, allowed: bool) -> "Approvals":
        for request in self.requests:
            if request.id == id:
                verdict = Verdict(id, request.actor.character, request.title, allowed)
                left = tuple(each for each in self.requests if each is not request)
                return Approvals(self.locked, left, (*self.verdicts, verdict)[-KEPT_VERDICTS:])
        raise Refused("That request has already been answered.")
