"""Undo where several people write: whose entry it would take, and telling them."""

from xptui.core.event import Corrected, Revised
from xptui.core.journal.undo import undoable
from xptui.core.journal.wording import describe, named_entries
from xptui.core.question import Question
from xptui.core.seat import Seat
from xptui.core.views import look

_LOOKED_BACK = 200


def newest(seat: Seat) -> tuple[dict[str, int], Question | None]:
    """The entries that `u` may mean, by their choices. If the newest is someone else's, there is a question."""
    history, me = seat.campaign.history, seat.actor.name
    standing = undoable(history)
    last = next(standing, None)
    if last is None or (by := history.log[last].by) == me:
        return {"": last} if last else {}, None
    own = next((n for n, _ in zip(standing, range(_LOOKED_BACK), strict=False) if history.log[n].by == me), None)
    choices = ({f"Undo my own, #{own}": own} if own else {}) | {f"Undo #{last}, by {by}": last}
    named = named_entries(history, dict.fromkeys(choices.values(), ""))
    return choices, Question("", f"The newest entry is not yours: {by} made it.", named, tuple(choices))


def taken_back(seat: Seat, since: int) -> look.Text:
    """For a player: what of theirs the entries after this one undid or corrected."""
    history, actor = seat.campaign.history, seat.actor
    told = []
    for entry in history.log.between(since, len(history.log)):
        first = entry.events[0]
        if isinstance(first, Corrected) and (record := seat.ledger.record(entry.n)):
            told.append(f"The GM corrected #{first.original.n}: {'; '.join(map(str, record.lines[1:4]))}")
        for number in first.undone if isinstance(first, Revised) else ():
            lines = describe(history.events(number), seat.state, actor)
            if own := [str(each) for each in lines if each.line.character in actor.characters]:
                told.append(f"The GM undid #{number}: {'; '.join(own[:3])}")
    return look.warn(f"↶ {told[-1]}" + (f" (and {len(told) - 1} more)" if told[1:] else "")) if told else ""
