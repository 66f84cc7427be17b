"""One character's rolls as they are being placed. The draft is the command that will be run."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import takewhile
from typing import Any, get_args

from msgspec import structs

from xptui.common.refusal import require
from xptui.common.text import alphabetical, clean, count, find, fold
from xptui.core.sharing.shared_draft import merged
from xptui.core.state import State
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.systems.percentile.commands.placing import (
    NewSkill,
    PlaceRolls,
    Placing,
    check_new_skill,
    modifiers,
    play_out,
)
from xptui.systems.percentile.events.rolls import POOLS, SkillRolled
from xptui.systems.percentile.rules.awards import PER_SKILL_WITH_APPROVAL
from xptui.systems.percentile.rules.roll import Typed
from xptui.systems.percentile.rules.skills import KINDS, read_kind
from xptui.systems.percentile.state import Percentile, Skill
from xptui.systems.percentile.views.drafts import Draft, Preference
from xptui.systems.percentile.views.suggestion import suggested
from xptui.systems.percentile.views.waiting import Batch


class Worksheet:
    """A draft, fitted to the sheet as it is now. It has a placing for every skill, in the grid's order."""

    def __init__(self, state: State, draft: Draft) -> None:
        game = Percentile.of(state)
        self.rules = game.rules
        self.sheet = game.sheet(draft.command.character)
        self.wishes = dict(draft.wishes)
        self._order = draft.command
        drafted = {placing.skill: placing for placing in draft.command.placings}
        self.placings = {
            skill.id: _with_training(drafted.get(skill.id) or Placing(skill.id), skill, draft)
            for skill in sorted(self.sheet.skills.values(), key=lambda skill: alphabetical(skill.name))
            if draft.command.run or skill.earned
        } | {id: placing for id, placing in drafted.items() if placing.new}
        self.batch, self.round = Batch(draft.command.character, draft.command.run), draft.round
        self.base = self.draft
        """What it was before the changes that have yet to be shared."""

    @property
    def command(self) -> PlaceRolls:
        kept = [each for each in self.placings.values() if each.rolls or each.dice or each.new]
        return structs.replace(self._order, placings=tuple(kept))

    @property
    def draft(self) -> Draft:
        held = {id: self.skill(id).training_rolls - each.training for id, each in self.placings.items()}
        numbers = {id: self._numbers(each) for id, each in self.placings.items() if each.training}
        return Draft(self.command, dict(self.wishes), {id: n for id, n in held.items() if n}, numbers=numbers)

    @property
    def used(self) -> tuple[str, ...]:
        return self._order.pool(self.sheet).used

    @property
    def pools(self) -> list[str]:
        """Those that the grid has a column for."""
        return [pool for pool in POOLS if self.there(pool) or self.command.placed(pool)] or ["training"]

    def skill(self, id: str) -> Skill:
        return self.placings[id].skill_on(self.sheet)

    def modifier(self, id: str) -> Fraction:
        """What comes off the target of the skill's first die."""
        skill = self.skill(id)
        first = next(modifiers(self.sheet, skill, self.placings[id], self.rules), None)
        return first[0] if first else self.sheet.play_modifier(skill, self.rules)

    def there(self, pool: str) -> int:
        """The rolls that a pool has, placed or not."""
        if pool == "training":
            return sum(skill.training_rolls for skill in self.sheet.skills.values())
        return int(getattr(self._order.pool(self.sheet), pool))

    def most(self, id: str, pool: str) -> int:
        """The highest number that could make sense in a cell."""
        if pool == "training":
            return self.skill(id).training_rolls
        return PER_SKILL_WITH_APPROVAL if pool == "experience" else self.there(pool)

    def place(self, id: str, pool: str, rolls: int) -> None:
        self._change(id, **{pool: min(rolls, self.most(id, pool)) if pool == "training" else rolls})

    def clear(self, id: str, pool: str) -> None:
        """A new skill that has no rolls is dropped."""
        if self.placings[id].new and not self.placings[id].rolls:
            del self.placings[id]
        else:
            self.place(id, pool, 0)

    def toggle_used(self, id: str) -> None:
        used = set(self.used) ^ {id}
        self._order = structs.replace(self._order, used=tuple(each for each in self.sheet.skills if each in used))

    def toggle_preference(self, id: str, wish: Preference) -> None:
        if self.wishes.pop(id, None) != wish:
            self.wishes[id] = wish

    def suggestion(self) -> PlaceRolls:
        favoured, pinned, left_out = (
            {id for id in self.wishes if self.wishes[id] == wish} for wish in get_args(Preference)
        )
        return suggested(self.sheet, self.command, self.rules, favoured, pinned, left_out)

    def take(self, order: PlaceRolls) -> None:
        placed = {each.skill: each for each in order.placings}
        self.placings = {
            id: now if now.dice or (now.new and id not in placed) else placed.get(id) or Placing(id)
            for id, now in self.placings.items()
        }

    def dice(self) -> dict[str, tuple[Typed, ...]]:
        return {id: each.dice for id, each in self.placings.items()}

    def set_dice(self, dice: Mapping[str, tuple[Typed, ...]]) -> None:
        for id in self.placings:
            self._change(id, dice=dice.get(id, ()))

    def add(self, new: NewSkill) -> str:
        check_new_skill(new)
        names = {fold(self.skill(id).name) for id in self.placings}
        require(fold(new.name) not in names, f"{new.name} is already in the grid.", "name")
        id = f"new {fold(new.name)}"
        self.placings[id] = Placing(id, new=new)
        return id

    def enter_dice(self, first: str, dice: Sequence[Typed]) -> str:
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
        typed: Iterable[Any] = takewhile(lambda die: isinstance(die, int), placing.dice)
        return play_out(self.sheet, self.skill(id), placing, typed, self.rules)

    def _numbers(self, placing: Placing) -> tuple[str, ...]:
        numbers = (each for each in self.skill(placing.skill).numbers if ("training", each) not in placing.dropped)
        return tuple(numbers)[: placing.training]

    def _change(self, id: str, **changes: object) -> None:
        self.placings[id] = structs.replace(self.placings[id], **changes)


class DiceLine:
    """A line of real dice, as it is typed. It answers only for its own dice, whatever others type meanwhile."""

    def __init__(self, work: Worksheet, first: str) -> None:
        self.first = self.last = first
        self._before = self._given = work.dice()

    def enter(self, work: Worksheet, dice: Sequence[Typed]) -> None:
        """Put in a worksheet how the line has changed since it was last entered."""
        now = work.dice()
        work.set_dice(self._before)
        try:
            self.last = work.enter_dice(self.first, dice)
            mine = work.dice()
            now = {id: merged(self._given.get(id, ()), mine[id], now[id]) for id in now}
            self._given = mine
        finally:
            work.set_dice(now)


def _with_training(placing: Placing, skill: Skill, draft: Draft) -> Placing:
    """Training rolls that were earned since the draft join it, unless they would move a die."""
    numbers = draft.numbers.get(skill.id, ())
    still = [number for number in numbers if number in skill.numbers]
    if len(still) < len(numbers):
        typed = dict(zip(numbers, placing.dice, strict=False))
        dice = (*(typed[number] for number in still if number in typed), *placing.dice[len(numbers) :])
        placing = structs.replace(placing, dice=dice)
    if not (placing.dice or draft.entry):
        training = max(0, skill.training_rolls - draft.held_back.get(skill.id, 0))
        return structs.replace(placing, training=training, dropped=())
    ahead = skill.numbers[: max(map(skill.numbers.index, still), default=0)]
    passed_over = tuple(("training", number) for number in ahead if number not in still)
    return structs.replace(placing, training=len(still), dropped=passed_over)


def new_skill_form(state: State, work: Worksheet) -> FormView[str]:
    """It adds the skill to the worksheet, and gives its id there."""
    known = {
        fold(skill.name): skill for sheet in Percentile.of(state).sheets.values() for skill in sheet.skills.values()
    }

    def add(values: Values) -> str:
        like = find(values["name"], known.values(), lambda each: each.name)
        require(like or values["kind"], "No one else has this skill, so choose its kind.", "kind")
        kind = read_kind(values["kind"]) if values["kind"] or not like else like.kind
        return work.add(NewSkill(like.name if like else clean(values["name"]), kind, clean(values["justification"])))

    fields = [
        Field("name", "Skill", needed=True, suggest=sorted((skill.name for skill in known.values()), key=alphabetical)),
        Field("justification", "How it was learnt", needed=True),
        Field("kind", "Kind", options={"": "as others'"} | {kind: kind for kind in KINDS}),
    ]
    return FormView("New skill, at 0.0", fields, add)
