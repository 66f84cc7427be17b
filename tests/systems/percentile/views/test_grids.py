"""One grid for a character, in several processes at once."""

import pytest

from tests.helpers import begin, seat_at
from tests.systems.percentile.evening import Evening
from xptui.common.refusal import Refused
from xptui.core.journal.undo import Undo
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued
from xptui.core.sharing.shared_draft import merged
from xptui.systems.percentile.commands.placing import NewSkill
from xptui.systems.percentile.views.grids import Grids
from xptui.systems.percentile.views.waiting import Batch, batches
from xptui.systems.percentile.views.worksheet import DiceLine


class Window:
    """As if in a process of its own. It goes on from what it last looked at."""

    def __init__(self, evening, actor):
        self.seat = Seat(seat_at(evening.folder.store("test")).campaign, actor)
        self.grids, self.batch = Grids(self.seat), Batch(evening.mira, 1)
        self.look()

    def look(self):
        self.seat.campaign.refresh()
        self.work = self.grids.open(self.batch)
        return self.work

    def keep(self):
        self.grids.keep(self.work)
        self.seat.campaign.worker.submit(int).result()

    def place(self, skill, rolls, pool="character"):
        self.work.place(skill, pool, rolls)
        self.keep()

    def type(self, skill, *dice):
        self.work.enter_dice(skill, dice)
        self.keep()

    def roll(self):
        return self.seat.run(self.grids.attempt(self.work))


@pytest.fixture
def e(folder):
    e = Evening(begin("percentile", library=folder))
    e.folder, e.sword, e.whittling = folder, e.skill("Sword", e.mira), e.skill("Whittling", e.mira)
    e.one, e.two, e.player = Window(e, e.gm.actor), Window(e, e.gm.actor), Window(e, e.ann.actor)
    return e


def dice_of(outcome):
    return [die.value for skill in outcome.events[-1].skills for die in skill.dice()]


def test_two_changes_to_a_list_are_both_kept():
    assert merged((1, 2, 3), (1, 9, 3), (1, 2, 3, 4)) == (1, 9, 3, 4)
    assert merged((1, 2), (2,), (1, 2, 2)) == (2, 2)
    assert merged((), (5,), (5,)) == (5, 5)


def test_what_three_windows_type_unseen_by_each_other_is_all_there(e):
    e.player.place(e.sword, 3)
    e.one.look(), e.two.look()
    e.one.type(e.sword, 71)
    e.two.type(e.sword, 32, 99)
    e.player.place(e.whittling, 2)
    assert e.player.look().command == e.one.look().command
    assert dice_of(e.one.roll())[:3] == [71, 32, 99] and e.one.work.placings[e.whittling].rolls == 2


def test_a_line_of_dice_that_is_typed_over_leaves_another_windows_dice_alone(e):
    e.one.place(e.sword, 4)
    line = DiceLine(e.one.work, e.sword)
    e.two.look()
    e.two.type(e.sword, 50)
    for dice in ([71], [71, 32], [17, 32]):
        line.enter(e.one.look(), dice)
        e.one.keep()
    assert sorted(e.two.look().placings[e.sword].dice) == [17, 32, 50]


def test_a_player_rolls_under_the_gms_marks_and_cannot_set_them(e):
    e.player.work.toggle_used(e.whittling)
    with pytest.raises(Refused, match="Only the GM marks"):
        e.player.keep()
    with pytest.raises(Refused, match="just changed"):
        e.player.roll()
    e.one.work.toggle_used(e.whittling)
    e.one.keep()
    assert e.whittling in e.player.look().used
    e.player.place(e.sword, 2)
    assert e.whittling in e.player.roll().events[-1].used


def test_the_gms_dice_are_not_a_players_to_type_move_or_roll_over(e):
    e.player.place(e.sword, 3)
    with pytest.raises(Refused, match="The GM types dice"):
        e.player.type(e.sword, 100)
    e.player.look(), e.one.look()
    e.one.type(e.sword, 1)
    with pytest.raises(Refused, match="The GM is typing your dice"):
        e.player.roll()
    e.player.place(e.sword, 0)
    assert e.player.look().placings[e.sword].rolls == 3
    with pytest.raises(Refused, match="The GM types dice"):
        e.player.place(e.sword, 0)
    with pytest.raises(Refused, match="another player's"):
        e.player.grids.open(Batch(e.tobin, 1))


def test_a_grid_is_rolled_once_and_dice_that_come_too_late_are_kept(e):
    e.player.place(e.sword, 3)
    e.one.look(), e.two.look()
    e.player.roll()
    with pytest.raises(Refused, match="just been made"):
        e.two.roll()
    e.one.type(e.sword, 71, 32)
    assert e.one.grids.stored(e.one.batch).late and not e.one.look().command.placings
    e.one.seat.run(Undo())
    assert e.one.look().placings[e.sword].dice == (71, 32)


def test_a_players_new_skill_waits_for_the_gm_who_sees_each_stage(e):
    def stage():
        e.one.look()
        return e.one.grids.progress(batches(e.one.seat.state, e.gm.actor))

    assert stage() == {}
    e.player.place(e.player.work.add(NewSkill("Juggling", "physical", "At the fair")), 2)
    assert stage() == {e.mira: "placing"}
    with pytest.raises(Queued):
        e.player.roll()
    assert stage() == {e.mira: "asks"}
    with pytest.raises(Refused, match="wait for your approval"):
        e.one.place(e.sword, 1)
    (request,) = e.one.seat.approvals.requests
    assert "Juggling is a new skill: “At the fair”" in str(request.question)
    e.one.seat.run(e.one.seat.allowing(request))
    assert stage() == {e.mira: "rolled"} and not e.player.look().command.placings


def test_an_edit_shows_at_once_while_another_program_holds_the_lock(e):
    with e.two.seat.campaign.exclusive():
        e.one.work.place(e.sword, "character", 2)
        e.one.grids.keep(e.one.work)
        assert e.one.grids.open(e.one.batch).placings[e.sword].rolls == 2
    e.one.place(e.whittling, 1)
    assert e.two.look().command.placed("character") == 3
