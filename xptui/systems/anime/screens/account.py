"""One character's exp, newest first, with the running balance."""

from collections.abc import Iterator
from itertools import islice

from xptui.common.refusal import Refused
from xptui.common.text import search
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.anime.screens.pane import Pane
from xptui.systems.anime.views.account import Posting, account
from xptui.systems.anime.views.sheet import totals, trend
from xptui.ui.flow import meanwhile
from xptui.ui.widgets.endless import Endless

_SEARCHED = 1000
_COLUMNS = (
    Column("Run", 3, right=True),
    Column("What for", 24, grow=1, most=76),
    Column("Earned", 6, right=True),
    Column("In play", 8, right=True),
    Column("For good", 9, right=True),
    Column("Balance", 8, right=True),
)


class Account(Pane):
    title = "Account"
    personal = False

    def __init__(self) -> None:
        self.postings: Endless[Posting] = Endless(*_COLUMNS)
        super().__init__(self.postings)

    def fill(self) -> None:
        postings, wanted = account(self.app.seat, self.character), self.search.value
        asked = (self.character, wanted)

        def found(matches: list[Posting] | Refused) -> None:
            if asked == (self.character, self.search.value) and not isinstance(matches, Refused):
                self.postings.empty = f"Nothing matches in the latest {_SEARCHED:,} lines. Press Esc."
                self.postings.draw_from(iter(matches), _row)
                self.on_rows_moved()

        if wanted and self.shop.may_shop:
            meanwhile(
                self, lambda: [each for each in islice(postings, _SEARCHED) if search(wanted, [each.what])], found
            )
        else:
            self.postings.empty = "Nothing yet. Press x to award exp." if self.shop.may_shop else self.shop.why_not
            self.postings.draw_from(postings, _row)

    def explain(self) -> Iterator[look.Text]:
        if self.shop.may_shop:
            sheet, posting = self.sheet, self.postings.key
            name = look.strong(self.shop.state.name_of(self.character))
            yield look.join(name, look.accent(f"{sheet.exp:,} exp"), trend(sheet, 40), gap="  ")
            yield totals(sheet)
            yield look.muted(f"#{posting.entry} {posting.what}" if posting else "")

    def action_choose(self) -> None:
        pass


def _row(posting: Posting) -> Row:
    change = f"{posting.amount if posting.column == 'earned' else -posting.amount:+,}".replace("-", "−")
    shown = (look.good if change.startswith("+") else look.warn)(change)
    cells = [shown if posting.column == each else "" for each in ("earned", "spent_in_play", "spent_for_good")]
    what = posting.what[:1].upper() + posting.what[1:]
    return [look.muted(str(posting.run)), what, *cells, look.strong(f"{posting.balance:,}")]
