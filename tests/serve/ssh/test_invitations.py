"""Joining with no listed key: by an invitation, or by asking the GM from the table."""

import asyncssh
import pytest

from tests.helpers import add
from tests.serve.ssh.clients import new_key, until
from tests.serve.ssh.echo import Echo
from xptui.common.refusal import Refused
from xptui.core.party import Details, EditCharacter
from xptui.core.sharing.credentials import MAX_REMEMBERED
from xptui.serve.ssh.apps import app_for


async def is_refused(hosting, key=None, code=None):
    with pytest.raises(asyncssh.PermissionDenied):
        await hosting.connect(key, code)


async def test_an_invitation_works_with_no_key_again_and_again_until_it_is_withdrawn(hosting, gm, mira):
    await hosting.start(Echo)
    code = hosting.controls.invite(mira)
    clients = [await hosting.join(code=typed) for typed in (code, f"“{code.lower().replace('-', ' ')}”.")]
    for client in clients:
        await client.sees("I am player Ann")
    kept = b"".join(filter(None, gm.campaign.store.notes.values())).decode()
    assert code not in kept and code.replace("-", "") not in kept
    await is_refused(hosting, code=hosting.controls.keys[0].fingerprint)
    hosting.controls.remove_key(hosting.controls.keys[0])
    for client in clients:
        await client.is_shown_out("withdrawn this invitation")
    await is_refused(hosting, code=code)


async def test_a_proved_key_is_remembered_and_goes_with_its_invitation(hosting, mira):
    await hosting.start(Echo)
    key = new_key()
    first = await hosting.join(key, hosting.controls.invite(mira))
    await (await hosting.join(key)).sees("I am player Ann")
    hosting.controls.remove_key(*hosting.controls.find_key("Mira"))
    await first.is_shown_out("removed")
    await is_refused(hosting, key)


async def test_a_key_that_is_only_offered_or_comes_with_the_join_code_is_not_remembered(hosting, mira):
    await hosting.start(Echo)
    (offered,), (held,) = (asyncssh.load_keypairs([new_key()]) for _ in range(2))
    offered.sign = held.sign
    await (await hosting.join(offered, hosting.controls.invite(mira))).sees("I am player")
    await (await hosting.join(new_key(), hosting.hosted.code)).sees("I am table")
    assert [key.is_invitation for key in hosting.controls.keys] == [True]


async def test_a_listed_key_gets_in_after_one_that_is_not(hosting):
    await hosting.start(Echo)
    keys = [new_key(), new_key(), hosting.key("gm")]
    connection = await asyncssh.connect(
        "127.0.0.1", hosting.server.port, known_hosts=None, config=None, agent_path=None, client_keys=keys
    )
    hosting.connections.append(connection)
    assert hosting.guests.present[0].actor.is_gm


async def test_an_invitation_lists_only_so_many_keys_and_then_still_lets_in(hosting, mira):
    await hosting.start(Echo)
    code = hosting.controls.invite(mira)
    for _ in range(MAX_REMEMBERED + 1):
        await hosting.connect(new_key(), code)
    assert len(hosting.controls.keys) == 1 + MAX_REMEMBERED
    assert hosting.guests.present[-1].actor.characters == (mira,)


async def test_invitations_and_the_join_code_share_the_limit_on_wrong_codes(hosting, mira):
    await hosting.start(Echo, guesses_by_address=2)
    code = hosting.controls.invite(mira)
    await hosting.connect(code=hosting.hosted.code)
    (watching,) = hosting.guests.present
    await is_refused(hosting, code=code[:-1])
    with pytest.raises(Refused, match="not an invitation"):
        await watching.use_invitation("AAAA")
    with pytest.raises(Refused, match="Too many wrong codes"):
        await watching.use_invitation(code)
    for right in (code, hosting.hosted.code):
        await is_refused(hosting, code=right)


async def test_no_one_gets_to_play_a_hidden_character(hosting, gm):
    await hosting.start(Echo)
    spy = add(gm, "Spy", npc=True)
    code = hosting.controls.invite(spy)
    await hosting.connect(code=hosting.hosted.code)
    (watching,) = hosting.guests.present
    await watching.ask_to_play(spy)
    gm.run(EditCharacter(spy, Details(hidden=True)))
    await is_refused(hosting, code=code)
    with pytest.raises(Refused, match="hidden"):
        hosting.controls.allow(*gm.approvals.claims)
    with pytest.raises(Refused, match="not in the campaign"):
        await watching.ask_to_play(spy)


async def asking_to_play(hosting, name, key=None):
    client, asked = await hosting.join(key, hosting.hosted.code), len(hosting.gm.approvals.claims)
    await client.sees("I play a character")
    await client.press("I", f"I play {name}")
    await client.press(f"{name}\r", "Waiting for the GM")
    return client, hosting.gm.approvals.claims[asked]


async def test_two_ask_to_play_mira_and_the_gm_lets_one_who_gets_a_code_to_come_back(hosting, gm, mira):
    await hosting.start(app_for)
    (ann, hers), (eve, other) = await asking_to_play(hosting, "Mira"), await asking_to_play(hosting, "Mira")
    hosting.controls.allow(hers)
    hosting.controls.turn_down(other.id, "Ann does [b]that")
    await eve.sees("The GM said no: “Ann does [b]that”", "Table ·")
    code = hosting.guests.present[0].new_code
    await ann.sees("Ann ·", code)
    await ann.press("\rl", "Mira joined")
    with pytest.raises(Refused, match="already been answered"):
        hosting.controls.allow(other)
    ann.connection.abort()
    await (await hosting.join(code=code)).sees("Ann ·")


async def test_a_yes_remembers_the_key_and_a_second_invitation_adds_a_character(hosting, gm, mira):
    await hosting.start(app_for)
    key, tobin = new_key(), add(gm, "Tobin")
    ann, claim = await asking_to_play(hosting, "Mira", key)
    hosting.controls.allow(claim)
    await ann.sees("Ann ·")
    await ann.press("I", "I have an invitation")
    await ann.press("invitation\r", "Code")
    ann.send(hosting.controls.invite(tobin) + "\r")
    await until(lambda: hosting.apps[-1].seat.actor.characters == (mira, tobin))
    await hosting.connect(key)
    assert hosting.guests.present[-1].actor.characters == (mira, tobin)
    hosting.controls.remove_key(*hosting.controls.find_key("Tobin"))
    await until(lambda: hosting.apps[-1].seat.actor.characters == (mira,))
    assert not ann.closed


async def test_a_claim_goes_when_its_guest_does(hosting, gm, mira):
    await hosting.start(Echo)
    connection = await hosting.connect(code=hosting.hosted.code)
    for _ in range(2):
        await hosting.guests.present[0].ask_to_play(mira)
    assert len(gm.approvals.claims) == 1
    await until(lambda: "anyone asks to play Mira" in hosting.said[-1])
    connection.abort()
    await until(lambda: not gm.approvals.claims)
