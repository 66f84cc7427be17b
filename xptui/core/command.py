"""Commands, and the one way in which each is checked and becomes events."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from random import Random
from typing import ClassVar, TypeVar, cast

from msgspec import Struct, structs

from xptui.common.plain import mapped
from xptui.common.refusal import Refused, require
from xptui.common.text import MAX_TEXT, clean
from xptui.core.actor import GM, Actor
from xptui.core.event import Dice, Entry, Event, EventT, Override, Version
from xptui.core.question import YES, Asked, Question
from xptui.core.state import Run, State

T = TypeVar("T")
DieT = TypeVar("DieT", int, str)


class Command(Struct, frozen=True):
    """What someone asks for."""

    title: ClassVar[str]
    """Heads its entry in the ledger."""
    kind: ClassVar[str]
    """What the ledger's filter calls it."""
    spends: ClassVar[bool] = False
    """Whether the GM's lock on player spending stops it."""

    def decide(self, decision: "Decision") -> None:
        """Check it against `decision.state`, and emit what happens."""
        raise NotImplementedError

    def open_to(self, character: str, state: State) -> bool:
        """Whether the player of this character may ask for it. Unless it says so, only the GM may."""
        return False


class Decision:
    """One command being carried out, on a state of its own that is thrown away if it does not finish."""

    def __init__(
        self,
        state: State,
        number: int,
        seed: int = 0,
        actor: Actor = GM,
        answers: Mapping[str, str] | None = None,
        previewing: bool = False,
    ) -> None:
        self.state = state
        self.number = number
        self.actor = actor
        self.previewing = previewing
        """A preview: questions are passed over, and the dice are not the ones that will count."""
        self.unattended = False
        """A question that has a default is not asked."""
        self.events: list[Event] = []
        self.replaces: list[Version[Event]] = []
        self.dice: Dice = {}
        """Those that the app has supplied."""
        self.typed_dice: Dice = {}
        """The GM's own, by key, for a command that has no other place for them."""
        self.new_answers: Mapping[str, str] = {}
        """If an entry is being corrected, in place of those that it was played with."""
        self.objections: list[str] = []
        self.approvals_needed: list[str] = []
        self.remarks: list[str] = []
        self._seed = seed
        self._answers = answers or {}
        self._ids = 0

    @cached_property
    def id(self) -> str:
        """Of its entry."""
        return f"{Random(f'{self._seed} entry {self.number}').getrandbits(48):012x}"

    def emit(self, event: Event) -> None:
        """Record an event and apply it, so that the rest of the command sees its effect."""
        if event.system:
            self.state.check_uses(event.system)
        event.apply(self.state)
        self.check_mismatches()
        self.events.append(event)

    def check_mismatches(self) -> None:
        for mismatch in self.state.mismatches:
            raise Refused(mismatch.cause, mismatch.field)

    def die(self, key: str, throw: Callable[[Random], DieT], anew: bool = False) -> DieT:
        """The app's die for one roll, which the key names. If it has fallen before, it stays as it fell."""
        die = None if anew else self.fallen(key)
        self.dice[key] = throw(self.random(key)) if die is None else die
        return cast(DieT, self.dice[key])

    def fallen(self, key: str) -> int | str | None:
        return None

    def random(self, key: str) -> Random:
        """It gives the same each time that an attempt is run again with more answers."""
        return Random(f"{self._seed} {key}")

    def as_played(self, kind: type[EventT]) -> list[EventT]:
        """If an entry is being corrected, its events of one kind."""
        return []

    def played_later(self, kind: type[EventT]) -> Iterator[EventT]:
        """If an entry is being corrected, the events of one kind in the entries after it."""
        return iter(())

    def is_rolled_later(self, key: str) -> bool:
        """If an entry is being corrected, whether a die belongs to a later one."""
        return False

    def new_id(self, label: str = "") -> str:
        """An id that nothing else in the campaign has or will have, whatever is undone or restored.

        If an entry is being corrected, what it made under the same label keeps its id.
        """
        self._ids += 1
        return f"{self.id}.{self._ids}"

    def object(self, rule: str | None) -> None:
        """The rule says no. The GM may go ahead with a reason, which the ledger keeps."""
        _note(self.objections, rule)

    def needs_approval(self, what: str | None) -> None:
        """The rule leaves this to the GM, who says yes or no and owes no reason."""
        _note(self.approvals_needed, what)

    def remark(self, text: str | None) -> None:
        """Worth saying, but it stops nothing."""
        _note(self.remarks, text)

    def ask(self, question: Question, read: Callable[[str], T], assume: T) -> T:
        """The GM's answer, as `read` makes it out. A preview goes on with `assume`."""
        if self.unattended and question.default:
            return read(question.default)
        if self.previewing:
            return assume
        if question.key not in self._answers:
            raise Asked(question)
        try:
            answer = _cleaned(self._answers[question.key])
            require(not question.choices or answer in question.choices, "Choose one of the answers.")
            return read(answer)
        except Refused as refusal:
            raise Asked(structs.replace(question, problem=str(refusal))) from None

    @property
    def ended(self) -> Run:
        """The run whose awards are being made."""
        if self.state.last_run is None:
            raise Refused("That is awarded at the end of a run.")
        return self.state.last_run

    def check_present(self, character: str, award: str, field: str = "") -> None:
        name = self.state.name_of(character)
        require(character in self.ended.present, f"{name} was absent, and gets no {award}.", field)

    def carry_out(self, command: Command, at: str) -> Entry[Event] | None:
        """The entry for a command, or None if it changes nothing."""
        run, day = self.state.run, self.state.day
        mapped(command, str, _cleaned).decide(self)
        if not self.events:
            return None
        override = self._settle()
        replaced = [event for each in self.replaces for event in (*each.events, *each.void)]
        return Entry(
            self.number,
            self.id,
            next(filter(None, (event.of_run() for event in self.events)), run),
            command.kind,
            {id: self.state.name_of(id) for event in (*self.events, *replaced) for id in event.involves()},
            title=command.title,
            day=day,
            at=at,
            by=self.actor.name,
            events=tuple(self.events),
            override=override,
            replaces=tuple(self.replaces),
        )

    def _settle(self) -> Override | None:
        """Put what the rules held back to the GM. The key holds its words, so a new objection asks anew."""
        held = (*self.objections, *self.approvals_needed)
        if self.objections:
            question = Question(f"override {held}", "Give a reason to go ahead.", held, kind="override")
            return Override(held, self.ask(question, _reason, ""))
        if self.approvals_needed:
            self.ask(Question(f"approval {held}", "Does the GM allow it?", held, (YES,), "approval"), str, YES)
            return Override(held, "The GM allowed it.")
        return None


def _note(notes: list[str], text: str | None) -> None:
    if text and text not in notes:
        notes.append(text)


def _reason(text: str) -> str:
    require(text, "Type a reason; the ledger keeps it.")
    return text


def _cleaned(text: str) -> str:
    """Every text in a command or an answer comes through here, so that no command has to remember to make it safe."""
    require(len(text) <= MAX_TEXT, f"A text has at most {MAX_TEXT:,} characters; this has {len(text):,}.")
    return clean(text)
