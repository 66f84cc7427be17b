"""A server as a program: it says how to join, and stops when it is told to."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from time import strftime
from typing import TYPE_CHECKING

from xptui.common.registry import Registry
from xptui.common.text import shell_word
from xptui.core.campaign import Campaign
from xptui.core.host_controls import Web
from xptui.core.sharing.shared_state import Hosted
from xptui.core.views import qr
from xptui.serve.address import for_the_room
from xptui.serve.guest_list import GuestList
from xptui.serve.ssh.apps import app_for, warm_up
from xptui.serve.ssh.host_key import host_key
from xptui.serve.ssh.server import Server

if TYPE_CHECKING:
    from xptui.serve.web.page import SystemPages
    from xptui.serve.web.server import WebServer

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")
_POLL_SECONDS = 0.02
"""The GM's app is another process, and the room is waiting to see its dice."""


def serve_until_stopped(
    campaign: Campaign,
    key_file: Path,
    host: str,
    port: int,
    web: Web | None,
    pages: "Registry[SystemPages]",
    attached: bool,
) -> None:
    """A server that is attached to an app writes one line when it is listening, and stops when its input closes."""
    out = sys.stdout

    def say(text: str) -> None:
        with suppress(OSError):
            print(text, file=out, flush=True)

    def log(text: str) -> None:
        if not attached:
            say(f"{strftime('%H:%M')}  {text}")

    async def serve() -> None:
        await warm_up(campaign)
        campaign.poll_seconds = _POLL_SECONDS
        guests = GuestList(campaign, log)
        server = Server(guests, key, app_for)
        loop = asyncio.get_running_loop()

        def stop(*_: object) -> None:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(guests.stopping.set)

        for each in signal.Signals:
            if each.name in _STOP_SIGNALS:
                signal.signal(each, stop)
        hosted = await server.start(host, port)
        web_server = _web_server(guests, web, pages) if web else None
        if web_server:
            hosted = await web_server.start(host, hosted)
        gc.freeze()
        gc.enable()
        guests.open(hosted)
        if attached:
            _follow_the_app(stop)
        say("listening" if attached else how_to_join(campaign.name, hosted, web))
        await guests.stopping.wait()
        await asyncio.gather(*(each.stop() for each in (server, web_server) if each))
        await guests.close()
        log("Stopped.")

    key = host_key(key_file)
    asyncio.run(serve())


def _web_server(guests: GuestList, web: Web, pages: "Registry[SystemPages]") -> "WebServer":
    from xptui.serve.web.server import WebServer

    return WebServer(guests, {key: pages(key) for key in pages}, web)


def how_to_join(campaign: str, hosted: Hosted, web: Web | None) -> str:
    name = shell_word(campaign)
    reach = "Anyone on this network can reach it, and needs a code or a listed key."
    if hosted.loopback:
        who = "this computer and its proxy" if web and web.public else "this computer"
        reach = f"Only {who} can join. To open it to the room: {for_the_room(campaign, web)}"
    link = hosted.link(hosted.code)
    return (
        f"Hosting “{campaign}”. Ctrl+C stops it.\n\n"
        + (f"{qr.for_the_shell(link)}  In a browser  {link}\n" if link else "")
        + f"  Join with     {hosted.join}\n"
        f"  Join code     {hosted.code}\n"
        f"  Host key      {hosted.fingerprint}\n\n"
        f"The code lets anyone watch the table. To bring a player in: xptui invite {name} CHARACTER\n{reach}"
    )


def _follow_the_app(stop: Callable[[], object]) -> None:
    def wait() -> None:
        while os.read(0, 1024):
            pass
        stop()

    if sys.platform != "win32":
        os.nice(5)
    Thread(target=wait, name="xptui-attached", daemon=True).start()
