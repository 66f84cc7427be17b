"""What happened, and the entries that hold it.

The tag and the fields of an event, defaults included, are the save format: see docs/saves.md. A tag is a name and,
from the second version of the event on, its version: `Revised@2`.
"""

from collections.abc import Iterable
from types import ModuleType
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from xptui.core.state import State

Dice = dict[str, int | str]
"""As they fell, each by a key that says which roll it belongs to."""


class Line(Struct, frozen=True):
    """An event in words. The text reads on from the character's name: `Mira Voss` `earned 25 exp`."""

    text: str
    working: tuple[str, ...] = ()
    character: str | None = None


class Event(Struct, frozen=True, gc=False, tag_field="type", omit_defaults=True, forbid_unknown_fields=True):
    """An outcome, with all that was rolled or priced. It holds only frozen values. Its `tag` is its stored name."""

    public: ClassVar[bool] = False
    """Whether its text may reach the table, and its working the player concerned."""
    stays_if_used: ClassVar[bool] = False
    """Whether it outlasts a correction that leaves it out, if a later entry uses one of its `new_ids`."""

    @property
    def system(self) -> str:
        """The key that its tag starts with, or nothing for an event that all systems share."""
        return str(self.__struct_config__.tag).rpartition(".")[0]

    def apply(self, state: State) -> None:
        """Change the state, or raise `Refused` if what the event built on is not there.

        That refusal is how undo finds the entries that depend on another. If the event can go on from other
        figures than it was played with, it does so, and tells the state: see `State.differs` and those after it.
        """
        raise NotImplementedError

    def describe(self, state: State) -> Line:
        """Put it in words, with today's names. It may be long past or undone, so this never raises."""
        raise NotImplementedError

    def involves(self) -> tuple[str, ...]:
        """The ids of the characters that its line tells anything about."""
        return ()

    def fallen(self) -> Dice:
        """Its dice, by the keys that its command gave to `Decision.die`."""
        return {}

    def new_ids(self) -> dict[str, str]:
        """The ids of what it brings into being, by the labels that its command gave to `Decision.new_id`."""
        return {}

    def of_run(self) -> int | None:
        """The run that it belongs to, if not the one being played."""
        return None


class CharacterEvent(Event, frozen=True):
    """One that is about one character."""

    character: str

    def involves(self) -> tuple[str, ...]:
        return (self.character,)


def dice_of(events: Iterable[Event]) -> Dice:
    return {key: die for event in events for key, die in event.fallen().items()}


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """The events that these modules hold: every class that can be applied."""
    classes = dict.fromkeys(each for module in modules for each in vars(module).values() if isinstance(each, type))
    return tuple(each for each in classes if issubclass(each, Event) and each.apply is not Event.apply)


EventT = TypeVar("EventT", bound=Event)


class Override(Struct, frozen=True, gc=False):
    """A rule that the GM set aside."""

    rules: tuple[str, ...]
    reason: str


class Link(Struct, frozen=True, gc=False, array_like=True, order=True):
    """Another entry. The id says which, and the number saves looking for it."""

    n: int
    id: str


class Heading(Struct, frozen=True, gc=False):
    """As much of an entry as it takes to find it."""

    n: int
    """Its place in this copy of the ledger."""
    id: str
    """The same in every copy, and never given twice."""
    run: int
    kind: str
    about: dict[str, str] = {}
    """The characters involved: their ids, and their names at the time."""

    @property
    def link(self) -> Link:
        return Link(self.n, self.id)


class Version(Struct, Generic[EventT], frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """An entry as a correction leaves it."""

    entry: Link
    events: tuple[EventT, ...] = ()
    void: tuple[EventT, ...] = ()
    """Events that it once had. They stay in the ledger, and count for nothing."""


class Entry(Heading, Generic[EventT], frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The events of one command: the unit of saving and of undo."""

    title: str
    day: int
    at: str
    by: str
    events: tuple[EventT, ...]
    override: Override | None = None
    replaces: tuple[Version[EventT], ...] = ()
    """If it is a correction."""


class Revised(Event, tag="Revised@2", frozen=True):
    """Entries were undone or redone. It changes which entries are replayed, not the state itself."""

    undoes: tuple[Link, ...] = ()
    redoes: tuple[Link, ...] = ()

    @property
    def undone(self) -> tuple[int, ...]:
        return tuple(link.n for link in self.undoes)

    @property
    def redone(self) -> tuple[int, ...]:
        return tuple(link.n for link in self.redoes)

    def apply(self, state: State) -> None:
        pass

    def describe(self, state: State) -> Line:
        parts = [
            f"{verb} {', '.join(f'#{n}' for n in numbers)}"
            for verb, numbers in (("redid", self.redone), ("undid", self.undone))
            if numbers
        ]
        return Line("; ".join(parts).capitalize())


class Corrected(Event, tag="Corrected", frozen=True):
    """Its entry `replaces` the events of earlier ones. Like `Revised`, it changes only what is replayed."""

    public = True
    original: Link
    kept: tuple[Link, ...] = ()
    """Entries that now start from other figures, and add what they added before."""
    overridden: tuple[Link, ...] = ()
    """Entries that the rules would not have allowed, and that the GM kept."""

    def apply(self, state: State) -> None:
        pass

    def describe(self, state: State) -> Line:
        return Line(f"Corrected #{self.original.n}")
