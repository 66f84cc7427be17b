"""A current value and a max. Exp raises the max, and training brings the current value up to it."""

from msgspec import Struct

from xptui.common.refusal import Refused
from xptui.common.text import count

MAX_VALUE = 99_999


class Lot(Struct, frozen=True, gc=False, array_like=True):
    """Points that are paid for and not yet trained, with the price of each."""

    points: int
    price: int


class Rating(Struct, frozen=True, gc=False, array_like=True):
    current: int = 0
    max: int = 0
    lots: tuple[Lot, ...] = ()
    """Oldest first. Untrained points that came with the sheet are older still, and have no lot."""

    def __str__(self) -> str:
        return str(self.max) if self.current == self.max else f"{self.current}/{self.max}"

    @property
    def untrained(self) -> int:
        return self.max - self.current

    @property
    def paid(self) -> int:
        return sum(lot.points * lot.price for lot in self.lots)

    def bought(self, points: int, price: int) -> "Rating":
        if self.max + points > MAX_VALUE:
            raise Refused(f"A value is at most {MAX_VALUE:,}.", "quantity")
        lots = (*self.lots, Lot(points, price))
        if self.lots and self.lots[-1].price == price:
            lots = (*self.lots[:-1], Lot(self.lots[-1].points + points, price))
        return Rating(self.current, self.max + points, lots)

    def raised(self, points: int) -> "Rating":
        """Both values at once, with no training."""
        return Rating(self.current + points, self.bought(points, 0).max, self.lots)

    def trained(self, points: int) -> "Rating":
        """The oldest points are trained first."""
        self._has(points, "train")
        return Rating(self.current + points, self.max, self.lots).trimmed()

    def cancelled(self, points: int) -> "Rating":
        """The newest points are cancelled first. The refund is the fall in `paid`."""
        self._has(points, "cancel")
        kept = sum(lot.points for lot in self.lots) - points
        return Rating(self.current, self.max - points, _first(self.lots, kept))

    def trimmed(self) -> "Rating":
        """Without the lots of points that have been trained."""
        return Rating(self.current, self.max, _first(self.lots[::-1], self.untrained)[::-1])

    def _has(self, points: int, verb: str) -> None:
        if points > self.untrained:
            left = f"{count(self.untrained, 'untrained point')} remain{'s' * (self.untrained == 1)}"
            raise Refused(f"Cannot {verb} {points:,}: {left} at {self.current}/{self.max}.", "points")


def _first(lots: tuple[Lot, ...], points: int) -> tuple[Lot, ...]:
    taken = []
    for lot in lots:
        if points > 0:
            taken.append(Lot(min(points, lot.points), lot.price))
        points -= lot.points
    return tuple(taken)
