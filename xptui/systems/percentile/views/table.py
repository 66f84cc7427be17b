"""Exhaustion and training, as the table screen shows them."""

from xptui.core.views import look
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.state import Percentile, Sheet


def exhaustion(sheet: Sheet) -> look.Text:
    """The gauge that is nearest to its limit."""
    known = [(used / limit, name) for name, used, limit in sheet.gauges if limit]
    if not known:
        return look.NIL
    part, name = max(known)
    label = look.bad("over") if sheet.strain.overtrained else look.muted(name[:4] if part else "")
    return look.join(look.gauge(part, 1, 5, "secondary" if part < 1 else "error"), label, gap=" ")


def training(game: Percentile, character: str) -> list[look.Text]:
    sheet, studies = game.sheet(character), game.studies(character)
    if not studies:
        return []
    minutes = sum(each.minutes * len(each.days) for each in game.lessons if each.student(character))
    pace = look.bad("halted by a mishap") if sheet.mishap else look.muted(f"{show_hours(minutes)} a week")
    return [look.join(", ".join(each.name for each in studies), pace, gap=" ")]
