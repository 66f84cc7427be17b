"""The steps of every trait, packed so that only those which are looked at are decoded."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from xptui.core.state import Run
from xptui.core.tracker import EDIT, MERGE, Luck, Trait

OPENING = "opening value"

Sheet = tuple[str, str]
"""A system's key, and a character's id."""


class Step(Struct, frozen=True, gc=False, array_like=True):
    entry: int
    run: int
    day: int
    source: str
    before: int
    after: int
    detail: str = ""
    award: str = ""
    luck: Luck | None = None

    @property
    def gain(self) -> int:
        return self.after - self.before

    @property
    def in_play(self) -> bool:
        """Whether it came from the game, and was not typed in."""
        return self.source not in (OPENING, EDIT, MERGE)


class Track(Struct, frozen=True, array_like=True):
    """One trait of one character."""

    trait: Trait
    """As it was at its last step."""
    last_entry: int = 0
    packed: bytes = b""

    def steps(self) -> list[Step]:
        return _decoder.decode_lines(self.packed)

    def plus(self, steps: list[Step], trait: Trait) -> "Track":
        return Track(trait, steps[-1].entry, self.packed + _encoder.encode_lines(steps))

    def up_to(self, entry: int) -> "Track | None":
        if self.last_entry <= entry:
            return self
        steps = [each for each in self.steps() if each.entry <= entry]
        return Track(self.trait).plus(steps, self.trait) if steps else None


class Steps(Struct, frozen=True):
    """All that the first `count` entries of a ledger did."""

    count: int = 0
    runs: tuple[tuple[int, Run], ...] = ()
    """Each with the entry that ended it."""
    tracks: dict[Sheet, dict[str, Track]] = {}

    def up_to(self, entry: int) -> "Steps":
        if entry >= self.count:
            return self
        tracks = {
            sheet: {id: kept for id, track in each.items() if (kept := track.up_to(entry))}
            for sheet, each in self.tracks.items()
        }
        return Steps(entry, tuple(each for each in self.runs if each[0] <= entry), tracks)

    def ended(self) -> Iterable[Run]:
        return (run for _, run in self.runs)


_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(Step)
