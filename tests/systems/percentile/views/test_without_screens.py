"""What a browser page does, from the views alone."""

from tests.systems.percentile.training import game, school, skill
from xptui.core.calendar import AdvanceDays
from xptui.systems.percentile.views import dice_grid, week, week_edits
from xptui.systems.percentile.views.grids import Grids
from xptui.systems.percentile.views.lesson_form import LessonView
from xptui.systems.percentile.views.odds import Chances
from xptui.systems.percentile.views.waiting import Batch


def book(s, **typed):
    view = LessonView(s.gm, week_edits.new_booking(s.gm.state, s.mira, 0))
    return view.command({each.key: each.value for each in view.fields} | typed)


def test_a_week_is_planned_and_its_rolls_are_placed_with_odds_and_rolled():
    s = school()
    s.gm.run(book(s, skill="kar", hours="3", teacher=s.master))
    rows, _ = week.grid(s.gm.state, week.days_ahead(s.gm.state, s.gm.actor), 140, 1)
    assert [str(cell).strip() for cell in rows[s.mira]] == ["Mira Voss", *["3 h Karate"] * 6, "·"]

    s.gm.run(AdvanceDays(7))
    karate = skill(s.gm, s.mira, "Karate").id
    work, chances = Grids(s.gm).open(Batch(s.mira, None)), Chances()
    chances.missing(work)()
    assert chances.missing(work) is None
    assert "to gain" in str(next(dice_grid.working(work, chances, karate)))

    work.enter_dice(karate, [100])
    s.gm.run(work.command)
    assert skill(s.gm, s.mira, "Karate").rank >= 33 and not game(s.gm).sheet(s.mira).rolls_waiting
