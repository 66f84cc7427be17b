"""The forms for a death or a leaving, and for a replacement."""

from collections.abc import Iterator
from itertools import groupby

from xptui.common.key_names import app_key, key_for
from xptui.common.numbers import whole
from xptui.common.refusal import require
from xptui.common.text import count
from xptui.core.departures import Depart, Replace
from xptui.core.seat import Preview, Seat
from xptui.core.state import Character, Departure, State
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.core.views.ledger_lines import notes


def departure_fields(state: State, departure: Departure) -> list[Field]:
    def when(typed: str) -> str:
        return "the one being played, or next" if typed == str(state.run) else ""

    return [
        Field("died", "What happened", "yes" * departure.died, options={"yes": "died", "": "left"}),
        Field("note", "Note", departure.note, placeholder="optional; the players see it"),
        Field("run", "In run", str(departure.run), note=when),
    ]


def read_departure(values: Values, state: State) -> Departure:
    return Departure(bool(values["died"]), whole(values["run"], "The run", 1, state.run, "run"), values["note"])


def departure_form(seat: Seat, character: Character) -> FormView[Depart]:
    require(
        not character.departure,
        f"{character.name} {character.departure}. {key_for('roster.retire', 'Delete')} brings them back.",
    )
    fields = departure_fields(seat.state, Departure(True, seat.state.run))
    intro = [look.muted("The sheet and the history stay. Nothing in their cart is bought.")]
    intro += map(look.info, _beside_the_ledger(seat, character))
    return FormView(character.name, fields, lambda v: Depart(character.id, read_departure(v, seat.state)), intro)


def replacement_form(original: Character) -> FormView[Replace]:
    fields = [Field("name", "Name", needed=True), Field("player", "Player", original.player)]
    intro = [
        look.muted(
            "It takes the stats, skills and facts, but nothing unspent or under way. "
            f"Then {key_for('roster.edit', 'e')} edits it."
        )
    ]
    title = f"A new character, from the sheet of {original.name}"
    return FormView(title, fields, lambda values: Replace(original.id, values["name"], values["player"]), intro)


def explain(preview: Preview) -> Iterator[look.Text]:
    """In paragraphs and without the working, so that all of it fits a small window."""
    for name, lines in groupby(preview.lines, lambda each: each.name):
        yield look.join(look.strong(name), "; ".join(each.line.text for each in lines), gap=" ")
    yield look.join(*notes(preview), gap=" ")


def _beside_the_ledger(seat: Seat, character: Character) -> Iterator[str]:
    """What undo could not bring back is left as it is, and named."""
    if keys := sum(key.character == character.id for key in seat.campaign.shared.keyring.read().keys):
        held = count(keys, "key or invitation", "keys or invitations")
        yield (
            f"· Their player keeps {held}, and can still read this sheet. {app_key('hosting', 'H')} gives them "
            "another character."
        )
    if requests := len(seat.approvals.of(character.id)):
        yield f"· {count(requests, 'request')} from their player can then only be turned down."
