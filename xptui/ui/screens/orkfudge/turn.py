"""A tale's rolls, as the table screen follows them."""

from collections.abc import Sequence

from xptui.campaign.event import Event
from xptui.campaign.orkfudge.book import OrkFudge
from xptui.campaign.orkfudge.tale import Deed, Telling
from xptui.campaign.orkfudge.tale_events import DeedTold
from xptui.campaign.spotlight import Throw, Turn
from xptui.campaign.state import State
from xptui.rules.orkfudge.ladder import show_level, signed


def landed(events: Sequence[Event], state: State) -> Turn | None:
    """The deed that has just been told, after those of the same ork that were told before it."""
    for event in events:
        if isinstance(event, DeedTold) and (tale := OrkFudge.of(state).tales.get(event.run)):
            deeds = [tale.deeds[id] for id in tale.order if tale.deeds[id].character == event.character]
            title = f"{show_level(event.telling.result)} against {show_level(event.telling.to_meet)}"
            return Turn(title, event.character, tuple(_throw(each, each.telling) for each in deeds if each.telling))
    return None


def _throw(deed: Deed, told: Telling) -> Throw:
    faces = list(told.roll.faces.replace("-", "−")) or [signed(told.roll.total)]
    missed = "Trouble" if told.brought_trouble else "no gain"
    result = f"+{told.gain} {'Fana' if deed.item else 'EP'}" if told.gain else missed
    return Throw(deed.what, tuple((face, False) for face in faces), result, bool(told.gain))
