"""One character's rolls as they are being placed. The draft is the command that will be run."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from msgspec import structs

from xptui.campaign.percentile.book import Percentile, Skill
from xptui.campaign.percentile.events import SkillRolled
from xptui.campaign.percentile.placing import NewSkill, PlaceRolls, Placing, check_new_skill, play_out
from xptui.campaign.state import State
from xptui.rules.percentile.awards import PER_SKILL_WITH_LEAVE
from xptui.rules.refusal import require
from xptui.rules.text import count, fold


class Worksheet:
    """A draft, fitted to the sheet as it is now. It has a placing for every skill, in the grid's order."""

    def __init__(self, state: State, draft: PlaceRolls) -> None:
        book = Percentile.of(state)
        self.rules = book.rules
        self.sheet = book.sheet(draft.character)
        self._draft = draft
        drafted = {placing.skill: placing for placing in draft.placings}
        self.placings = {
            skill.id: _fitted(drafted.get(skill.id), skill)
            for skill in sorted(self.sheet.skills.values(), key=lambda skill: skill.name.casefold())
        } | {id: placing for id, placing in drafted.items() if placing.new}

    @property
    def command(self) -> PlaceRolls:
        kept = [
            each for each in self.placings.values() if each.rolls or each.dice or each.new or self._has_earned(each)
        ]
        return structs.replace(self._draft, placings=tuple(kept))

    @property
    def used(self) -> tuple[str, ...]:
        return self._draft.pool(self.sheet).used

    def skill(self, id: str) -> Skill:
        return self.placings[id].skill_on(self.sheet)

    def there(self, pool: str) -> int:
        """The rolls that a pool has, placed or not."""
        if pool == "training":
            return sum(skill.training_rolls for skill in self.sheet.skills.values())
        return int(getattr(self._draft.pool(self.sheet), pool))

    def most(self, id: str, pool: str) -> int:
        """The highest number that could make sense in a cell."""
        if pool == "training":
            return self.skill(id).training_rolls
        return PER_SKILL_WITH_LEAVE if pool == "experience" else self.there(pool)

    def place(self, id: str, pool: str, rolls: int) -> None:
        self._change(id, **{pool: min(rolls, self.most(id, pool)) if pool == "training" else rolls})

    def toggle_used(self, id: str) -> None:
        used = set(self.used) ^ {id}
        self._draft = structs.replace(self._draft, used=tuple(each for each in self.sheet.skills if each in used))

    def add(self, new: NewSkill) -> str:
        check_new_skill(new)
        names = {fold(self.skill(id).name) for id in self.placings}
        require(fold(new.name) not in names, f"{new.name} is already in the grid.", "name")
        id = f"new {fold(new.name)}"
        self.placings[id] = Placing(id, new=new)
        return id

    def deal(self, first: str, dice: Sequence[int | None]) -> str:
        """Give a skill these dice. Any left over go on down the grid. Returns the last skill that got some."""
        ids = list(self.placings)
        below = [id for id in ids[ids.index(first) + 1 :] if self.wants_dice(id)]
        room = self.placings[first].rolls + sum(self.placings[id].rolls - len(self.placings[id].dice) for id in below)
        require(len(dice) <= room, f"That is {count(len(dice), 'die', 'dice')}, for {count(room, 'roll')}.", "dice")
        self._change(first, dice=())
        last = first
        for id in (first, *below):
            if dice:
                placing, last = self.placings[id], id
                wanted = placing.rolls - len(placing.dice)
                self._change(id, dice=(*placing.dice, *dice[:wanted]))
                dice = dice[wanted:]
        return last

    def wants_dice(self, id: str) -> bool:
        return len(self.placings[id].dice) < self.placings[id].rolls

    def so_far(self, id: str) -> SkillRolled:
        """What the typed dice come to, up to the first that is left to the app."""
        placing = self.placings[id]
        typed: Iterable[Any] = takewhile(lambda die: die is not None, placing.dice)
        return play_out(self.sheet, self.skill(id), placing, typed, self.rules)

    def _has_earned(self, placing: Placing) -> bool:
        return bool(placing.skill_on(self.sheet).earned)

    def _change(self, id: str, **changes: object) -> None:
        self.placings[id] = structs.replace(self.placings[id], **changes)


def _fitted(placing: Placing | None, skill: Skill) -> Placing:
    """Training rolls can go nowhere else, so they start out placed."""
    if placing is None:
        return Placing(skill.id, training=skill.training_rolls)
    return structs.replace(placing, training=min(placing.training, skill.training_rolls))
