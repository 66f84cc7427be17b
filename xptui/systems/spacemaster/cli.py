"""`xptui quote course` and `xptui quote level`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from xptui.cli_common.quotes import json_option, report
from xptui.cli_common.registry import AwardOption, SystemCli
from xptui.common.numbers import whole
from xptui.common.refusal import require
from xptui.common.text import count
from xptui.systems.spacemaster.rules import courses, weeks, working
from xptui.systems.spacemaster.rules.costs import MAX_RANKS, read_cost, read_dp
from xptui.systems.spacemaster.rules.courses import MAX_FREE, Pace, Quote, Ranks
from xptui.systems.spacemaster.rules.factor import read_factor
from xptui.systems.spacemaster.rules.house_rules import MAX_CAMPAIGN_LEVEL, MAX_MULTIPLIER, HouseRules
from xptui.systems.spacemaster.rules.levels import MAX_LEVEL, MAX_XP, level_of, xp_for, xp_to_reach

_USUAL = HouseRules()


def _setting(name: str, default: int, help: str) -> Callable[[Any], Any]:
    return click.option(name, metavar="N", default=str(default), show_default=True, help=help)


def _paced(command: Callable[..., None]) -> Any:
    """The options that both quotes share, read into `pace` and `free`."""

    @click.option("--free", metavar="DAYS", help="Work backwards: what fits in so many days from a Monday.")
    @click.option("--factor", metavar="F", required=True, help="The training factor, such as 0.1.")
    @_setting("--campaign-level", _USUAL.campaign_level, "2 to 3 is realistic, 4 to 5 cinematic.")
    @_setting("--study-days", _USUAL.study_days, "Study days in a week.")
    @json_option
    @wraps(command)
    def read(free: str | None, factor: str, campaign_level: str, study_days: str, **others: Any) -> None:
        pace = Pace(
            read_factor(factor),
            whole(campaign_level, "The campaign level", 1, MAX_CAMPAIGN_LEVEL),
            whole(study_days, "The number of study days in a week", 1, 7),
            whole(others.pop("multiplier", "1"), "The multiplier", 1, MAX_MULTIPLIER),
        )
        days = None if free is None else whole(free, "The number of days free", 1, MAX_FREE)
        command(pace=pace, free=days, **others)

    return read


@click.command()
@click.option("--cost", multiple=True, required=True, metavar="COST", help="5, 1/2, 1/2/2 or 2/*. One for each skill.")
@click.option("--ranks", multiple=True, metavar="N", help="The ranks to gain. One for each --cost.")
@click.option("--dp", required=True, metavar="N", help="The character's development points per level.")
@_setting("--multiplier", _USUAL.skill_multiplier, "How many times longer skills take than XP.")
@_paced
def course(cost: tuple[str, ...], ranks: tuple[str, ...], dp: str, pace: Pace, free: int | None, as_json: bool) -> None:
    """How long a SpaceMaster skill course takes.

    With --free in place of the last --ranks, how many ranks of that skill fit.
    """
    costs, dp_a_level = [read_cost(each) for each in cost], read_dp(dp)
    counts = [whole(each, "The number of ranks", 1, MAX_RANKS) for each in ranks]
    require(len(counts) + bool(free) == len(costs), "Give --ranks for each --cost, or --free in place of the last.")
    lead = []
    if free:
        days, others = weeks.study_days(0, free, pace.week), sum(c.of(n) for c, n in zip(costs, counts, strict=False))
        counts.append(courses.most_ranks(costs[-1], days, dp_a_level, pace, others))
        lead = [f"{_holding(free, days)}: {count(counts[-1], 'rank')} at {costs[-1]}."]
    chosen = [Ranks(f"{count(n, 'rank')} at {c}", c, n) for c, n in zip(costs, counts, strict=True)]
    if not counts[-1]:
        report(as_json, lead, {"ranks": 0, "dp": 0, "days": 0, "weeks": 0})
        return
    quote = courses.in_skills(chosen, dp_a_level, pace)
    _report(as_json, lead, quote, ranks=sum(counts), dp=quote.dp, ratio=quote.ratio, points=quote.points)


@click.command()
@click.option("--xp", required=True, metavar="N", help="The XP that the character has.")
@click.option("--to", metavar="LEVEL", help="The level to reach.")
@click.option("--gain", metavar="XP", help="The XP to gain, in place of a level.")
@_paced
def level(xp: str, to: str | None, gain: str | None, pace: Pace, free: int | None, as_json: bool) -> None:
    """How long SpaceMaster general training takes.

    With --free in place of --to, how much XP fits.
    """
    require((to, gain, free).count(None) == 2, "Give one of --to LEVEL, --gain XP and --free DAYS.")
    had = whole(xp, "XP", 0, MAX_XP)
    if free:
        days = weeks.study_days(0, free, pace.week)
        gained = min(pace.xp_in(days), MAX_XP)
        lead = f"{_holding(free, days)}: {gained:,} XP, to level {level_of(had + gained)}."
    elif to is not None:
        target = whole(to, "The level to reach", 0, MAX_LEVEL)
        gained = xp_to_reach(target, had)
        lead = f"Level {target} is {xp_for(target):,} XP: {xp_for(target):,} − {had:,} = {gained:,} to gain."
    else:
        gained = whole(gain or "", "The XP to gain", 1, MAX_XP)
        lead = f"{had:,} + {gained:,} = {had + gained:,} XP, which is level {level_of(had + gained)}."
    _report(as_json, [lead], courses.general(gained, pace), xp=gained, level=level_of(had + gained))


def _holding(free: int, days: int) -> str:
    return f"In {count(free, 'day')} from a Monday, with {count(days, 'study day')}"


def _report(as_json: bool, lead: list[str], quote: Quote, **figures: object) -> None:
    steps = working.steps(quote)
    width = max(len(step.label) for step in steps)
    span = weeks.calendar_days(0, quote.days, quote.pace.week)
    lines = [
        *lead,
        *(f"{step.label:{width}}  {step.sum} {step.result}" for step in steps),
        f"{working.duration(quote)}: {count(span, 'calendar day')} from a Monday.",
    ]
    times = {"years": quote.years, "days": quote.days, "weeks": quote.weeks, "calendar_days": span}
    report(as_json, lines, figures | times)


CLI = SystemCli(quotes=[course, level], award=AwardOption("--xp", "SpaceMaster XP."))
