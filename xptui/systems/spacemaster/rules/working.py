"""A quote's arithmetic, step by step."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from xptui.common.numbers import rounded, show
from xptui.common.text import count
from xptui.systems.spacemaster.rules.courses import POINTS_A_LEVEL, XP_A_YEAR, YEAR, Quote, Ranks


class Step(NamedTuple):
    label: str
    sum: str
    result: str

    def __str__(self) -> str:
        return f"{self.label}: {self.sum} {self.result}"


def steps(quote: Quote) -> list[Step]:
    pace = quote.pace
    years = f"{quote.points:,} ÷ ({pace.campaign_level} × {XP_A_YEAR:,}) × {show(pace.factor)}"
    years += f" × {pace.multiplier}" if quote.ranks else ""
    return [
        *(_points(quote) if quote.ranks else ()),
        Step("Years", f"{years} {_sign(quote.years, 4)}", _short(quote.years, 4)),
        Step("Study days", f"{_short(quote.years, 4)} × {YEAR} {_up(quote.years * YEAR)}", f"{quote.days:,}"),
        Step("Weeks", f"{quote.days:,} ÷ {pace.week} {_up(Fraction(quote.days, pace.week))}", f"{quote.weeks:,}"),
    ]


def duration(quote: Quote) -> str:
    return f"{count(quote.days, 'study day')}, {count(quote.weeks, 'week')}"


def prices(ranks: Ranks) -> str:
    """The price of each rank, with a long run of one price folded: `1 + 2 + 6 × 14`."""
    each_rank = (*ranks.cost.prices, *[ranks.cost.further] * ranks.count)[: ranks.count]
    runs = [(price, len(list(run))) for price, run in groupby(each_rank)]
    return " + ".join(f"{price} × {n}" if n > 2 else " + ".join([str(price)] * n) for price, n in runs)


def _points(quote: Quote) -> list[Step]:
    each = [Step(ranks.name, f"{prices(ranks)} =", f"{ranks.dp:,} DP") for ranks in quote.ranks]
    total = Step("All skills", f"{' + '.join(f'{ranks.dp:,}' for ranks in quote.ranks)} =", f"{quote.dp:,} DP")
    ratio = rounded(quote.ratio, 2)
    return [
        *each,
        *([total] if len(each) > 1 else []),
        Step("Ratio", f"{quote.dp:,} ÷ {quote.dp_a_level} DP {_sign(Fraction(quote.dp, quote.dp_a_level), 2)}", ratio),
        Step("Points", f"{ratio} × {POINTS_A_LEVEL:,} =", f"{quote.points:,}"),
    ]


def _short(value: Fraction, places: int) -> str:
    return rounded(value, places, trim=True)


def _sign(value: Fraction, places: int) -> str:
    return "=" if (value * 10**places).denominator == 1 else "≈"


def _up(value: Fraction) -> str:
    if value == 0:
        return "= 0, at least"
    if value.denominator == 1:
        return "="
    # 24.001 days are 25, so the figure must not be shown as a whole 24.
    places = next((n for n in range(2, 12) if "." in _short(value, n)), 12)
    return f"{_sign(value, places)} {_short(value, places)}, up to"
