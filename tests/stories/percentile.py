from xptui.campaign.percentile.awards import AwardRolls, DiscardRolls, MarkSkill
from xptui.campaign.percentile.book import Percentile
from xptui.campaign.percentile.placing import PlaceRolls, Placing

SKILLS = (
    "Spear (physical 7)",
    "Wrestling (physical 8)",
    "Sling (physical 5)",
    "Climbing (physical 9)",
    "Sailing (physical 6)",
    "Sneaking (physical 4)",
    "Riding (physical 7)",
    "Navigation (mental)",
    "Surgery (mental)",
    "Bargaining (mental)",
    "Old Script (mental)",
    "Foraging (mental)",
    "Storm Calling (internal)",
    "Breath Control (internal)",
)


def sheet(story, place):
    pick = story.random.randint
    stats = {"INT": pick(10, 17), "DRV": pick(10, 16), "PEX": pick(9, 18) * 5, "MEX": pick(11, 20) * 5}
    stats |= {"XPM": pick(0, 8), "LVF": pick(35, 65)}
    stats |= [{"Teaching (physical)": 3}, {"Learning (physical)": 2}, {"Teaching (mental)": 4}, {}][place % 4]
    dropped = story.random.sample(SKILLS[1:], 2)
    return stats | {skill: pick(8, 55) / 10 for skill in SKILLS if skill not in dropped}


def begin(story):
    teacher = {"Teaching (physical)": 5, SKILLS[0]: 9.5, SKILLS[1]: 8}
    story.add("Master Oduya", {"percentile": teacher}, npc=True, note="Owes the harbour guild money.")


def play(story):
    for character in story.state.party:
        skills = list(_sheet(story, character.id).skills)
        for skill in story.random.sample(skills, 2 if story.state.run % 4 else 5):
            story.do(MarkSkill(character.id, skill))


def awards(story, present):
    rolls = {id: story.random.choice((6, 8, 8, 10, 10, 12, 14)) for id in present}
    return [AwardRolls(30, 10 if story.state.run % 3 == 0 else 0, rolls)]


def downtime(story):
    for character in story.state.party:
        sheet = _sheet(story, character.id)
        for run, pool in list(sheet.pools.items()):
            used = [id for id in pool.used if sheet.skills[id].rank >= 10]
            placings = [Placing(id, experience=3) for id in used[1:]]
            first = used[0] if used else next(iter(sheet.skills))
            placings.append(Placing(first, 0, 3 if used else 0, pool.character, pool.scenario))
            story.do(PlaceRolls(character.id, run, tuple(placings)))
            story.do(DiscardRolls(character.id, run))


def showcase(story):
    pass


def _sheet(story, character):
    return Percentile.of(story.state).sheet(character)
