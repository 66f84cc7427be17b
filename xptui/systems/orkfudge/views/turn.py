"""A tale, as the table screen follows it. A deed is shown only once it has been told aloud."""

from collections.abc import Sequence

from xptui.core.event import Event
from xptui.core.sharing.live_turn import Throw, Turn
from xptui.core.state import State
from xptui.systems.orkfudge.events.tale import DeedTold, DeedVetoed
from xptui.systems.orkfudge.rules.ladder import show_level, signed
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.orkfudge.state.tale import Deed, Tale


def turn(state: State, tale: Tale, rolling: Deed | None = None, stake: str = "") -> Turn | None:
    """The tale so far, headed by the deed for which the dice are being thrown, or else by the last one told."""
    visible = {id for id, each in state.characters.items() if not each.hidden}
    told = list(tale.in_public(visible).deeds.values())
    deed = rolling or next(reversed(told), None)
    if deed is None or deed.character not in visible:
        return None
    throws = [_throw(state, each) for each in told if not (rolling and each.id == deed.id)]
    if rolling:
        throws.append(Throw(_earner(state, deed), (), stake))
    return Turn(deed.what, deed.character, tuple(throws))


def turn_of(events: Sequence[Event], state: State) -> Turn | None:
    tales = OrkFudge.of(state).tales
    runs = (event.run for event in events if isinstance(event, DeedTold | DeedVetoed))
    return next((turn(state, tales[run]) for run in runs if run in tales), None)


def _earner(state: State, deed: Deed) -> str:
    item = OrkFudge.of(state).items.get(deed.item or "")
    return item.name if item and not state.characters[item.holder].hidden else state.name_of(deed.character)


def _throw(state: State, deed: Deed) -> Throw:
    told, label = deed.telling, _earner(state, deed)
    if told is None:
        return Throw(label, (), "vetoed")
    faces = [(str(told.roll), False)] if told.roll.faces else []
    dice = (*faces, (signed(told.roll.total), bool(told.gain)))
    return Throw(
        label, dice, f"{show_level(told.result)} against {show_level(told.to_meet)}: {deed.reward}", told.gain > 0
    )
