"""One trait: its value over the runs or the days, and each step."""

from xptui.core.growth.reading import Gains, Growth, TraitHistory
from xptui.core.growth.steps import OPENING, Step
from xptui.core.views import look
from xptui.core.views.charts import Chart, Series
from xptui.core.views.growth.parts import GrowthView, Table, change, luck, over_runs, runs_in_words
from xptui.core.views.lists import Column, Row
from xptui.core.views.styled import Text

_MILESTONES = 2


def trait_list(growth: Growth, character: str) -> Table:
    traits = growth.traits(character)
    columns = Column(width=8, grow=1), Column(width=3, right=True)
    return Table("Traits", columns, list(traits), lambda id: [name_of(traits[id]), today(traits[id])])


def name_of(trait: TraitHistory) -> Text:
    return look.muted(trait.name) if trait.today is None else trait.name if trait.counts else look.info(trait.name)


def today(trait: TraitHistory) -> Text:
    return look.muted("gone") if trait.today is None else look.strong(trait.scale.show(trait.today))


def most_grown(growth: Growth, character: str) -> str:
    """Where the cursor starts. If nothing has grown, that is the balance."""
    traits = growth.traits(character)
    return max(traits, key=lambda id: Gains.of(traits[id].steps).total * traits[id].counts, default="")


def trait_view(growth: Growth, character: str, trait: TraitHistory, by_day: bool = False) -> GrowthView:
    """The table's keys are places in `trait.steps`, newest first."""
    steps, scale = trait.steps, trait.scale
    title = f"{growth.state.name_of(character)} · {trait.name}"
    if (first := trait.first) is None:
        return GrowthView.saying(title, f"{trait.name} was not on the sheet in those runs.")
    last = first + sum(step.gain for step in steps)
    values = look.join(scale.show(first), look.muted("→"), look.accent(scale.show(last)), gap=look.GLUE)
    moved = change(scale, last - first) if last != first else look.muted("no change")
    summary: list[Text] = [look.join(values, moved, look.muted(f"in {runs_in_words(growth)}"), gap="  ")]
    summary += filter(
        None, [luck(scale, Gains.of(steps)), _reached(trait) if trait.id != growth.tracker.balance else ""]
    )
    widest = max(len(scale.show(value)) for value in (first, last, *(step.after for step in steps[-40:])))
    columns = [
        Column("Run", 3, right=True),
        Column("Day", 4, right=True, spare=2),
        Column(" Source", 17, grow=1, most=24),
        Column("Before", max(6, widest), right=True),
        Column("After", max(5, widest), right=True),
        Column("", 4, right=True),
        Column(" Dice or price", 24, grow=3),
        *[Column("Expected", 8, right=True, spare=1)] * any(step.luck for step in steps),
        Column("Entry", 6, right=True, spare=3),
    ]
    keys = [str(at) for at in reversed(range(len(steps)))]
    table = Table("Steps", columns, keys, lambda key: _row(growth, trait, steps[int(key)], len(columns)), "No steps.")
    series = Series("", growth.values(trait))
    chart = _over_days(growth, trait) if by_day and steps else over_runs(growth, [series], scale.show)
    return GrowthView(title, summary, chart, table)


def _reached(trait: TraitHistory) -> Text:
    latest = list(trait.milestones().items())[-_MILESTONES:]
    parts = (look.join(trait.scale.show(value), look.muted(look.glued(f" in run {run}"))) for value, run in latest)
    return look.muted("reached ") + look.join(*parts, gap=look.muted(", ")) if latest else ""


def _over_days(growth: Growth, trait: TraitHistory) -> Chart:
    steps, calendar = trait.steps, growth.state.calendar
    start = steps[0].day - 1
    values = {start: steps[0].before} | {step.day: step.after for step in steps}
    if growth.span.has(growth.state.run):
        values.setdefault(growth.state.day, steps[-1].after)
    series = [Series("", list(values.values()))]
    return Chart("day", list(values), series, trait.scale.show, lambda day: calendar.brief(day) * (day > start))


def _row(growth: Growth, trait: TraitHistory, step: Step, columns: int) -> Row:
    scale, correction = trait.scale, growth.corrected_by(step)
    detail = look.as_styled(step.detail).marked(r"\d\d↑+", "good")
    cells: list[Text] = [
        str(step.run),
        look.muted(growth.state.calendar.brief(step.day)),
        (look.info if step.in_play else look.muted)(f" {step.source}"),
        "" if step.source == OPENING else look.muted(scale.show(step.before)),
        look.strong(scale.show(step.after)),
        "" if step.source == OPENING else change(scale, step.gain),
        look.join(look.warn(f"✎ corrected by #{correction}") if correction else "", detail, gap=" ").pad_left(1),
        look.muted(scale.change(step.luck.gain, 1)) if step.luck else "",
    ]
    return [*cells[: columns - 1], look.muted(f"#{step.entry}")]
