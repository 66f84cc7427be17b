"""The GM's control of who joins the campaign, and of what players may do there."""

import re
from collections.abc import Callable
from typing import NamedTuple, Protocol

from msgspec import structs

from xptui.common.refusal import Refused, require
from xptui.common.text import clean
from xptui.core.actor import Role
from xptui.core.ports import Library, NotSaved
from xptui.core.seat import Seat
from xptui.core.sharing import codes
from xptui.core.sharing.approvals import MAX_REASON, Approvals, Claim
from xptui.core.sharing.credentials import Key
from xptui.core.sharing.public_keys import read_key
from xptui.core.sharing.shared_state import Dismissed, Hosted

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
PORT = 2222
WEB_PORT = 8080

_REMEMBERED = 100


def chosen_port(library: Library | None) -> int:
    kept = library.preference("port") if library else None
    return int(kept) if kept and kept.isdecimal() else PORT


class Web(NamedTuple):
    """How browsers are served."""

    port: int
    public: str = ""
    """The origin of a proxy or a tunnel in front of it, as `public_origin` gives it."""


def chosen_web(library: Library | None) -> Web | None:
    """None until the GM has asked for it in the app."""
    port, _, public = ((library and library.preference("web")) or "").partition(" ")
    return Web(int(port), public) if port.isdecimal() else None


def choose_web(library: Library, web: Web | None) -> None:
    library.prefer("web", f"{web.port} {web.public}" if web else "")


def public_origin(typed: str) -> str:
    """As a browser sends it."""
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+)(:\d{1,5})?/?", typed.strip().lower())
    if not found:
        raise Refused("A public address is like https://table.example.org, with nothing after the name.", "public")
    scheme, name, port = found.groups("")
    return f"{scheme}://{name}{'' if (scheme, port) in (('https', ':443'), ('http', ':80')) else port}"


class Host(Protocol):
    """What the app needs in order to serve its campaign. `cli` hands one over."""

    @property
    def running(self) -> bool:
        """Whether what it started is still there."""

    def join_line(self, port: int) -> str:
        """What the room will type, once a server is started for it."""

    def web_address(self, port: int) -> str:
        """And what its browsers will open."""

    def start(self, campaign: str, address: str, port: int, web: Web | None, ended: Callable[[], object]) -> None:
        """Return once it is listening, or raise `Refused`. `ended` is called, on any thread, when it has stopped."""

    def stop(self) -> None:
        """Stop what was started, if anything."""


class HostControls:
    def __init__(self, seat: Seat) -> None:
        require(seat.actor.is_gm, "Only the GM can do that.")
        self._seat = seat
        self._shared = seat.campaign.shared

    @property
    def keys(self) -> tuple[Key, ...]:
        return self._shared.keyring.read().keys

    def add_key(self, text: str, role: Role, character: str | None = None) -> Key:
        """List the key in a `.pub` file's text."""
        if role == "player":
            require(character, "A player's key needs the character that they play.", "character")
            self._check_playable(character or "")
        else:
            require(not character, f"Only a player's key has a character; this one is for the {role}.", "character")
        fingerprint, comment = read_key(text)
        return self._list(Key(fingerprint, role, character or None, comment))

    def invite(self, character: str) -> str:
        """A new code that lets in the player of this character. Only its hash is kept."""
        self._check_playable(character)
        code = codes.new_invitation()
        self._list(Key(codes.fingerprint_of(code), "player", character, f"made {self._seat.campaign.clock()[:10]}"))
        return code

    def add_character(self, key: Key, character: str) -> Key:
        """Give the player who has this key or invitation another character."""
        self._check_playable(character)
        return self._list(structs.replace(key, character=character))

    def find_key(self, words: str) -> list[Key]:
        return self._shared.keyring.read().matching(words, self._seat.state)

    def remove_key(self, key: Key) -> None:
        """Whoever is connected by it is dropped, unless they have another character."""
        self._shared.keyring.change(lambda ring: ring.without(key))

    @property
    def hosted(self) -> Hosted | None:
        """The server that has this campaign open, whichever program started it."""
        hosted = self._shared.hosted.read()
        return hosted if hosted.live else None

    def forget_server(self) -> None:
        """A server that was killed could not say so itself."""
        self._shared.hosted.post(Hosted())

    def dismiss(self, id: str) -> None:
        """Drop a guest, or stop a server."""
        self._shared.dismissed.change(lambda known: Dismissed((*known.ids, id)[-_REMEMBERED:]))

    def lock_spending(self, locked: bool) -> None:
        self._shared.approvals.change(lambda approvals: structs.replace(approvals, locked=locked))

    def allow(self, claim: Claim) -> None:
        """A request for a command is allowed through the seat."""
        self._check_playable(claim.key.character or "")
        keyring = self._shared.keyring

        def settle(approvals: Approvals) -> Approvals:
            settled = approvals.settled(claim.id, allowed=True)
            if not keyring.post(keyring.read().plus(claim.key)):
                raise NotSaved("Not saved: the folder of campaigns cannot be written to.")
            return settled

        self._shared.approvals.change(settle)

    def turn_down(self, request: str, reason: str = "") -> None:
        """The player is told the reason."""
        reason = clean(reason)
        require(len(reason) <= MAX_REASON, f"A reason has at most {MAX_REASON} characters.", "reason")
        self._shared.approvals.change(lambda approvals: approvals.settled(request, False, reason))

    def _list(self, key: Key) -> Key:
        self._shared.keyring.change(lambda ring: ring.plus(key))
        return key

    def _check_playable(self, character: str) -> None:
        played = self._seat.state.character(character)
        require(not played.hidden, f"{played.name} is hidden from the players, so no one can play them.", "character")
