"""The odds of the rolls in a grid, and their bar chart."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from xptui.common.numbers import percent, rounded, show_tenths
from xptui.common.refusal import Refused
from xptui.core.views import look
from xptui.core.views.charts import Chart, Series
from xptui.systems.percentile.commands.placing import modifiers
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.odds import Odds, odds
from xptui.systems.percentile.rules.roll import Standing
from xptui.systems.percentile.views.worksheet import Worksheet

_BARS = 10
_Case = tuple[Standing, tuple[tuple[Fraction, int], ...], HouseRules]


class Chances:
    """The odds of each skill in a worksheet. Reading them never waits."""

    def __init__(self) -> None:
        self._known: dict[_Case, Odds | None] = {}

    def of(self, work: Worksheet, id: str) -> Odds | None:
        return self._known.get(_case(work, id)) if work.placings[id].rolls else None

    def expected(self, work: Worksheet) -> Fraction | None:
        """The gain of all the placed rolls, once it is known."""
        placed = [self.of(work, id) for id, placing in work.placings.items() if placing.rolls]
        return sum((each.expected for each in placed if each), Fraction(0)) if placed and all(placed) else None

    def missing(self, work: Worksheet) -> Callable[[], None] | None:
        """The slow job of working out the odds that are not known yet, if there are any. A later call stops it."""
        cases = [_case(work, id) for id, placing in work.placings.items() if placing.rolls]
        known = self._known = {case: self._known[case] for case in cases if case in self._known}

        def fill() -> None:
            for case in cases:
                if known is self._known and case not in known:
                    found = None
                    with suppress(Refused):
                        found = odds(*case)
                    known[case] = found

        return None if all(case in known for case in cases) else fill


def _case(work: Worksheet, id: str) -> _Case:
    skill = work.skill(id)
    return skill.standing, tuple(modifiers(work.sheet, skill, work.placings[id], work.rules)), work.rules


def show_expected(gain: Fraction) -> str:
    return f"+{rounded(gain, 2)}"


def spread(odds: Odds) -> Chart:
    """In thousandths."""
    bars = odds.likely(_BARS)
    chances = Series("", [round(chance * 1000) for *_, chance in bars], "bars", "secondary")
    return Chart(
        "gain", range(len(bars)), [chances], lambda v: percent(Fraction(v, 1000)), lambda at: _gains(*bars[at][:2])
    )


def _gains(low: int, high: int) -> str:
    return f"+{show_tenths(low)}" if low == high else f"{show_tenths(low)}–{show_tenths(high)}"


def chart(odds: Odds, width: int, height: int) -> Iterator[look.Text]:
    """Where a bar for each tenth would not fit, a bar stands for a range."""
    for each in (5, 8, 10):
        bars = odds.likely(max(1, width // each))
        labels = [_gains(low, high) for low, high, _ in bars]
        if max(map(len, labels)) < each:
            break
    peak, rows = max(chance for _, _, chance in bars), max(1, height - 2)
    for row in reversed(range(rows)):
        cells = []
        for _, high, chance in bars:
            eighths = min(8, max(0, -(-chance * rows * 8 // peak) - row * 8))
            cells.append((look.info if high else look.muted)(" " + " ▁▂▃▄▅▆▇█"[eighths] * (each - 1)))
        yield look.join(*cells)
    yield "".join(percent(chance).rjust(each) for _, _, chance in bars)
    yield look.muted("".join(label.rjust(each) for label in labels))
