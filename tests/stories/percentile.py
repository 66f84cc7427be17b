from xptui.core.calendar import AdvanceDays
from xptui.systems.percentile.commands.awards import AwardRolls, DiscardRolls, MarkSkill
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.condition import ChoosePassive, LogExhaustion, ResumeTraining
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.state import Percentile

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
        for skill in story.random.sample(skills, story.random.randint(2, 5) if story.state.run % 4 else 9):
            story.do(MarkSkill(character.id, skill))


def awards(story, present):
    rolls = {id: story.random.choice((6, 8, 8, 10, 10, 12, 14)) for id in present}
    return [AwardRolls(30, 10 if story.state.run % 3 == 0 else 0, rolls)]


def downtime(story):
    for character in story.state.party:
        sheet = _sheet(story, character.id)
        for run, pool in list(sheet.pools.items()):
            story.do(_placed(story, character.id, sheet, pool))
            if run in _sheet(story, character.id).pools:
                story.do(DiscardRolls(character.id, run))
    _train(story)


def _placed(story, character, sheet, pool):
    """The skills that were used but not marked are ticked now, and the other pools go to the weakest of them."""
    able = [id for id, skill in sheet.skills.items() if skill.rank >= 10]
    story.random.shuffle(able)
    used = sorted(able, key=lambda id: id not in pool.used)[: pool.experience // 3]
    first, second, *rest = sorted(used, key=lambda id: sheet.skills[id].rank)
    placings = (Placing(first, 0, 3, pool.character), Placing(second, 0, 3, 0, pool.scenario))
    return PlaceRolls(character, pool.run, (*placings, *(Placing(id, experience=3) for id in rest)), tuple(used))


def showcase(story):
    """Two days into a week: a class with the NPC, a PC who teaches, someone alone, and a hard day's play."""
    _set_week(story)
    story.do(AdvanceDays(2))
    story.do(LogExhaustion(story.state.party[0].id, 12, 3, "The chase over the rooftops"))


def _train(story):
    """Every eighth week is given to training."""
    game = Percentile.of(story.state)
    if game.lessons:
        story.do(PlanWeek(drop=game.lessons))
    for id, sheet in game.sheets.items():
        if sheet.injury(story.state.day):
            story.do(ResumeTraining(id))
    if story.state.run % 8 == 3:
        _set_week(story)


def _set_week(story):
    game = Percentile.of(story.state)
    first, second, third, fourth, fifth = (each.id for each in story.state.party[:5])

    def lesson(skill, students, days, minutes, teacher=None, **more):
        ranks = {id: known.rank if (known := game.sheet(id).skill_named(skill)) else 0 for id in (*students, teacher)}
        able = teacher and ranks[teacher] and 2 * ranks[teacher] >= max(ranks[id] for id in students)
        more |= {} if able else {"against": "an outsider"}
        return Booking(skill, students, days, minutes, teacher if able else None, **more)

    def best(id, kind):
        return max((each for each in game.sheet(id).skills.values() if each.kind == kind), key=lambda each: each.rank)

    master = story.state.named("Master Oduya").id
    week = (
        lesson("Spear", (first, second, fourth), (0, 1, 2, 3, 4), 210, master),
        lesson("Wrestling", (fourth,), (5,), 180, master, partner="sparring", against="the teacher"),
        lesson(best(third, "mental").name, (first, fifth), (0, 2, 4), 120, third),
        lesson(best(third, "mental").name, (third,), (1, 3, 5), 240),
    )
    story.do(PlanWeek(week, game.lessons))
    story.do(ChoosePassive(second, list(game.sheet(second).skills)[-1], game.sheet(second).passive))


def _sheet(story, character):
    return Percentile.of(story.state).sheet(character)
