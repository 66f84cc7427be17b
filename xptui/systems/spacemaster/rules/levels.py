"""The XP that each level takes."""

from xptui.common.refusal import require

MAX_LEVEL = 1000

_BANDS = ((20, 500_000, 50_000), (15, 300_000, 40_000), (10, 150_000, 30_000), (5, 50_000, 20_000), (0, 0, 10_000))
"""A level, its XP, and what each level costs from there to the next band."""


def xp_for(level: int) -> int:
    return next(xp + (level - first) * step for first, xp, step in _BANDS if level >= first)


def level_of(xp: int) -> int:
    return next(first + (xp - start) // step for first, start, step in _BANDS if xp >= start)


MAX_XP = xp_for(MAX_LEVEL)


def xp_to_reach(level: int, xp: int) -> int:
    """What someone with this much XP still lacks."""
    now = level_of(xp)
    require(level > now, f"{xp:,} XP is already level {now}. Choose level {now + 1} or higher.", "level")
    require(level <= MAX_LEVEL, f"The highest level is {MAX_LEVEL:,}.", "level")
    return xp_for(level) - xp
