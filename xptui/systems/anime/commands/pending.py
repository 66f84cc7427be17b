"""What has been bought and not yet earned. Only the GM settles it."""

from xptui.common.numbers import within
from xptui.common.refusal import require
from xptui.core.availability import engage
from xptui.core.calendar import MAX_DAYS
from xptui.core.command import Command, Decision
from xptui.core.state import Character, State
from xptui.systems.anime.events.purchases import PointsTrained, QuestDone, Refunded
from xptui.systems.anime.rules.rating import MAX_VALUE
from xptui.systems.anime.rules.traits import KNOWN_OR_NOT
from xptui.systems.anime.state import Anime, Trait


def pending(state: State) -> list[tuple[Character, Trait]]:
    game = Anime.of(state)
    return [
        (character, trait)
        for character in state.characters.values()
        if not character.retired
        for trait in game.sheet(character.id).everything()
        if trait.pending
    ]


class Settling(Command, frozen=True):
    character: str
    trait: str
    points: int | None = None
    """None for all that are left, and for a quest."""

    def waiting(self, decision: Decision) -> tuple[Trait, int]:
        trait = Anime.of(decision.state).sheet(decision.state.active(self.character).id).trait(self.trait)
        require(trait.pending, f"Nothing of {trait.name} is pending.", "points")
        if self.points is None or trait.quest:
            return trait, trait.rating.untrained
        within(self.points, "The number of points", 1, MAX_VALUE, "points")
        return trait, self.points


class MarkEarned(Settling, frozen=True):
    """Points are trained, or a quest is done. The days are for the record, and do not move the calendar."""

    title = "Trained"
    kind = "trained"
    days: int = 0

    def decide(self, decision: Decision) -> None:
        trait, points = self.waiting(decision)
        within(self.days, "The number of days", 0, MAX_DAYS, "days")
        trait.rating.trained(points)
        if not engage(decision, self.character, "a solo quest" if trait.quest else "training"):
            return
        if trait.quest:
            decision.emit(QuestDone(self.character, trait.id, trait.name, trait.quest.level, self.days))
        else:
            points = 0 if trait.kind in KNOWN_OR_NOT else points
            decision.emit(PointsTrained(self.character, trait.id, trait.name, points, trait.activity, self.days))


class Cancel(Settling, frozen=True):
    """The refund is the price that was paid, whatever the price is now."""

    title = "Refund"
    kind = "spent for good"

    def decide(self, decision: Decision) -> None:
        trait, points = self.waiting(decision)
        refund = trait.paid - trait.rating.cancelled(points).paid
        if points > sum(lot.points for lot in trait.rating.lots):
            decision.remark("Points that came with the sheet were not paid for here, and refund nothing.")
        decision.emit(Refunded(self.character, refund, trait.id, trait.name, points))
