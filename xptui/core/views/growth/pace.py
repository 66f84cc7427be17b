"""How fast awards are given, beside what the rules suggest, and what that pace leads to."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from xptui.common.numbers import Exact, rounded, show
from xptui.common.text import count
from xptui.core.growth.reading import Growth
from xptui.core.growth.steps import Step
from xptui.core.state import Character
from xptui.core.tracker import Scale
from xptui.core.views import look
from xptui.core.views.charts import Chart, Series
from xptui.core.views.growth.character import character_list
from xptui.core.views.growth.parts import GrowthView, Table
from xptui.core.views.lists import Column, Row
from xptui.core.views.styled import Text

EVERYONE = "everyone"
_LATELY = 3
_NO_GUIDANCE = look.muted(" no figure")
_COLUMNS = (
    Column("Award", 16, grow=1, most=34),
    Column("Times", 5, right=True, spare=1),
    Column("Each", 6, right=True),
    Column("A run", 6, right=True),
    Column("An hour", 7, right=True),
    Column(" The rules suggest", 20, grow=2),
)


def pace_list(growth: Growth) -> Table:
    each = character_list(growth, own=False)
    return each._replace(keys=[EVERYONE, *each.keys], row=lambda id: ["Everyone"] if id == EVERYONE else each.row(id))


def pace_view(growth: Growth, whose: str) -> GrowthView:
    """Every rate is for one character, in the runs that have ended and that they played."""
    characters = growth.party if whose == EVERYONE else [growth.state.characters[whose]]
    title = f"Pace · {'each character' if whose == EVERYONE else characters[0].name}"
    played = [run for run in growth.ended.values() for each in characters if each.id in run.present]
    if not played:
        return GrowthView.saying(title, "There is no pace until a run has been played and has ended.")
    hours, current = sum(run.hours for run in played), growth.state.run
    awards: dict[str, list[Step]] = {}
    for step in (step for each in characters for step in growth.awards(each.id) if step.run != current):
        awards.setdefault(step.award, []).append(step)
    total = sum(step.gain for steps in awards.values() for step in steps)
    guidance = growth.tracker.guidance(growth.state)
    rows: dict[str, Row] = {}
    for award, steps in sorted(awards.items(), key=lambda each: -sum(step.gain for step in each[1])):
        gain, suggested = sum(step.gain for step in steps), guidance.get(award)
        rates = _rate(gain, len(steps)), look.strong(_rate(gain, len(played))), _rate(gain, hours)
        rows[award] = [award, f"{len(steps):,}", *rates, look.info(f" {suggested}") if suggested else _NO_GUIDANCE]
    heading = look.join(
        look.accent(look.glued(f"{_rate(total, len(played))} {growth.unit} a run")),
        look.strong(look.glued(f"{_rate(total, hours)} an hour")),
        look.muted(f"{total:,} ÷ {count(len(played), 'run')}, {show(hours)} h"),
        gap="  ",
    )
    chart = _chart(growth, characters, Fraction(total, len(played)))
    table = Table.of("Awards", _COLUMNS, rows, "No awards in these runs.")
    return GrowthView(title, [heading, *_estimates(growth, characters)], chart, table)


def lately(growth: Growth, characters: Mapping[str, str], award: str) -> dict[str, Text]:
    """For the wizard, in columns: the awards of the last few runs, with a dash for a run that was missed."""
    found = {key: [*map(_brief, growth.lately(id, award)[-_LATELY:])] for key, id in characters.items()}
    width = max((len(each) for awards in found.values() for each in awards), default=0)
    return {
        key: look.muted(" ".join(["last", *(each.rjust(width) for each in awards)]))
        for key, awards in found.items()
        if awards
    }


def _brief(award: int | None) -> str:
    return "–" if award is None else str(award) if award < 1000 else f"{rounded(Fraction(award, 1000), 1, trim=True)}k"


def _chart(growth: Growth, characters: Sequence[Character], mean: Fraction) -> Chart:
    """In tenths, since a mean need not be whole."""
    standings = [growth.standing(each) for each in characters]
    runs, means = [], list[int | None]()
    for at, run in enumerate(growth.runs):
        if run in growth.ended:
            there = sum(each.present[at] for each in standings)
            runs.append(run)
            means.append(round(10 * sum(each.awards[at] for each in standings) / there) if there else None)
    series = [Series("mean", [round(10 * mean)] * len(runs), "dashed", "secondary"), Series("", means, "bars")]
    return Chart("run", range(len(runs)), series, lambda v: _rate(v, 10).removesuffix(".0"), lambda at: str(runs[at]))


def _rate(amount: Exact, per: Exact) -> str:
    rate = Fraction(amount) / per
    return Scale().amount(rate, int(rate < 100))


def _estimates(growth: Growth, characters: Sequence[Character]) -> list[Text]:
    """The nearest three."""
    found = [
        (each.name, estimate) for each in characters if not each.retired and (estimate := growth.estimate(each.id))
    ]
    lines: list[Text] = []
    for name, estimate in sorted(found, key=lambda each: (each[1].runs is None, each[1].runs))[:3]:
        if not estimate.lacking:
            lines.append(look.good(f"✓ {name} has saved enough for {estimate.goal}"))
        elif estimate.runs:
            working = look.muted(f"{estimate.lacking:,} to go ÷ {_rate(estimate.a_run, 1)} a run lately")
            runs = look.strong(look.glued(f"about {count(estimate.runs, 'run')}"))
            lines.append(look.join(look.muted("Estimate:"), f"{name}, {estimate.goal} in", runs, gap=" "))
            lines += [working] * (len(characters) == 1)
    return lines
