"""The pages that a player has in every system."""

from itertools import islice

from xptui.core.journal.wording import Filter, Record
from xptui.core.registry import SYSTEMS
from xptui.core.views import look, roster
from xptui.core.views.ledger_lines import styled_lines
from xptui.core.views.lists import SheetView
from xptui.core.views.presence import answer_line
from xptui.serve.web.page import Page, Tab

_ENTRIES = 40


class Sheet(Page):
    name, title, template = "sheet", "Sheet", "sheet.html"
    keeps = ("system",)

    def open(self) -> None:
        state = self.state
        own = [key for key in state.systems if self.character in state.system_states[key].sheets]
        self.systems = {key: SYSTEMS(key).title for key in own or state.systems[:1]}
        self.system = next((key for key in self.systems if key == self.query.get("system")), next(iter(self.systems)))

    @property
    def sheet(self) -> SheetView:
        return roster.sheet(self.seat, self.state.character(self.character), self.system)


class Ledger(Page):
    name, title, template = "ledger", "Ledger", "ledger.html"

    def open(self) -> None:
        ledger, before = self.seat.ledger, self.query.get("before", "")
        found = ledger.find(Filter(self.character))
        if before.isdecimal() and len(before) < 10:
            found = (number for number in found if number < int(before))
        numbers = list(islice(found, _ENTRIES + 1))
        self.records = [each for each in map(ledger.record, numbers[:_ENTRIES]) if each]
        self.older = self.link(before=numbers[-2]) if numbers[_ENTRIES:] else ""

    def working(self, record: Record) -> list[look.Text]:
        return list(styled_lines(record.lines))


class Requests(Page):
    name, title, template = "requests", "Requests", "requests.html"

    def open(self) -> None:
        self.approvals = self.seat.approvals
        self.answers = [answer_line(self.seat, each) for each in reversed(self.approvals.verdicts)]


SHEET = Tab("Sheet", "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4 21c0-4 3.5-6 8-6s8 2 8 6", (Sheet, Ledger))
REQUESTS = Tab("Requests", "M4 5h16v11H10l-4 4v-4H4z", (Requests,))
