"""Changes to the campaign's catalogue. No entry depends on one: each keeps the price that was paid."""

from msgspec import structs

from xptui.common.refusal import require
from xptui.core.event import Event, Line
from xptui.core.state import State
from xptui.systems.anime.rules.catalogue import PRINTED, Row
from xptui.systems.anime.state import Anime


class Repriced(Event, tag="anime.Repriced", frozen=True):
    """A printed row has the campaign's own price, or the printed one again."""

    public = True
    key: str
    exp: int
    most: int = 0

    @property
    def row(self) -> Row:
        return structs.replace(PRINTED[self.key], exp=self.exp, most=self.most)

    def apply(self, state: State) -> None:
        rows = Anime.of(state).rows
        rows[self.key] = self.row
        if self.row == PRINTED[self.key]:
            del rows[self.key]

    def describe(self, state: State) -> Line:
        printed = PRINTED.get(self.key)
        return Line(f"Exp for “{printed.title}” is now {self.row.rate}" if printed else "A price was changed")


class RowWritten(Event, tag="anime.RowWritten", frozen=True):
    public = True
    row: Row
    new: bool = False

    def apply(self, state: State) -> None:
        game, row = Anime.of(state), self.row
        require(self.new or row.key in game.rows, "That row is not in the catalogue.")
        taken = {each.title.casefold() for each in game.rows.values() if each.key not in (row.key, *PRINTED)}
        require(row.label.casefold() not in taken, f"There is already a row named {row.label}.", "label")
        game.rows[row.key] = row

    def describe(self, state: State) -> Line:
        verb = "was added to the catalogue at" if self.new else "is now"
        return Line(f"“{self.row.label}” ({self.row.section}) {verb} {self.row.rate}")


class RowRemoved(Event, tag="anime.RowRemoved", frozen=True):
    public = True
    key: str
    label: str

    def apply(self, state: State) -> None:
        require(Anime.of(state).rows.pop(self.key, None), "That row is not in the catalogue.")

    def describe(self, state: State) -> Line:
        return Line(f"“{self.label}” was taken out of the catalogue")
