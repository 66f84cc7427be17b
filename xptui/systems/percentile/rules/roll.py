"""One d100 against one skill."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from xptui.common.dice import NEW_THROW
from xptui.common.numbers import Exact, Tenths
from xptui.common.refusal import Refused
from xptui.common.text import quoted
from xptui.systems.percentile.rules.house_rules import HouseRules

FAILURES_FOR_A_TENTH = 10
STEP = 40

Typed = int | Literal["n"] | None
"""A real die, a new throw, or None for the app's die."""


class Standing(NamedTuple):
    """Where a skill stands between two rolls."""

    rank: Tenths
    failures: int


def modifier(xpm: int, lvf: int, bonus: Exact) -> Fraction:
    """All that is taken off ten times the rank."""
    return xpm + bonus + Fraction(lvf, 10)


def target(rank: Tenths, off: Fraction) -> Fraction:
    """The number to beat. A rank in tenths is already ten times the rank."""
    return rank - off


def play_bonus(learning: Tenths, rules: HouseRules) -> Fraction:
    return Fraction(3 * learning, 10) if rules.play_bonus == "learning" else Fraction(0)


def gain(die: int, target: Exact) -> Tenths:
    """A tenth for beating the target, two for beating it by more than 40, and so on."""
    return max(0, -((target - die) // STEP))


def after(standing: Standing, gained: Tenths, rules: HouseRules) -> Standing:
    """Where a roll that gained this much, or nothing, leaves the skill."""
    if gained:
        return Standing(standing.rank + gained, 0 if rules.failures_reset == "any gain" else standing.failures)
    if standing.failures + 1 == FAILURES_FOR_A_TENTH:
        return Standing(standing.rank + 1, 0)
    return Standing(standing.rank, standing.failures + 1)


def roll(standing: Standing, die: int, off: Fraction, rules: HouseRules) -> Standing:
    check_die(die)
    return after(standing, gain(die, target(standing.rank, off)), rules)


def check_die(die: int) -> None:
    if not 1 <= die <= 100:
        raise Refused(f"A d100 shows 1 to 100 (00 is 100), not {die}.", "dice")


def read_dice(text: str) -> list[Typed]:
    """Read `71 32 00`. An `x` stands for a die that the app is to roll, and an `n` for a new throw."""
    return [_read_die(word) for word in re.split(r"[\s,;]+", text) if word]


def show_die(die: Typed) -> str:
    return f"{die % 100:02}" if isinstance(die, int) else die or "x"


def _read_die(word: str) -> Typed:
    if word.casefold() == NEW_THROW:
        return NEW_THROW
    if word in ("x", "X"):
        return None
    if not re.fullmatch(r"[0-9]{1,3}", word):
        raise Refused(f"{quoted(word)} is not a die. Type 1 to 100 with spaces between, such as 71 32 00.", "dice")
    die = 100 if word == "00" else int(word)
    check_die(die)
    return die
