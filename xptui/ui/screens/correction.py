"""The dialog that corrects an entry, for every system."""

from collections.abc import Callable
from functools import partial

from xptui.core.journal.corrections import Correct
from xptui.core.seat import Outcome
from xptui.core.views.correction import RULES, Correction, explain
from xptui.core.views.dialogs import FormView
from xptui.ui.app import Xptui
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.form import CommandForm


class CorrectionForm(CommandForm):
    DEFAULT_CSS = stylesheet("correction")
    RULES = RULES

    def __init__(
        self, form: FormView[Correct], first: str, choices: Callable[[Correct], FormView[Correct] | None] | None = None
    ) -> None:
        super().__init__(*form, explain=explain)
        self._form, self._first, self._choices = form, first, choices
        self.add_class("-large")
        self.preview.can_focus = True

    def focus_first(self) -> None:
        self.set_focus(self.fields.inputs[self._first])

    async def finish(self) -> Outcome | None:
        command = self._form.read(self.fields.values)
        if self._choices and (more := await self.app.patiently(partial(self._choices, command))):
            return await self.app.ask(CorrectionForm(more, more.fields[0].key))
        return await super().finish()


async def correct(app: Xptui, entry: int, search: str = "") -> None:
    view = await app.patiently(partial(Correction, app.seat, entry))
    await app.ask(CorrectionForm(view.form, view.field_for(search), view.choices))
