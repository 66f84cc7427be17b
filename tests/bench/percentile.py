"""The percentile system's calculations. Each function sets one up, and returns the call that is to be timed."""

from fractions import Fraction
from math import ceil
from random import Random

from tests.helpers import add, begin
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.house_rules import ChangeRules
from xptui.systems.percentile.commands.awards import AwardRolls, MarkSkill
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.condition import ChoosePassive
from xptui.systems.percentile.commands.placing import PlaceRolls
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.rules import odds as exact
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.roll import Standing
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views.plan import AllOptions, PartyOptions
from xptui.systems.percentile.views.suggestion import suggested

RANK, OFF = 45, Fraction(97, 10)
"""Rank 4.5, with XPM 5 and LVF 47."""


def odds(rolls):
    def call():
        exact.faces.cache_clear()
        return exact.odds(Standing(RANK, 0), [(OFF, rolls)], HouseRules()).distribution

    return call


def icepool_odds(rolls):
    """The rule as an icepool user would write it, in whole numbers and with none of xptui's code."""
    import icepool

    off = ceil(OFF)

    def call():
        def step(state, face):
            rank, failures = state
            if (over := face - rank + off) > 0:
                return rank + (over + 39) // 40, 0
            return (rank + 1, 0) if failures == 9 else (rank, failures + 1)

        ranks = icepool.map(step, (RANK, 0), icepool.d(100), star=False, repeat=rolls).marginals[0]
        return {rank - RANK: Fraction(ranks.quantity(rank), ranks.denominator()) for rank in ranks}

    return call


def suggest():
    """50 experience, 18 character and 30 scenario rolls over 60 skills, of which 20 were used."""
    gm, pick = begin("percentile"), Random(1)
    skills = {f"Skill {n} (mental)": pick.randint(0, 110) / 10 for n in range(60)}
    id = add(gm, "Mira", percentile={"XPM": 5, "LVF": 47} | skills)
    for skill in pick.sample(list(Percentile.of(gm.state).sheet(id).skills), 20):
        gm.run(MarkSkill(id, skill))
    gm.run(EndRun(1, (id,), awards=(AwardRolls(50, 30, {id: 18}),)))
    game = Percentile.of(gm.state)

    def call():
        exact.faces.cache_clear()
        return suggested(game.sheet(id), PlaceRolls(id, 1, ()), game.rules)

    return call


def year():
    """365 days and their rolls as a real entry, in memory. Eight have two lessons a day, and a passive skill."""
    gm, six_days = begin("percentile"), tuple(range(6))
    skills = {"Karate (physical 6)": 3, "Herb Lore (mental)": 2, "Ki Focus (internal)": 1}
    stats = [{"INT": 10 + n, "DRV": 12, "PEX": 50 + 5 * n, "MEX": 80} for n in range(8)]
    party = tuple(add(gm, f"Student {n}", percentile=each | skills) for n, each in enumerate(stats))
    master = add(gm, "Master", npc=True, percentile={"Teaching (physical)": 4, "Karate (physical 6)": 8})
    alone = (Booking("Herb Lore", (id,), six_days, 120) for id in party)
    gm.run(PlanWeek((Booking("Karate", party, six_days, 210, master), *alone)))
    for id in party:
        gm.run(ChoosePassive(id, Percentile.of(gm.state).sheet(id).skill_named("Ki Focus").id))
    return lambda: gm.run(AdvanceDays(365))


def advice(rolls, party=False):
    """Six weeks for one of twelve with 80 skills each, or for all twelve, with everyone and five NPCs as teachers."""
    gm, pick = begin("percentile"), Random(1)
    gm.run(ChangeRules({"percentile.training_rolls": rolls}))
    names = [f"Skill {n} ({('physical 7', 'mental', 'internal', 'physical 9')[n % 4]})" for n in range(80)]
    stats = {"INT": 14, "DRV": 12, "PEX": 60, "MEX": 80, "XPM": 5, "LVF": 47}
    for n in range(12):
        id = add(gm, f"Student {n}", percentile=stats | {name: pick.randint(1, 90) / 10 for name in names})
    for n in range(5):
        teaching = {"Teaching (physical)": 4, "Teaching (mental)": 3}
        add(gm, f"Master {n}", npc=True, percentile=teaching | dict.fromkeys(pick.sample(names, 4), 9))
    view = (PartyOptions if party else AllOptions)(lambda: gm.state, id)

    def call():
        exact.faces.cache_clear()
        table = view.table({"days": "42", "from": "", "danger": "", "skill": ""})
        return [table.row(key) for key in table.keys[:40]]

    return call
