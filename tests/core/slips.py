"""Makers of a plausible change to each command that can be corrected.

Each takes dice, the command and today's state. It gives the changed command, and those whom the change is about.
"""

from msgspec.structs import replace

from xptui.core.awards import Award
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.departures import Depart
from xptui.core.journal.corrections import with_attendance
from xptui.core.party import EditCharacter
from xptui.systems.anime.commands import awards as anime_awards
from xptui.systems.anime.commands import buying, fighting, pending, spending
from xptui.systems.orkfudge.commands import deeds, orkums, telling
from xptui.systems.orkfudge.commands import spending as fana
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.condition import LogExhaustion
from xptui.systems.percentile.commands.placing import PlaceRolls
from xptui.systems.percentile.events.rolls import POOLS
from xptui.systems.percentile.state import Percentile
from xptui.systems.spacemaster.commands.awards import AwardXp
from xptui.systems.spacemaster.commands.courses import AdjustCourse, TrainGenerally, TrainSkills
from xptui.systems.spacemaster.commands.development import Develop


def _ending(random, command, state):
    who = random.choice(state.party).id
    if who not in command.present or random.random() < 0.5:
        return with_attendance(command, who, who not in command.present, state), {who}

    def award(each):
        if isinstance(each, AwardRolls):
            return replace(each, character_rolls=each.character_rolls | {who: random.randint(1, 18)})
        return replace(each, xp=each.xp | {who: random.randint(0, 9000)}) if isinstance(each, AwardXp) else each

    return replace(command, awards=tuple(map(award, command.awards))), {who}


def _rolling(random, command, _):
    placings = list(command.placings)
    place = random.randrange(len(placings))
    pool = random.choice([each for each in POOLS if getattr(placings[place], each)])
    change = (
        {"dice": (random.randint(1, 100),)} if random.random() < 0.5 else {pool: getattr(placings[place], pool) - 1}
    )
    placings[place] = replace(placings[place], **change)
    return replace(command, placings=tuple(placings)), {command.character}


def _awarding(random, command, state):
    who, other = random.choice(command.characters), random.choice(state.party).id
    if random.random() < 0.5:
        return command.with_amounts({who: random.randint(1, 60)}), {who}
    return replace(command, characters=tuple(other if id == who else id for id in command.characters)), {who, other}


def _telling(random, command, _):
    change = (
        {"dice": random.choice(("++++", "----"))} if random.random() < 0.7 else {"difficulty": random.randint(0, 3)}
    )
    return replace(command, **change), set()


def _number(field, most):
    return lambda random, command, _: (replace(command, **{field: random.randint(1, most)}), {command.character})


def _first(lines, field, most):
    def change(random, command, _):
        first, *rest = getattr(command, lines)
        return replace(command, **{lines: (replace(first, **{field: random.randint(1, most)}), *rest)}), {
            command.character
        }

    return change


def _editing(random, command, _):
    (key, (cell, *rest)), *others = command.sheets.items()
    sheets = {key: (replace(cell, value=str(random.randint(1, 9))), *rest), **dict(others)}
    return replace(command, sheets=sheets), {command.character}


def _departing(_, command, __):
    return replace(command, departure=replace(command.departure, died=not command.departure.died)), {command.character}


def slipped(random, command, history, number):
    if not isinstance(command, AdvanceDays):
        return SLIPS[type(command)](random, command, history.state)
    dice = [(key, each) for each in history.events(number) for key in each.fallen()]
    if not dice:
        return command, set()
    key, event = random.choice(dice)
    classes = (each.people for each in Percentile.of(history.state_after(number - 1)).lessons)
    about = {event.character}.union(*(people for people in classes if event.character in people))
    return replace(command, dice={key: random.choice((1, 100))}), about


SLIPS = {
    EndRun: _ending,
    AdvanceDays: None,  # Its dice are in its events: see `slipped`.
    Award: _awarding,
    Depart: _departing,
    EditCharacter: _editing,
    PlaceRolls: _rolling,
    LogExhaustion: _number("physical", 9),
    TrainGenerally: _number("xp", 9000),
    TrainSkills: _first("studies", "ranks", 6),
    Develop: lambda _, command, __: (replace(command, orders=command.orders[1:]), {command.character}),
    AdjustCourse: _number("days", 9),
    anime_awards.AwardExp: _awarding,
    buying.Buy: _first("orders", "quantity", 3),
    spending.Spend: _number("quantity", 9),
    spending.SetHp: lambda random, command, _: (replace(command, hp=f"-{random.randint(1, 9)}"), {command.character}),
    fighting.PayRound: lambda _, command, __: (fighting.PayRound(command.characters[:1]), set(command.characters)),
    pending.MarkEarned: _number("points", 2),
    pending.Cancel: _number("points", 2),
    deeds.JotDeed: lambda random, command, state: (replace(command, character=random.choice(state.party).id), set()),
    telling.ChooseTeller: lambda _, command, __: (replace(command, skill=None), set()),
    telling.TellDeed: _telling,
    fana.Spend: lambda _, command, __: (replace(command, orders=command.orders[:1]), set()),
    orkums.SpendTrouble: _number("bonus", 4),
    orkums.TradeBonus: _number("points", 2),
}
