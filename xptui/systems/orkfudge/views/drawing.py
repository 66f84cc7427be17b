"""Levels, dice and chances, drawn the same way on every OrkFUDGE screen."""

from xptui.core.views import look
from xptui.core.views.styled import Gauge, Styled
from xptui.systems.orkfudge.rules.dice import Roll
from xptui.systems.orkfudge.rules.ladder import LEGENDARY, TERRIBLE, Level, show_level

RUNGS = LEGENDARY - TERRIBLE + 1
_FACES = {"+": look.good("+"), "-": look.bad("−"), "0": look.muted("0")}


def rungs(level: Level, virtue: Level | None = None) -> Styled:
    """The ladder up to Legendary. Rungs above the tied Virtue are drawn apart."""
    climbed = min(RUNGS, level - TERRIBLE + 1)
    within = climbed if virtue is None else min(climbed, virtue - TERRIBLE + 1)
    ladder = look.join(
        look.styled("▪" * within, "primary"),
        look.styled("▴" * (climbed - within), "tertiary"),
        look.styled("·" * (RUNGS - climbed), "faint"),
    )
    return look.standing_for(ladder, Gauge(climbed, RUNGS, "tertiary" if climbed > within else "primary"))


def short(level: Level) -> str:
    """In at most nine letters."""
    return show_level(level).replace("Legendary ", "Leg. ")


def faces(roll: Roll) -> Styled:
    if not roll.faces:
        return Styled(str(roll))
    return look.join(look.muted("["), *(_FACES[face] for face in roll.faces), look.muted("]"))


def name_and_levels(names: list[str], levels: list[Level]) -> Styled:
    return look.join(*(look.figure(n, show_level(level)) for n, level in zip(names, levels, strict=True)), gap="  ")
