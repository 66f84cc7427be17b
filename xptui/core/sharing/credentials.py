"""The keys and invitations that may join a campaign, and as whom."""

from typing import get_args

from msgspec import Struct, structs

from xptui.common.refusal import require
from xptui.common.text import called, quoted
from xptui.core.actor import GM, TABLE, Actor, Role
from xptui.core.sharing.codes import BROWSER, INVITATION
from xptui.core.state import State

ROLES: tuple[Role, ...] = get_args(Role)
MAX_KEYS = 200
MAX_REMEMBERED = 5
"""Keys that one invitation lists, so that whoever has it cannot fill the keyring."""


class Key(Struct, frozen=True):
    """One thing that a public key or an invitation lets in. A player has one for each of their characters."""

    fingerprint: str
    """A hash, and never the secret itself."""
    role: Role
    character: str | None = None
    comment: str = ""
    through: tuple[str, ...] = ()
    """The invitations by which it came to be listed. It goes when one of them is withdrawn."""

    @property
    def is_invitation(self) -> bool:
        return self.fingerprint.startswith(INVITATION)

    @property
    def label(self) -> str:
        kind, colon, rest = self.fingerprint.partition(":")
        return kind + colon + rest[:8] if kind + colon in (INVITATION, BROWSER) else self.fingerprint

    def holder(self, state: State) -> str:
        return f"player of {state.name_of(self.character or '')}" if self.role == "player" else self.role


class Keyring(Struct, frozen=True):
    keys: tuple[Key, ...] = ()

    def of(self, fingerprint: str | None) -> list[Key]:
        return [key for key in self.keys if key.fingerprint == fingerprint]

    def actor(self, fingerprint: str | None, state: State) -> Actor | None:
        """Who it lets in. No one, if its characters are all gone or hidden."""
        keys = self.of(fingerprint)
        played = [each for key in keys if (each := state.characters.get(key.character or "")) and not each.hidden]
        if played:
            name = next((each.player for each in played if each.player), f"{played[0].name}'s player")
            return Actor("player", name, played[0].id, tuple(each.id for each in played[1:]))
        if not keys or keys[0].fingerprint.startswith((INVITATION, BROWSER)) or keys[0].role == "player":
            return None
        return TABLE if keys[0].role == "table" else Actor("gm", f"{GM.name} ({keys[0].comment or 'over SSH'})")

    def plus(self, key: Key) -> "Keyring":
        """A key has one role, so listing it again changes that. A player's key gains the character."""
        keys = {
            (each.fingerprint, each.character): each
            for each in self.keys
            if each.fingerprint != key.fingerprint or each.role == key.role
        }
        keys[key.fingerprint, key.character] = key
        require(len(keys) <= MAX_KEYS, f"A campaign lists at most {MAX_KEYS} keys and invitations. Remove one first.")
        return Keyring(tuple(keys.values()))

    def remembering(self, invitation: str, fingerprint: str, comment: str) -> "Keyring":
        """With an invitation's characters given to someone who has typed it, so that they need not do so again."""
        others = {each.fingerprint for each in self.keys if invitation in each.through} - {fingerprint}
        require(len(others) < MAX_REMEMBERED, "That invitation has been used too often. Ask the GM for a new one.")
        ring, own = self, self.of(fingerprint)
        require(all(each.role != "gm" for each in own), "The GM needs no invitation.")
        for key in self.of(invitation):
            if all(each.character != key.character for each in own):
                through = (invitation, *key.through)
                ring = ring.plus(structs.replace(key, fingerprint=fingerprint, comment=comment, through=through))
        return ring

    def without(self, key: Key) -> "Keyring":
        """An invitation goes whole, and with it all that it gave to the keys that it listed."""
        if key.is_invitation:
            return Keyring(
                tuple(each for each in self.keys if key.fingerprint not in (each.fingerprint, *each.through))
            )
        return Keyring(tuple(each for each in self.keys if each != key))

    def matching(self, words: str, state: State) -> list[Key]:
        """Of the one key or invitation that has this comment or character, or whose fingerprint starts so."""
        start = words.split(":")[-1]
        names = {key: {key.comment, state.name_of(key.character) if key.character else ""} for key in self.keys}
        meant = set(called(words, {name for each in names.values() for name in each}))
        found = [
            key
            for key in self.keys
            if names[key] & meant or (len(start) >= 4 and key.fingerprint.split(":")[-1].startswith(start))
        ]
        require(found and words.strip(), f"No listed key has the fingerprint, comment or character {quoted(words)}.")
        named = {key.fingerprint for key in found}
        found = [key for key in found if named.isdisjoint(key.through)] or found
        many = len({key.fingerprint for key in found})
        require(many == 1, f"{many} keys match {quoted(words)}. Give the fingerprint of one.")
        return found
