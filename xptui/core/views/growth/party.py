"""The party side by side. It holds only what the whole table knows."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, cycle

from xptui.common.text import count
from xptui.core.growth.reading import Growth, Standing
from xptui.core.views import look
from xptui.core.views.charts import Series
from xptui.core.views.growth.parts import GrowthView, Table, change, over_runs, runs_in_words
from xptui.core.views.lists import NO_PARTY, Column, Row
from xptui.core.views.styled import Text, Tone

_TONES: tuple[Tone, ...] = ("secondary", "tertiary", "success", "error", "muted")
_STRIP = 10
"""So many of the latest runs are drawn in a row."""

_MEASURES: dict[str, Callable[[Standing], Sequence[int | None]]] = {
    "awards": lambda each: list(accumulate(each.awards, initial=0)),
    "gains": lambda each: list(accumulate(each.gains, initial=0)),
    "balance": lambda each: [None, *each.balances],
    "attendance": lambda each: list(accumulate(each.present, initial=0)),
}


def measures(growth: Growth) -> Table:
    return Table.of("Compare", [Column(grow=1)], {key: [title] for key, title in titles(growth).items()})


def party_view(growth: Growth, measure: str, chosen: str | None) -> GrowthView:
    """The table's keys are the characters' ids. The one who is chosen has the heavy line."""
    standings = {each.id: growth.standing(each) for each in growth.party}
    if not standings:
        return GrowthView.saying("The party", NO_PARTY)
    series = [
        Series(_called(each, standings.values()), _MEASURES[measure](each), "line", tone)
        for each, tone in zip(standings.values(), cycle(_TONES))
    ]
    if chosen in standings:
        series.append(series.pop(list(standings).index(chosen))._replace(kind="heavy", tone="primary"))
    chart = over_runs(growth, series, growth.gain_scale.amount if measure == "gains" else "{:,}".format)
    playing = [each for each in standings.values() if not each.character.retired]
    most = max((sum(each.awards) for each in playing), default=0)
    strip = min(_STRIP, len(growth.ended))
    columns = [
        Column("Name", 12, grow=1, most=24),
        Column("Played", 6, right=True),
        Column("", strip, spare=1),
        Column("Awards", 7, right=True),
        Column("", min(_STRIP, len(growth.runs)), spare=3),
        Column("Behind", 7, right=True),
        Column("", 10, spare=2),
        Column("Gains", 6, right=True),
        Column(growth.tracker.unspent, 8, right=True),
    ]
    table = Table("The party", columns, list(standings), lambda id: _row(growth, standings[id], most))
    title = f"{titles(growth)[measure]} · {runs_in_words(growth)}"
    return GrowthView(title, [_verdict(growth, playing)], chart, table)


def titles(growth: Growth) -> dict[str, str]:
    return dict(zip(_MEASURES, ("Awards", "Gains", growth.tracker.unspent, "Attendance"), strict=True))


def _called(standing: Standing, party: Iterable[Standing]) -> str:
    """The first word of the name, unless that is someone else's too."""
    name = standing.character.name
    first = name.split()[0]
    return first if sum(each.character.name.split()[0] == first for each in party) == 1 else name


def _verdict(growth: Growth, playing: list[Standing]) -> Text:
    ranked = sorted(playing, key=lambda each: sum(each.awards))
    if not ranked or not sum(ranked[-1].awards):
        return look.muted("No awards in these runs.")
    last, first = ranked[0], ranked[-1]
    if not (gap := sum(first.awards) - sum(last.awards)):
        return look.good("No one is behind.")
    fewer = sum(first.present) - sum(last.present)
    played = f", in {count(fewer, 'run')} fewer" if fewer > 0 else ""
    behind = look.warn(look.glued(growth.in_units(gap)))
    return look.join(look.strong(_called(last, playing)), " is ", behind, f" behind {_called(first, playing)}{played}.")


def _row(growth: Growth, standing: Standing, most: int) -> Row:
    character, awards = standing.character, sum(standing.awards)
    present = [there for run, there in zip(growth.runs, standing.present, strict=True) if run in growth.ended]
    behind = 0 if character.retired else most - awards
    balance = standing.balances[-1] if standing.balances else None
    return [
        look.muted(character.name) if character.retired else character.name,
        f"{sum(present)}/{len(present)}",
        look.join(*(look.styled("●", "secondary") if there else look.muted("○") for there in present[-_STRIP:])),
        look.strong(f"{awards:,}"),
        look.sparkline(standing.awards[-_STRIP:]),
        look.warn(f"−{behind:,}") if behind else look.NIL,
        look.gauge(awards, most, 10),
        change(growth.gain_scale, sum(standing.gains)),
        f"{balance:,}" if balance else look.NIL,
    ]
