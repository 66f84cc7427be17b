"""The grid in which rolls are placed: skills down the side, pools across."""

from collections.abc import Iterator

from textual import events
from textual.message import Message

from xptui.common.numbers import percent, show, show_tenths
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.percentile.commands.placing import POOLS
from xptui.systems.percentile.rules.awards import LOWEST_RANK, PER_SKILL, unused_allowance
from xptui.systems.percentile.rules.roll import show_die, target
from xptui.systems.percentile.screens.chances import Chances, show_expected
from xptui.systems.percentile.views.worksheet import Worksheet
from xptui.ui.bindings import keys
from xptui.ui.widgets.rows import Rows

_TITLES = {"training": "Train", "experience": "Exp", "character": "Char", "scenario": "Scen"}
_BEFORE = (
    Column("Skill", 13, grow=2, most=32),
    Column("Used", 4),
    Column("Rank", 4, right=True),
    Column("Target", 6, right=True),
)
_AFTER = (
    Column("Odds", 5, right=True, spare=1),
    Column("Gain", 5, right=True),
    Column(" Spread", 13, spare=2),
    Column(" Dice", 8, grow=3),
    Column("Now", 4, right=True),
)
_WISHES = {"favoured": "★", "pinned": "■", "left out": "✗"}


class Grid(Rows[str]):
    """A digit sets the cell and moves down, unless another digit could still follow."""

    BINDINGS = keys(
        "grid",
        ("plus,equals_sign", "nudge(1)", "", "Place one more roll here. A digit sets the number outright"),
        ("minus", "nudge(-1)", "", "Place one roll fewer here"),
        ("right_square_bracket", "seek(1)", "", "Go to the next skill that has rolls"),
        ("left_square_bracket", "seek(-1)", "", "Go back to the skill before that has rolls"),
        ("delete,backspace", "clear", "", "Clear this cell, or drop a new skill that has no rolls"),
    )

    class Edited(Message):
        pass

    work: Worksheet

    def __init__(self) -> None:
        super().__init__(id="grid", empty="This sheet has no skills yet. Press n to take one up.")
        self.pools: list[str] = []
        self.chances = Chances()
        self._typing: tuple[str | None, int | None, int] = (None, None, 0)

    @property
    def pool(self) -> str:
        return self.pools[(self.column or 0) - len(_BEFORE)]

    def load(self, work: Worksheet, from_the_top: bool = False) -> None:
        was = self.pool if self.pools and not from_the_top else None
        self.work = work
        self._typing = (None, None, 0) if from_the_top else self._typing
        self.pools = [pool for pool in POOLS if work.there(pool) or work.command.placed(pool)] or ["training"]
        self.across = range(len(_BEFORE), len(_BEFORE) + len(self.pools))
        first = was if was in self.pools else next((pool for pool in self.pools if pool != "training"), "training")
        self.column = self.across[self.pools.index(first or "")]
        self.redraw(next(iter(work.placings), None) if from_the_top else None)

    def redraw(self, at: str | None = None) -> None:
        columns = [*_BEFORE, *(Column(_TITLES[pool], len(_TITLES[pool]), right=True) for pool in self.pools), *_AFTER]
        self.show_lazily(list(self.work.placings), self._skill_row, columns, at)

    def changed(self, at: str | None = None) -> None:
        self.redraw(at)
        self.post_message(self.Edited())

    def on_key(self, event: events.Key) -> None:
        typing, self._typing = self._typing, (None, None, 0)
        if not (self.key and event.character and event.character in "0123456789"):
            return
        event.stop()
        digit, most = int(event.character), self.work.most(self.key, self.pool)
        rolls = typing[2] * 10 + digit if typing[:2] == (self.key, self.column) else digit
        self.work.place(self.key, self.pool, rolls)
        if 0 < rolls * 10 <= most:
            self._typing = (self.key, self.column, rolls)
        else:
            self.jump(self.index + 1)
        self.changed()

    def action_nudge(self, by: int) -> None:
        if self.key:
            self.work.place(self.key, self.pool, max(0, getattr(self.work.placings[self.key], self.pool) + by))
            self.changed()

    def action_seek(self, direction: int) -> None:
        placed = [at for at, id in enumerate(self.keys) if self.work.placings[id].rolls][::direction]
        if placed:
            self.jump(next((at for at in placed if (at - self.index) * direction > 0), placed[0]))

    def action_clear(self) -> None:
        if self.key:
            placing = self.work.placings[self.key]
            if placing.new and not placing.rolls:
                del self.work.placings[self.key]
            else:
                self.work.place(self.key, self.pool, 0)
            self.changed()

    def _skill_row(self, id: str) -> Row:
        work = self.work
        skill, placing = work.skill(id), work.placings[id]
        odds, wish = self.chances.of(work, id), work.wishes.get(id)
        name = look.muted(skill.name) if wish == "left out" else skill.name
        rolled = work.so_far(id) if placing.dice else None
        return [
            look.join(
                look.accent(_WISHES[wish]) if wish else "", name, look.info("new") if placing.new else "", gap=" "
            ),
            look.good(" ✓") if id in work.used else "",
            look.strong(show_tenths(skill.rank)),
            show(target(skill.rank, work.modifier(id))),
            *(self._count(id, pool) for pool in self.pools),
            percent(odds.chance) if odds else "",
            look.info(show_expected(odds.expected)) if odds else "",
            look.join(" ", look.sparkline([chance for *_, chance in odds.likely(12)])) if odds else "",
            self._dice(id),
            (look.good if rolled.gain else look.muted)(show_tenths(rolled.after.rank)) if rolled else "",
        ]

    def _count(self, id: str, pool: str) -> look.Text:
        rolls = getattr(self.work.placings[id], pool)
        if not rolls:
            return look.NIL if self.work.most(id, pool) else ""
        earlier = self.work.command.pool(self.work.sheet).placed.get(id, 0)
        doubtful = pool == "experience" and (earlier + rolls > PER_SKILL or self.work.skill(id).rank < LOWEST_RANK)
        return look.warn(f"!{rolls}") if doubtful else look.strong(str(rolls))

    def _dice(self, id: str) -> look.Text:
        placing = self.work.placings[id]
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
