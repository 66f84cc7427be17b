"""The grid in which rolls are placed: skills down the side, pools across, and the working below."""

from collections.abc import Iterator
from typing import NamedTuple

from xptui.common.key_names import key_for
from xptui.common.numbers import percent, show, show_tenths
from xptui.common.text import count
from xptui.core.actor import Actor
from xptui.core.sharing.live_turn import Turn
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.percentile.rules.awards import LOWEST_RANK, PER_SKILL, unused_allowance
from xptui.systems.percentile.rules.odds import MAX_ROLLS
from xptui.systems.percentile.rules.roll import show_die, target
from xptui.systems.percentile.views.odds import Chances, show_expected
from xptui.systems.percentile.views.results import dice_line
from xptui.systems.percentile.views.turn import turn
from xptui.systems.percentile.views.worksheet import Worksheet

_TITLES = {"training": "Train", "experience": "Exp", "character": "Char", "scenario": "Scen"}
BEFORE_POOLS = (
    Column("Skill", 13, grow=2, most=32),
    Column("Used", 4),
    Column("Rank", 4, right=True),
    Column("Target", 6, right=True, spare=4),
)
_AFTER_POOLS = (
    Column("Odds", 5, right=True, spare=5),
    Column("Gain", 5, right=True, spare=1),
    Column(" Spread", 13, spare=6),
    Column(" Dice", 8, grow=3, spare=3),
    Column("Now", 4, right=True, spare=2),
)
_MARKS = {"favoured": "★", "pinned": "■", "left out": "✗"}


def columns(pools: list[str]) -> list[Column]:
    return [*BEFORE_POOLS, *(Column(_TITLES[pool], len(_TITLES[pool]), right=True) for pool in pools), *_AFTER_POOLS]


class SkillCells(NamedTuple):
    """A skill's cells, but for those of the pools."""

    name: look.Text
    used: look.Text
    rank: look.Text
    target: look.Text
    chance: look.Text
    gain: look.Text
    spread: look.Text
    dice: look.Text
    now: look.Text


def row(work: Worksheet, chances: Chances, pools: list[str], id: str) -> Row:
    own, before = cells(work, chances, id), len(BEFORE_POOLS)
    return [*own[:before], *(count_cell(work, id, pool) for pool in pools), *own[before:]]


def cells(work: Worksheet, chances: Chances, id: str) -> SkillCells:
    skill, placing = work.skill(id), work.placings[id]
    odds, wish = chances.of(work, id), work.wishes.get(id)
    name = look.muted(skill.name) if wish == "left out" else skill.name
    rolled = work.so_far(id) if placing.dice else None
    return SkillCells(
        look.join(look.accent(_MARKS[wish]) if wish else "", name, look.info("new") if placing.new else "", gap=" "),
        look.good(" ✓") if id in work.used else "",
        look.strong(show_tenths(skill.rank)),
        show(target(skill.rank, work.modifier(id))),
        percent(odds.chance) if odds else "",
        look.info(show_expected(odds.expected)) if odds else "",
        look.join(" ", look.sparkline([chance for *_, chance in odds.likely(12)])) if odds else "",
        _dice(work, id),
        (look.good if rolled.gain else look.muted)(show_tenths(rolled.after.rank)) if rolled else "",
    )


def placed(work: Worksheet, id: str, pool: str) -> int:
    return int(getattr(work.placings[id], pool))


def count_cell(work: Worksheet, id: str, pool: str) -> look.Text:
    rolls = placed(work, id, pool)
    if not rolls:
        return look.NIL if work.most(id, pool) else ""
    earlier = work.command.pool(work.sheet).placed.get(id, 0)
    doubtful = pool == "experience" and (earlier + rolls > PER_SKILL or work.skill(id).rank < LOWEST_RANK)
    return look.warn(f"!{rolls}") if doubtful else look.strong(str(rolls))


def _dice(work: Worksheet, id: str) -> look.Text:
    placing = work.placings[id]
    if len(placing.dice) > placing.rolls:
        return look.bad(f" {len(placing.dice)} dice!")
    to_come = look.muted(" ··" * min(40, placing.rolls - len(placing.dice)))
    return look.join("".join(f" {show_die(die)}" for die in placing.dice), to_come)


def counters(work: Worksheet, pools: list[str]) -> Iterator[look.Text]:
    """Each pool and limit, as placed of allowed."""
    command = work.command
    for pool in pools:
        yield _counter(pool.capitalize(), command.placed(pool), work.there(pool))
        if pool == "experience":
            allowed = unused_allowance(command.pool(work.sheet).block)
            yield _counter("in unused", command.verdict(work.sheet).in_unused, allowed, target=False)


def _counter(label: str, placed: int, allowed: int, target: bool = True) -> look.Text:
    figure = f"{placed}/{allowed}"
    if placed > allowed:
        return look.figure(label, look.bad(f"{figure}!"))
    return look.figure(label, look.good(f"{figure}✓") if target and placed == allowed else figure)


def working(work: Worksheet, chances: Chances, id: str | None) -> Iterator[look.Text]:
    """What the GM would have to allow, and one skill's dice, odds and target."""
    if id and work.placings[id].dice:
        yield dice_line(work.so_far(id).dice())
    yield from held(work)
    yield from skill_working(work, chances, id) if id else ()


def held(work: Worksheet) -> Iterator[look.Text]:
    verdict = work.command.verdict(work.sheet)
    return (look.warn(f"! {text}") for text in (*verdict.objections, *verdict.approvals))


def skill_working(work: Worksheet, chances: Chances, id: str) -> Iterator[look.Text]:
    skill, rolls, off = work.skill(id), work.placings[id].rolls, work.modifier(id)
    if odds := chances.of(work, id):
        chance, gain = look.strong(percent(odds.chance)), look.strong(show_expected(odds.expected))
        yield look.join(f"{count(rolls, 'roll')}: ", chance, " to gain, ", gain, " expected")
    elif rolls > MAX_ROLLS:
        yield look.muted(f"Odds are worked out for up to {MAX_ROLLS:,} rolls.")
    less, fails = f"− {show(off)}" if off >= 0 else f"+ {show(-off)}", count(skill.failures, "fail")
    yield look.muted(f"Target {show_tenths(skill.rank)} × 10 {less} = {show(target(skill.rank, off))}, {fails}")
    own = work.sheet.modifier(skill, 0)
    yield look.muted(f"Less XPM {work.sheet.xpm}, LVF {show(own - work.sheet.xpm)}, bonus {show(off - own)}")


def typed_dice(work: Worksheet, first: str, last: str) -> Iterator[look.Text]:
    """A line for each skill that a batch of typed dice has reached."""
    ids = list(work.placings)
    for id in ids[ids.index(first) : ids.index(last) + 1]:
        if (placing := work.placings[id]).dice or id == first:
            counted = look.figure(work.skill(id).name, f"{len(placing.dice)}/{placing.rolls}")
            yield look.join(counted, dice_line(work.so_far(id).dice()), gap="  ")


def after_suggesting(work: Worksheet, actor: Actor, long: bool) -> look.Text:
    """`long` is for a grid with too many skills to see at once."""
    if left := work.there("experience") - work.command.placed("experience"):
        hint = f" {key_for('dice.used', 'Space')} marks one." if actor.is_gm else ""
        return look.warn(f"{count(left, 'roll')} left unplaced: too few skills are marked as used.{hint}")
    if long:
        placed = sum(each.rolls > 0 for each in work.placings.values())
        return look.info(
            f"Suggested, in {count(placed, 'skill')}. {key_for('grid.seek(1)', ']')} and "
            f"{key_for('grid.seek(-1)', '[')} go from one to the next."
        )
    return look.info(
        look.join(
            "Suggested.",
            look.terminal_only(
                f" Edit any cell, or guide it: {key_for('dice.wish', '*', 'favoured')} favour, "
                f"{key_for('dice.wish', 'p', 'pinned')} pin, {key_for('dice.wish', 'i', 'left out')} leave out."
            ),
        )
    )


def live_turn(work: Worksheet) -> Turn:
    typed = [work.so_far(id) for id, placing in work.placings.items() if placing.dice]
    return turn(work.command.character, typed, "rolling" if typed else "placing rolls")
