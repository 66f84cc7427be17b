"""Four Fudge dice, each −1, 0 or +1."""

import re
from fractions import Fraction
from random import Random

from msgspec import Struct

from xptui.common.refusal import Refused
from xptui.common.text import clean, count, quoted
from xptui.systems.orkfudge.rules.ladder import Level, signed

DICE = 4
WAYS = {-4: 1, -3: 4, -2: 10, -1: 16, 0: 19, 1: 16, 2: 10, 3: 4, 4: 1}
"""In how many ways each total can fall."""
OUTCOMES = 81

_ACCEPTED = "Type four of +, - and 0, such as +-0+, or their total, from -4 to +4."


class Roll(Struct, frozen=True, gc=False, array_like=True):
    total: int
    faces: str = ""
    """`+-0+`, unless only the total was typed."""

    @classmethod
    def of(cls, faces: str) -> "Roll":
        return cls(faces.count("+") - faces.count("-"), faces)

    def __str__(self) -> str:
        return f"[{' '.join(self.faces.replace('-', '−')) or signed(self.total)}]"


def roll(dice: Random) -> Roll:
    return Roll.of("".join(dice.choice("-0+") for _ in range(DICE)))


def read_roll(text: str, field: str = "dice") -> Roll:
    typed = re.sub(r"[ ,]", "", clean(text)).replace("−", "-")
    if re.fullmatch(r"0|[+-]?[1-4]", typed):
        return Roll(int(typed))
    if not re.fullmatch(r"[+0-]+", typed):
        raise Refused(f"{quoted(text)} is not a roll of four Fudge dice. {_ACCEPTED}", field)
    if len(typed) != DICE:
        raise Refused(f"{quoted(text)} is {count(len(typed), 'die', 'dice')}. {_ACCEPTED}", field)
    return Roll.of(typed)


def ways(skill: Level, difficulty: Level) -> int:
    """How many of the 81 outcomes meet the difficulty."""
    return sum(number for total, number in WAYS.items() if skill + total >= difficulty)


def chance(skill: Level, difficulty: Level) -> Fraction:
    return Fraction(ways(skill, difficulty), OUTCOMES)
