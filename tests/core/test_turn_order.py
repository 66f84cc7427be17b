import pytest

from tests.systems.percentile.evening import Evening
from xptui.core.journal.undo import Undo
from xptui.core.sharing.live_turn import Throw, Turn
from xptui.core.views.turn_order import TurnOrder


class Screen:
    def __init__(self, gm):
        self.evening, self.time = Evening(gm), 0
        self.order = TurnOrder(self.evening.table, lambda: self.time)

    def roll(self, character, die):
        self.evening.gm.run(self.evening.placing(of=character, character=1, dice=(die,)))

    def type(self, character, *dice):
        gm = self.evening.gm
        gm.show_turn(Turn("rolling", character, (Throw("Sword", tuple((die, False) for die in dice)),)))
        gm.campaign.worker.submit(int).result()

    def watch(self):
        """Each turn until nothing is left to come, with the seconds for which it is shown."""
        seen = []
        while (now := self.order.now())[1]:
            seen.append(now)
            self.time += now[1]
        return seen


@pytest.fixture
def tv(gm):
    return Screen(gm)


def test_rolls_made_at_once_are_shown_in_turn_and_then_the_partys_gains(tv):
    mira, tobin = tv.evening.mira, tv.evening.tobin
    tv.roll(mira, 100)
    tv.roll(tobin, 1)
    *_, (gains, _) = seen = tv.watch()
    assert [(turn.character, seconds) for turn, seconds in seen] == [(mira, 6), (tobin, 12), (None, 20)]
    assert [(each.label, each.result) for each in gains.throws] == [
        ("Mira", "gained 0.2 in Sword"),
        ("Tobin", "no gain"),
    ]
    tv.time += 3600
    tv.roll(mira, 1)
    assert [(turn.character, seconds) for turn, seconds in tv.watch()] == [(mira, 20)]


def test_an_undone_roll_loses_its_turn(tv):
    tv.roll(tv.evening.mira, 100)
    tv.roll(tv.evening.tobin, 100)
    tv.order.now()
    tv.evening.gm.run(Undo())
    assert [turn.character for turn, _ in tv.watch()] == [tv.evening.mira]


def test_a_players_dice_get_their_turn_while_the_gm_types_and_typed_dice_are_not_held_up(tv):
    mira, tobin = tv.evening.mira, tv.evening.tobin
    tv.type(tobin, "01")
    tv.order.now()
    tv.roll(mira, 100)
    tv.order.now()
    tv.type(tobin, "01", "02")
    assert [(turn.character, seconds) for turn, seconds in tv.watch()] == [(mira, 6)]
    assert tv.order.now()[0].character == tobin
    tv.roll(tobin, 1)
    assert tv.order.now()[0].title == "no gain"
    tv.type(mira, "03")
    assert tv.order.now() == (tv.evening.table.turn, None)
