"""`xptui serve` as a process of its own."""

import asyncio
import json
import re
import signal
import socket
import sys
from threading import Event

import pytest

from tests.helpers import add, begin
from tests.serve.ssh.clients import Client, connect, new_key, public, until
from xptui.cli.child_server import ChildServer
from xptui.common.refusal import Refused
from xptui.core.host_controls import HostControls


@pytest.fixture
def gm(folder):
    gm = begin(library=folder)
    add(gm, "Mira")
    return gm


async def test_it_says_how_to_join_follows_other_processes_and_stops_cleanly(gm, folder, cli):
    folder.prefer("port", "0")
    words = (sys.executable, "-m", "xptui", "serve", "test")
    server = await asyncio.create_subprocess_exec(*words, stdout=asyncio.subprocess.PIPE)
    try:
        said = (await asyncio.wait_for(server.stdout.readuntil(b"--host 0.0.0.0\n"), 60)).decode()
        port, code = re.search(r"ssh -p (\d+) 127\.0\.0\.1\n +Join code +(\S+)", said).groups()
        invited = json.loads(cli("invite", "test", "Mira", "--json").stdout)
        assert port != "2222" and invited["join"] == f"ssh -p {port} 127.0.0.1"
        async with await connect(int(port), code=invited["code"]) as playing:
            await (await Client.open(playing)).sees("Mira's player")
        key = new_key()
        HostControls(gm).add_key(public(key), "gm")
        async with await connect(int(port), code=code) as watching, await connect(int(port), key) as keyed:
            assert watching.get_server_host_key().get_fingerprint() in said
            table, remote = await Client.open(watching), await Client.open(keyed)
            await table.sees("Mira", "Latest")
            add(gm, "Tobin")
            await table.sees("Tobin joined the campaign")
            await remote.press("H", code, "by code from 127.0.0.1")
            HostControls(gm).remove_key(HostControls(gm).keys[-1])
            await remote.is_shown_out("removed")
            server.send_signal(signal.SIGINT)
            await table.is_shown_out("stopped hosting")
        assert await asyncio.wait_for(server.wait(), 30) == 0
        assert "Table joined" in (await server.stdout.read()).decode()
    finally:
        if server.returncode is None:
            server.kill()


async def test_an_app_starts_one_and_it_ends_with_the_app(gm, folder):
    child, ended = ChildServer(folder.path), Event()
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Refused, match=r"^Port \d+ is in use"):
        child.start("test", "127.0.0.1", taken.getsockname()[1], None, ended.set)
    try:
        child.start("test", "127.0.0.1", 0, None, ended.set)
        hosted = HostControls(gm).hosted
        async with await connect(int(hosted.join.split()[2]), code=hosted.code) as connection:
            table = await Client.open(connection)
            await table.sees("Mira")
            await asyncio.to_thread(child.stop)
            await table.is_shown_out("stopped hosting")
    finally:
        child.stop()
    await until(ended.is_set)
    assert HostControls(gm).hosted is None
