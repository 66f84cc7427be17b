"""The best placement of a character's rolls."""

from collections.abc import Set

from msgspec import structs

from xptui.systems.percentile.commands.placing import PlaceRolls, Placing, modifiers
from xptui.systems.percentile.rules import awards, odds
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.suggest import FAVOUR, Budget, Candidate, suggest
from xptui.systems.percentile.state import Sheet


def suggested(
    sheet: Sheet,
    order: PlaceRolls,
    rules: HouseRules,
    favoured: Set[str] = frozenset(),
    pinned: Set[str] = frozenset(),
    left_out: Set[str] = frozenset(),
) -> PlaceRolls:
    """The same order with every roll placed anew, but for the pinned skills and those that already have dice."""
    pool = order.pool(sheet)
    rows = {id: Placing(id) for id in sheet.skills} | {each.skill: each for each in order.placings}
    kept = structs.replace(order, placings=tuple(each for each in rows.values() if each.skill in pinned or each.dice))
    experience, character, scenario = (
        max(0, getattr(pool, name) - kept.placed(name)) for name in ("experience", "character", "scenario")
    )
    unused = max(0, awards.unused_allowance(pool.block) - kept.verdict(sheet).in_unused)
    open_rows, candidates = [], []
    for id, row in rows.items():
        if row not in kept.placings:
            skill = row.skill_on(sheet)
            training = 0 if id in left_out else min(skill.training_rolls, odds.MAX_ROLLS)
            rows[id] = row = Placing(id, training, new=row.new)
            if id not in left_out:
                room = max(0, awards.PER_SKILL - pool.placed.get(id, 0)) if skill.rank >= awards.LOWEST_RANK else 0
                before = list(modifiers(sheet, skill, row, rules))
                weight = FAVOUR if id in favoured else 1
                modifier = sheet.play_modifier(skill, rules)
                open_rows.append(row)
                candidates.append(Candidate(skill.standing, modifier, room, id in pool.used, weight, before))
    best = suggest(candidates, Budget(experience, unused, character + scenario), rules)
    for row, (from_block, free) in zip(open_rows, best, strict=True):
        own = min(free, character)
        character -= own
        rows[row.skill] = structs.replace(row, experience=from_block, character=own, scenario=free - own)
    return structs.replace(order, placings=tuple(each for each in rows.values() if each.rolls or each.new))
