"""A player asks, and the GM answers from wherever they are."""

import json

import pytest

from tests.helpers import add, begin, seat_at
from tests.serve.ssh.clients import until
from tests.systems.percentile.evening import Evening
from xptui.core.actor import Actor
from xptui.core.calendar import EndRun
from xptui.core.host_controls import HostControls
from xptui.core.ports import NotSaved
from xptui.core.seat import Seat
from xptui.systems.anime.commands.buying import Order
from xptui.systems.anime.state import Anime
from xptui.systems.anime.state.offers import CUSTOM
from xptui.systems.anime.views.for_good import AnimeCart
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.ui import summons


async def sees(screen, *texts):
    await until(lambda: all(text in screen.text for text in texts), lambda: screen.text)


@pytest.mark.parametrize(
    ("before", "after", "whole"),
    [(("e", *"Mir"), "anda", "Miranda"), (("d", "3", "enter", "4"), "2", "42"), (("a", "enter", "7"), "3", "73")],
    ids=["a dialog", "typed dice", "the wizard"],
)
async def test_the_gm_answers_another_process_in_two_keys_and_goes_on_typing(play, folder, before, after, whole):
    evening = Evening(begin("percentile", library=folder))
    gm = await play(seat_at(folder.store("test")))
    gm.app.chosen = evening.tobin
    await gm.press(*before)
    evening.ask_for_leave()
    await sees(gm, "^g answer", "Ann asks: Rolls")
    screen, entries = gm.app.screen, gm.entries
    await gm.press("ctrl+g", "ctrl+g")
    assert "Sword has 4 experience rolls" in gm.text
    await gm.press("y", *after)
    assert gm.app.screen is screen and whole in gm.text and gm.entries == entries + 1
    await until(lambda: "Ann asks" not in gm.text)


async def test_the_key_that_answers_can_be_remapped_for_dialogs_too(play, folder):
    evening = Evening(begin("percentile"))
    evening.ask_for_leave()
    folder.prefer("keys", json.dumps({"app.anywhere('answer')": "f9"}))
    gm = await play(evening.gm, library=folder)
    await gm.press("e")
    await sees(gm, "f9 answer")
    await gm.press("f9", "n")
    assert not evening.gm.approvals.requests


async def test_a_grid_stays_after_a_no_with_its_reason_and_a_yes_shows_the_dice(play):
    evening = Evening(begin("percentile"))
    gm, ann = await play(evening.gm), await play(evening.ann, "dice")
    await ann.press("4", "r")
    await sees(gm, "Ann asks")
    await gm.press("ctrl+g", "w", *"Spread them", "enter")
    await sees(ann, "The GM said no to Rolls: “Spread them”")
    await ann.press("r")
    await sees(gm, "Ann asks")
    await gm.press("f2", "y")
    await sees(ann, "The dice", "The GM said yes: Mira rolled 4 dice")
    await ann.press("tab")
    assert not any(each.rolls for each in ann.app.screen.board.grid.work.placings.values())


@pytest.fixture
def shopper(gm):
    """Ann, whose cart holds something with no set price."""
    mira = add(gm, "Mira", anime={"exp": 100})
    cart = AnimeCart(ann := Seat(gm.campaign, Actor("player", "Ann", mira)), "anime-carts", Order)
    cart.open(mira)
    cart.add(Order(CUSTOM.key, 1, "", "Weather Sense", 30))
    gm.campaign.worker.submit(int).result()
    return ann


async def test_a_cart_comes_back_with_a_no_and_is_bought_once_with_a_yes(play, gm, shopper):
    ann = await play(shopper, "shop")
    await ann.press("right", "p")
    assert "Waiting for the GM" in ann.text and "Total" not in ann.text
    HostControls(gm).turn_down(gm.approvals.requests[0].id, "Too cheap")
    await sees(ann, "Too cheap", "Total 30 exp")
    await ann.press("p")
    gm.run(gm.allowing(*gm.approvals.requests))
    await sees(ann, "The GM said yes: Mira bought")
    await ann.press("p")
    assert not gm.approvals.requests and "Waiting" not in ann.text
    assert Anime.of(gm.state).sheet(shopper.actor.first).exp == 70


async def test_a_player_who_was_away_finds_the_cart_empty_and_is_told_once(play, gm, shopper):
    ann = await play(shopper, "shop")
    await ann.press("right", "p")
    await ann.stop()
    gm.run(gm.allowing(*gm.approvals.requests))
    back = await play(shopper, "shop")
    await sees(back, "The GM said yes")
    await back.press("right")
    assert "Total" not in back.text
    await back.stop()
    assert "The GM said" not in (await play(shopper)).text


def test_a_yes_that_cannot_be_saved_leaves_the_request_waiting(gm, monkeypatch):
    evening = Evening(gm)
    request = evening.ask_for_leave()

    def full(*_):
        raise NotSaved("The disk is full.")

    monkeypatch.setattr(gm.campaign.store, "write", full)
    with pytest.raises(NotSaved):
        gm.run(gm.allowing(request))
    assert gm.approvals.requests == (request,) and not evening.ann.approvals.verdicts


async def test_after_the_wizard_a_player_is_taken_to_their_grid_once_they_have_stopped_typing(play, monkeypatch):
    monkeypatch.setattr(summons, "QUIET_SECONDS", 0.05)
    evening = Evening(begin("percentile"))
    idle, busy, gm = await play(evening.ann), await play(evening.ann), await play(evening.gm)
    await busy.press("/", "s", "w")
    evening.gm.run(EndRun(2, (evening.mira,), awards=(AwardRolls(30, 0, {evening.mira: 7}),)))
    await sees(idle, "Mira · run 1")
    await sees(busy, "It is your turn on the Dice screen")
    await busy.press("o")
    assert (busy.app.focused.value, gm.app.tab) == ("swo", "roster")
    await busy.press("escape")
    await sees(busy, "Mira · run 1")


@pytest.mark.parametrize("keys", [[], ["v"], ["tab"]], ids=["dice", "summary", "left-overs"])
async def test_a_player_who_stayed_on_the_dice_screen_gets_the_next_runs_grid(play, keys):
    evening = Evening(begin("percentile"))
    ann = await play(evening.ann, "dice")
    await ann.press("g", "r", *keys)
    evening.gm.run(EndRun(2, (evening.mira,), awards=(AwardRolls(30, 0, {evening.mira: 7}),)))
    await sees(ann, "Mira · run 2")


async def test_the_gm_and_a_player_in_two_processes_see_one_grid(play, folder):
    evening = Evening(begin("percentile", library=folder))
    gm, ann = await play(seat_at(folder.store("test")), "dice"), await play(evening.ann, "dice")
    await ann.press("3")
    await sees(gm, "Experience 3/30", "placing")
    await gm.press("enter", *"71 ")
    await sees(ann, "71 ·· ··")
    await ann.press("right", "2", "r")
    assert "The GM is typing your dice" in ann.text
    await sees(gm, "Character 2/10")
    await gm.press(*"32", "escape", "r")
    await sees(ann, "The dice", "71", "32")
