"""What moves EP and the traits of an ork and its items, for their history."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from xptui.core.event import Event
from xptui.core.state import State
from xptui.core.tracker import AWARD, EDIT, PURCHASE, Cause, Luck, Scale, Tracker, Trait
from xptui.systems.orkfudge.events import orkums, purchases, tale
from xptui.systems.orkfudge.rules.dice import WAYS
from xptui.systems.orkfudge.rules.house_rules import HouseRules
from xptui.systems.orkfudge.rules.ladder import POOR, Level, show_level
from xptui.systems.orkfudge.rules.tale import gain
from xptui.systems.orkfudge.state import VIRTUE_IDS, OrkFudge


class Ladder(Scale):
    nothing = POOR

    def show(self, value: int) -> str:
        return show_level(value)


class OrkFudgeTracker(Tracker):
    scales = {"": Scale(), "ladder": Ladder()}
    gain_unit = "levels"

    def values(self, state: State, character: str) -> dict[str, int]:
        game = OrkFudge.of(state)
        sheet, items = game.sheets[character], game.held_by(character)
        values = {id: trait.level for bearer in (sheet, *items) for id, trait in bearer.traits.items()}
        values.update(zip(VIRTUE_IDS, sheet.virtues, strict=True))
        values |= {item.id: item.fana for item in items}
        values |= {"ep": game.orkum_of(state, character).ep, "trouble": sheet.trouble}
        return values if sheet.zhoosha is None else values | {"zhoosha": sheet.zhoosha}

    def trait(self, state: State, character: str, id: str) -> Trait:
        game = OrkFudge.of(state)
        if skill := game.sheets[character].traits.get(id):
            return Trait(skill.name, "ladder")
        for item in game.held_by(character):
            if id == item.id:
                return Trait(f"Fana ({item.name})", counts=False)
            if id in item.traits:
                return Trait(f"{item.traits[id].name} ({item.name})", "ladder")
        name = super().trait(state, character, id).name
        return Trait(name, "ladder") if id in VIRTUE_IDS else Trait(name, counts=id == "zhoosha")

    def affected(self, event: Event, state: State) -> Iterable[str]:
        """EP are shared, and items change hands."""
        return () if isinstance(event, tale.DeedJotted) else OrkFudge.of(state).sheets

    def causes(self, event: Event, state: State, character: str) -> Iterable[Cause]:
        own = event.involves()[:1] == (character,)
        match event:
            case orkums.ItemSaved() | orkums.ItemDescribed() | orkums.ItemRemoved() | orkums.OrkMoved():
                yield Cause(EDIT)
            case tale.DeedTold():
                yield Cause("a tale" if character in event.involves() else "another ork's tale")
                if own:
                    yield _told(event, OrkFudge.of(state))
            case purchases.Bought() | orkums.SpearWoke() if not own:
                yield Cause("another ork's purchase")
            case tale.TaleClosed() | orkums.EpAwarded() | orkums.BonusTraded() if not own:
                yield Cause("another ork's award")
            case tale.TaleClosed() if event.ep:
                yield Cause("the teller's share", "", "ep", event.ep, award="The teller's share")
            case orkums.EpAwarded():
                yield Cause(AWARD, event.reason, "ep", event.ep, award="Given by the GM")
            case orkums.BonusTraded():
                yield Cause("bonus points", "", "ep", event.points)
            case orkums.TroubleSpent():
                yield Cause("spent in play")
            case orkums.SpearWoke():
                yield Cause("the spear woke")
            case purchases.TraitRaised():
                yield Cause(PURCHASE, f"{event.name} to {show_level(event.step.to)}")
                yield Cause(PURCHASE, f"{event.cost} {'Fana' if event.item else 'EP'}", event.trait, 1)
            case purchases.GiftGained():
                yield Cause(PURCHASE, f"the gift {event.name}")
            case purchases.ZhooshaRaised():
                yield Cause(PURCHASE, f"Zhoosha to {event.to}")
                yield Cause(PURCHASE, f"{event.cost} EP", "zhoosha")


@cache
def _luck(skill: Level, to_meet: Level, rules: HouseRules) -> Luck:
    weights = Counter[int]()
    for total, ways in WAYS.items():
        weights[gain(skill + total, to_meet, rules)] += ways
    return Luck.of(weights)


def _told(event: tale.DeedTold, game: OrkFudge) -> Cause:
    told = event.telling
    luck = _luck(told.skill, told.to_meet, game.rules)
    award = "" if event.item else "Deeds told"
    return Cause("a tale", f"{told}: {event.what}", event.item or "ep", told.gain, luck, award)
