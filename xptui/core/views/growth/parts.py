"""What the views of growth have in common."""

from collections.abc import Callable, Sequence
from itertools import starmap
from typing import NamedTuple

from xptui.common.numbers import Exact
from xptui.core.growth.reading import ALL_RUNS, Gains, Growth, Runs
from xptui.core.tracker import Scale
from xptui.core.views import look
from xptui.core.views.charts import Chart, Series
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field
from xptui.core.views.lists import Column, Row
from xptui.core.views.styled import Styled, Text

NO_CHART = Chart("", (), ())
RULES = (
    ("History", "It is worked out from the ledger, so it follows every undo, correction and change of name."),
    ("Gains", "What dice, training, courses and purchases added. An edit moves a value, and is no gain."),
    (
        "Luck",
        "Each series of dice is set beside the gain that the exact odds gave it before it was rolled. "
        "A difference is within chance up to two standard deviations. ↑ after a die is a tenth gained.",
    ),
    ("Behind", "How far a character's awards are short of the highest in the party, over the same runs."),
    ("Estimates", "They take the last ten runs that a character played, and that nothing is spent meanwhile."),
)


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    keys: Sequence[str]
    row: Callable[[str], Row]
    """Called only for the rows that are shown."""
    empty: str = ""

    @classmethod
    def of(cls, title: str, columns: Sequence[Column], rows: dict[str, Row], empty: str = "") -> "Table":
        return cls(title, columns, list(rows), rows.__getitem__, empty)


class GrowthView(NamedTuple):
    """A few lines that answer its question, over a chart, over the figures."""

    title: str
    summary: Sequence[Text]
    chart: Chart
    table: Table

    @classmethod
    def saying(cls, title: str, text: str) -> "GrowthView":
        return cls(title, [look.muted(text)], NO_CHART, Table.of("", [Column()], {}))


def no_history(name: str) -> GrowthView:
    return GrowthView.saying(name, f"{name} has no history yet. It begins with a sheet or an award.")


def runs_in_words(growth: Growth) -> str:
    runs = growth.runs
    if not runs:
        return "no run in that span"
    return f"run {runs[0]}" if len(runs) == 1 else f"runs {runs[0]}–{runs[-1]}"


def runs_form(growth: Growth) -> FormView[Runs]:
    first, last = ("" if end == default else str(end) for end, default in zip(growth.span, ALL_RUNS, strict=True))
    hint = "Such as 20-25, or 20- for all since run 20. Blank for the whole campaign."
    field = Field("runs", "Runs", f"{first}-{last}" if first or last else "", hint, placeholder="all", change=None)
    return FormView("Which runs?", [field], lambda values: Runs.read(values["runs"], "runs"))


def over_runs(growth: Growth, series: Sequence[Series], show: Callable[[int], str]) -> Chart:
    """Each series begins with its value before the first run."""
    labels = ["start", *map(str, growth.runs)]
    return Chart("run", range(len(labels)), series, show, labels.__getitem__)


def change(scale: Scale, value: Exact, more_places: int = 0) -> Styled:
    if not value:
        return look.NIL
    return (look.good if value > 0 else look.warn)(scale.change(value, more_places))


def sources(scale: Scale, gains: Gains) -> Styled:
    named = ((look.glued(name.removesuffix(" rolls")), scale.change(gain)) for name, gain in gains.by_source.items())
    return look.join(*starmap(look.figure, named), gap="  ")


def luck(scale: Scale, gains: Gains) -> Styled:
    if not gains.luck:
        return Styled()
    over = gains.rolled - gains.luck.gain
    by = scale.amount(abs(over), 1)
    if gains.luck.is_usual(gains.rolled):
        verdict = look.muted(look.glued(f"{'▲' if over > 0 else '▼'} {by}, within chance" if over else "as expected"))
    else:
        verdict = look.good(look.glued(f"▲ {by}, lucky")) if over > 0 else look.warn(look.glued(f"▼ {by}, unlucky"))
    return look.join(
        look.figure("dice", scale.change(gains.rolled)),
        look.figure("expected", scale.change(gains.luck.gain, 1)),
        verdict,
        gap="  ",
    )
