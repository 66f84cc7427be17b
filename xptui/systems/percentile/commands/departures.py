"""What becomes of a character's lessons and rolls when they die or leave."""

from xptui.common.text import count
from xptui.core.command import Decision
from xptui.systems.percentile.events.rolls import RollsDiscarded, waiting
from xptui.systems.percentile.events.schedule import LessonDropped, LessonLeft, PassiveChosen
from xptui.systems.percentile.state import Percentile


def settle(decision: Decision, character: str, died: bool) -> None:
    """A class goes on without a student, but not without its teacher."""
    game = Percentile.of(decision.state)
    sheet = game.sheet(character)
    while lessons := game.lessons_of(character):
        lesson, name = lessons[0], game.subject(lessons[0])
        decision.emit(LessonLeft(character, lesson, name) if lesson.student(character) else LessonDropped(lesson, name))
    if sheet.passive:
        decision.emit(PassiveChosen(character))
    for run in (*sheet.pools, None) if died else ():
        if rolls := waiting(sheet, run):
            decision.emit(RollsDiscarded(character, run, rolls))
    if sheet.rolls_waiting:
        decision.remark(f"The sheet keeps {count(sheet.rolls_waiting, 'roll')}, in case they come back.")
