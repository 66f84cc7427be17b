"""The dialog in which a lesson is added or changed, from the week or from the timeline."""

from xptui.common.refusal import require
from xptui.core.views.bars import Bar, Spot
from xptui.systems.percentile.state import Mishap
from xptui.systems.percentile.state.lessons import Lesson
from xptui.systems.percentile.views import help, timeline, week_edits
from xptui.systems.percentile.views.lesson_form import DATED, LessonView
from xptui.ui.app import Xptui
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.choosers import Chooser
from xptui.ui.widgets.form import CommandForm


class LessonForm(CommandForm):
    DEFAULT_CSS = stylesheet("lesson")
    RULES = help.TRAINING

    def __init__(self, view: LessonView) -> None:
        super().__init__(view.title, view.fields, view.command, (), view.explain, across=2)
        self.view = view
        self.add_class("-large")
        self.preview.can_focus = True

    def focus_first(self) -> None:
        self.set_focus(self.fields.inputs[self.view.first_field])

    def on_fields_edited(self) -> None:
        if isinstance(teacher := self.fields.inputs["teacher"], Chooser):
            teacher.offer(self.view.teachers(self.fields.values["skill"]))


async def add_at(app: Xptui, spot: Spot) -> None:
    require(not app.seat.state.character(spot.character).npc, "An NPC teaches. Add the lesson on a student's line.")
    await app.ask(LessonForm(LessonView(app.seat, timeline.new_booking(app.seat.state, spot), order=DATED)))


async def edit_bar(app: Xptui, bar: Bar) -> None:
    if isinstance(bar.item, Mishap):
        await app.ask(CommandForm(*timeline.injury_form(lambda: app.seat.state, bar.character, bar.item)))
    elif isinstance(bar.item, Lesson):
        booking = week_edits.booking_to_change(app.seat, bar.character, bar.item)
        await app.ask(LessonForm(LessonView(app.seat, booking, bar.item, DATED)))
