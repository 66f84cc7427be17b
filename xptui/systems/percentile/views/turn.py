"""Percentile rolls, as the table screen follows them."""

from collections.abc import Iterable

from xptui.common.numbers import show_tenths
from xptui.core.sharing.live_turn import Throw, Turn
from xptui.systems.percentile.events.rolls import SkillRolled
from xptui.systems.percentile.rules.roll import show_die


def turn(character: str, skills: Iterable[SkillRolled], title: str = "rolling") -> Turn:
    return Turn(title, character, tuple(throw for each in skills if (throw := _throw(each)).dice))


def _throw(rolled: SkillRolled) -> Throw:
    dice = tuple((show_die(die.value), bool(die.gain)) for die in rolled.dice())
    ranks = f"{show_tenths(rolled.before.rank)} → {show_tenths(rolled.after.rank)}"
    return Throw(rolled.name, dice, ranks if rolled.gain else "no gain", bool(rolled.gain))
