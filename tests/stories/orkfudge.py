from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.commands.items import SaveItem
from xptui.systems.orkfudge.commands.orkums import SpendTrouble, TradeBonus
from xptui.systems.orkfudge.commands.spending import Raise, Spend, Zhoosha, next_step, virtue_traits
from xptui.systems.orkfudge.commands.telling import CloseTale, TellDeed, VetoDeed
from xptui.systems.orkfudge.rules.house_rules import VIRTUES
from xptui.systems.orkfudge.rules.ladder import FAIR, GOOD, SUPERB
from xptui.systems.orkfudge.state import OrkFudge, tellers

ORKUMS = ("Red Fern", "Otter Bank", "Long Winter", "Three Stones", "Ash Hollow")
SKILLS = (
    "Spear (Prowess)",
    "Bow (Prowess)",
    "Hunting (Cunning)",
    "Tracking (Cunning)",
    "Wrestling (Strength)",
    "Herding (Endurance)",
    "Skiing (Endurance)",
    "Stare Down (Courage)",
)
DEEDS = (
    "held the ford against six riders",
    "tracked the herd through a blizzard",
    "stared down a cave bear",
    "carried the wounded over the pass",
    "talked the troll out of its toll",
    "swam the river under the ice",
    "brought down an elk at dusk",
    "stole back the winter stores",
    "kept the fire alive for three nights",
    "wrestled the chief's champion",
    "found the lost child in the marsh",
    "led the wolves away from the camp",
    "climbed the cliff for eagle eggs",
    "broke the gate of the stockade",
)
TALA = 2
"""Her place in the party."""


def sheet(story, place):
    pick = story.random.choice
    cells = {"EP": story.random.randint(2, 9), "Orkum": ORKUMS[place % len(ORKUMS)]}
    cells |= {virtue: pick(("Mediocre", "Fair", "Fair", "Good", "Great")) for virtue in VIRTUES}
    cells |= {skill: pick(("Mediocre", "Fair", "Fair", "Good")) for skill in story.random.sample(SKILLS, 5)}
    if place == TALA:
        return cells | {"Zhoosha": 2, "Tell Stories (Cunning)": "Good", "Sing (Courage)": "Fair"}
    return cells | {"Gifts": pick(("Night Sight", "Keen Nose", "Iron Belly")), "Trouble": place % 2}


def begin(story):
    story.add("Grandmother Ulga", {"orkfudge": {"Zhoosha": 3, "Tell Stories (Cunning)": "Great"}}, npc=True)
    party = story.state.party
    story.do(SaveItem(None, "Frostbiter", party[0].id, spear=True))
    story.do(SaveItem(None, "the elkhorn bow", party[-1].id))


def play(story):
    """A run opens with the tale of the one before. This leaves that to `awards`, so that the sample is mid-tale."""
    game = OrkFudge.of(story.state)
    doers = [each.id for each in story.state.party if game.sheet(each.id).zhoosha is None]
    doers += story.random.choices(doers, k=4)
    for doer, what in zip(doers, story.random.sample(DEEDS, len(DEEDS)), strict=False):
        held = game.held_by(doer)
        item = held[0].id if held and story.random.random() < (0.6 if held[0].spear else 0.25) else None
        story.do(JotDeed(doer, what, story.random.random() < 0.8, item))
    story.do(JotDeed(doers[0], "dragged the boat over the ice", others=tuple(doers[1:2])))


def awards(story, present):
    for run in [run for run in OrkFudge.of(story.state).tales if run < story.state.run]:
        _tell(story, run)
        story.do(CloseTale(run))
    return []


def downtime(story):
    game = OrkFudge.of(story.state)
    for character in story.state.party:
        sheet = game.sheet(character.id)
        if sheet.trouble > 1:
            story.do(SpendTrouble(character.id, 1, 2))
            story.do(TradeBonus(character.id, 1))
        if sheet.zhoosha == 2 and story.state.run > 3 and game.orkum_of(story.state, character.id).ep >= 5:
            story.do(Spend((Zhoosha(5),), character.id))
            continue
        trait = story.random.choice([*sheet.traits.values(), *virtue_traits(game, sheet)])
        if trait.level < SUPERB and next_step(sheet, trait).cost + 3 <= game.orkum_of(story.state, character.id).ep:
            story.do(Spend((Raise(trait.id),), character.id))
    for item in game.items.values():
        trait = item.trait_named("Hunting")
        if item.fana > 1 and (not trait or trait.level < GOOD):
            story.do(Spend((Raise(name="Hunting", condition="only elk and reindeer"),), item=item.id))


def showcase(story):
    if story.state.last_run:
        _tell(story, story.state.last_run.number, deeds=5)


def _tell(story, run, deeds=None):
    game = OrkFudge.of(story.state)
    for id in list(game.tale(story.state, run).deeds)[:deeds]:
        tale = game.tale(story.state, run)
        deed, by = tale.deed(id), tellers.teller_of(story.state, tale)
        if not deed.telling and not deed.vetoed and story.random.random() < 0.12:
            story.do(VetoDeed(run, id))
        if deed.telling or tellers.obstacle(story.state, tale, deed, by):
            continue
        if not tellers.push_needed(tale, deed, by) or story.random.random() < 0.6:
            story.do(TellDeed(run, id, story.random.choice((FAIR, FAIR, FAIR, GOOD)), push=True))
