"""The pages that a player has in every system."""

from itertools import islice

from xptui.core.growth.reading import Growth
from xptui.core.journal.wording import Filter, Record
from xptui.core.registry import SYSTEMS
from xptui.core.views import look, roster
from xptui.core.views.growth import character, pace, party, trait
from xptui.core.views.ledger_lines import styled_lines
from xptui.core.views.lists import SheetView
from xptui.core.views.presence import answer_line
from xptui.serve.web.page import Page, Tab

_ENTRIES = 40
_ROWS = 300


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


class GrowthPage(Sheet):
    name, title, template = "growth", "Growth", "growth.html"

    def open(self) -> None:
        super().open()
        growth, id = Growth.of(self.seat, self.system), self.character
        self.views = {"": "Mine", "pace": "Pace"} | {
            key: f"Party: {title}" for key, title in party.titles(growth).items()
        }
        self.of = self.query["of"] if self.query.get("of") in self.views else ""
        chosen = growth.traits(id).get(self.query.get("trait", ""))
        self.lists_traits = not (self.of or chosen)
        if chosen:
            self.view = trait.trait_view(growth, id, chosen)
        elif self.of:
            self.view = pace.pace_view(growth, id) if self.of == "pace" else party.party_view(growth, self.of, id)
        else:
            self.view = character.character_view(growth, id)
        self.rows = {key: self.view.table.row(key) for key in self.view.table.keys[:_ROWS]}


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


SHEET = Tab("Sheet", "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4 21c0-4 3.5-6 8-6s8 2 8 6", (Sheet, GrowthPage, Ledger))
REQUESTS = Tab("Requests", "M4 5h16v11H10l-4 4v-4H4z", (Requests,), lambda seat, _: len(seat.approvals.requests))
