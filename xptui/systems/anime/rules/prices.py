"""What a spend costs, and how far a balance goes."""

from collections.abc import Mapping

from msgspec import Struct

from xptui.common.text import count
from xptui.systems.anime.rules.catalogue import Row
from xptui.systems.anime.rules.rating import Rating

MAX_QUANTITY = 9999

STAYING_UP = ("conscious", "alive")


class Price(Struct, frozen=True):
    """`exp` for every `per` units or part of that."""

    exp: int
    per: int = 1
    parts: tuple[int, ...] = ()
    """What `exp` is the sum of, if it is one."""

    def of(self, quantity: int) -> int:
        return -(-quantity // self.per) * self.exp

    def most_for(self, balance: int) -> int:
        return balance // self.exp * self.per

    def working(self, quantity: int, unit: str) -> str:
        each = f"({' + '.join(map(str, self.parts))})" if len(self.parts) > 1 else f"{self.exp:,}"
        if self.per == 1:
            return f"{count(quantity, unit)} × {each} = {self.of(quantity):,} exp"
        steps = f"{count(quantity, unit)} ÷ {self.per}{', rounded up,' if quantity % self.per else ''}"
        return f"{steps} × {each} = {self.of(quantity):,} exp"


def staying_up(hp: Rating, conscious: bool, rows: Mapping[str, Row]) -> Price:
    """A round on one's feet, or only alive. It is 0 for someone who is not hurt enough to need it."""
    needs = (("conscious", conscious and hp.current < 0), ("alive", hp.current < -hp.max))
    parts = tuple(rows[key].exp for key, needed in needs if needed)
    return Price(sum(parts), parts=parts)
