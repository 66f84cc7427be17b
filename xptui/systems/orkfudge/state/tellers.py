"""Who may tell a tale, and whether a deed can be rolled for."""

from msgspec import Struct

from xptui.core.state import State
from xptui.systems.orkfudge.rules import tale as rules
from xptui.systems.orkfudge.rules.ladder import Level
from xptui.systems.orkfudge.rules.prices import NEW_SKILL
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.orkfudge.state.tale import Deed, Tale


class Teller(Struct, frozen=True):
    id: str
    skill: str
    level: Level
    zhoosha: int
    npc: bool
    was_there: bool

    @property
    def precedence(self) -> int:
        return rules.precedence(self.npc, self.was_there)

    def saw(self, witnessed: bool) -> bool:
        return witnessed and self.was_there


def teller(state: State, tale: Tale, id: str, skill: str | None = None) -> Teller:
    """As the sheet now stands. Someone who never learned to tell stories does so at the level of any new skill."""
    sheet = OrkFudge.of(state).sheet(id)
    trait = sheet.traits.get(skill or "") or sheet.trait_named(rules.TELL_STORIES)
    name, level = (trait.name, trait.level) if trait else (rules.TELL_STORIES, NEW_SKILL)
    npc = id not in state.characters or state.characters[id].npc
    return Teller(id, name, level, sheet.zhoosha or 0, npc, tale.was_played(id))


def candidates(state: State, tale: Tale) -> list[Teller]:
    """Every Tala who could tell it tonight, the best claim first."""
    found = [
        teller(state, tale, id)
        for id, sheet in OrkFudge.of(state).sheets.items()
        if sheet.zhoosha is not None
        and not ((who := state.characters[id]).retired or who.hidden or (who.absent and not who.npc))
    ]
    return sorted(found, key=lambda each: (each.precedence, -each.level, -each.zhoosha))


def teller_of(state: State, tale: Tale) -> Teller | None:
    """Whoever is telling it, or else the one proposed."""
    if tale.teller:
        return teller(state, tale, tale.teller, tale.skill)
    return next(iter(candidates(state, tale)), None)


class Obstacle(Struct, frozen=True):
    """Why there can be no roll, even by pushing."""

    brief: str
    message: str


def obstacle(state: State, tale: Tale, deed: Deed, by: Teller) -> Obstacle | None:
    name = state.name_of(deed.character)
    if not tale.was_played(deed.character):
        return Obstacle(
            "not played", f"{name} was not played in run {tale.run}. Only an ork who was played gets a roll."
        )
    if deed.item:
        return (
            Obstacle("vetoed", "That deed is vetoed, and a roll for an item cannot be pushed.") if deed.vetoed else None
        )
    if deed.character == by.id:
        return Obstacle("the teller", f"{name} is the teller, who earns a share and rolls only for the others.")
    if tale.tally(deed.character).locked_out:
        return Obstacle("locked out", f"A push for {name} failed, so there are no more rolls for them in this tale.")
    return None


def push_needed(tale: Tale, deed: Deed, by: Teller) -> rules.Push | None:
    return None if deed.item else tale.tally(deed.character).push_needed(by.zhoosha, deed.vetoed)
