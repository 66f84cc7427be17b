"""What a seat is told of the others at its campaign: who is connected, the lock, and requests and their answers."""

from xptui.common.text import count
from xptui.core.actor import Actor
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Approvals
from xptui.core.views import look
from xptui.core.views.styled import Styled


def badge(seat: Seat) -> Styled:
    """For the header."""
    approvals, hosted = seat.approvals, seat.campaign.shared.hosted.read()
    return look.join(
        look.warn(look.strong(count(len(approvals.requests), "request"))) if approvals.requests else "",
        look.warn("locked") if approvals.locked else "",
        look.good(f"● {len(hosted.guests)} joined") if hosted.live and seat.actor.is_gm else "",
        gap=look.muted(" · "),
    )


def news(actor: Actor, before: Approvals, approvals: Approvals) -> look.Text:
    """A line about what has changed, or nothing."""
    if actor.is_gm:
        asking = [each.actor.name for each in approvals.requests if each not in before.requests]
        return look.warn(f"? {asking[0]} asks for your approval. Press H to answer.") if asking else ""
    for verdict in approvals.verdicts:
        if verdict not in before.verdicts:
            if verdict.allowed:
                return look.good(f"✓ The GM said yes, and it is done: {verdict.title}.")
            return look.error(f"The GM said no: {verdict.title}.")
    if approvals.locked != before.locked:
        return look.warn("The GM has locked spending.") if approvals.locked else look.good("Spending is open again.")
    return ""
