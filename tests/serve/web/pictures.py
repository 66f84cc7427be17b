"""`python -m tests.serve.web.pictures` draws the manual's pictures of the browser anew."""

import asyncio
from base64 import b64encode
from pathlib import Path

import xptui.systems  # noqa: F401
from tests.helpers import sample
from tests.serve.web.chromium import chromium
from tests.serve.web.clients import Site
from xptui.core.calendar import EndRun
from xptui.systems.percentile.commands.awards import AwardRolls

PICTURES = Path(__file__).parents[3] / "docs" / "pictures"


async def draw():
    gm = sample()
    party = tuple(each.id for each in gm.state.party)
    gm.run(EndRun(gm.state.run, party, awards=(AwardRolls(18, 0, dict.fromkeys(party, 4)),)))
    site, shots = await Site(gm).start(), []

    async with chromium() as browser:

        async def device(code, width, height):
            options = {"color_scheme": "dark", "reduced_motion": "reduce", "base_url": site.url}
            page = await browser.new_page(viewport={"width": width, "height": height}, **options)
            await page.goto(site.hosted.link(code))
            await page.wait_for_selector("#header")
            return page

        tv, phone = await device(site.hosted.code, 1280, 720), await device(site.controls.invite(party[0]), 360, 640)
        for path, tap, then in (
            ("/sheet", "", ""),
            ("/dice", "Suggest", "in all"),
            ("/for-good", "Add Strength", "Total"),
        ):
            await phone.emulate_media(color_scheme="dark" if path == "/dice" else "light")
            await phone.goto(path)
            if tap:
                await phone.get_by_role("button", name=tap, exact=True).click()
                await phone.get_by_text(then).wait_for()
                await phone.reload()
            shots.append(await phone.screenshot())
        await phone.goto("/dice")
        await phone.get_by_role("button", name="Roll", exact=True).click()
        await tv.wait_for_selector(".die")
        await tv.screenshot(path=PICTURES / "tv.png")
        sheet = await browser.new_page(viewport={"width": 1120, "height": 640})
        images = (f'<img src="data:image/png;base64,{b64encode(each).decode()}">' for each in shots)
        await sheet.set_content(f'<body style="margin: 0; display: flex; gap: 20px">{"".join(images)}')
        await sheet.screenshot(path=PICTURES / "phones.png", omit_background=True)
    await site.stop()


if __name__ == "__main__":
    asyncio.run(draw())
