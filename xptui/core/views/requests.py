"""What waits for the GM's yes or no, as the GM reads it."""

from collections.abc import Iterator

from xptui.core.sharing.approvals import Claim, Request
from xptui.core.state import State
from xptui.core.views import look


def asker(request: Request | Claim) -> str:
    return request.name if isinstance(request, Claim) else request.actor.name


def headline(request: Request | Claim, state: State) -> str:
    if isinstance(request, Claim):
        return f"{request.name} asks to play {state.name_of(request.key.character or '')}"
    return f"{request.actor.name} asks: {request.title}"


def in_brief(request: Request | Claim, state: State) -> str:
    if isinstance(request, Claim):
        return f"“I play {state.name_of(request.key.character or '')}”, from {request.address}"
    return " ".join(request.question.details) or request.question.text


def in_full(request: Request | Claim, state: State) -> Iterator[look.Text]:
    yield look.strong(headline(request, state))
    if isinstance(request, Claim):
        played = state.characters.get(request.key.character or "")
        player = played.player if played else ""
        yield f"They joined from {request.address}." + (f" The roster's player is {player}." if player else "")
        yield look.muted("Anyone can give any name, so say yes only if you know who it is.")
        return
    yield from (look.join(look.warn("• "), detail) for detail in request.question.details)
    if not request.rolled:
        yield from (look.muted(str(line)) for line in request.shown)
    yield request.question.text
