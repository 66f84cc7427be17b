"""xptui itself, as several people have it over SSH at once."""

import gc
import weakref

import pytest

from tests.helpers import add
from tests.serve.ssh.clients import until
from tests.systems.spacemaster.commands.test_development import levelled
from xptui.serve.ssh.apps import app_for
from xptui.systems.anime.state import Anime

RIGHT = "\x1b[C"


@pytest.fixture
def shoppers(gm):
    return [add(gm, name, player=f"{name}'s player", anime={"exp": 30, "Strength": 50}) for name in ("Mira", "Tobin")]


async def with_a_cart(hosting, key):
    client = await hosting.join(key)
    await client.sees("Tobin")
    await client.press("s", "In play")
    await client.press(RIGHT, "Cart")
    await client.press("1\r", "Total 20 exp")
    return client


def exp(gm, character):
    return Anime.of(gm.state).sheet(character).exp


async def test_two_players_buy_at_once_and_the_table_sees_both(hosting, gm, shoppers):
    await hosting.start(app_for)
    table, entries = await hosting.join(), len(gm.ledger)
    for client in [await with_a_cart(hosting, hosting.key("player", id)) for id in shoppers]:
        client.send("p")
    await table.sees("Mira bought +1 Strength for 20 exp", "Tobin bought +1 Strength for 20 exp")
    assert [exp(gm, id) for id in shoppers] == [10, 10]
    assert {gm.ledger.record(entries + n).by for n in (1, 2)} == {"Mira's player", "Tobin's player"}


async def test_a_player_develops_a_level_and_the_table_sees_it(hosting, gm):
    sam = levelled(gm)
    await hosting.start(app_for)
    table, client = await hosting.join(), await hosting.join(hosting.key("player", sam))
    await table.sees("DP")
    await client.sees("Sam")
    await client.press("c", "Press v")
    await client.press("v", "34 of 34 DP left")
    await client.press("\r", "29 of 34 DP left")
    await client.press("p", "would be lost")
    client.send("\r")
    await table.sees("Sam developed level 2: Gunnery +1")


async def test_two_connections_of_one_player_cannot_spend_the_same_exp_twice(hosting, gm, shoppers):
    await hosting.start(app_for)
    key, entries = hosting.key("player", shoppers[0]), len(gm.ledger)
    both = [await hosting.join(key) for _ in range(2)]
    for client in both:
        await client.sees("Tobin")
        await client.press("s", "In play")
        await client.press("40", "Leaves 10 exp")
    for client in both:
        client.send("\r")

    def answers():
        return sorted(client.text.splitlines()[-2].strip()[:1] for client in both)

    await until(lambda: answers() == ["✓", "✗"], answers)
    assert (exp(gm, shoppers[0]), len(gm.ledger)) == (10, entries + 1)


async def test_a_cart_outlasts_a_dropped_link_and_is_no_one_elses(hosting, gm, shoppers):
    await hosting.start(app_for)
    key = hosting.key("player", shoppers[0])
    (await with_a_cart(hosting, key)).connection.abort()
    await until(lambda: not hosting.guests.present)
    again, remote_gm = await hosting.join(key), await hosting.join(hosting.key("gm"))
    for client in (again, remote_gm):
        await client.sees("Tobin")
        await client.press("s", "In play")
        await client.press(RIGHT, "Cart")
    await again.sees("Total 20 exp")
    assert "Total 20 exp" not in remote_gm.text and exp(gm, shoppers[0]) == 30


async def test_nothing_holds_the_app_of_a_client_that_has_left(hosting, shoppers):
    await hosting.start(app_for)
    client = await with_a_cart(hosting, hosting.key("player", shoppers[0]))
    app = weakref.ref(hosting.apps.pop())
    client.send("q")
    await client.is_shown_out()
    client.connection.abort()

    def collected():
        gc.collect()
        return app() is None

    await until(collected)
