"""What becomes of an ork's deeds and items when they die or leave."""

from xptui.common.text import count, listed
from xptui.core.command import Decision
from xptui.systems.orkfudge.events.orkums import ItemSaved, OrkMoved
from xptui.systems.orkfudge.state import OrkFudge


def settle(decision: Decision, character: str) -> None:
    """Nothing is lost, since the EP are the player's."""
    game = OrkFudge.of(decision.state)
    orkum = game.orkum_of(decision.state, character)
    for run, tale in game.tales.items():
        if deeds := sum(each.character == character and not each.telling for each in tale.deeds.values()):
            decision.remark(f"The tale of run {run} still tells {count(deeds, 'deed')}; the EP go to {orkum.title}.")
        if tale.teller == character:
            decision.remark(f"They have begun the tale of run {run}, and it goes on with their skill.")
    if items := [each.name for each in game.held_by(character)]:
        decision.remark(f"They still hold {listed(items)}, for a replacement in the Orkum or to be handed on in Fana.")
    if orkum.ep:
        decision.remark(f"The {orkum.ep:,} EP stay with {orkum.title}.")


def inherit(decision: Decision, departed: str, heir: str) -> None:
    """An ork of the same player joins the Orkum, and takes over the items."""
    state, game = decision.state, OrkFudge.of(decision.state)
    orkum = game.orkum_of(state, departed)
    if not (orkum.player or state.character(heir).player):
        decision.emit(OrkMoved(heir, "", orkum.id))
    if game.orkum_of(state, heir).id == orkum.id:
        for item in game.held_by(departed):
            decision.emit(ItemSaved(item.id, item.name, heir, item.spear))
