"""An evening in a real browser. It is skipped where there is no Chromium, unless XPTUI_BROWSER_TESTS is set."""

import asyncio
import json
import re
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.helpers import add, begin
from tests.serve.ssh.clients import Client, connect, until
from tests.serve.web.chromium import chromium, needs_chromium
from tests.systems.anime.table import hero, sheet
from xptui.core.calendar import EndRun
from xptui.core.host_controls import HostControls
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.percentile.commands.awards import AwardRolls

pytestmark = needs_chromium
expect.set_options(timeout=30_000)


@pytest.fixture
async def device():
    """`phone = await device(link)`. An error in a script, or anything that the page's policy blocks, fails the test."""
    errors = []
    async with chromium() as browser:

        async def open(link, width=360, height=640):
            context = await browser.new_context(viewport={"width": width, "height": height}, has_touch=width < 500)
            page = await context.new_page()
            page.on("pageerror", errors.append)
            page.on("console", lambda said: "Content Security" in said.text and errors.append(said.text))
            await page.goto(link)
            return page

        yield open
    assert not errors


@asynccontextmanager
async def xptui_serve():
    words = (sys.executable, "-m", "xptui", "serve", "test", "--port", "0", "--web", "0")
    server = await asyncio.create_subprocess_exec(*words, stdout=asyncio.subprocess.PIPE)
    try:
        yield (await asyncio.wait_for(server.stdout.readuntil(b"--host 0.0.0.0\n"), 60)).decode()
    finally:
        server.terminate()
        await server.wait()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def test_an_evening_with_two_phones_a_tv_and_a_player_over_ssh(device, folder, cli):
    gm = begin("percentile", "anime", library=folder)
    sheets = {"percentile": {"Sword (physical 7)": 2.0}, "anime": {"Exp": 500, "Strength": 60}}
    party = mira, tobin, _ = [add(gm, name, **sheets) for name in ("Mira", "Tobin", "Wren")]
    controls = HostControls(gm)

    def invite(name):
        return json.loads(cli("invite", "test", name, "--json").stdout)

    async with xptui_serve() as said:
        link, port = re.search(r"In a browser +(\S+)\n.*ssh -p (\d+)", said).groups()
        tv = await device(controls.hosted.web, 1920, 1080)
        await tv.get_by_label("The code").press_sequentially(f"{controls.hosted.code.lower()}\n")
        await expect(tv.get_by_role("img", name="QR code")).to_be_in_viewport()

        ann, ben = await device(link), await device(invite("Tobin")["link"])
        await ann.get_by_role("link", name="I play a character").tap()
        await button(ann, "Mira").tap()
        await until(lambda: gm.approvals.claims)
        controls.allow(gm.approvals.claims[0])
        await expect(ann.get_by_role("heading", name="Mira")).to_be_visible()
        await expect(ben).to_have_url(f"{controls.hosted.web}/sheet")

        await ben.get_by_role("link", name="Shop").tap()
        await ben.get_by_role("link", name="Shift own damage").tap()
        await ben.get_by_label("Points").fill("5")
        await button(ben, "Spend").tap()
        await expect(tv.locator("#party")).to_contain_text("490")

        gm.run(EndRun(1, tuple(party), awards=(AwardRolls(30, 0, dict.fromkeys(party, 10)),)))
        await ann.get_by_role("link", name="Dice").tap()
        await button(ann, "Suggest").tap()
        await expect(ann.locator("#skills")).to_contain_text("to gain")
        await button(ann, "Roll").tap()
        await expect(tv.locator("#turn")).to_contain_text("Mira")
        await expect(ann.locator(".die").first).to_be_visible()
        dice = await ann.locator(".die").all_text_contents()
        assert len(dice) >= 10 and dice == await tv.locator(".die").all_text_contents()

        async with await connect(int(port), code=invite("Wren")["code"]) as connection:
            wren = await Client.open(connection)
            await wren.sees("Wren's player")
            await wren.press("d", "Sword", "Target")
            await wren.press("g", "expected in all")
            await wren.press("r", "The dice")
            await expect(tv.locator("#turn")).to_contain_text("Wren")

        controls.remove_key(next(each for each in controls.keys if each.is_invitation and each.character == tobin))
        await expect(ben.get_by_role("alert")).to_contain_text("signed this browser out")
        await ann.reload()
        await expect(ann.get_by_role("heading", name="Mira")).to_be_visible()
        assert sheet(gm, mira).exp == 500


async def test_typing_outlasts_a_change_a_sleeping_phone_catches_up_and_a_double_tap_spends_once(device, serve, gm):
    mira, site = hero(gm), await serve(gm)
    phone = await device(site.hosted.link(site.controls.invite(mira)))
    await phone.get_by_role("link", name="Shop").tap()
    await phone.get_by_role("link", name="Shift own damage").tap()
    await expect(phone.get_by_label("Points")).to_be_focused()
    await phone.keyboard.type("1")
    gm.run(AwardExp((mira,), 100, reason="Luck"))
    await expect(phone.locator("#preview")).to_contain_text("of 2,100 exp")
    await phone.keyboard.type("2")
    await expect(phone.locator("#preview")).to_contain_text("Leaves 2,076")

    await phone.context.set_offline(True)
    gm.run(AwardExp((mira,), 100, reason="Luck"))
    await phone.keyboard.type(" ")
    await expect(phone.locator("#link")).to_contain_text("Not connected")
    await phone.context.set_offline(False)
    await expect(phone.locator("#preview")).to_contain_text("Leaves 2,176")

    await phone.goto(f"{site.url}/in-play")
    await phone.get_by_role("link", name="Stall an enemy").tap()
    await button(phone, "Spend").tap()
    await expect(button(phone, "Pay the next round")).to_be_visible()
    await phone.reload()
    entries = len(gm.ledger)
    await button(phone, "Pay the next round").dblclick(delay=60)
    await expect(phone.locator("#running")).to_contain_text("2 rounds")
    await phone.reload()
    assert len(gm.ledger) == entries + 1
