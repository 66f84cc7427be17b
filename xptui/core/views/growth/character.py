"""One character: every trait, what it gained, and how the dice compare with the odds."""

from itertools import accumulate

from xptui.common.text import count
from xptui.core.growth.reading import Gains, Growth, TraitHistory
from xptui.core.tracker import MILLION
from xptui.core.views import look
from xptui.core.views.chart_text import spark
from xptui.core.views.charts import Chart, Series
from xptui.core.views.growth.parts import GrowthView, Table, change, luck, no_history, over_runs, runs_in_words, sources
from xptui.core.views.growth.trait import name_of, today
from xptui.core.views.lists import Column, Row
from xptui.core.views.styled import Text

_SPARK = 12


def character_list(growth: Growth, own: bool) -> Table:
    """With `own`, only those whose steps the seat may read."""
    found = [each for each in growth.characters if not own or growth.seat.actor.runs(each.id)]
    rows: dict[str, Row] = {one.id: [look.muted(one.name) if one.retired or one.npc else one.name] for one in found}
    return Table.of("Characters", [Column(grow=1)], rows)


def character_view(growth: Growth, character: str) -> GrowthView:
    """The table's keys are the ids of traits: the balance, and then those that gained most."""
    name, traits, scale = growth.state.name_of(character), growth.traits(character), growth.gain_scale
    if not traits:
        return no_history(name)
    gains = {id: Gains.of(trait.steps) for id, trait in traits.items()}
    counted = Gains.of(growth.counted(character))
    risen = sum(trait.counts and gains[id].total > 0 for id, trait in traits.items())
    total = look.accent(look.glued(f"{scale.change(counted.total)} {growth.tracker.gain_unit}"))
    heading = look.join(total, look.muted(f"in {count(risen, 'trait')}, {runs_in_words(growth)}"), gap=" ")
    if not counted.by_source:
        heading = look.muted(f"No trait has risen in {runs_in_words(growth)}.")
    balance = traits.get(growth.tracker.balance)
    lucky = luck(scale, counted) or (luck(balance.scale, gains[balance.id]) if balance else "")
    has_dice = any(each.luck for each in gains.values())
    columns = [
        Column("Trait", 16, grow=1, most=28),
        Column("Now", 5, right=True),
        Column("", _SPARK),
        Column("Gain", 5, right=True),
        *[Column("Expected", 8, right=True)] * has_dice,
        Column(" From", 16, grow=4),
    ]
    order = sorted(traits, key=lambda id: (traits[id] is not balance, -gains[id].total * traits[id].counts))
    table = Table("Traits", columns, order, lambda id: _row(growth, traits[id], gains[id], has_dice))
    summary = list(filter(None, (heading, lucky, sources(scale, counted))))
    return GrowthView(name, summary, gains_chart(growth, character), table)


def gains_chart(growth: Growth, character: str) -> Chart:
    """All that was gained so far, beside what it would be if the dice had kept to the odds.

    For one who has gained nothing, it is the balance, if they ever had one.
    """
    steps = [step for step in growth.counted(character) if step.in_play]
    if not any(step.gain for step in steps):
        balance = growth.traits(character).get(growth.tracker.balance)
        series = [Series(balance.name, growth.values(balance))] if balance else []
        return over_runs(growth, [each for each in series if any(each.values)], "{:,}".format)
    unit = growth.tracker.gain_unit
    gained = list(accumulate(growth.by_run((step.run, step.gain) for step in steps), initial=0))
    if not any(step.luck for step in steps):
        return over_runs(growth, [Series(unit, gained)], growth.gain_scale.change)
    odds = ((step.run, step.luck.expected if step.luck else step.gain * MILLION) for step in steps)
    expected = [round(each / MILLION) for each in accumulate(growth.by_run(odds), initial=0)]
    series = [Series("expected", expected, "dashed", "secondary"), Series(unit, gained)]
    return over_runs(growth, series, growth.gain_scale.change)


def _row(growth: Growth, trait: TraitHistory, gains: Gains, has_dice: bool) -> Row:
    scale = trait.scale
    expected: Text = look.muted(scale.change(gains.luck.gain, 1)) if gains.luck else ""
    cells = [name_of(trait), today(trait), spark(growth.values(trait), _SPARK), change(scale, gains.total)]
    return [*cells, *[expected] * has_dice, sources(scale, gains).pad_left(1)]
