"""Who has something to spend: each Orkum with its orks, and their items."""

from xptui.core.actor import Actor
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.orkfudge.commands.orkums import same_orkum
from xptui.systems.orkfudge.state import OrkFudge, Orkum

COLUMNS = (Column(width=8, grow=1), Column(width=7, right=True))


def balance_rows(state: State, actor: Actor) -> dict[str, Row]:
    """By the id of an ork or an item. An Orkum has a heading unless it is one ork's alone."""
    game = OrkFudge.of(state)
    households: dict[str, tuple[Orkum, list[str]]] = {}
    for id, each in state.characters.items():
        if actor.is_gm or any(same_orkum(state, own, id) for own in actor.characters):
            orkum = game.orkum_of(state, id)
            if game.held_by(id) or (orkum.ep if each.npc else not each.retired):
                households.setdefault(orkum.id, (orkum, []))[1].append(id)
    for orkum in game.orkums.values():
        if orkum.ep and actor.is_gm:
            households.setdefault(orkum.id, (orkum, []))
    rows: dict[str, Row] = {}
    for orkum, orks in households.values():
        ep = _amount(orkum.ep, "EP")
        if len(orks) != 1:
            rows[f"orkum {orkum.id}"] = look.join(ep, look.muted(orkum.title), gap=" ")
        for id in orks:
            ork = state.characters[id]
            name = ork.name if len(orks) == 1 else f" {ork.name}"
            rows[id] = [look.muted(name) if ork.retired else name, ep if len(orks) == 1 else ""]
            for item in game.held_by(id):
                rows[item.id] = [look.info(f" ↳ {item.name}"), _amount(item.fana, "Fana")]
    return rows


def _amount(number: int, unit: str) -> look.Text:
    return (look.accent if number else look.muted)(f"{number:,} {unit}")
