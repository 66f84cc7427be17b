"""The GM's view of hosting: what waits, who is in and as whom, who has still to join, and the keys."""

from collections.abc import Callable, Collection, Iterator, Sequence

from xptui.common.text import listed
from xptui.core.host_controls import Web
from xptui.core.sharing.approvals import Claim, Request
from xptui.core.sharing.codes import BROWSER
from xptui.core.sharing.credentials import Key
from xptui.core.sharing.shared_state import Guest, Hosted
from xptui.core.state import Character, State
from xptui.core.views import look, requests
from xptui.core.views.lists import Column, Row
from xptui.core.views.styled import Styled

Thing = Request | Claim | Character | Guest | Key

COLUMNS = (Column(width=22, grow=1, most=32), Column(width=20, grow=3))


def people(
    state: State, waiting: Sequence[Request | Claim], hosted: Hosted | None, keys: Sequence[Key]
) -> Iterator[tuple[str, Thing | None, Row]]:
    """Each row with its id, and what it stands for."""
    guests = hosted.guests if hosted else ()
    if waiting:
        yield "waiting", None, look.warn(look.strong("Waiting for you"))
    for request in waiting:
        yield request.id, request, [requests.asker(request), requests.in_brief(request, state)]
    party = [each for each in state.party if not each.hidden]
    here = [each for each in party if any(guest.actor.plays(each.id) for guest in guests)]
    if party:
        yield "party", None, _heading("Party", f"{len(here)} of {len(party)} in" if hosted else "")
    for each in party:
        standing = look.good("● in") if each in here else _still_to_join(each, keys)
        yield each.id, each, [look.join(each.name, look.muted(each.player), gap="  "), standing]
    if hosted:
        yield "guests", None, _heading("Connected", "" if guests else "no one yet")
    for guest in guests:
        yield guest.id, guest, [guest.actor.name, _as_whom(guest, state, keys)]
    yield "keys", None, _heading("Keys and invitations", "" if keys else "none yet")
    for key in keys:
        name, more = (key.label, key.comment) if key.is_invitation else (key.comment, key.label)
        what = look.join(name, look.muted(more), gap="  ")
        yield f"{key.fingerprint} {key.character}", key, [key.holder(state), what]


def link_for(code: str, hosted: Hosted | None, web: Web | None, address_for: Callable[[int], str]) -> str:
    """By the server that is running, or else by the one that the app would start. Empty if that has no web pages."""
    planned = (web.public or (address_for(web.port) if web.port else "")) if web else ""
    return (hosted or Hosted(web=planned)).link(code)


def invitation(name: str, join: str, code: str, link: str = "") -> Styled:
    """What the GM sends to a player."""
    steps = look.join("  ", look.strong(join)), look.join("  ", look.accent(code))
    if link:
        return look.lines([f"To play {name}, open this link.", look.accent(link), "", "Or, in a terminal:", *steps])
    already = "If you are let in with no code, press I there to type it."
    return look.lines([f"To play {name}, run this line and type the code.", "", *steps, "", already])


def table_code(hosted: Hosted) -> Iterator[look.Text]:
    """Beside the table's QR code."""
    yield from (look.strong("Scan this, and pick your character."), "", "On a TV, open", look.strong(hosted.web))
    yield look.join("and type ", look.accent(hosted.code))
    if hosted.loopback and hosted.web.startswith("http://127."):
        yield from ("", look.warn("Only this computer can join now. Close this, and press r for the room."))


def way_back(code: str) -> list[look.Text]:
    """For a guest with no key, whom the GM has let play."""
    return [look.done("The GM said yes."), "Next time, type this as the join code:", "", look.accent(f"  {code}")]


def playable(state: State, but: Collection[str | None] = ()) -> dict[str, Sequence[look.Text]]:
    """Characters to choose from, the party first."""
    return {
        each.id: [look.join(each.name, look.muted("NPC" if each.npc else each.player), gap="  ")]
        for each in sorted(state.characters.values(), key=lambda each: each.npc)
        if not (each.hidden or each.retired or each.id in but)
    }


def _heading(title: str, note: str) -> Row:
    return look.join(look.accent(title), look.muted(note), gap="  ")


def _still_to_join(character: Character, keys: Sequence[Key]) -> look.Text:
    own = [key for key in keys if key.character == character.id]
    way = "has a key" if any(not key.is_invitation for key in own) else "invited" if own else "press i to invite"
    return look.join("○ absent" if character.absent else "○ still to join", look.muted(way), gap="  ")


def _as_whom(guest: Guest, state: State, keys: Sequence[Key]) -> look.Text:
    actor = guest.actor
    role = f"as {listed(map(state.name_of, actor.characters))}" if actor.characters else actor.role
    invited = any(key.is_invitation for key in keys if key.fingerprint == guest.key)
    way = "invitation" if invited else "key" if guest.key else "code"
    way = "browser" if (guest.key or "").startswith(BROWSER) else way
    return look.join(role, look.muted(f"by {way} from {guest.address}"), gap="  ")
