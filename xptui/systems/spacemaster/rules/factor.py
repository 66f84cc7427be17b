"""The training factor: the lower it is, the faster a character learns."""

from collections.abc import Sequence
from fractions import Fraction

from xptui.common.numbers import exact

STATS = ("Constitution", "Agility", "Self-Discipline", "Memory", "Reasoning")
MIN_FACTOR = Fraction(1, 100)
MAX_FACTOR = 10


def factor_of(stats: Sequence[int]) -> Fraction:
    return max(MIN_FACTOR, (100 - Fraction(sum(stats), len(stats))) / 100)


def read_factor(text: str) -> Fraction:
    return exact(text, "A training factor", MIN_FACTOR, MAX_FACTOR, "factor")
