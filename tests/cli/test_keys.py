import json
import re
import subprocess
import sys

import asyncssh
import pytest

from tests.helpers import add, begin, seat_at
from tests.serve.ssh.clients import new_key, public
from xptui.common.text import clean
from xptui.core.sharing.public_keys import is_pasted, read_key


@pytest.fixture
def key(folder, tmp_path):
    gm = begin(library=folder)
    add(gm, "Mira Voss")
    add(gm, "Spy", npc=True, hidden=True)
    key = new_key()
    key.file = tmp_path / "ann.pub"
    key.file.write_text(public(key))
    return key


@pytest.mark.parametrize("by", ["file", "fingerprint", "start", "ann@laptop", "mira voss"])
def test_a_key_is_added_listed_and_removed_without_touching_the_save(cli, folder, key, by):
    saved = (folder.path / "test.json").read_bytes()
    line = f"{key.get_fingerprint()}  player of Mira Voss  ann@laptop\n"
    assert (
        cli("keys", "add", "test", key.file, "--role", "player", "--character", "mira voss").stdout == f"Added {line}"
    )
    assert cli("keys", "list", "test").stdout == line
    words = {"file": key.file, "fingerprint": key.get_fingerprint(), "start": key.get_fingerprint()[7:13]}.get(by, by)
    assert cli("keys", "remove", "test", words).stdout == f"Removed {line}"
    assert cli("keys", "list", "test").stdout == ""
    assert (folder.path / "test.json").read_bytes() == saved


@pytest.mark.parametrize("kind", ["ssh-rsa", "ecdsa-sha2-nistp256"])
def test_other_kinds_of_key_get_the_fingerprint_that_the_server_will_see(cli, key, kind):
    other = asyncssh.generate_private_key(kind)
    key.file.write_text(public(other))
    assert other.get_fingerprint() in cli("keys", "add", "test", key.file, "--role", "table").stdout


def test_adding_a_key_again_changes_its_role(cli, key):
    for role in ("gm", "table"):
        cli("keys", "add", "test", key.file, "--role", role)
    assert cli("keys", "list", "test").stdout == f"{key.get_fingerprint()}  table  ann@laptop\n"


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (None, ["player"], "--character"),
        (None, ["player", "--character", "Nobody"], "No character is named"),
        (None, ["player", "--character", "Spy"], "hidden"),
        (None, ["gm", "--character", "Mira Voss"], "Only a player's key"),
        (b"", ["gm"], "ssh-ed25519"),
        (b"\xff\x00 junk", ["gm"], "ssh-ed25519"),
        (b"ssh-ed25519 AAAA", ["gm"], "ssh-ed25519"),
        (new_key().export_private_key(), ["gm"], "private key"),
        (new_key().export_public_key() * 2, ["gm"], "one public key at a time"),
    ],
    ids=range(9),
)
def test_a_key_that_cannot_be_listed_is_refused_with_the_cause(cli, key, content, options, cause):
    if content is not None:
        key.file.write_bytes(content)
    result = cli("keys", "add", "test", key.file, "--role", *options)
    assert result.exit_code == 1 and cause in result.stderr
    assert cli("keys", "list", "test").stdout == ""


def test_a_missing_file_and_an_unlisted_key_are_named(cli, key):
    assert "nowhere.pub cannot be read" in cli("keys", "add", "test", "nowhere.pub", "--role", "gm").stderr
    assert "No listed key" in cli("keys", "remove", "test", "bob").stderr


def test_managing_keys_imports_neither_asyncssh_nor_textual(key):
    words = [sys.executable, "-X", "importtime", "-m", "xptui", "keys", "add", "test", key.file, "--role", "gm"]
    imported = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    assert "xptui.core.sharing.credentials" in imported and "asyncssh" not in imported and "textual" not in imported


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["openssh", "rfc4716"])
def test_a_key_is_read_as_putty_or_powershell_saves_it(cli, key, form, encoding):
    key.file.write_bytes(key.export_public_key(form).decode().replace("\n", "\r\n").encode(encoding))
    added = cli("keys", "add", "test", key.file, "--role", "table").stdout
    assert added == f"Added {key.get_fingerprint()}  table  ann@laptop\n"


def test_puttys_key_is_read_when_pasted_into_one_line(key):
    pasted = clean(key.export_public_key("rfc4716").decode())
    assert is_pasted(pasted) and read_key(pasted) == (key.get_fingerprint(), "ann@laptop")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\nPublic-Lines: 2\nAAAAC3Nz", "PuTTY private key"),
        (new_key().get_fingerprint(), "fingerprint, and not the key"),
        (f"256 {new_key().get_fingerprint()} ann@laptop (ED25519)", "fingerprint, and not the key"),
        (new_key().get_fingerprint("md5"), "fingerprint, and not the key"),
    ],
    ids=range(4),
)
def test_what_is_taken_for_a_public_key_is_named_in_a_file_or_in_place_of_one(cli, key, text, cause):
    key.file.write_text(text)
    for given in (key.file, text):
        assert cause in cli("keys", "add", "test", given, "--role", "table").stderr


@pytest.mark.parametrize("comment", ["from-old.ppk", "SHA256:abcdefghij"])
def test_a_keys_comment_may_say_anything(comment):
    assert read_key(public(new_key(comment)))[1] == comment


def test_a_key_keeps_its_first_character_when_given_a_second(cli, folder, key):
    add(seat_at(folder.store("test")), "Tobin")
    for name in ("Mira Voss", "Tobin", "Tobin"):
        cli("keys", "add", "test", key.file, "--role", "player", "--character", name)
    assert re.findall("player of (.*)  ", cli("keys", "list", "test").stdout) == ["Mira Voss", "Tobin"]
    cli("keys", "remove", "test", "Mira Voss")
    assert re.findall("player of (.*)  ", cli("keys", "list", "test").stdout) == ["Tobin"]


def test_an_invitation_gives_the_chosen_port_and_a_code_that_is_kept_nowhere(cli, folder, key):
    folder.prefer("port", "2300")
    made = json.loads(cli("invite", "test", "mira voss", "--json").stdout)
    assert made["character"] == "Mira Voss" and made["join"].startswith("ssh -p 2300 ")
    assert not any(made["code"].encode() in each.read_bytes() for each in folder.path.rglob("*") if each.is_file())
    assert "not being hosted" in cli("invite", "test", "Mira Voss").stderr
    assert "2 keys match" in cli("keys", "remove", "test", "Mira Voss").stderr
    first, second = cli("keys", "list", "test").stdout.splitlines()
    assert cli("keys", "remove", "test", first.split()[0]).stdout == f"Removed {first}\n"
    assert cli("keys", "list", "test").stdout == f"{second}\n"
    assert "hidden" in cli("invite", "test", "Spy").stderr
