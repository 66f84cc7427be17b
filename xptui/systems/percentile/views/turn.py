"""Percentile rolls, as the table screen follows them."""

from collections.abc import Iterable

from msgspec import structs

from xptui.common.numbers import show_tenths
from xptui.common.text import listed
from xptui.core.sharing.live_turn import Throw, Turn
from xptui.systems.percentile.events.rolls import RollsMade, SkillRolled
from xptui.systems.percentile.rules.roll import show_die


def turn(character: str, skills: Iterable[SkillRolled], title: str = "rolling") -> Turn:
    return Turn(title, character, tuple(throw for each in skills if (throw := _throw(each)).dice))


def saved_turn(made: RollsMade) -> Turn:
    gain = sum(each.gain for each in made.skills)
    title = f"gained {show_tenths(gain)}" if gain else "no gain"
    outcome = f"{title} in {listed(each.name for each in made.skills if each.gain)}" if gain else title
    return structs.replace(turn(made.character, made.skills, title), outcome=outcome)


def _throw(rolled: SkillRolled) -> Throw:
    dice = tuple((show_die(die.value), bool(die.gain)) for die in rolled.dice())
    ranks = f"{show_tenths(rolled.before.rank)} → {show_tenths(rolled.after.rank)}"
    return Throw(rolled.name, dice, ranks if rolled.gain else "no gain", bool(rolled.gain))
