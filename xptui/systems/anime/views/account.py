"""A character's exp, line by line. The running balance is worked back from today's, so it follows every undo."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from xptui.common.key_names import app_key, key_for
from xptui.common.text import search
from xptui.core.journal.pages import mark
from xptui.core.seat import Seat
from xptui.core.sheet_edits import SheetEdited
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.anime.events import exp
from xptui.systems.anime.events.exp import ExpMoved
from xptui.systems.anime.state import Anime, Sheet
from xptui.systems.anime.views.sheet import totals, trend
from xptui.systems.anime.views.shop import NOT_YOURS, ShopPage

_SEARCHED = 1000
_KINDS = ("award", "party", "spent in play", "spent for good")


class Posting(Struct, frozen=True):
    entry: int
    run: int
    what: str
    column: exp.Column | None
    """None for a balance that the GM wrote on the sheet."""
    amount: int
    balance: int

    @property
    def title(self) -> str:
        return self.what[:1].upper() + self.what[1:]

    @property
    def change(self) -> look.Text:
        change = f"{self.amount if self.column == 'earned' else -self.amount:+,}".replace("-", "−")
        return (look.good if change.startswith("+") else look.warn)(change)


def account(seat: Seat, character: str) -> Iterator[Posting]:
    """Newest first, found as needed. Only the GM and the character's own player may read it."""
    if not seat.actor.runs(character):
        return
    history = seat.campaign.history
    state = history.state
    sheet = Anime.of(state).sheets.get(character)
    if sheet is None:
        return
    balance = sheet.exp
    for heading in history.newest_first(mark("about", character)):
        if character not in heading.about or heading.kind not in _KINDS or heading.n in history.undone:
            continue
        for event in reversed(history.events(heading.n)):
            if isinstance(event, ExpMoved) and event.character == character:
                yield Posting(heading.n, heading.run, event.what(state), event.column, event.amount, balance)
                balance -= event.change
            elif isinstance(event, SheetEdited) and (event.character, event.book) == (character, Anime.key):
                for before in (each.before for each in event.changes if each.before and each.id == "exp"):
                    was = before["value"]
                    what = "Written on the sheet" + (f", in place of {was:,}" if was else "")
                    yield Posting(heading.n, heading.run, what, None, balance - was, balance)
                    balance = was


def left_by(seat: Seat, entry: int) -> dict[str, Sheet]:
    """The sheets whose exp an entry moved, as it left them, for those whose account this seat may read."""
    history = seat.campaign.history
    moved = [event.character for event in seat.ledger.events(entry) if isinstance(event, ExpMoved)]
    moved = [id for id in moved if seat.actor.runs(id)]
    if not moved or entry in history.undone:
        return {}
    game = Anime.of(history.state_after(entry))
    return {id: game.sheet(id) for id in moved}


class Account(ShopPage):
    """It has `postings` in place of a listing, since there may be very many."""

    title = "Account"
    columns = (
        Column("Run", 3, right=True),
        Column("What for", 24, grow=1, most=76),
        Column("Earned", 6, right=True),
        Column("In play", 8, right=True),
        Column("For good", 9, right=True),
        Column("Balance", 8, right=True),
    )

    @property
    def empty(self) -> str:
        if self.may_shop and self.typed:
            return f"Nothing matches in the latest {_SEARCHED:,} lines. Press {key_for('shop.clear', 'Esc')}."
        return f"Nothing yet. Press {app_key('award', 'x')} to award exp." if self.may_shop else NOT_YOURS

    def postings(self) -> Iterator[Posting]:
        found, wanted = account(self.seat, self.character), self.typed
        return (each for each in islice(found, _SEARCHED) if search(wanted, [each.what])) if wanted else found

    def explain(self, key: Posting | None) -> Iterator[look.Text]:
        if self.may_shop:
            sheet = self.sheet
            yield look.join(look.strong(self.name), look.accent(f"{sheet.exp:,} exp"), trend(sheet, 40), gap="  ")
            yield totals(sheet)
            yield look.muted(f"#{key.entry} {key.what}" if key else "")


def posting_row(posting: Posting) -> Row:
    cells = [posting.change if posting.column == each else "" for each in ("earned", "spent_in_play", "spent_for_good")]
    return [look.muted(str(posting.run)), posting.title, *cells, look.strong(f"{posting.balance:,}")]
