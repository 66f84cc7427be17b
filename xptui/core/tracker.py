"""What a system says of its traits, so that their history can be told. `growth/` is the mechanism.

Values are read from the state after each event, so a step is never missed. A system only names what caused it.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from xptui.common.numbers import Exact, rounded
from xptui.core.event import Event
from xptui.core.sheet_form import SheetForm
from xptui.core.state import State

AWARD = "an award"
PURCHASE = "a purchase"
EDIT = "an edit"
MERGE = "a merge"
MILLION = 1_000_000


class Scale:
    """How the values of a kind of trait read. They are kept as whole numbers."""

    per_unit = 1
    """10 for a rank that is kept in tenths."""
    nothing = 0
    """The value of a trait that is not on the sheet."""

    def exact(self, value: Exact) -> Fraction:
        return Fraction(value, self.per_unit)

    def show(self, value: int) -> str:
        return self.amount(value)

    def amount(self, value: Exact, more_places: int = 0) -> str:
        """Of a difference between two values, or of a sum of those."""
        units, point, decimals = rounded(abs(self.exact(value)), (self.per_unit > 1) + more_places).partition(".")
        return f"{'−' * (value < 0)}{int(units):,}{point}{decimals}"

    def change(self, value: Exact, more_places: int = 0) -> str:
        return "+" * (value > 0) + self.amount(value, more_places)


class Trait(NamedTuple):
    name: str
    scale: str = ""
    """A key of its tracker's `scales`."""
    counts: bool = True
    """Whether a rise is one of the character's gains. That of a balance or of a flaw is not."""


class Luck(NamedTuple):
    """What the odds gave some dice, in millionths."""

    expected: int
    variance: int

    @classmethod
    def of(cls, weights: Mapping[int, int]) -> "Luck":
        """From the weight of each gain."""
        total = sum(weights.values())
        mean, square = (Fraction(sum(gain**n * weight for gain, weight in weights.items()), total) for n in (1, 2))
        return cls(round(mean * MILLION), round((square - mean**2) * MILLION))

    @classmethod
    def summed(cls, each: Sequence["Luck"]) -> "Luck":
        return cls(sum([one.expected for one in each]), sum([one.variance for one in each]))

    @property
    def gain(self) -> Fraction:
        return Fraction(self.expected, MILLION)

    def is_usual(self, gain: int) -> bool:
        """Within two standard deviations, as about 19 results in 20 are."""
        return (gain - self.gain) ** 2 * MILLION <= 4 * self.variance


class Cause(NamedTuple):
    """Why an event moves a trait. Its player reads it, so it holds nothing that is the GM's alone."""

    source: str
    detail: str = ""
    """The dice or the price."""
    trait: str = ""
    """With an id it makes a step even if nothing moved. Without, it explains whatever else did."""
    gain: int | None = None
    """Its own part, where several causes move one trait."""
    luck: Luck | None = None
    award: str = ""
    """The kind of award, if this character earned it."""


class Goal(NamedTuple):
    name: str
    lacking: int
    """Of the balance."""


class Tracker:
    """As it stands it follows the stats that are whole numbers, and takes the first for the balance."""

    scales: Mapping[str, Scale] = {"": Scale()}
    gain_scale = ""
    gain_unit = "points"
    """What the traits that count rise by."""
    unspent = "Unspent"
    """What the balance is to a character."""

    def __init__(self, form: SheetForm[Any]) -> None:
        self.form = form

    @property
    def balance(self) -> str:
        """The id of the trait that awards go to. The whole table knows it."""
        return self.form.stats[0].key

    def values(self, state: State, character: str) -> dict[str, int]:
        """By id, for a character who has a sheet. It is called for every event of theirs, so it must be quick."""
        stats = ((stat.key, self.form.stat_value(state, character, stat.key)) for stat in self.form.stats)
        return {key: value for key, value in stats if isinstance(value, int)}

    def trait(self, state: State, character: str, id: str) -> Trait:
        """One of those that `values` has."""
        return Trait(next(stat.header for stat in self.form.at(state).stats if stat.key == id), counts=False)

    def affected(self, event: Event, state: State) -> Iterable[str]:
        """Those whose values an event may have moved."""
        return event.involves() or state.characters

    def causes(self, event: Event, state: State, character: str) -> Iterable[Cause]:
        """Called for each event in turn, with the state that it left. What has no cause is put down to its entry."""
        return ()

    def guidance(self, state: State) -> Mapping[str, str]:
        """What the rules suggest, by the kind of award."""
        return {}

    def goal(self, state: State, character: str) -> Goal | None:
        """What their next awards lead to."""
        return None
