from xptui.systems.spacemaster.commands.awards import AwardXp
from xptui.systems.spacemaster.commands.courses import AdjustCourse, SendOnMission, Study, TrainGenerally, TrainSkills
from xptui.systems.spacemaster.commands.development import Develop, Order
from xptui.systems.spacemaster.rules.costs import MAX_RANKS
from xptui.systems.spacemaster.rules.factor import STATS
from xptui.systems.spacemaster.rules.levels import MAX_XP
from xptui.systems.spacemaster.state import SpaceMaster

SKILLS = {
    "Piloting": ("1/2", "2/5"),
    "Astrogation": ("2/5", "1/3"),
    "Electrical Technics": ("1/2/2", "3/6"),
    "Blaster Pistol": ("2/7", "5"),
    "Zero-G Manoeuvre": ("2/*", "3/*"),
    "Medical Practice": ("5", "2/4"),
    "Sensor Analysis": ("1/4", "2/6"),
    "Diplomacy": ("3/7", "2/3"),
}
CADET = "Cadet Imre Sool"
"""The long courses go to an NPC. Anyone in the party would have to forfeit theirs at the next run."""


def sheet(story, place):
    pick = story.random.randint
    cells = {"XP": pick(24, 130) * 500, "DP": pick(30, 42)} | {stat: pick(74, 99) for stat in STATS}
    names = ["Piloting", *story.random.sample(list(SKILLS)[1:], 5)]
    return cells | {f"{name} ({story.random.choice(SKILLS[name])})": pick(1, 9) for name in names}


def begin(story):
    cells = {"XP": 31_000, "DP": 34, "Factor": 0.1, "Piloting (1/2)": 4, "Astrogation (2/5)": 2}
    cadet = story.add(CADET, {"spacemaster": cells}, npc=True)
    story.do(TrainSkills(cadet, (Study("Piloting", 6),)))


def play(story):
    """All but the first of the party develop their new levels."""
    for character in story.state.party[1:]:
        for level in SpaceMaster.of(story.state).sheet(character.id).to_develop:
            story.do(Develop(character.id, level, _orders(SpaceMaster.of(story.state).sheet(character.id))))


def _orders(sheet):
    orders, left = [], sheet.budget
    for skill in sheet.skills.values():
        ranks = min(2, skill.cost.ranks_a_level)
        if skill.cost.of(ranks) <= left and skill.ranks < MAX_RANKS - 10:
            orders.append(Order(skill.id, ranks))
            left -= skill.cost.of(ranks)
    return tuple(orders)


def awards(story, present):
    reason = story.random.choice(("the blockade run", "salvage at Tessaly", "the embassy job", ""))
    return [AwardXp({id: story.random.randint(6, 14) * 250 for id in present}, reason)]


def downtime(story):
    game, cadet = SpaceMaster.of(story.state), story.state.named(CADET).id
    student = story.state.party[story.state.run % len(story.state.party)].id
    if _can_train(game.sheet(student)):
        story.do(TrainGenerally(student, xp=story.random.randint(2, 8) * 1000))
    sheet = game.sheet(cadet)
    fresh = [each for each in sheet.skills.values() if not sheet.trained(each) and each.ranks < MAX_RANKS - 3]
    if sheet.course:
        if story.state.run % 9 == 0:
            story.do(AdjustCourse(cadet, 3, "The simulator was down"))
        elif story.state.run % 13 == 0:
            story.do(SendOnMission(cadet))
    elif fresh:
        story.do(TrainSkills(cadet, tuple(Study(each.id, 3) for each in fresh)))
    elif _can_train(sheet):
        story.do(TrainGenerally(cadet, level=sheet.level + 1))


def showcase(story):
    for character in story.state.party[:2]:
        sheet = SpaceMaster.of(story.state).sheet(character.id)
        if _can_train(sheet):
            story.do(TrainGenerally(character.id, level=sheet.level + 1))
            return


def _can_train(sheet):
    return not sheet.course and sheet.xp < MAX_XP - 50_000
