"""One person's place at a campaign: what they may see and do. Every interface goes through here."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct, structs

from xptui.campaign.act import Act, Command
from xptui.campaign.actor import GM, Actor
from xptui.campaign.campaign import Campaign
from xptui.campaign.codec import from_json, to_json
from xptui.campaign.event import Entry, Event
from xptui.campaign.history import History
from xptui.campaign.ledger import Ledger, Record, Said, tell
from xptui.campaign.question import Changed, Question
from xptui.campaign.state import State
from xptui.rules.refusal import Refused, require

T = TypeVar("T")


class Preview(Struct, frozen=True):
    """What a command would do, worked out by the code that will do it."""

    lines: tuple[Said, ...]
    state: State
    held: tuple[str, ...]
    """What the GM would be asked to override or allow."""
    remarks: tuple[str, ...]


class Attempt(Struct, frozen=True):
    """A command on its way through the questions that it raises."""

    command: Command
    actor: Actor
    seed: int
    shown: tuple[Said, ...] | None = None
    answers: Mapping[str, str] = {}

    def answered(self, question: Question, answer: str) -> "Attempt":
        return structs.replace(self, answers={**self.answers, question.key: answer})


class Outcome(Struct, frozen=True):
    """What a command did. It is on disk."""

    record: Record | None
    """None if there was nothing to change, or nothing that this seat may see."""
    events: tuple[Event, ...]
    before: State
    after: State
    remarks: tuple[str, ...]


class Seat:
    def __init__(self, campaign: Campaign, actor: Actor = GM) -> None:
        self.campaign = campaign
        self.actor = actor
        self._seen: tuple[History, State] | None = None

    @property
    def state(self) -> State:
        """The state as this seat may know it. It is the same object until something changes."""
        return self._view(self.campaign.history)

    @property
    def ledger(self) -> Ledger:
        return self._ledger(self.campaign.history)

    def may(self, command: Command) -> bool:
        return self._may(command, self.campaign.history.state)

    def preview(self, command: Command) -> Preview:
        """Raises `Refused` just as running the command would. It writes nothing and rolls nothing that counts."""
        return self._preview(command, self.campaign.history)

    def attempt(self, command: Command, shown: Preview | None = None) -> Attempt:
        """Given the preview that was shown, the attempt raises `Changed` rather than do anything else."""
        return Attempt(command, self.actor, self.campaign.dice.getrandbits(128), shown.lines if shown else None)

    def run(self, attempt: Attempt | Command) -> Outcome:
        """Carry a command out and save it, or raise `Refused` (`Asked`, `Changed`, …) and write nothing."""
        tried = attempt if isinstance(attempt, Attempt) else self.attempt(attempt)
        remarks: list[str] = []

        def decide(history: History) -> Entry[Event] | None:
            self._authorise(tried.command, history)
            if tried.shown is not None and tried.shown != self._preview(tried.command, history).lines:
                raise Changed("Something changed while this was open. Check the new figures, and confirm again.")
            # Only the GM answers questions, and only the GM can finish someone else's attempt.
            actor, answers = (tried.actor, tried.answers) if self.actor.is_gm else (self.actor, {})
            act = Act(history.copy_of_state(), len(history.log) + 1, tried.seed, actor, answers, history)
            entry = act.carry_out(tried.command, self.campaign.clock())
            remarks.extend(act.remarks)
            return entry

        before, after = self.campaign.commit(decide)
        was, ledger = self._view(before), self._ledger(after)
        if after is before:
            return Outcome(None, (), was, was, tuple(remarks))
        number = len(ledger)
        return Outcome(ledger.record(number), ledger.events(number), was, self._view(after), tuple(remarks))

    def draft(self, key: str, type: type[T]) -> T | None:
        """Something half entered, kept beside the save for this seat alone."""
        data = self.campaign.store.read_note(self._note(key))
        try:
            return from_json(data, type) if data else None
        except msgspec.MsgspecError:
            return None

    def keep_draft(self, key: str, draft: object | None) -> None:
        """Keep a draft, or forget it when given None. It is written in the background."""
        data = None if draft is None else to_json(draft)
        self.campaign.worker.submit(self.campaign.store.write_note, self._note(key), data)

    def _note(self, key: str) -> str:
        return f"draft-{self.actor.role}-{self.actor.character or ''}-{key}"

    def _may(self, command: Command, state: State) -> bool:
        character = self.actor.character
        if self.actor.role == "player" and character in state.characters:
            return command.open_to(character, state)
        return self.actor.is_gm

    def _authorise(self, command: Command, history: History) -> None:
        require(self.actor.role != "table", "The table only watches.")
        if not self._may(command, history.state):
            raise Refused("Only the GM can do that.")

    def _preview(self, command: Command, history: History) -> Preview:
        self._authorise(command, history)
        act = Act(history.copy_of_state(), len(history.log) + 1, 0, self.actor, None, history, rehearsal=True)
        act.carry_out(command, "")
        state = act.state.seen_by(self.actor)
        return Preview(tell(act.events, state, self.actor), state, (*act.objections, *act.leave), tuple(act.remarks))

    def _view(self, history: History) -> State:
        seen = self._seen
        if seen is None or seen[0] is not history:
            seen = self._seen = (history, history.state.seen_by(self.actor))
        return seen[1]

    def _ledger(self, history: History) -> Ledger:
        return Ledger(history, self._view(history), self.actor)
