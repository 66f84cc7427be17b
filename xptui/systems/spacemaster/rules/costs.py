"""What ranks cost in development points (DP)."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from xptui.common.numbers import whole
from xptui.common.refusal import Refused
from xptui.common.text import clean, quoted

MAX_RANKS = 999
MAX_DP = 999

_PRICE = "[1-9][0-9]?"
_COST = rf"{_PRICE}(?:/{_PRICE}){{0,2}}|{_PRICE}(?:/{_PRICE}){{0,3}}/?\*"


class Cost(Struct, frozen=True, gc=False, array_like=True):
    """A skill's cost, as a sheet gives it: `5`, `1/2`, `1/2/2` or `2/*`."""

    prices: Annotated[tuple[int, ...], Meta(min_length=1)]
    starred: bool = False

    def __str__(self) -> str:
        return "/".join(map(str, self.prices)) + ("/*" if self.starred else "")

    @property
    def further(self) -> int:
        """The price of every rank past the listed ones."""
        if self.starred:
            return self.prices[-1]
        return self.prices[-1] * (2 if len(self.prices) == 3 else 3)

    @property
    def ranks_a_level(self) -> int:
        """The most that normal development buys in one level."""
        return MAX_RANKS if self.starred else len(self.prices)

    def of(self, ranks: int) -> int:
        """The DP for so many ranks in one course or level. The prices start anew, whatever ranks are held."""
        return sum(self.prices[:ranks]) + max(0, ranks - len(self.prices)) * self.further


def read_cost(text: str, field: str = "cost") -> Cost:
    tight = re.sub(" ?([/*]) ?", r"\1", clean(text))
    if not re.fullmatch(_COST, tight):
        problem = f"{quoted(text)} is not a cost." if text.strip() else "Type the skill's cost."
        raise Refused(f"{problem} Use a form such as 5, 1/2, 1/2/2 or 2/*, with prices from 1 to 99.", field)
    return Cost(tuple(map(int, re.findall("[0-9]+", tight))), tight.endswith("*"))


def read_dp(text: str) -> int:
    return whole(text, "DP per level", 1, MAX_DP, "dp")
