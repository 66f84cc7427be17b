"""One person's place at a campaign: what they may see and do. Every interface goes through here."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from time import time
from typing import TypeVar

from msgspec import Struct, structs

from xptui.common.refusal import Refused, require
from xptui.core.actor import GM, Actor
from xptui.core.campaign import Campaign
from xptui.core.command import Command, Decision
from xptui.core.event import Entry, Event
from xptui.core.journal.codec import note_as, to_json
from xptui.core.journal.decision import LedgerDecision
from xptui.core.journal.replay import History
from xptui.core.journal.wording import Ledger, NamedLine, Record, describe, describe_correction
from xptui.core.question import YES, Asked, Changed, Question
from xptui.core.sharing.approvals import Approvals, Queued, Request, packed
from xptui.core.sharing.hidden_names import without_hidden_names
from xptui.core.sharing.live_turn import LiveTurn, Turn
from xptui.core.sharing.shared_draft import FromDraft, SharedDraft
from xptui.core.state import State

T = TypeVar("T")


class Preview(Struct, frozen=True):
    """What a command would do, worked out by the code that will do it."""

    lines: tuple[NamedLine, ...]
    state: State
    held: tuple[str, ...]
    """What the GM would be asked to override or allow."""
    remarks: tuple[str, ...]


class Attempt(Struct, frozen=True):
    """A command on its way through the questions that it raises."""

    command: Command
    actor: Actor
    seed: int
    shown: tuple[NamedLine, ...] | None = None
    answers: Mapping[str, str] = {}
    request: str | None = None
    """The id of the player's request that it carries out."""
    draft: FromDraft | None = None

    @property
    def own(self) -> Command:
        """What its actor needs the right to."""
        return self.draft.own if self.draft else self.command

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
        self._shown: Turn | None = None

    @property
    def state(self) -> State:
        """The state as this seat may know it. It is the same object until something changes."""
        return self._view(self.campaign.history)

    @property
    def ledger(self) -> Ledger:
        return self._ledger(self.campaign.history)

    @property
    def approvals(self) -> Approvals:
        approvals = self.campaign.shared.approvals.read().seen_by(self.actor)
        if not self.actor.is_gm and any(each.entry > len(self.campaign.history.log) for each in approvals.verdicts):
            self.campaign.refresh()  # A yes is never known before what it did.
        return approvals

    @property
    def turn(self) -> Turn | None:
        """Whose turn it is, unless that is someone of whom this seat may not know."""
        live_turn = self.campaign.shared.live_turn.read()
        turn = live_turn.turn
        return turn if turn and live_turn.fresh and turn.character in (None, *self.state.characters) else None

    def show_turn(self, turn: Turn | None) -> None:
        """Let the table follow the GM's dice as they are rolled, until given None. It is posted in the background."""
        if self.actor.is_gm and turn != self._shown:
            self._shown = turn
            self.campaign.worker.submit(self.campaign.shared.live_turn.post, LiveTurn(turn, int(time())))

    def may(self, command: Command) -> bool:
        return self._may(command, self.campaign.history.state)

    def preview(self, command: Command) -> Preview:
        """Raises `Refused` just as running the command would. It writes nothing and rolls nothing that counts."""
        with self._hiding_names():
            return self._preview(command, self.campaign.history)

    def attempt(self, command: Command, shown: Preview | None = None, draft: FromDraft | None = None) -> Attempt:
        """Given the preview that was shown, the attempt raises `Changed` rather than do anything else."""
        seed = self.campaign.dice.getrandbits(128)
        return Attempt(command, self.actor, seed, shown.lines if shown else None, draft=draft)

    def allowing(self, request: Request) -> Attempt:
        """The attempt with which the GM says yes to a request. It is made in the player's name, with their dice."""
        answers = {request.question.key: YES} if request.question.kind == "approval" else {}
        return Attempt(request.command, request.actor, request.seed, request.shown, answers, request.id)

    def run(self, attempt: Attempt | Command) -> Outcome:
        """Carry a command out and save it, or raise `Refused` (`Asked`, `Changed`, `Queued`, …) and write nothing."""
        tried = attempt if isinstance(attempt, Attempt) else self.attempt(attempt)
        if not self.actor.is_gm:
            # Only the GM answers questions, knows an attempt's dice, or acts in another's name.
            tried = structs.replace(self.attempt(tried.command), shown=tried.shown, draft=tried.draft)
        remarks: list[str] = []

        def decide(history: History) -> Entry[Event] | None:
            self._authorise(tried.own, history)
            if tried.draft:
                tried.draft.check()
            if tried.shown is not None and tried.shown != _preview_of(tried.command, tried.actor, history).lines:
                if tried.request:
                    raise Changed("Something has changed since this request. Turn it down, and have it sent again.")
                raise Changed("Something changed while this was open. Check the new figures, and confirm again.")
            decision = LedgerDecision(history, tried.actor, tried.seed, tried.answers, self.campaign.store)
            entry = self._carry_out(decision, tried) if self.actor.is_gm else self._as_player(decision, tried, history)
            remarks.extend(
                decision.remarks
                if self.actor.is_gm
                else (without_hidden_names(each, decision.state) for each in decision.remarks)
            )
            return entry

        def saved(history: History) -> None:
            entry = 0 if history is self.campaign.history else len(history.log)
            if tried.draft:
                tried.draft.close(entry, "")
            if tried.request:
                approvals = self.campaign.shared.approvals
                approvals.post(approvals.read().settled(tried.request, True, entry=entry))

        with self._hiding_names():
            before, after = self.campaign.commit(decide, saved)
        was, ledger = self._view(before), self._ledger(after)
        if after is before:
            return Outcome(None, (), was, was, tuple(remarks))
        number = len(ledger)
        return Outcome(ledger.record(number), ledger.events(number), was, self._view(after), tuple(remarks))

    def draft(self, key: str, type: type[T]) -> T | None:
        """Something half entered, kept beside the save for this seat alone."""
        return note_as(self.campaign.store, self._note(key), type)

    def keep_draft(self, key: str, draft: object | None) -> None:
        """Keep a draft, or forget it when given None. It is written in the background."""
        data = None if draft is None else to_json(draft)
        self.campaign.worker.submit(self.campaign.store.write_note, self._note(key), data)

    def shared_draft(self, key: str, type: type[T]) -> SharedDraft[T]:
        """A draft that all this person's windows work on."""
        return self.campaign.shared.draft(self._note(key), type)

    def _note(self, key: str) -> str:
        return f"draft-{self.actor.role}-{self.actor.first or ''}-{key}"

    def _carry_out(self, decision: Decision, tried: Attempt) -> Entry[Event] | None:
        if tried.request:
            self.campaign.shared.approvals.read().waiting_as(tried.request)
        return decision.carry_out(tried.command, self.campaign.clock())

    def _as_player(self, decision: Decision, tried: Attempt, history: History) -> Entry[Event] | None:
        """Carry a command out if it needs no approval, and queue it for the GM if it does."""
        approvals = self.campaign.shared.approvals
        require(not (tried.command.spends and approvals.read().locked), "The GM has locked spending for now.")
        entry = question = None
        try:
            entry = decision.carry_out(tried.command, self.campaign.clock())
        except Asked as asked:
            question = asked.question
        if decision.objections:
            raise Refused(f"{' '.join(decision.objections)} Only the GM can override that.")
        # Dice that wait for the GM have fallen. To roll again meanwhile would be to choose between two throws.
        rolled = bool(decision.dice)
        character = self._acting_as(tried.own, history.state)
        if rolled and any(each.rolled for each in approvals.read().of(character)):
            raise Refused("Your last rolls are still waiting for the GM.")
        if question is None:
            return entry
        shown = _preview_of(tried.command, self.actor, history).lines
        id = f"{self.campaign.dice.getrandbits(64):x}"
        title = tried.command.title
        request = Request(id, self.actor, title, question, shown, tried.seed, rolled, *packed(tried.command), character)
        require(approvals.post(approvals.read().plus(request)), "The request could not be sent to the GM.")
        if tried.draft:
            tried.draft.close(0, id)
        raise Queued("That needs the GM's approval, and has been sent. A yes carries it out.", id)

    @contextmanager
    def _hiding_names(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            if not self.actor.is_gm:
                refusal.args = (without_hidden_names(str(refusal), self.campaign.history.state),)
            raise

    def _may(self, command: Command, state: State) -> bool:
        return self.actor.is_gm or self._acting_as(command, state) is not None

    def _acting_as(self, command: Command, state: State) -> str | None:
        """The character of this player's to whom a command is open."""
        played = (id for id in self.actor.characters if id in state.characters and not state.characters[id].hidden)
        return next((id for id in played if command.open_to(id, state)), None)

    def _authorise(self, command: Command, history: History) -> None:
        require(self.actor.role != "table", "The table only watches.")
        if not self._may(command, history.state):
            raise Refused("Only the GM can do that.")

    def _preview(self, command: Command, history: History) -> Preview:
        self._authorise(command, history)
        return _preview_of(command, self.actor, history)

    def _view(self, history: History) -> State:
        seen = self._seen
        if seen is None or seen[0] is not history:
            seen = self._seen = (history, history.state.seen_by(self.actor))
        return seen[1]

    def _ledger(self, history: History) -> Ledger:
        return Ledger(history, self._view(history), self.actor)


def _preview_of(command: Command, actor: Actor, history: History) -> Preview:
    decision = LedgerDecision(history, actor)
    decision.carry_out(command, "")
    state = decision.state.seen_by(actor)
    held, remarks = (
        tuple(each if actor.is_gm else without_hidden_names(each, decision.state) for each in texts)
        for texts in ((*decision.objections, *decision.approvals_needed), decision.remarks)
    )
    changes = describe_correction(history, decision.number, decision.replaces, state, actor)
    return Preview((*describe(decision.events, state, actor), *changes), state, held, remarks)
