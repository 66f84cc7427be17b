"""Levels, dice and chances, drawn the same way on every OrkFUDGE screen."""

from textual.content import Content

from xptui.rules.orkfudge.dice import Roll
from xptui.rules.orkfudge.ladder import LEGENDARY, TERRIBLE, Level, show_level
from xptui.ui import look

RUNGS = LEGENDARY - TERRIBLE + 1
_FACES = {"+": look.good("+"), "-": look.bad("−"), "0": look.muted("0")}


def rungs(level: Level, virtue: Level | None = None) -> Content:
    """The ladder up to Legendary. Rungs above the tied Virtue are drawn apart."""
    climbed = min(RUNGS, level - TERRIBLE + 1)
    within = climbed if virtue is None else min(climbed, virtue - TERRIBLE + 1)
    return look.join(
        look.styled("▪" * within, "$primary"),
        look.styled("▴" * (climbed - within), "$accent"),
        look.styled("·" * (RUNGS - climbed), "$foreground 30%"),
    )


def short(level: Level) -> str:
    """In at most nine letters."""
    return show_level(level).replace("Legendary ", "Leg. ")


def faces(roll: Roll) -> Content:
    if not roll.faces:
        return Content(str(roll))
    return look.join(look.muted("["), *(_FACES[face] for face in roll.faces), look.muted("]"))


def name_and_levels(names: list[str], levels: list[Level]) -> Content:
    return look.join(*(look.figure(n, show_level(level)) for n, level in zip(names, levels, strict=True)), gap="  ")
