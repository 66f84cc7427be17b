"""What a player is quoted is what the GM would be, or nothing."""

import pytest

from tests.helpers import sample
from tests.stories.secretive import secretive
from xptui.core.actor import Actor
from xptui.core.seat import Seat
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views import planner


def figures(state, character, skill):
    options = planner.for_days(state, character, skill, 14)
    return {(each.teacher, each.pace.danger): (each.pace.minutes, *each[2:]) for each in options if each.course.known}


@pytest.mark.parametrize("hidden", [False, True], ids=["public teachers", "hidden teachers"])
def test_each_line_of_a_players_plan_is_a_line_of_the_gms(hidden):
    gm, taught = secretive()[0] if hidden else sample(), set()
    for character in gm.state.party:
        player = Seat(gm.campaign, Actor("player", "Ann", character.id))
        for skill in Percentile.of(gm.state).studies(character.id):
            theirs, gms = (figures(seat.state, character.id, skill.name) for seat in (player, gm))
            assert theirs and theirs == {key: gms.get(key) for key in theirs}
            taught |= {teacher for teacher, _ in theirs if teacher}
    assert not any(gm.state.characters[teacher].hidden for teacher in taught)
    assert hidden or taught
