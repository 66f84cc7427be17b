"""Who gets in by a browser, and what keeps everyone else out."""

import asyncio

import pytest

from tests.helpers import add
from tests.serve.ssh.clients import until
from tests.serve.web.clients import Site
from tests.stories.secretive import leaked, secretive
from xptui.common.refusal import Refused
from xptui.core.host_controls import public_origin
from xptui.core.sharing.credentials import Key, Keyring


@pytest.fixture
def mira(gm):
    return add(gm, "Mira", player="Ann", anime={"Exp": 500})


async def test_a_stranger_gets_the_same_form_at_every_address(serve, gm, mira):
    stranger = (await serve(gm)).stranger()
    form = (await stranger.get("/")).html
    assert "The code from the GM" in form and "Mira" not in form and gm.campaign.name not in stranger.text
    for path in ("/table", "/sheet", "/play", "/events", "/in-play", "/nothing"):
        assert ((await stranger.get(path)).status, stranger.html) == (403, form)
        assert not stranger.response.cookies
    assert (await stranger.post("/play", character=mira)).status == 403 and not gm.approvals.waiting


async def test_a_watcher_asks_to_play_and_stays_signed_in_until_removed(serve, gm, mira):
    site = await Site(gm).start()
    phone = await site.watcher()
    assert "Mira" in phone.text and site.hosted.code in phone.text
    assert (await phone.get("/sheet")).url.path == "/table"
    await (await phone.press("I play a character")).press("Mira")
    site.controls.turn_down(gm.approvals.claims[0].id, "Who are you?")
    assert "Who are you?" in (await phone.get()).text and "Waiting" not in phone.text
    assert "Waiting for the GM" in (await phone.press("Mira")).text
    site.controls.allow(gm.approvals.claims[0])
    assert "You play Mira" in (await phone.get()).text and "500 exp" in phone.text

    await site.stop()
    (await serve(gm, port=site.server.port)).sessions = site.sessions
    assert "500 exp" in (await phone.get("/")).text
    site.controls.remove_key(site.controls.keys[0])
    assert "signed this browser out" in (await phone.get()).text
    assert "Mira" not in (await phone.get("/table")).text


async def test_an_invitation_lets_in_gives_a_second_character_and_can_be_withdrawn(serve, gm, mira):
    site, tobin = await serve(gm), add(gm, "Tobin", anime={"Exp": 77})
    phone = await site.player(mira)
    cookie, *_ = phone.response.history[0].cookies.values()
    assert cookie["httponly"] and cookie["samesite"] == "Lax" and cookie.value not in str(gm.campaign.store.notes)
    assert "77 exp" not in (await phone.get(f"/sheet?who={tobin}")).text
    assert "500 exp" in (await phone.post("/join", code=site.hosted.code)).text
    await phone.post("/join", code=site.controls.invite(tobin))
    assert "77 exp" in (await phone.press("Tobin")).text
    for key in site.controls.keys:
        if key.is_invitation:
            site.controls.remove_key(key)
    assert (await phone.get()).status == 403


async def test_a_cookie_is_never_the_gm(serve, gm, mira):
    site = await serve(gm)
    phone = await site.player(mira)
    gm.campaign.shared.keyring.post(Keyring((Key(site.controls.keys[-1].fingerprint, "gm"),)))
    assert [(await phone.get()).status for _ in range(2)] == [403, 403]


async def test_wrong_codes_guests_and_sizes_have_limits(serve, gm, mira):
    site = await serve(gm, by_code=1)
    stranger = site.stranger()
    await site.watcher()
    assert "1 may join by the code" in (await site.watcher()).text
    assert (await stranger.post("/join", code="x" * 20_000)).status == 413 and "16,384 bytes" in stranger.text
    assert [(await stranger.post("/join", code="AAAA")).status for _ in range(5)] == [403] * 4 + [429]
    assert "Too many wrong codes" in (await stranger.post("/join", code=site.hosted.code)).text


async def test_idle_connections_are_limited_and_then_closed(serve, gm):
    site = await serve(gm, connections_by_address=2, request_seconds=0.3)
    opened = [await asyncio.open_connection("127.0.0.1", site.server.port) for _ in range(3)]
    opened[0][1].write(b"POST /join HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n")
    first_lines = [await asyncio.wait_for(reader.readline(), 30) for reader, _ in opened]
    assert [line[9:12] for line in first_lines] == [b"408", b"", b"503"]
    for _, writer in opened:
        writer.close()


async def test_a_foreign_host_or_origin_is_refused_and_a_named_proxy_is_not(serve, gm, mira):
    site = await serve(gm, public="https://table.example.org")
    phone, code = site.stranger(), site.hosted.code
    assert site.hosted.link(code) == f"https://table.example.org/join#{code}"
    for host in ("evil.example", "127.0.0.1.evil.example", "[", ""):
        assert (await phone.get("/", Host=host)).status in (400, 421)
    for origin in ("http://evil.example", "null", "http://127.0.0.1:1", "http://table.example.org"):
        assert (await phone.post("/join", {"Origin": origin}, code=code)).status == 403
    assert not site.guests.present
    assert "default-src 'none'" in phone.response.headers["Content-Security-Policy"]
    await phone.post("/join", {"Origin": "https://table.example.org", "Host": "table.example.org"}, code=code)
    assert all(each["secure"] for each in phone.response.history[0].cookies.values()) and site.guests.present


def test_a_public_address_is_read_as_a_browser_sends_it():
    assert public_origin(" HTTPS://Table.Example.org:443/ ") == "https://table.example.org"
    with pytest.raises(Refused, match="nothing after the name"):
        public_origin("https://example.org/table")


async def test_a_change_is_announced_and_a_vanished_browser_gives_up_its_place(serve, gm, mira):
    site = await serve(gm, away_seconds=0.2, tabs=1)
    phone = await site.watcher()
    async with phone.session.get(f"{site.url}/events") as events:
        await events.content.readuntil(b"data: all\n\n")
        add(gm, "Tobin")
        await asyncio.wait_for(events.content.readuntil(b"data: all\n\n"), 30)
        async with phone.session.get(f"{site.url}/events") as second:
            await asyncio.wait_for(events.read(), 30)
            second.close()
    await until(lambda: not site.guests.present)
    assert "Tobin" in (await phone.get("/table")).text and site.guests.present
    site.controls.dismiss(site.guests.present[0].id)
    assert "dropped this connection" in (await phone.get()).text


async def test_every_page_keeps_secrets_keeps_text_as_text_and_names_no_key(serve):
    (gm, *_), markup = secretive(), '<i x="">{{7*7}}'
    odd = add(gm, markup, player=markup, percentile={markup: 2}, anime={"Exp": 9, markup: 5}, orkfudge={markup: "Fair"})
    site = await serve(gm)
    for character in (gm.state.party[0].id, odd):
        phone, seen, due = await site.player(character), set(), ["/sheet", "/play?more"]
        while due:
            await phone.get(path := due.pop())
            assert phone.status == 200 and "i" not in phone.page.tags and not leaked(phone.html), path
            assert not [each for each in ("Press ", "Enter ", "Esc", "━", "──", "▁", "\ufdd0") if each in phone.text], (
                path
            )
            for link in (each["href"] for each in phone.page.controls if "href" in each):
                if (kind := link.partition("key=")[0]) not in seen:
                    seen.add(kind)
                    due.append(link)
    assert markup in (await phone.get("/table")).text
