"""The small forms of the Courses screen: general training, and days added or removed."""

from xptui.common.numbers import whole
from xptui.common.refusal import require
from xptui.common.text import count
from xptui.core.command import Command
from xptui.core.seat import Seat
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.systems.spacemaster.commands.courses import MAX_ADJUSTMENT, AdjustCourse, TrainGenerally, course_of
from xptui.systems.spacemaster.rules.levels import MAX_LEVEL, MAX_XP, level_of, xp_to_reach
from xptui.systems.spacemaster.state import SpaceMaster
from xptui.systems.spacemaster.views.quote import earned_in


def _level(text: str) -> int:
    return whole(text, "The level to reach", 0, MAX_LEVEL, "level")


def _xp(text: str) -> int:
    return whole(text, "The XP to gain", 1, MAX_XP, "xp")


class GeneralTraining:
    """To a level, for some XP, or for as long as there is time. Left blank, it is to the next level."""

    def __init__(self, seat: Seat, character: str, level: int | None = None) -> None:
        self.seat, self.character = seat, character
        fields = [
            Field("level", "To level", str(level or ""), placeholder="the next", note=self._lacking),
            Field("xp", "or XP to gain", note=lambda text: f"to level {level_of(self._had + _xp(text))}"),
            Field("free", "or days free", note=self._earning),
        ]
        intro = [f"Level {level_of(self._had)}, with {self._had:,} XP."]
        title = f"General training for {seat.state.name_of(character)}"
        self.form = FormView[Command](title, fields, self._command, intro)

    @property
    def _had(self) -> int:
        """With what any general training under way would keep, since that is broken off first."""
        state = self.seat.state
        sheet = SpaceMaster.of(state).sheet(self.character)
        return sheet.xp + (sheet.course.xp_so_far(state.day) if sheet.course else 0)

    def _lacking(self, text: str) -> str:
        level = _level(text) if text else level_of(self._had) + 1
        return f"{xp_to_reach(level, self._had):,} XP to level {level}"

    def _earning(self, free: str) -> str:
        days, xp = earned_in(self.seat.state, self.character, free)
        return f"{count(days, 'study day')}: {xp:,} XP, level {level_of(self._had + xp)}"

    def _command(self, values: Values) -> TrainGenerally:
        require(not (values["level"] and values["xp"]), "Give a level or the XP to gain, not both.", "xp")
        in_time = earned_in(self.seat.state, self.character, values["free"])[1] if values["free"] else None
        if values["xp"]:
            return TrainGenerally(self.character, xp=_xp(values["xp"]))
        if values["level"] or in_time is None:
            return TrainGenerally(self.character, _level(values["level"] or str(level_of(self._had) + 1)))
        require(in_time, "None of those days is a study day. Give more of them.", "free")
        return TrainGenerally(self.character, xp=in_time)


def adjustment(seat: Seat, character: str) -> FormView[Command]:
    def days(text: str) -> int:
        return whole(text, "The change in study days", -MAX_ADJUSTMENT, MAX_ADJUSTMENT, "days")

    def outcome(text: str) -> str:
        after = seat.preview(AdjustCourse(character, days(text), "To be given")).state
        course = SpaceMaster.of(after).sheet(character).course
        if not course:
            return "finishes it today"
        return f"{count(course.days, 'study day')}, to {after.calendar.show(course.last_day)}"

    course = course_of(seat.state, character)
    fields = [
        Field("days", "Study days", needed=True, placeholder="10 or -10", note=outcome),
        Field("note", "Why", needed=True, placeholder="For the GM's ledger alone"),
    ]
    return FormView(
        f"Add or remove days for {seat.state.name_of(character)}",
        fields,
        lambda values: AdjustCourse(character, days(values["days"]), values["note"]),
        [f"{course.studied(seat.state.day):,} of {count(course.days, 'study day')} are done."],
    )
