import re
from time import time

import pytest

from tests.helpers import begin
from tests.serve.ssh.clients import new_key, public, until
from tests.systems.percentile.evening import Evening
from xptui.common.refusal import Refused
from xptui.core.actor import TABLE
from xptui.core.sharing.codes import fingerprint_of
from xptui.core.sharing.shared_state import Guest, Hosted
from xptui.core.views import qr

KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g ann@laptop"


@pytest.fixture
def evening():
    return Evening(begin("percentile"))


def host(evening, *guests, loopback=False, web=""):
    account = Hosted(
        "server", "ssh -p 2222 192.168.1.20", loopback, "SHA256:" + "x" * 43, "ABCD-2345", guests, int(time()), web
    )
    evening.gm.campaign.shared.hosted.post(account)


class Launcher:
    running = True

    def __init__(self, evening):
        self.evening, self.asked = evening, []

    def join_line(self, port):
        return f"ssh -p {port} 192.168.1.20"

    def web_address(self, port):
        return f"http://192.168.1.20:{port}"

    def stop(self):
        self.running = False

    def start(self, campaign, address, port, web, ended):
        self.asked.append((campaign, address, port))
        if port == 1:
            raise Refused("Port 1 is in use.")
        host(self.evening, loopback=address == "127.0.0.1", web=self.web_address(web.port) if web else "")


def test_the_hosting_screen(snap, evening):
    key = evening.controls.add_key(KEY, "player", evening.mira)
    evening.ask_for_leave()
    host(
        evening, Guest("a", evening.ann.actor, "192.168.1.31", key.fingerprint), Guest("b", TABLE, "192.168.1.8", None)
    )
    assert snap(evening.gm, "roster", "H")


def test_the_tables_qr_code(snap, evening):
    host(evening, web="http://192.168.1.20:8080")
    assert snap(evening.gm, "roster", "H", "c")


async def test_one_key_starts_it_on_loopback_and_another_opens_it_to_the_room(play, evening, folder):
    gm = await play(evening.gm, library=folder)
    launcher = gm.app.host = Launcher(evening)
    await gm.press("H", "p", "1", "enter", "s")
    assert "Port 1 is in use" in gm.text
    await gm.type("p2200", "enter", "s")
    assert "ABCD-2345" in gm.text and "Press r to open it to the room" in gm.text
    await gm.press("r", "r")
    assert [asked[1:] for asked in launcher.asked] == [("127.0.0.1", 1), ("127.0.0.1", 2200), ("0.0.0.0", 2200)]
    await gm.press("S")
    assert evening.gm.campaign.shared.dismissed.read().ids == ("server",)


async def test_browsers_are_off_until_asked_for_and_then_join_by_a_qr_code(play, evening, folder):
    gm = await play(evening.gm, library=folder)
    gm.app.host = Launcher(evening)
    await gm.press("H", "r", "c")
    assert "No browsers are being served" in gm.text
    await gm.press("b", "ctrl+s")
    assert all(str(line) in gm.text for line in qr.lines("http://192.168.1.20:8080/join#ABCD-2345"))
    await gm.press("escape", "i")
    link = re.search(r"http\S+", gm.app.clipboard)[0]
    assert evening.controls.keys[-1].fingerprint == fingerprint_of(link.partition("/join#")[2])
    assert all(str(line) in gm.text for line in qr.lines(link))


async def test_a_request_is_announced_and_answered_with_one_key(play, evening):
    gm, ann = await play(evening.gm), await play(evening.ann)
    for answer, heard, entries in (("n", "The GM said no", 0), ("y", "The GM said yes", 1)):
        before = gm.entries
        ann.app.do(evening.placing(experience=4))
        await until(lambda: "1 request" in gm.text and "has been sent" in ann.text, lambda: gm.text + ann.text)
        assert "Ann asks" in gm.text
        await gm.press("H")
        assert "Sword has 4 experience rolls" in gm.text
        await gm.press(answer, "escape")
        await until(lambda heard=heard: heard in ann.text)
        assert gm.entries == before + entries and not evening.gm.approvals.requests


async def test_players_are_told_of_the_lock(play, evening):
    gm, ann = await play(evening.gm), await play(evening.ann)
    await gm.press("H", "L")
    await until(lambda: "The GM has locked spending" in ann.text)
    await gm.press("L")
    await until(lambda: "Spending is open again" in ann.text)


async def test_a_key_is_pasted_or_named_then_removed_and_a_guest_is_dropped(play, evening, folder, tmp_path):
    (tmp_path / "tv.pub").write_text(public(new_key("the TV")))
    gm = await play(evening.gm, library=folder)
    await gm.press("H", "k")
    for typed, holder in ((KEY, "Tob"), (str(tmp_path / "tv.pub"), "table")):
        gm.app.focused.value = typed
        await gm.press("down", *holder, "enter", "k")
    assert [(key.role, key.character) for key in evening.controls.keys] == [("player", evening.tobin), ("table", None)]
    await gm.press("escape", "end", "delete", "y")
    assert [key.comment for key in evening.controls.keys] == ["ann@laptop"]
    host(evening, Guest("tv", TABLE, "192.168.1.8", None))
    await until(lambda: "192.168.1.8" in gm.text)
    await gm.press("end", "up", "delete")
    assert evening.gm.campaign.shared.dismissed.read().ids == ("tv",)


async def test_a_remote_gm_cannot_name_a_file_or_start_a_server_and_a_player_has_no_way_in(play, evening, tmp_path):
    (tmp_path / "tv.pub").write_text(KEY)
    gm, ann = await play(evening.gm), await play(evening.ann)
    await gm.press("H", "s")
    assert "Not hosting" in gm.text and "s start" not in gm.text
    await gm.press("k")
    gm.app.focused.value = str(tmp_path / "tv.pub")
    await gm.press("enter")
    assert "That is not an Ed25519" in gm.text and not evening.controls.keys
    await ann.press("H")
    assert len(ann.app.screen_stack) == 1


async def test_a_character_is_invited_given_a_second_and_the_invitation_withdrawn(play, evening, folder):
    folder.prefer("port", "2300")
    gm = await play(evening.gm, library=folder)
    gm.app.host = Launcher(evening)
    await gm.press("H", "down", "i")
    *_, line, code, _, _ = map(str.strip, gm.app.clipboard.splitlines())
    assert line == "ssh -p 2300 192.168.1.20" and code in gm.text and "To play Tobin" in gm.text
    await gm.press("enter", "end", "a")
    assert "Spy" not in gm.text
    await gm.press("enter")
    ring = evening.gm.campaign.shared.keyring.read()
    assert ring.actor(fingerprint_of(code), gm.state).characters == (evening.tobin, evening.mira)
    assert gm.text.count("still to join  invited") == 2
    await gm.press("delete", "y")
    assert not evening.controls.keys


async def test_the_key_form_proposes_someone_who_has_no_key(play, evening):
    evening.controls.add_key(KEY, "player", evening.mira)
    gm = await play(evening.gm)
    await gm.press("H", "k")
    gm.app.focused.value = public(new_key()).strip()
    await gm.press("enter")
    assert [key.character for key in evening.controls.keys] == [evening.mira, evening.tobin]


async def test_opening_another_campaign_stops_hosting_or_does_not_happen(play, folder):
    begin(library=folder, name="other")
    evening = Evening(begin("percentile", library=folder))
    gm = await play(evening.gm, library=folder)
    launcher = gm.app.host = Launcher(evening)
    host(evening, Guest("tv", TABLE, "192.168.1.8", None))
    await gm.press("C", "home", "enter")
    assert launcher.running and len(gm.app.screen_stack) == 1
    await gm.press("C", "down", "enter")
    assert "disconnects 1 guest" in gm.text
    await gm.press("n")
    assert launcher.running and gm.app.seat.campaign.name == "test"
    await gm.press("enter", "y")
    assert not launcher.running and gm.app.seat.campaign.name == "other"
