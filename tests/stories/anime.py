from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.fighting import PayRound
from xptui.systems.anime.commands.pending import MarkEarned, pending
from xptui.systems.anime.commands.spending import SetGoal, SetHp, Spend
from xptui.systems.anime.rules.catalogue import PRINTED
from xptui.systems.anime.rules.traits import ATTRIBUTES
from xptui.systems.anime.state import Anime, Goal

SKILLS = ("Kendo", "Cooking", "Mecha Piloting", "Acrobatics", "Dramatic Speeches", "Gadgets", "Stealth")
GIFTS = (
    {"Flight (super power)": "L1", "Stage Fright (Bad Thing)": "L1", "Wind Cutter (SF move)": 4},
    {"Iron Skin (super power)": "L2", "Always Hungry (Bad Thing)": "L1", "Rising Knee (SF move)": 6},
    {"Spark (spell)": "yes", "Mirror Ward (spell)": "yes", "No Sense of Direction (Bad Thing)": "L2"},
    {"Giant Form (super power)": "L1", "Fear of Cats (Bad Thing)": "L2", "Loud Roar (minor ability)": "yes"},
    {"Far Sense (force power)": "yes", "Mend (spell)": "yes", "Sleepwalking (Bad Thing)": "L1"},
)
MOMENTS = (
    ("role-playing", "The farewell on the pier"),
    ("role-playing", "Stood up to the harbour master"),
    ("idea", "Flooded the lower deck"),
    ("idea", "Swapped the two crates"),
    ("natural-01", ""),
    ("difficult", "Ran up the anchor chain"),
    ("equipment", "A rice cooker as a shield"),
    ("silly", "Challenged a gull to a duel"),
)


def sheet(story, place):
    pick = story.random.randint
    stats = {"Exp": pick(8, 24) * 5, "HP": pick(22, 44), "MP": pick(0, 9) * 5}
    stats |= {key.title(): pick(32, 80) for key in ATTRIBUTES}
    return stats | {skill: pick(15, 65) for skill in story.random.sample(SKILLS, 4)} | GIFTS[place % len(GIFTS)]


def begin(story):
    pass


def play(story):
    pick = story.random
    for deed, reason in pick.sample(MOMENTS, 5):
        exp = pick.randint(PRINTED[deed].exp, PRINTED[deed].most)
        story.do(AwardExp((pick.choice(_free(story)),), exp, deed, reason))
    for character in story.state.party:
        item = pick.choice(("own-roll", "own-roll", "other-roll", "own-damage", "stall"))
        if _sheet(story, character.id).exp >= 30:
            story.do(Spend(character.id, item, 1 if item == "stall" else pick.randint(2, 14)))


def awards(story, present):
    if story.state.run % 3:
        return [AwardExp(present, story.random.randint(10, 20), "minor-quest")]
    return [AwardExp(present, story.random.randint(7, 20) * 5, "major-quest", "The lighthouse is lit again")]


def downtime(story):
    free = _free(story)
    for character, trait in pending(story.state):
        if character.id in free and story.random.random() < 0.6:
            points = story.random.randint(1, trait.rating.untrained or 1)
            story.do(MarkEarned(character.id, trait.id, points, days=story.random.randint(2, 7)))
    for character in story.state.party:
        sheet = _sheet(story, character.id)
        if sheet.exp >= 170 and story.random.random() < 0.7:
            skill = story.random.choice(sheet.of_kind("skill"))
            attribute = story.random.choice(list(ATTRIBUTES))
            story.do(Buy(character.id, (Order("attribute", 2, attribute), Order("skill", 3, skill.id))))


def showcase(story):
    first, second, *others = (each.id for each in story.state.party)
    story.do(AwardExp(tuple(_free(story)), 75, "nemesis", "Admiral Kessho went down with his ship"))
    hero = next(id for id in reversed(_free(story)))
    while _sheet(story, hero).exp < 270:
        story.do(AwardExp((hero,), 90, "risk", "Went back into the fire for the cook"))
    story.do(Buy(hero, (Order("power-1", name="Water Walking"),)))
    story.do(SetGoal(first, Goal(500, "Flight")))
    for id in (second, *others[:1]):
        story.do(SetGoal(id, Goal(250, "a quieter life")) if id != second else SetHp(id, "12"))
    if _sheet(story, first).exp >= 20:
        story.do(Spend(first, "conscious", 2, hp="=-4"))
    stalling = tuple(id for id in (second, *others) if _sheet(story, id).exp >= 60)[:2]
    for id in stalling:
        story.do(Spend(id, "stall"))
    if stalling:
        story.do(PayRound(stalling))


def _sheet(story, character):
    return Anime.of(story.state).sheet(character)


def _free(story):
    """Those whom no other system has tied up."""
    return [each.id for each in story.state.party]
