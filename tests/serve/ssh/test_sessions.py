import asyncio
import sys

import asyncssh
import pytest

from tests.serve.ssh.clients import Client, until
from tests.serve.ssh.echo import Echo


@pytest.fixture
async def served(hosting):
    return await hosting.start(Echo)


@pytest.fixture
async def as_gm(served):
    return await served.connect(served.key("gm"))


async def test_not_even_the_gm_runs_a_command(as_gm, tmp_path):
    with pytest.raises(asyncssh.ChannelOpenError):
        await as_gm.run(f"touch {tmp_path}/ran", term_type="xterm")
    assert not (tmp_path / "ran").exists()


async def test_there_is_no_sftp(as_gm):
    with pytest.raises(asyncssh.ChannelOpenError):
        await as_gm.start_sftp_client()


async def test_nothing_is_forwarded_either_way(as_gm, tmp_path):
    reached = []
    listener = await asyncio.start_server(lambda *streams: reached.append(streams), "127.0.0.1", 0)
    async with listener:
        with pytest.raises(asyncssh.ChannelOpenError):
            await as_gm.open_connection(*listener.sockets[0].getsockname())
    with pytest.raises(asyncssh.ChannelListenError):
        await as_gm.start_server(lambda *_: None, "127.0.0.1", 0)
    with pytest.raises(asyncssh.ChannelListenError):
        await as_gm.start_unix_server(lambda: None, str(tmp_path / "s"))
    assert not reached and not (tmp_path / "s").exists()


async def test_a_shell_without_a_terminal_is_told_what_it_needs(served, as_gm):
    result = await as_gm.run()
    assert (result.exit_status, result.stdout.strip()) == (1, "xptui needs a terminal. Join with: ssh -t")
    assert not served.apps


async def test_a_connection_has_one_terminal(as_gm):
    await Client.open(as_gm)
    with pytest.raises(asyncssh.ChannelOpenError):
        await Client.open(as_gm)


async def test_a_client_opens_no_program_and_writes_no_file(served, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    client = await served.join()
    await client.sees("I am")
    app = served.apps[0]
    app.open_url("about:blank")
    app.call_later(app.deliver_screenshot, path=str(tmp_path))
    await client.press("a", "keys: a")
    assert not opened and not list(tmp_path.iterdir())


async def test_the_size_follows_the_window_within_the_limits(served):
    client = await served.join(asks_for=(0, 0))
    await client.sees("80x24")
    client.channel.change_terminal_size(60, 20)
    await client.sees("60x20")
    await client.press("\x1b[48;9999;9999;1;1ta", "60x20 keys: a")
    client.channel.change_terminal_size(4_000_000_000, 4_000_000_000)
    await until(lambda: served.apps[0].size == (500, 200))


async def test_keys_arrive_however_their_bytes_are_split(served):
    client = await served.join()
    await client.sees("I am")
    for byte in "é".encode():
        client.send(bytes([byte]))
        await asyncio.sleep(0.02)
    await client.press("\x1b[A\x1b", "keys: é up escape")


@pytest.mark.parametrize(
    "junk", [b"\xff\xfe\x80\x00", b"\x1b[99999999999u", b"\x1b[48;0;0;0;0t\x1b[<0;5;5M", b"\x1b[" + b"9" * 200]
)
async def test_invalid_bytes_harm_nothing(served, junk):
    client = await served.join()
    await client.sees("I am")
    client.send(junk)
    await asyncio.sleep(0.15)
    await client.press("xyzzy", "x y z z y")


async def test_a_paste_arrives_whole_up_to_the_limit_and_not_at_all_past_it(served):
    client = await served.join()
    await client.sees("I am")
    app = served.apps[0]
    client.send(f"\x1b[200~{'é' * 8192}\x1b[201~")
    await until(lambda: app.pasted == ["é" * 8192])
    client.send(f"\x1b[200~{'x' * 200_000}\x1b[201~")
    await client.sees("That paste was left out")
    await asyncio.sleep(0.7)
    await client.press("a", "keys: a")
    assert (len(app.pasted), app.keys) == (1, ["a"])


async def test_a_crash_ends_that_client_alone_and_shows_it_no_traceback(served):
    crashing, other = await served.join(), await served.join()
    await crashing.press("", "I am")
    crashing.send("!")
    await crashing.is_shown_out("Nothing is lost")
    assert b"RuntimeError" not in crashing.received
    await other.press("a", "keys: a")


async def test_a_stalled_reader_costs_no_memory_and_catches_up(served):
    stalled, other = await served.join(window=4096, size=(200, 60)), await served.join()
    await stalled.sees("I am")
    stalled.channel.pause_reading()
    session = served.guests.present[0].client.session
    for frame in range(40):
        served.apps[0].call_later(served.apps[0].show, f"frame {frame % 10} " * 1400)
        session.draw(" " * 10_000)
        await asyncio.sleep(0)
    served.apps[0].call_later(served.apps[0].show, "the last frame")
    await other.press("a", "keys: a")
    stalled.channel.resume_reading()
    await stalled.sees("the last frame")
    assert len(stalled.received) < 200_000


async def test_a_dropped_link_ends_its_app_and_frees_its_place(served):
    dropped, other = await served.join(), await served.join()
    await dropped.sees("I am")
    dropped.connection.abort()
    await until(lambda: len(served.guests.present) == 1 and not served.apps[0].is_running)
    await other.press("a", "keys: a")


async def test_quitting_and_stopping_both_restore_the_terminal_and_the_servers_own_output(hosting):
    streams = sys.stdout, sys.stderr
    await hosting.start(Echo)
    first, second = await hosting.join(), await hosting.join()
    await second.sees("I am")
    first.send("q")
    await first.is_shown_out()
    assert (first.channel.get_exit_status(), sys.stdout, sys.stderr) == (0, *streams)
    await hosting.server.stop()
    await hosting.guests.close()
    await second.is_shown_out("The GM has stopped hosting.")
    assert not any(app.is_running for app in hosting.apps)
    assert hosting.controls.hosted is None
