import asyncio
import os

import asyncssh
import pytest

from tests.helpers import add
from tests.serve.ssh.clients import Client, new_key, public, until
from tests.serve.ssh.echo import Echo
from xptui.common.refusal import Refused
from xptui.core.party import Details, EditCharacter
from xptui.serve.address import join_line
from xptui.serve.join_code import JoinCode
from xptui.serve.limits import Limits
from xptui.serve.ssh.host_key import host_key
from xptui.serve.ssh.server import Server


async def test_each_key_gets_its_role_and_the_code_gets_the_table(hosting, mira):
    await hosting.start(Echo)
    for key, who in (
        (hosting.key("gm"), "gm GM (ann@laptop)"),
        (hosting.key("player", mira), "player Ann"),
        (hosting.key("table"), "table Table"),
        (None, "table Table"),
    ):
        await (await hosting.join(key)).sees(f"I am {who}")
    await until(lambda: len(hosting.controls.hosted.guests) == 4)
    assert hosting.said[1] == "Ann joined (player, from 127.0.0.1)."


@pytest.mark.parametrize("method", ["password", "keyboard-interactive"])
async def test_the_code_is_taken_as_a_password_or_at_its_prompt_in_any_case(hosting, method):
    await hosting.start(Echo)

    class Typist(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return ""

        def kbdint_challenge_received(self, name, instructions, lang, prompts):
            assert prompts == [("Join code: ", True)]
            return [typed]

    typed = hosting.hosted.code.lower().replace("-", " ")
    connection = await hosting.connect(code=typed, preferred_auth=method, client_factory=Typist)
    await (await Client.open(connection)).sees("I am table")


@pytest.mark.parametrize("way", [{}, {"key": new_key()}, {"code": "AAAA-AAAA"}, {"code": "桜"}])
async def test_an_unknown_key_or_a_wrong_code_gets_nothing(hosting, way):
    await hosting.start(Echo)
    with pytest.raises(asyncssh.PermissionDenied):
        await hosting.connect(**way)
    assert not hosting.apps and not hosting.guests.present


async def test_offering_the_gms_public_key_and_then_the_code_gets_only_the_table(hosting):
    await hosting.start(Echo)
    (offered,) = asyncssh.load_keypairs([hosting.key("gm")])
    (held,) = asyncssh.load_keypairs([new_key()])
    offered.sign = held.sign
    connection = await hosting.connect(offered, hosting.hosted.code, preferred_auth="publickey,password")
    await (await Client.open(connection)).sees("I am table")


def test_guesses_are_limited_by_address_and_in_all_until_a_minute_has_passed():
    now = [0]
    code = JoinCode(Limits(), lambda: now[0])
    for _ in range(5):
        assert not code.admits("wrong", "a")
    assert not code.admits(str(code), "a")
    assert code.admits(str(code), "b")
    for other in range(25):
        code.admits("wrong", f"c{other}")
    assert not code.admits(str(code), "b")
    now[0] = 60
    assert code.admits(str(code), "a")
    assert str(code) != str(JoinCode(Limits()))


async def test_guessing_bars_the_code_but_not_a_key(hosting):
    await hosting.start(Echo, guesses_by_address=1)
    for code in ("AAAA-AAAA", hosting.hosted.code):
        with pytest.raises(asyncssh.PermissionDenied):
            await hosting.connect(code=code)
    await (await hosting.join(hosting.key("gm"))).sees("I am gm")


async def test_a_removed_or_changed_key_loses_its_connections_and_no_one_else_does(hosting, mira):
    await hosting.start(Echo)
    removed, demoted = hosting.key("player", mira), hosting.key("gm")
    *going, table = [await hosting.join(key) for key in (removed, removed, demoted, None)]
    for client in going:
        await client.sees("I am")
    hosting.controls.remove_key(hosting.controls.find_key("mira")[0])
    hosting.controls.add_key(public(demoted), "table")
    for client in going:
        await client.is_shown_out("removed or changed this key")
    with pytest.raises(asyncssh.PermissionDenied):
        await hosting.connect(removed)
    await table.press("a", "keys: a")


async def test_hiding_a_character_shows_its_player_out(hosting, gm):
    await hosting.start(Echo)
    spy = add(gm, "Spy", npc=True)
    client = await hosting.join(hosting.key("player", spy))
    await client.sees("I am player")
    gm.run(EditCharacter(spy, Details(hidden=True)))
    await client.is_shown_out()


async def test_the_gm_drops_one_guest_and_can_ask_the_server_to_stop(hosting):
    await hosting.start(Echo)
    first, second = await hosting.join(), await hosting.join()
    await second.sees("I am")
    await until(lambda: len(hosting.controls.hosted.guests) == 2)
    hosting.controls.dismiss(hosting.controls.hosted.guests[0].id)
    await first.is_shown_out("dropped")
    await until(lambda: len(hosting.controls.hosted.guests) == 1)
    await second.press("a", "keys: a")
    hosting.controls.dismiss(hosting.hosted.id)
    await until(hosting.guests.stopping.is_set)


async def test_the_code_cannot_take_every_place(hosting):
    await hosting.start(Echo, guests=2, by_code=1)
    await hosting.join()
    with pytest.raises(asyncssh.Error):
        await hosting.join()
    key = hosting.key("gm")
    await (await hosting.join(key)).sees("I am gm")
    with pytest.raises(asyncssh.Error):
        await hosting.join(key)
    assert len(hosting.guests.present) == 2


async def test_a_login_that_idles_is_cut_off(hosting):
    await hosting.start(Echo, login_seconds=0.1)
    reader, writer = await asyncio.open_connection("127.0.0.1", hosting.server.port)
    assert (await asyncio.wait_for(reader.read(), 30)).startswith(b"SSH-2.0-xptui")
    writer.close()


async def test_a_guest_who_opens_no_terminal_is_cut_off_and_one_who_does_is_not(hosting):
    await hosting.start(Echo)
    hosting.guests.limits = Limits(login_seconds=1)
    client = await hosting.join()
    idle = await hosting.connect(code=hosting.hosted.code)
    await until(idle.is_closed)
    await client.press("a", "keys: a")


async def test_a_port_in_use_is_refused_by_name(hosting, gm):
    await hosting.start(Echo)
    with pytest.raises(Refused, match=f"Port {hosting.server.port} is in use"):
        await Server(hosting.guests, new_key(), Echo).start("127.0.0.1", hosting.server.port)


def test_the_join_line_never_names_the_wildcard_address():
    assert join_line("127.0.0.1", 2222) == "ssh -p 2222 127.0.0.1"
    assert join_line("::1", 22) == "ssh ::1"
    assert "0.0.0.0" not in join_line("0.0.0.0", 2222)


@pytest.mark.skipif(os.name != "posix", reason="File modes")
def test_the_host_key_is_made_once_and_is_private(tmp_path):
    path = tmp_path / "beside" / "key"
    assert host_key(path).get_fingerprint() == host_key(path).get_fingerprint()
    assert (path.stat().st_mode & 0o777, list(path.parent.iterdir())) == (0o600, [path])
    path.write_text("scribble")
    with pytest.raises(Refused, match="damaged"):
        host_key(path)
    path.chmod(0o644)
    with pytest.raises(Refused, match="Others can read"):
        host_key(path)


@pytest.mark.skipif(os.name != "posix", reason="File modes")
def test_a_drive_that_keeps_no_modes_can_host(tmp_path, monkeypatch):
    """As on exFAT, every file is made readable by all, whatever is asked for."""
    opened = os.open
    monkeypatch.setattr(os, "open", lambda path, flags, mode=0, **more: opened(path, flags, 0o755, **more))
    path = tmp_path / "key"
    assert host_key(path).get_fingerprint() == host_key(path).get_fingerprint()
    assert path.stat().st_mode & 0o044
