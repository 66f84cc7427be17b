"""A character's exp, line by line. The running balance is worked back from today's, so it follows every undo."""

from collections.abc import Iterator

from msgspec import Struct

from xptui.core.journal.pages import mark
from xptui.core.party import SheetEdited
from xptui.core.seat import Seat
from xptui.systems.anime.events.exp import Column, ExpMoved
from xptui.systems.anime.state import Anime, Sheet

_KINDS = ("award", "party", "spent in play", "spent for good")


class Posting(Struct, frozen=True):
    entry: int
    run: int
    what: str
    column: Column | None
    """None for a balance that the GM wrote on the sheet."""
    amount: int
    balance: int


def account(seat: Seat, character: str) -> Iterator[Posting]:
    """Newest first, found as needed. Only the GM and the character's own player may read it."""
    if not _may_read(seat, character):
        return
    history = seat.campaign.history
    state = history.state
    sheet = Anime.of(state).sheets.get(character)
    if sheet is None:
        return
    balance = sheet.exp
    for heading in history.log.newest_first(mark("about", character)):
        if character not in heading.about or heading.kind not in _KINDS or heading.n in history.undone:
            continue
        for event in reversed(history.log[heading.n].events):
            if isinstance(event, ExpMoved) and event.character == character:
                yield Posting(heading.n, heading.run, event.what(state), event.column, event.amount, balance)
                balance -= event.change
            elif isinstance(event, SheetEdited) and (event.character, event.book) == (character, Anime.key):
                for before in (each.before for each in event.changes if each.before and each.before.id == "exp"):
                    was = int(before.value)
                    what = "Written on the sheet" + (f", in place of {was:,}" if was else "")
                    yield Posting(heading.n, heading.run, what, None, balance - was, balance)
                    balance = was


def left_by(seat: Seat, entry: int) -> dict[str, Sheet]:
    """The sheets whose exp an entry moved, as it left them, for those whose account this seat may read."""
    history = seat.campaign.history
    moved = [event.character for event in seat.ledger.events(entry) if isinstance(event, ExpMoved)]
    moved = [id for id in moved if _may_read(seat, id)]
    if not moved or entry in history.undone:
        return {}
    game = Anime.of(history.state_after(entry))
    return {id: game.sheet(id) for id in moved}


def _may_read(seat: Seat, character: str) -> bool:
    return seat.actor.is_gm or seat.actor.character == character
