"""Makers of the commands that chance alone would hardly ever get right. Each takes dice, a state and a character."""

from functools import partial

from xptui.core.awards import Award
from xptui.core.dates import WEEKDAYS
from xptui.core.house_rules import ChangeRules, settings
from xptui.core.registry import SYSTEMS
from xptui.core.set_calendar import SetCalendar
from xptui.core.trait_names import RenameTrait
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.fighting import PayRound
from xptui.systems.anime.commands.pending import Cancel, MarkEarned, pending
from xptui.systems.anime.commands.price_list import Reprice
from xptui.systems.anime.rules.traits import ATTRIBUTES
from xptui.systems.anime.state import Anime
from xptui.systems.orkfudge.commands.deeds import AmendDeed, StrikeDeed
from xptui.systems.orkfudge.commands.spending import Gift, Raise, Spend
from xptui.systems.orkfudge.commands.telling import ChooseTeller, TellDeed, VetoDeed
from xptui.systems.orkfudge.state import VIRTUE_IDS, OrkFudge
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.commands.schedule import Leaving, PlanWeek
from xptui.systems.percentile.state import Percentile
from xptui.systems.spacemaster.commands import development
from xptui.systems.spacemaster.state import SpaceMaster


def _buying(random, state, character):
    game = Anime.of(state)
    item = random.choice([key for key, row in game.catalogue.items() if row.section == "for good"])
    target = random.choice(("", "", *list(ATTRIBUTES)[:2], *game.sheet(character).traits))
    return Buy(character, (Order(item, random.choice((1, 1, 2)), target, random.choice(("Kendo", "桜")), 5),))


def _settling(kind, random, state, character):
    waiting = [(who.id, trait.id) for who, trait in pending(state)] or [(character, "")]
    return kind(*random.choice(waiting), random.choice((None, 1)))


def _repricing(random, state, _):
    return Reprice(random.choice(list(Anime.of(state).catalogue)), random.randint(1, 30))


def _changing_rules(random, *_):
    setting = random.choice([each for key in SYSTEMS for each in settings(key)])
    bounds = (setting.low, setting.high, setting.default)
    return ChangeRules({setting.id: str(random.choice(setting.choices or bounds))})


def _placing(random, state, character):
    sheet = Percentile.of(state).sheet(character)
    run = random.choice(list(sheet.pools) or [None])
    skills = random.sample(list(sheet.skills.values()), min(2, len(sheet.skills)))
    most = 2 if run else 0
    placings = [Placing(each.id, each.training_rolls, *random.choices(range(most + 1), k=2)) for each in skills]
    return PlaceRolls(character, run, tuple(placings))


def _planning(random, state, character):
    lessons = Percentile.of(state).lessons
    if lessons and random.random() < 0.4:
        lesson = random.choice(lessons)
        return PlanWeek(leave=(Leaving(lesson.students[0].character, lesson.start, lesson.days[:1]),))
    days, skill = tuple(random.sample(range(7), 3)), random.choice(("Spear", "Chess (mental)"))
    return PlanWeek((Booking(skill, (character,), days, random.choice((60, 240)), danger=random.choice((0, 8))),))


def _raising(random, state, character):
    if random.random() < 0.2:
        return Spend((Gift("Thick Hide"),), character)
    return Spend((Raise(random.choice((*VIRTUE_IDS, *OrkFudge.of(state).sheet(character).traits))),), character)


def _on_a_deed(kind, random, state, character):
    deeds = [(run, deed.id) for run, tale in OrkFudge.of(state).tales.items() for deed in tale.deeds.values()]
    more = {AmendDeed: (character, "felled a tree"), TellDeed: (random.randint(-1, 4), "", random.random() < 0.3)}
    return kind(*random.choice(deeds or [(1, "")]), *more.get(kind, ()))


def _setting_the_calendar(random, state, _):
    run, day = str(state.run + random.randint(0, 2)), str(random.randint(300, 500))
    world = random.choice(((), ("Ale, Bread, Cheese", "Thaw 30, Harvest 31", "3 Harvest 1023")))
    return SetCalendar(run, day, random.choice(WEEKDAYS), *world)


def _developing(random, state, character):
    sheet = SpaceMaster.of(state).sheet(character)
    orders = [development.Order(id, random.randint(1, 2)) for id in list(sheet.skills)[:2]]
    return development.Develop(character, min(sheet.to_develop, default=1), tuple(orders))


def _choosing_a_teller(random, state, character):
    return ChooseTeller(state.last_run.number if state.last_run else state.run, character)


def _renaming(random, state, character):
    system = random.choice(state.systems)
    names = [each.name for each in SYSTEMS(system).form.traits(state, character)] or ["Kendo"]
    return RenameTrait(system, random.choice(names), random.choice((*names, "桜")), add=random.random() < 0.5)


FITTED = {
    RenameTrait: _renaming,
    Award: lambda random, state, character: Award(random.choice(state.systems), (character,), 3, "A prize"),
    ChooseTeller: _choosing_a_teller,
    SetCalendar: _setting_the_calendar,
    development.Develop: _developing,
    Buy: _buying,
    PayRound: lambda random, state, character: PayRound(
        (character, *(each.id for each in state.party[: random.randint(0, 4) // 2]))
    ),
    Reprice: _repricing,
    ChangeRules: _changing_rules,
    PlaceRolls: _placing,
    PlanWeek: _planning,
    Spend: _raising,
    **{kind: partial(_settling, kind) for kind in (MarkEarned, Cancel)},
    **{kind: partial(_on_a_deed, kind) for kind in (AmendDeed, StrikeDeed, TellDeed, VetoDeed)},
}
