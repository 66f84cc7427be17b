"""`quote lesson` and `quote odds`."""

from fractions import Fraction

import click

from xptui.cli_common.quotes import json_option, report
from xptui.cli_common.registry import AwardOption, SystemCli
from xptui.common.numbers import exact, percent, rounded, show, show_tenths, whole
from xptui.common.refusal import require
from xptui.systems.percentile.rules.skills import MAX_STAT, read_rank

_BAR = 30


@click.command()
@click.option("--student", metavar="RANK", required=True, help="The student's rank in the skill.")
@click.option("--teacher", metavar="RANK", help="The teacher's rank in the skill. Without it, the student is alone.")
@click.option("--teaching", metavar="RANK", default="0", help="The teacher's rank in Teaching.")
@click.option("--learning", metavar="RANK", default="0", help="The student's rank in Learning.")
@click.option("--danger", metavar="TYPE", help="1 to 10. Sparring is at least 4, and real weapons 6.")
@click.option("--class-size", metavar="N", default="1", help="Students, NPC pupils included.")
@json_option
def lesson(
    student: str, teacher: str | None, teaching: str, learning: str, danger: str | None, class_size: str, as_json: bool
) -> None:
    """Percentile: the minutes that earn a roll, its bonus and the chance of a mishap."""
    from xptui.systems.percentile.rules import lesson as rule
    from xptui.systems.percentile.rules.house_rules import HouseRules

    rules = HouseRules()
    type = 0 if danger is None else whole(danger, "--danger", 1, rule.MAX_DANGER)
    size = whole(class_size, "--class-size", 1, rule.MAX_CLASS)
    pace = rule.Pace(
        read_rank(student, "--student"),
        read_rank(learning, "--learning"),
        None if teacher is None else read_rank(teacher, "--teacher"),
        read_rank(teaching, "--teaching"),
        type,
        rule.base_minutes(type, rules),
    )
    require(teacher is not None or not pace.teaching, "--teaching needs a teacher. Give their rank as --teacher.")
    require(pace.can_be_taught, rule.too_weak(pace.teacher or 0, pace.student))
    report(
        as_json,
        [*pace.working(), pace.bonus_working(size, rules), rule.mishap_working(type, rules)],
        {"minutes": pace.minutes, "bonus": pace.bonus(size, rules), "mishap": rule.mishap_chance(type, rules)},
    )


@click.command()
@click.option("--rank", metavar="RANK", required=True, help="The rank in the skill.")
@click.option("--rolls", metavar="N", required=True, help="Up to 1,000.")
@click.option("--xpm", metavar="N", default="0", help="The sheet's XPM.")
@click.option("--lvf", metavar="N", default="0", help="The sheet's LVF, or the skill's own.")
@click.option("--bonus", metavar="N", default="0", help="From a lesson, or from Learning.")
@click.option("--failures", metavar="N", default="0", help="Failures so far, 0 to 9.")
@json_option
def odds(rank: str, rolls: str, xpm: str, lvf: str, bonus: str, failures: str, as_json: bool) -> None:
    """Percentile: the exact odds of some rolls in one skill."""
    from xptui.systems.percentile.rules import odds as rule
    from xptui.systems.percentile.rules import roll
    from xptui.systems.percentile.rules.house_rules import HouseRules

    failed = whole(failures, "--failures", 0, roll.FAILURES_FOR_A_TENTH - 1)
    standing = roll.Standing(read_rank(rank, "--rank"), failed)
    count = whole(rolls, "--rolls", 0, rule.MAX_ROLLS)
    own, level = whole(xpm, "--xpm", -MAX_STAT, MAX_STAT), whole(lvf, "--lvf", -MAX_STAT, MAX_STAT)
    extra = exact(bonus, "--bonus", -MAX_STAT, MAX_STAT)
    modifier = roll.modifier(own, level, extra)
    target = roll.target(standing.rank, modifier)
    found = rule.odds(standing, [(modifier, count)], HouseRules())
    bars = found.likely(20)
    peak = max(chance for _, _, chance in bars)
    working = [
        f"Target: {show_tenths(standing.rank)} × 10 − (XPM {own} + bonus {show(extra)}) − LVF {level} / 10"
        f" = {show(target)}",
        f"Chance of a gain: {percent(found.chance)}",
        f"Expected gain: {rounded(found.expected, 3)}, to {rounded(Fraction(standing.rank, 10) + found.expected, 3)}",
    ]
    for low, high, chance in bars:
        gain = f"+{show_tenths(low)}" + (f" to {show_tenths(high)}" if high > low else "")
        working.append(f"{gain:>14} {percent(chance):>4} {'█' * round(chance / peak * _BAR)}".rstrip())
    distribution = {show_tenths(gain): chance for gain, chance in found.distribution.items()}
    figures = {"target": target, "chance": found.chance, "expected_gain": found.expected, "distribution": distribution}
    report(as_json, working, figures)


CLI = SystemCli(
    quotes=[lesson, odds], award=AwardOption("--rolls", "Percentile rolls, to be placed as character rolls.")
)
