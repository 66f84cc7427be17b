"""What holds on every page of a player's, shown in the shop."""

import asyncio

import pytest

from tests.systems.anime.table import hero, sheet
from xptui.common.key_names import key_for
from xptui.core.journal.undo import Undo
from xptui.core.views import look
from xptui.serve.web.drawing import html
from xptui.systems.anime.commands.spending import Spend


@pytest.fixture
def mira(gm):
    return hero(gm)


async def test_a_form_that_is_posted_twice_spends_once(serve, gm, mira):
    phone = await (await serve(gm)).player(mira, "/in-play")
    await phone.press("Shift own damage")
    await phone.post(None, **{"f-quantity": "5"})
    assert "Leaves 1,990 of 2,000 exp" in phone.text
    url, (_, values) = str(phone.url), phone.form("Spend")
    await asyncio.gather(phone.post(url, **values), phone.post(url, **values))
    await phone.post(url, **values)
    assert sheet(gm, mira).exp == 1990 and "1,990 exp" in phone.text


async def test_a_mistake_is_named_at_its_field_and_what_was_typed_stays(serve, gm, mira):
    phone = await (await serve(gm)).player(mira, "/in-play")
    await (await phone.press("Shift own damage")).press("Spend", quantity="lots")
    assert phone.status == 422 and 'value="lots"' in phone.html and "aria-invalid" in phone.html
    await phone.press("Spend", quantity="5000")
    assert "8,000 more than" in phone.text and sheet(gm, mira).exp == 2000


async def test_figures_that_changed_unseen_are_not_paid(serve, gm, mira):
    site = await serve(gm)
    phone, tablet = await site.player(mira, "/for-good"), await site.player(mira, "/for-good")
    await phone.press("Add Strength")
    await tablet.press("Add Logic")
    assert "The figures have changed" in (await phone.press("Pay")).text and sheet(gm, mira).exp == 2000
    await phone.press("Pay")
    assert "The cart is empty" in (await tablet.press("Pay")).text
    assert sheet(gm, mira).exp == 1960


async def test_the_lock_a_request_and_its_answers_reach_the_page(serve, gm, mira):
    site = await serve(gm)
    phone = await site.player(mira, "/for-good")
    site.controls.lock_spending(True)
    assert "locked spending" in (await (await phone.press("Add Strength")).press("Pay")).text
    for hp in ("-7", "-8"):
        await phone.get("/in-play?form=hp")
        assert "has been sent" in (await phone.press("Save", hp=hp)).text
    assert "Waiting for the GM" in (await phone.press("Requests")).text
    site.controls.turn_down(gm.approvals.requests[1].id, "It missed")
    gm.run(gm.allowing(gm.approvals.requests[0]))
    await phone.get()
    assert "It missed" in phone.text and "The GM said yes" in phone.text and sheet(gm, mira).hp.current == 23


async def test_a_link_to_what_is_gone_and_a_made_up_action_are_refused_in_words(serve, gm, mira):
    phone = await (await serve(gm)).player(mira)
    gm.run(Spend(mira, "own-roll"))
    gm.run(Undo())
    for path in ("/in-play?form=spend&key=%00", "/for-good?form=x", "/sheet?form=x"):
        assert "no longer on this page" in (await phone.get(path)).text
    for at, action in enumerate(("", "end x", "add", "remove 0", "pay", "round")):
        for path in ("/in-play", "/for-good"):
            assert "✗" in (await phone.post(path, once=f"{at}{path}", do=action)).text
    assert sheet(gm, mira).exp == 2000


def test_a_views_drawings_become_html_and_its_text_stays_text():
    line = look.join(look.terminal_only("Press p. "), look.strong("<b>"), look.gauge(3, 4, 10), look.figure("HP", 7))
    assert html(line + f". Press {key_for('roster.new', 'n')} to add one.") == (
        '<span class="strong">&lt;b&gt;</span><meter class="primary" value="3" max="4"></meter>'
        '<span class="figure"><span class="muted">HP</span>\xa0<span class="strong">7</span></span>.'
    )
