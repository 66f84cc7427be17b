"""Makers of the commands that chance alone would hardly ever get right. Each takes dice, a state and a character."""

from functools import partial

from xptui.campaign.anime.book import Anime
from xptui.campaign.anime.buying import Buy, Order
from xptui.campaign.anime.pending import Cancel, MarkEarned, pending
from xptui.campaign.anime.price_list import Reprice
from xptui.campaign.house_rules import ChangeRules, settings
from xptui.campaign.orkfudge.book import VIRTUE_IDS, OrkFudge
from xptui.campaign.orkfudge.deeds import AmendDeed, StrikeDeed
from xptui.campaign.orkfudge.spending import Gift, Raise, Spend
from xptui.campaign.orkfudge.telling import TellDeed, VetoDeed
from xptui.campaign.percentile.book import Percentile
from xptui.campaign.percentile.booking import Booking
from xptui.campaign.percentile.placing import PlaceRolls, Placing
from xptui.campaign.percentile.schedule import Leaving, PlanWeek
from xptui.campaign.systems import KEYS
from xptui.rules.anime.traits import ATTRIBUTES


def _buying(random, state, character):
    book = Anime.of(state)
    item = random.choice([key for key, row in book.catalogue.items() if row.section == "for good"])
    target = random.choice(("", "", *list(ATTRIBUTES)[:2], *book.sheet(character).traits))
    return Buy(character, (Order(item, random.choice((1, 1, 2)), target, random.choice(("Kendo", "桜")), 5),))


def _settling(kind, random, state, character):
    waiting = [(who.id, trait.id) for who, trait in pending(state)] or [(character, "")]
    return kind(*random.choice(waiting), random.choice((None, 1)))


def _repricing(random, state, _):
    return Reprice(random.choice(list(Anime.of(state).catalogue)), random.randint(1, 30))


def _changing_rules(random, *_):
    setting = random.choice([each for key in KEYS for each in settings(key)])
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


FITTED = {
    Buy: _buying,
    Reprice: _repricing,
    ChangeRules: _changing_rules,
    PlaceRolls: _placing,
    PlanWeek: _planning,
    Spend: _raising,
    **{kind: partial(_settling, kind) for kind in (MarkEarned, Cancel)},
    **{kind: partial(_on_a_deed, kind) for kind in (AmendDeed, StrikeDeed, TellDeed, VetoDeed)},
}
