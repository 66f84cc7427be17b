"""An anime sheet on the roster, and the pieces of it that the shop shows too."""

from collections.abc import Iterator
from typing import get_args

from xptui.common.text import count
from xptui.core.views import look
from xptui.core.views.lists import Column, Row, SheetView
from xptui.core.views.styled import Styled
from xptui.systems.anime.rules.traits import Kind
from xptui.systems.anime.state import Effect, Sheet, Trait

_COLUMNS = (
    Column("Name", 14, grow=1, most=34),
    Column("Value", 9, right=True),
    Column("", 10, spare=3),
    Column("Kind", 13, spare=1),
    Column("Still to do", 12, grow=1, spare=2),
)


def trend(sheet: Sheet, width: int) -> Styled:
    return look.sparkline(sheet.trail[-width:] if len(sheet.trail) > 1 else ())


def totals(sheet: Sheet) -> Styled:
    """The working of the balance."""
    sign = "−" if sheet.corrected < 0 else "+"
    figures = (
        look.figure("opening", f"{sheet.opening:,}") if sheet.opening else "",
        look.figure(look.glued("+ earned") if sheet.opening else "earned", f"{sheet.earned:,}"),
        look.figure(look.glued("− in play"), f"{sheet.spent_in_play:,}"),
        look.figure(look.glued("− for good"), f"{sheet.spent_for_good:,}"),
        look.figure(look.glued(f"{sign} corrected"), f"{abs(sheet.corrected):,}") if sheet.corrected else "",
    )
    return look.join(*figures, gap=" ")


def pools(sheet: Sheet) -> Styled:
    hp, mp = (Styled(f"{pool.current}/{pool.max}" if pool else "–") for pool in (sheet.hp, sheet.mp))
    down = sheet.hp and sheet.hp.current < 0
    return look.join(look.figure("HP", look.bad(hp) if down else hp), look.figure("MP", mp), gap="  ")


def goal_line(sheet: Sheet) -> Styled:
    if not (goal := sheet.goal):
        return Styled()
    met = sheet.exp >= goal.exp
    bar = look.gauge(sheet.exp, goal.exp, 10, "success" if met else "primary")
    progress = look.good(look.glued(f"✓ {goal.exp:,}")) if met else f"{sheet.exp:,}/{goal.exp:,}"
    return look.join(look.muted("Goal"), goal.name, look.join(bar, look.GLUE, progress), gap=" ")


def effect_line(effect: Effect) -> Styled:
    amount = count(effect.quantity, "round") if effect.per_round else f"+{effect.quantity:,}"
    return look.join(effect.label, " ", look.info(look.glued(amount)))


def in_brief(sheet: Sheet) -> Iterator[Styled]:
    """A line for each kind of trait but skills, of which there may be dozens."""
    for kind in get_args(Kind):
        if kind != "skill" and (traits := sheet.of_kind(kind)):
            yield look.join(*(look.figure(each.name, each.value_text) for each in traits), gap="  ")


def _bar(trait: Trait) -> look.Text:
    if trait.kind not in ("attribute", "skill"):
        return ""
    return look.gauge(trait.rating.current, max(100, trait.rating.max), 10)


def sheet_view(sheet: Sheet, run: int) -> SheetView:
    summary = [
        look.join(look.accent(f"{sheet.exp:,} exp"), trend(sheet, 30), gap="  "),
        totals(sheet),
        pools(sheet),
        goal_line(sheet),
        *map(effect_line, sheet.under_way(run)),
    ]
    kinds = get_args(Kind)
    traits = sorted(sheet.everything(), key=lambda trait: kinds.index(trait.kind))
    return SheetView([line for line in summary if line], _COLUMNS, {trait.id: _row(trait) for trait in traits})


def _row(trait: Trait) -> Row:
    value = (look.warn if trait.pending else look.strong)(trait.value_text)
    return [trait.name, value, _bar(trait), look.muted(trait.kind), trait.activity if trait.pending else ""]
