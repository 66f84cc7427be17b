"""Normal development: the ranks that one level's DP buy."""

from msgspec import Struct

from xptui.common.numbers import within
from xptui.common.refusal import Refused, require
from xptui.common.text import count
from xptui.core.command import Command, Decision
from xptui.core.state import State
from xptui.systems.spacemaster.commands.skills import costed_skill
from xptui.systems.spacemaster.events.development import LevelDeveloped, RanksBought
from xptui.systems.spacemaster.rules.costs import MAX_RANKS
from xptui.systems.spacemaster.state import SpaceMaster
from xptui.systems.spacemaster.state.quotes import dp_of


class Order(Struct, frozen=True):
    skill: str
    """Its id, or the name of one that is not yet on the sheet."""
    ranks: int
    cost: str = ""
    """To be written on the sheet, for a skill that is new or has none."""


class Develop(Command, frozen=True):
    """It names the level, so that two people who send the same cart do not spend two levels."""

    title = "Development"
    kind = "development"
    spends = True
    character: str
    level: int
    orders: tuple[Order, ...] = ()

    def open_to(self, character: str, state: State) -> bool:
        return character == self.character

    def decide(self, decision: Decision) -> None:
        state, game = decision.state, SpaceMaster.of(decision.state)
        name, level = state.active(self.character).name, next_level(state, self.character)
        require(self.level == level, f"{name} develops level {level} next, not level {self.level}.", "level")
        bought = tuple(self._priced(decision, order) for order in self.orders)
        require(len({each.skill for each in bought}) == len(bought), "A skill is in the cart twice.", "skill")
        dp, carried = dp_of(state, self.character), game.sheet(self.character).carried
        event = LevelDeveloped(self.character, level, dp, bought, carried, game.rules.left_over_dp == "carried")
        if event.left < 0:
            raise Refused(f"That costs {event.spent:,} DP, {-event.left:,} more than level {level} has.", "ranks")
        decision.emit(event)
        if event.left:
            decision.remark(f"{event.left:,} DP left over: {'carried to the next level' if event.carries else 'lost'}.")

    def _priced(self, decision: Decision, order: Order) -> RanksBought:
        skill, cost = costed_skill(decision, self.character, order.skill, order.cost)
        within(order.ranks, "The number of ranks", 1, MAX_RANKS, "ranks")
        require(skill.ranks + order.ranks <= MAX_RANKS, f"A skill has at most {MAX_RANKS} ranks.", "ranks")
        if order.ranks > cost.ranks_a_level:
            decision.object(f"At {cost}, {skill.name} takes {count(cost.ranks_a_level, 'rank')} a level.")
        return RanksBought(skill.id, skill.name, order.ranks, cost, skill.ranks)


def next_level(state: State, character: str) -> int:
    """The one to develop, or raise `Refused` with why there is none."""
    sheet = SpaceMaster.of(state).sheet(character)
    if not sheet.to_develop:
        raise Refused(f"{state.name_of(character)} has no DP to spend. Level {sheet.level + 1} brings them.", "level")
    dp_of(state, character)
    return sheet.to_develop[0]
