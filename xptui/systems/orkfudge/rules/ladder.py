"""Fudge's ladder of words. A level is the number beside the word: Fair is 0."""

import re

from xptui.common.refusal import Refused
from xptui.common.text import fold, listed, quoted

Level = int

WORDS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary")
TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY = range(-3, 5)
HIGHEST = LEGENDARY + 19


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def show_level(level: Level) -> str:
    """A roll can fall off the foot of the ladder: `Terrible −2`."""
    if level < TERRIBLE:
        return f"Terrible {signed(level - TERRIBLE)}"
    if level <= LEGENDARY:
        return WORDS[level - TERRIBLE]
    nth = level - SUPERB
    suffix = "th" if nth % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(nth % 10, "th")
    return f"Legendary {nth}{suffix}"


def read_level(text: str, field: str = "") -> Level:
    """Read `Good`, `gr`, `Legendary 2nd`, `leg 2` or `+1`."""
    level = _LEVELS.get(text)
    if level is None:
        level = _guess(fold(text).replace("−", "-"))
    if level is None or not TERRIBLE <= level <= HIGHEST:
        cause = f"{quoted(text)} is not on the ladder." if text.strip() else "Type a level."
        if fold(text) == "g":
            cause = f"{quoted(text)} could be Good or Great."
        raise Refused(f"{cause} Use {listed(WORDS, 'or')}, then Legendary 2nd up to {show_level(HIGHEST)}.", field)
    return level


def _guess(typed: str) -> Level | None:
    if re.fullmatch(r"[+-]?[0-9]{1,2}", typed):
        return int(typed)
    parts = re.fullmatch(r"([a-z]+) ?(?:([1-9][0-9]?)(?:st|nd|rd|th)?)?", typed)
    found = [_LEVELS[word] for word in WORDS if parts and word.lower().startswith(parts[1])]
    if not parts or len(found) != 1:
        return None
    if parts[2]:
        return SUPERB + int(parts[2]) if found == [LEGENDARY] else None
    return found[0]


_LEVELS = {word: level for level, word in enumerate(WORDS, TERRIBLE)}
