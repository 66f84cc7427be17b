"""The placings that have not been rolled yet, and how two people's changes to them are joined."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec import Struct, structs

from xptui.common.dice import NEW_THROW
from xptui.core.sharing.shared_draft import merged
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.events.rolls import POOLS

T = TypeVar("T")

Preference = Literal["favoured", "pinned", "left out"]
"""What a player asks of Suggest for one skill."""


class Draft(Struct, frozen=True):
    command: PlaceRolls
    wishes: dict[str, Preference] = {}
    held_back: dict[str, int] = {}
    """Training rolls that are to wait, by skill. All others are placed, even if earned after the draft was made."""
    entry: int = 0
    """The entry that it became. If that is undone the draft comes back, with none of the rolls earned since."""
    numbers: dict[str, tuple[str, ...]] = {}
    """Of the training rolls that are placed, by skill, so that a typed die stays with its roll."""
    request: str = ""
    """The player's request that it became. With a no the draft comes back."""
    round: int = 0
    """Goes up each time that it is rolled or sent, which tells an edit that was made before that."""
    late: bool = False
    """Whether dice came in just after it was rolled or sent. They are kept for when it comes back."""

    @property
    def typed(self) -> dict[str, Placing]:
        """The placings that have typed dice, by skill."""
        return {each.skill: each for each in self.command.placings if each.dice}


def joined(base: Draft, mine: Draft, theirs: Draft, used: tuple[str, ...]) -> Draft:
    """Theirs, with what I changed since `base`. `used` is the run's own list of used skills.

    Where both set one cell, mine is the later and counts. Where both typed dice, all are kept.
    """
    drafts = (base, mine, theirs)
    placed = [{each.skill: each for each in draft.command.placings} for draft in drafts]
    placings = (_placing(*(each.get(id) or Placing(id) for each in placed)) for id in placed[2] | placed[1])
    marks = theirs.command.used
    if mine.command.used != base.command.used:
        lists = (used if draft.command.used is None else draft.command.used for draft in drafts)
        marks = tuple(_cells(*(dict.fromkeys(each, True) for each in lists)))
    return Draft(
        structs.replace(theirs.command, placings=tuple(placings), used=marks),
        _cells(*(draft.wishes for draft in drafts)),
        _cells(*(draft.held_back for draft in drafts)),
        numbers=_cells(*(draft.numbers for draft in drafts)),
    )


def thrown(command: PlaceRolls) -> PlaceRolls:
    """A new throw is asked for once. If the draft comes back, that die has fallen."""
    placings = (
        structs.replace(each, dice=tuple(None if die == NEW_THROW else die for die in each.dice))
        for each in command.placings
    )
    return structs.replace(command, placings=tuple(placings))


def _placing(base: Placing, mine: Placing, theirs: Placing) -> Placing:
    changed = {name: getattr(mine, name) for name in (*POOLS, "new") if getattr(mine, name) != getattr(base, name)}
    placing = structs.replace(theirs, dice=merged(base.dice, mine.dice, theirs.dice), **changed)
    # A new skill that one drops while the other fills it in stays.
    return structs.replace(placing, new=mine.new or theirs.new) if placing.play or placing.dice else placing


def _cells(base: Mapping[str, T], mine: Mapping[str, T], theirs: Mapping[str, T]) -> dict[str, T]:
    kept = {key: value for key, value in theirs.items() if key in mine or key not in base}
    return kept | {key: value for key, value in mine.items() if base.get(key) != value}
