"""The table in a browser, beside textual-serve serving the Table screen, and beside a crowd over SSH."""

import asyncio
import shlex
import socket
import sys
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import urljoin

import aiohttp

from tests.bench import serving
from tests.bench.lab import ON_THE_ROSTER, WIDE
from tests.serve.web.chromium import chromium
from xptui.core.host_controls import HostControls

CROWD = 32
CAMPAIGNS = {"demo": "the demo", WIDE: "12 × 80 skills", "10000": "10,000 entries"}

_ONCE_PAINTED = f"""
const afterAFrame = () => setTimeout(() => requestAnimationFrame(() => setTimeout(() => console.log("painted"))));
new MutationObserver(() => document.querySelector("#party tbody tr") && afterAFrame())
  .observe(document, {{ childList: true, subtree: true }});
window.WebSocket = class extends WebSocket {{
  constructor(...given) {{
    super(...given);
    this.addEventListener("message", async ({{ data }}) => {{
      if ((await new Blob([data]).text()).includes("{ON_THE_ROSTER}")) afterAFrame();
    }});
  }}
}};
"""


def run(lab):
    serving.make_keys(lab)
    lab.report.table("In a browser")
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        browser = runner.run(stack.enter_async_context(chromium()))
        for name, title in CAMPAIGNS.items():
            with serving.hosting(lab, name, "--web", 0) as (_, gm), _textual_serve(lab, name) as theirs:
                hosted = HostControls(gm).hosted
                ways = {"ours": hosted.link(hosted.code), "theirs": theirs}
                took = lab.side_by_side({way: partial(_timed, runner, browser, url) for way, url in ways.items()})
            lab.report.row(f"Request to the party, {title}", took["ours"], "textual-serve", took["theirs"], quicker=5)
        runner.run(stack.aclose())
    _a_crowd(lab)


@contextmanager
def _textual_serve(lab, name):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    app = shlex.join([sys.executable, str(Path(__file__).with_name("table_app.py")), name])
    script = Path(__file__).with_name("in_textual_serve.py")
    with lab.terminal(lab.peer("textual-serve", "python"), script, app, port, lab.scratch) as server:
        server.shows("Serving")
        server.settle(0.5)
        yield f"http://127.0.0.1:{port}"


def _timed(runner, browser, url):
    return runner.run(_to_the_party(browser, url))


async def _to_the_party(browser, url):
    """With nothing cached, to the end of the first frame after the page has the party. Ours signs in on the way."""
    page, shown = await browser.new_page(viewport={"width": 1920, "height": 1080}), asyncio.Event()
    await page.goto(urljoin(url, "/no/page"))  # Starts the tab's process, which is no part of either.
    await page.add_init_script(_ONCE_PAINTED)
    page.on("console", lambda said: said.text == "painted" and shown.set())
    start = perf_counter()
    await page.goto(url, wait_until="commit")
    await asyncio.wait_for(shown.wait(), 20)
    took = (perf_counter() - start) * 1000
    await page.close()
    await asyncio.sleep(0.5)  # For their app's process to end.
    return took


def _a_crowd(lab):
    rounds = 3 * lab.rounds
    with serving.hosting(lab, "demo") as (served, gm):
        tables = [served.join("table") for _ in range(CROWD)]
        over_ssh = median(serving.reach(serving.change(gm), tables) for _ in range(rounds))
    with serving.hosting(lab, "demo", "--web", 0) as (served, gm):
        took, each = asyncio.run(_browsers(served, gm, rounds))
    lab.report.row(f"From another process's save to the last of {CROWD} browsers", took, "SSH", over_ssh, at_most=1)
    lab.report.row("The server's memory for each browser", each, at_most=0.5, unit="MB")


async def _browsers(served, gm, rounds):
    """Each does what the page's script does: it listens, and asks for the page when it hears of a change."""
    hosted = HostControls(gm).hosted

    async def join():
        session = await stack.enter_async_context(
            aiohttp.ClientSession(hosted.web, cookie_jar=aiohttp.CookieJar(unsafe=True))
        )
        await (await session.post("/join", data={"code": hosted.code})).read()
        return session, await stack.enter_async_context(session.get("/events"))

    async def sees(reason, session, events):
        while True:
            heard = await events.content.readuntil(b"\n\n")
            if b"all" in heard and reason in await (await session.get("/table")).text():
                return

    async with AsyncExitStack() as stack:
        clients, before, times = [await join()], served.megabytes, []
        clients += [await join() for _ in range(CROWD - 1)]
        for _ in range(1 + rounds):
            reason, saved = serving.change(gm), perf_counter()
            await asyncio.gather(*(sees(reason, *each) for each in clients))
            times.append((perf_counter() - saved) * 1000)
        return median(times[1:]), (served.megabytes - before) / (CROWD - 1)
