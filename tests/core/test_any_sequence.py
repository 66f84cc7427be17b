"""Whatever is done, in whatever order, the campaign is what its ledger adds up to."""

from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from msgspec import structs

from tests.core.wild import Wild, agreed, kinds, opening
from tests.exchange.rosters import bring_in, taken_out
from tests.helpers import MemoryStore, reopened, seat_at
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.journal.pages import Log
from xptui.core.journal.revisions import UNDO
from xptui.core.journal.undo import Redo, Undo
from xptui.core.ports import Damaged
from xptui.core.seat import Seat
from xptui.exchange.recap import recap
from xptui.exchange.state_json import state_json

seeds = st.integers(0, 2**32).map(Random)


class AnySequence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.seat = seat_at(MemoryStore("any", [page.raw for page in Log.of(opening().entries).pages]))

    def run(self, command, random):
        """A refusal must leave everything as it was."""
        before = self.seat.campaign.history
        try:
            return agreed(self.seat, command, random).record
        except Refused as refusal:
            assert not isinstance(refusal, Damaged), refusal
        assert self.seat.campaign.history is before
        return None

    def try_out(self, command, random):
        """What is accepted is undone in every field, and redone with the same dice."""
        before = self.seat.state
        if not (record := self.run(command, random)):
            return False
        after = self.seat.state
        self.seat.run(Undo(record.n))
        assert self.seat.state == before, command
        self.seat.run(Redo(record.n))
        assert self.seat.state == after, command
        return True

    @rule(random=seeds)
    def a_few_commands_of_any_kind(self, random):
        for kind in random.sample(kinds(), 4):
            any(self.try_out(Wild(random, self.seat.state).command(kind), random) for _ in range(8))

    @rule(random=seeds)
    def a_command_of_the_stories_once_more(self, random):
        command = random.choice(opening().commands)
        if isinstance(getattr(command, "run", None), int):
            command = structs.replace(command, run=self.seat.state.run - random.randint(0, 1))
        self.try_out(command, random)

    @rule(random=seeds)
    def undo_any_entry_with_those_that_depend_on_it(self, random):
        standing = [each.n for each in self.seat.campaign.history.log.newest_first() if each.kind != UNDO]
        before = self.seat.state
        record = self.run(Undo(random.choice(standing[: random.choice((5, 20, None))])), random)
        if record and random.random() < 0.5:
            self.seat.run(Undo(record.n))
            assert self.seat.state == before

    @rule(random=seeds)
    def redo_any_entry(self, random):
        self.run(Redo(random.choice([None, *sorted(self.seat.campaign.history.undone)])), random)

    @rule()
    def reopen(self):
        before, self.seat = self.seat.state, reopened(self.seat)
        assert self.seat.state == before

    @invariant()
    def the_state_is_the_replay(self):
        assert self.seat.campaign.check().state == self.seat.state

    def teardown(self):
        """Every entry can be told to every role, and the party comes back from its CSV unchanged."""
        state, campaign = self.seat.state, self.seat.campaign
        for actor in (
            self.seat.actor,
            Actor("table", "Table"),
            Actor("player", "P", next(iter(state.characters), None)),
        ):
            ledger = Seat(campaign, actor).ledger
            assert all(ledger.record(number) for number in ledger.find())
        assert state_json("any", state) and list(recap(campaign))
        for key in state.systems if state.characters else ():
            assert not bring_in(self.seat, taken_out(self.seat, key), key).record


def test_the_made_up_commands_are_good_enough_for_nearly_every_kind_to_be_accepted():
    random, machine, left = Random(1), AnySequence(), list(kinds())
    for turn in range(400):
        if turn % 40 == 39:
            machine = AnySequence()
        left = [k for k in left if not machine.try_out(Wild(random, machine.seat.state).command(k), random)]
        if left:
            machine.a_command_of_the_stories_once_more(random)
    assert len(left) <= len(kinds()) // 10, left


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(max_examples=12, stateful_step_count=25, phases=[Phase.generate])
