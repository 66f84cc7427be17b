"""The report after an advance of the calendar."""

from textual.app import ComposeResult

from xptui.core.journal.undo import Undo
from xptui.core.seat import Outcome
from xptui.core.views.report import report, report_title
from xptui.core.views.styled import Text
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.prose import Prose

_WIDTH = 71


class Report(Dialog[bool]):
    """Closes with whether the advance is to be undone."""

    DEFAULT_CSS = "Report #report { height: auto; max-height: 80vh; }"
    BINDINGS = keys(
        "report",
        ("enter,escape", "cancel", "close", "Close the report. The ledger keeps it"),
        ("u", "undo", "undo", "Undo the advance"),
    )

    def __init__(self, title: str, lines: list[Text]) -> None:
        super().__init__(title)
        self.lines = Prose(*lines, id="report", focusable=True)

    def body(self) -> ComposeResult:
        yield self.lines

    def action_undo(self) -> None:
        self.close(True)


async def show_report(app: Xptui, outcome: Outcome | None) -> None:
    if not (outcome and outcome.record):
        return
    lines = report(app.seat, outcome.events, min(_WIDTH, app.size.width - 5))
    undo = await app.ask(Report(report_title(app.seat, outcome.events), lines)) if lines else False
    if undo:
        await app.perform(Undo(outcome.record.n))
