"""The public keys that may join a campaign over SSH, and as whom."""

from pathlib import Path
from typing import get_args

from msgspec import Struct

from xptui.common.refusal import Refused, require
from xptui.common.text import MAX_NAME, clean, fold, quoted
from xptui.core.actor import GM, TABLE, Actor, Role
from xptui.core.state import State

ROLES: tuple[Role, ...] = get_args(Role)
MAX_KEYS = 200
MAX_KEY_BYTES = 16_384
MIN_RSA_BITS = 2048


class Key(Struct, frozen=True):
    fingerprint: str
    role: Role
    character: str | None = None
    comment: str = ""

    def actor(self, state: State) -> Actor | None:
        """Who it lets in. No one, if it is for a character who is gone or hidden."""
        if self.role == "table":
            return TABLE
        if self.role == "gm":
            return Actor("gm", f"{GM.name} ({self.comment or 'over SSH'})")
        character = state.characters.get(self.character or "")
        if character is None or character.hidden:
            return None
        return Actor("player", character.player or f"{character.name}'s player", character.id)

    def holder(self, state: State) -> str:
        if self.role == "player":
            return f"player of {state.name_of(self.character or '')}"
        return self.role


class Keyring(Struct, frozen=True):
    keys: tuple[Key, ...] = ()

    def get(self, fingerprint: str) -> Key | None:
        return next((key for key in self.keys if key.fingerprint == fingerprint), None)

    def plus(self, key: Key) -> "Keyring":
        """A key has one role, so listing it again changes that."""
        others = self.without(key).keys
        require(len(others) < MAX_KEYS, f"A campaign lists at most {MAX_KEYS} keys. Remove one first.")
        return Keyring((*others, key))

    def without(self, key: Key) -> "Keyring":
        return Keyring(tuple(each for each in self.keys if each.fingerprint != key.fingerprint))

    def matching(self, words: str, state: State) -> Key:
        """The one key that has this comment or character, or whose fingerprint starts so."""
        start = words.removeprefix("SHA256:")
        found = [
            key
            for key in self.keys
            if fold(words) in (fold(key.comment), fold(state.name_of(key.character)) if key.character else None)
            or (len(start) >= 4 and key.fingerprint.startswith(f"SHA256:{start}"))
        ]
        require(found and words.strip(), f"No listed key has the fingerprint, comment or character {quoted(words)}.")
        require(len(found) == 1, f"{len(found)} keys match {quoted(words)}. Give the fingerprint of one.")
        return found[0]


def listing(line: str, role: Role, character: str | None, state: State) -> Key:
    """The key to list for a line of a `.pub` file."""
    if role == "player":
        require(character, "A player's key needs the character that they play.", "character")
        played = state.character(character or "")
        require(not played.hidden, f"{played.name} is hidden from the players, so no one can play them.", "character")
    else:
        require(not character, f"Only a player's key has a character; this one is for the {role}.", "character")
    fingerprint, comment = read_key(line)
    return Key(fingerprint, role, character or None, comment)


def key_in_file(path: str) -> str:
    try:
        with Path(path).expanduser().open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(MAX_KEY_BYTES)
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "it is not a file"
        raise Refused(f"{clean(path)} cannot be read: {cause.lower()}.", "key") from None


def read_key(line: str) -> tuple[str, str]:
    """The fingerprint and the comment of an OpenSSH public key."""
    from base64 import b64decode, b64encode
    from hashlib import sha256

    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import load_ssh_public_key

    require("PRIVATE KEY" not in line, "That is a private key, to be kept secret. Use the .pub file beside it.", "key")
    require(len(line.strip().splitlines()) < 2, "That is more than one line. Add one public key at a time.", "key")
    try:
        kind, blob, *comment = line.split()
        if kind == "ssh-dss" or "-cert-" in kind:
            raise ValueError(kind)
        key = load_ssh_public_key(f"{kind} {blob}".encode())
        digest = b64encode(sha256(b64decode(blob)).digest()).decode().rstrip("=")
    except (ValueError, UnsupportedAlgorithm):
        raise Refused(
            "That is not an Ed25519, ECDSA or RSA public key. One is a line like “ssh-ed25519 AAAAC3… ann@laptop”, "
            "found in ~/.ssh/id_ed25519.pub.",
            "key",
        ) from None
    strong = kind != "ssh-rsa" or getattr(key, "key_size", 0) >= MIN_RSA_BITS
    require(strong, f"An RSA key needs at least {MIN_RSA_BITS} bits. Make a new key with: ssh-keygen", "key")
    return f"SHA256:{digest}", clean(" ".join(comment))[:MAX_NAME]
