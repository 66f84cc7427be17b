"""What a seat is told of the others at its campaign: who is connected, the lock, and requests and their answers."""

from xptui.common.text import count
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import MAX_WAITING, Verdict
from xptui.core.views import look, requests
from xptui.core.views.styled import Styled
from xptui.core.views.undo import taken_back

_HEARD = "heard"


def badge(seat: Seat) -> Styled:
    """For the header."""
    approvals, hosted = seat.approvals, seat.campaign.shared.hosted.read()
    return look.join(
        look.warn(look.strong(count(len(approvals.waiting), "request"))) if approvals.waiting else "",
        look.warn("locked") if approvals.locked else "",
        look.good(f"● {len(hosted.guests)} joined") if hosted.live and seat.actor.is_gm else "",
        gap=look.muted(" · "),
    )


def oldest_request(seat: Seat) -> str:
    """What the GM is asked, if anything."""
    waiting = seat.approvals.waiting if seat.actor.is_gm else ()
    return requests.headline(waiting[0], seat.state) if waiting else ""


def answer_line(seat: Seat, verdict: Verdict) -> Styled:
    """The GM's yes with what it did, or no with its reason."""
    if not verdict.allowed:
        reason = f": “{verdict.reason}”" if verdict.reason else "."
        return look.error(f"The GM said no{f' to {verdict.title}' if verdict.title else ''}{reason}")
    record = seat.ledger.record(verdict.entry) if 0 < verdict.entry <= len(seat.ledger) else None
    return look.done("The GM said yes:", record.summary if record else verdict.title)


class News:
    """Tells a guest each answer once, even one that came while they were away."""

    def __init__(self, seat: Seat, claim: str | None = None) -> None:
        """`claim` is the id of their “I play Mira”, if that waits."""
        self._seat, self._claim = seat, claim
        self._locked = seat.approvals.locked
        self._read = len(seat.ledger)
        self._heard = seat.draft(_HEARD, str) if seat.actor.characters else None

    def of_the_ledger(self) -> look.Text:
        """For a player, what of theirs has been undone or corrected since this was last asked."""
        since, self._read = self._read, len(self._seat.ledger)
        return taken_back(self._seat, since) if self._seat.actor.role == "player" and since < self._read else ""

    def take(self) -> look.Text:
        """A line about what has changed, or nothing."""
        seat = self._seat
        approvals, was_locked = seat.approvals, self._locked
        self._locked = approvals.locked
        if seat.actor.is_gm:
            return ""
        if self._claim and (verdict := seat.campaign.shared.approvals.read().verdict(self._claim)):
            self._claim = None
            return "" if verdict.allowed else answer_line(seat, verdict)
        verdicts = approvals.verdicts
        if verdicts and verdicts[-1].request != self._heard:
            last = max((at for at, each in enumerate(verdicts) if each.request == self._heard), default=-1)
            self._heard = verdicts[-1].request
            seat.keep_draft(_HEARD, self._heard)
            unheard = sorted(verdicts[last + 1 :][-MAX_WAITING:], key=lambda each: each.allowed)
            lines = look.join(*(answer_line(seat, each) for each in unheard), gap=" ")
            return lines if unheard[0].allowed else look.bad(lines)
        if approvals.locked != was_locked and seat.actor.characters:
            return look.warn("The GM has locked spending.") if self._locked else look.good("Spending is open again.")
        return ""
