"""A percentile sheet on the roster."""

from xptui.common.numbers import show, show_tenths
from xptui.common.text import alphabetical, count
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row, SheetView
from xptui.systems.percentile.rules.roll import target
from xptui.systems.percentile.rules.skills import KINDS
from xptui.systems.percentile.state import Percentile, Sheet, Skill

_COLUMNS = (
    Column("Skill", 14, grow=1, most=34),
    Column("Used", 4),
    Column("Rank", 4, right=True),
    Column("", 10, spare=2),
    Column("Target", 6, right=True),
    Column("Fails", 5, right=True, spare=1),
    Column(" Kind", 9, spare=3),
    Column("Trained", 7, right=True, spare=4),
)


def sheet_view(state: State, character: str) -> SheetView:
    game = Percentile.of(state)
    sheet = game.sheet(character)
    stats = {"INT": sheet.intelligence, "DRV": sheet.drive, "PEX": sheet.pex, "MEX": sheet.mex}
    stats |= {"XPM": sheet.xpm, "LVF": sheet.lvf}
    summary = [look.join(*(look.figure(name, "–" if n is None else n) for name, n in stats.items()), gap=" ")]
    ranks = [
        look.figure(f"{name} ({kind})", show_tenths(rank(kind)))
        for name, rank in (("Teaching", sheet.teaching), ("Learning", sheet.learning))
        for kind in KINDS
        if rank(kind)
    ]
    if ranks:
        summary.append(look.join(*ranks, gap="  "))
    if injury := sheet.injury(state.day):
        until = f", until {state.calendar.plain(injury.last)}" if injury.last else ""
        summary.append(look.bad(f"✗ Training is halted by a mishap on {state.calendar.plain(injury.day)}{until}"))
    if sheet.rolls_waiting:
        summary.append(look.accent(f"{count(sheet.rolls_waiting, 'roll')} still to make"))
    skills = sorted(sheet.skills.values(), key=lambda skill: alphabetical(skill.name))
    return SheetView(summary, _COLUMNS, {skill.id: _row(game, sheet, skill) for skill in skills})


def _row(game: Percentile, sheet: Sheet, skill: Skill) -> Row:
    trained = skill.training_rolls + skill.banked
    return [
        skill.name,
        look.good(" ✓") if skill.used else "",
        look.strong(show_tenths(skill.rank)),
        look.gauge(skill.rank, 100, 10),
        show(target(skill.rank, sheet.play_modifier(skill, game.rules))),
        str(skill.failures) if skill.failures else look.NIL,
        look.muted(f" {skill.kind}"),
        look.info(show_tenths(int(trained * 10))) if trained else "",
    ]
