"""An Orkum: its EP, its orks living and dead, and its items."""

from xptui.common.text import count
from xptui.core.actor import Actor
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row, SheetView
from xptui.systems.orkfudge.state import Item, OrkFudge, Orkum
from xptui.systems.orkfudge.views.drawing import name_and_levels
from xptui.systems.orkfudge.views.offers import tales_of
from xptui.systems.orkfudge.views.sheet import about, counters

_COLUMNS = (Column(width=18, grow=1, most=34), Column(width=30, grow=3))
_TALES_SHOWN = 3


def orkums(state: State, actor: Actor) -> dict[str, Orkum]:
    """Those whose view this actor may open: a player's own, or all that have a player character or an item."""
    game = OrkFudge.of(state)
    orks = (id for id, each in state.characters.items() if actor.runs(id) and (not each.npc or game.held_by(id)))
    found = {orkum.id: orkum for orkum in (game.orkum_of(state, id) for id in orks)}
    return found | {id: each for id, each in game.orkums.items() if each.ep and actor.is_gm}


def orkum_view(state: State, orkum: Orkum) -> SheetView:
    """Its rows go by the id of an ork or an item."""
    game = OrkFudge.of(state)
    orks = [each for each in state.characters.values() if game.orkum_of(state, each.id).id == orkum.id]
    items = [item for each in orks for item in game.held_by(each.id)]
    groups: dict[str, dict[str, Row]] = {"Living": {}, "Dead": {}, "Gone": {}}
    for ork in orks:
        groups[_group(ork)][ork.id] = [ork.name, _fate(ork) or counters(game.sheet(ork.id))]
    groups["Items"] = {each.id: [look.info(each.name), _held(state, each)] for each in items}
    rows: dict[str, Row] = {}
    for title, group in groups.items():
        rows |= {title: look.muted(f"── {title}"), **group} if group else {}
    figures = (f"{len(groups['Living'])} living", f"{len(groups['Dead'])} dead", count(len(items), "item"))
    player = f"played by {orkum.player}" if orkum.player and orkum.name else ""
    heading = look.join(look.strong(orkum.title), look.accent(f"{orkum.ep:,} EP"), gap="  ")
    summary = [heading, look.muted(" · ".join(filter(None, (player, *figures))))]
    return SheetView(summary, _COLUMNS, rows, "No ork is in it now. Its EP wait for the player's next.")


def detail(state: State, key: str) -> list[look.Text]:
    """Of one row."""
    game = OrkFudge.of(state)
    if item := game.items.get(key):
        traits = list(item.traits.values())
        levels = name_and_levels([each.name for each in traits], [each.level for each in traits])
        return [*filter(None, [levels]), *tales_of(item, _TALES_SHOWN)]
    if key not in state.characters:
        return []
    lines = (_fate(state.characters[key]), name_and_levels(game.rules.virtue_names, game.sheet(key).virtues))
    return list(filter(None, lines))


def _group(ork: Character) -> str:
    return "Dead" if ork.departure and ork.departure.died else "Gone" if ork.retired else "Living"


def _fate(ork: Character) -> look.Text:
    return look.muted(ork.departure.with_note() if ork.departure else "retired" if ork.retired else "")


def _held(state: State, item: Item) -> look.Text:
    holder = state.characters[item.holder]
    return look.join(look.warn(f"left by {holder.name}") if holder.retired else holder.name, about(item), gap=" · ")
