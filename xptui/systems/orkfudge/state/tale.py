"""The deeds of one run, and how far their telling has come."""

from collections.abc import Set

from msgspec import Struct

from xptui.common.refusal import Refused
from xptui.systems.orkfudge.rules import tale as rules
from xptui.systems.orkfudge.rules.dice import Roll
from xptui.systems.orkfudge.rules.ladder import Level, show_level


class Telling(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """The roll for one deed."""

    roll: Roll
    skill: Level
    difficulty: Level
    """As the GM set it."""
    witnessed: bool
    gain: int
    pushed: rules.Push | None = None

    @property
    def result(self) -> Level:
        return self.skill + self.roll.total

    @property
    def to_meet(self) -> Level:
        return rules.to_meet(self.difficulty, self.witnessed)

    @property
    def brought_trouble(self) -> bool:
        return bool(self.pushed) and not self.gain

    def __str__(self) -> str:
        return f"{self.roll} {show_level(self.result)} against {show_level(self.to_meet)}"


class Deed(Struct, omit_defaults=True):
    """One chance of Fana: for the ork or, if it names an item, for the item."""

    id: str
    character: str
    what: str
    witnessed: bool = True
    item: str | None = None
    vetoed: bool = False
    telling: Telling | None = None

    @property
    def reward(self) -> str:
        told = self.telling
        if told and told.gain:
            return f"+{told.gain} {'Fana' if self.item else 'EP'}"
        return "Trouble" if told and told.brought_trouble else "nothing"


class Tale(Struct):
    run: int
    played: tuple[str, ...] | None = None
    """The player characters who were there. None until the run has ended."""
    deeds: dict[str, Deed] = {}
    teller: str | None = None
    """None until the telling begins."""
    skill: str | None = None
    """The id of the teller's skill. None is Tell Stories."""
    order: list[str] = []
    """The deeds that have been rolled for or vetoed, the latest last."""

    def deed(self, id: str) -> Deed:
        if id not in self.deeds:
            raise Refused(f"That deed is not in the tale of run {self.run}.", "deed")
        return self.deeds[id]

    def was_played(self, character: str | None) -> bool:
        return character in (self.played or ())

    def tally(self, character: str) -> rules.Tally:
        tally = rules.Tally()
        for deed in self.deeds.values():
            if deed.character == character and deed.telling and not deed.item:
                tally = tally.after(deed.telling.gain, bool(deed.telling.pushed))
        return tally

    @property
    def others(self) -> list[str]:
        """Those whose gains set the teller's share."""
        return [id for id in self.played or () if id != self.teller]

    @property
    def share(self) -> int:
        return rules.share(map(self.tally, self.others))

    @property
    def rolls(self) -> list[Telling]:
        return [deed.telling for deed in self.deeds.values() if deed.telling]

    def in_public(self, visible: Set[str]) -> "Tale":
        """Only what has been said aloud. A teller who has since been hidden is `?`."""
        deeds = {id: self.deeds[id] for id in self.order if self.deeds[id].character in visible}
        played = tuple(id for id in self.played or () if id in visible)
        return Tale(self.run, played, deeds, self.teller if self.teller in visible else "?", None, list(deeds))
