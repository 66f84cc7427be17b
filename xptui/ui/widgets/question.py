"""A command's question to the GM: an override, an approval, or a choice."""

from textual import events
from textual.app import ComposeResult

from xptui.common.refusal import Refused
from xptui.core.question import YES, Question
from xptui.core.views import look
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.entry import TextEntry
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_TITLES = {"override": "The rules say no", "approval": "The GM's approval", "question": "Before going on"}


async def confirmed(app: Xptui, text: str, choice: str = YES, *details: str) -> bool:
    return await app.ask(QuestionDialog(Question("", text, details, (choice,)))) is not None


class QuestionDialog(Dialog[str]):
    BINDINGS = keys("question", ("enter", "answer", "go ahead", "Go ahead with this answer"))

    def __init__(self, question: Question, typed: str = "") -> None:
        super().__init__(_TITLES[question.kind], classes="-warning")
        self.question = question
        self.choices: Rows[str] = Rows(classes="options", click_enters=True)
        self.choices.show({choice: [choice] for choice in question.choices})
        self.typed = TextEntry(typed, "The ledger keeps the reason" if question.kind == "override" else "")
        self.typed.select_on_focus = False

    def body(self) -> ComposeResult:
        details = [look.join(look.warn("• "), detail) for detail in self.question.details]
        text = [look.strong(self.question.text)]
        yield Prose(*(text + details if self.question.kind == "question" else details + text), classes="intro")
        yield self.choices if self.question.choices else self.typed

    def on_mount(self) -> None:
        if self.question.problem:
            self.show_refusal(Refused(self.question.problem))

    def on_key(self, event: events.Key) -> None:
        if len(self.question.choices) == 1 and event.key in ("y", "n"):
            event.stop()
            self.close(self.question.choices[0] if event.key == "y" else None)

    def action_answer(self) -> None:
        self.close(self.choices.key if self.question.choices else self.typed.value)
