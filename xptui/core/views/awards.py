"""The end of a run: who was there, each system's awards, a review, and one entry."""

from collections.abc import Sequence

from msgspec import Struct

from xptui.common.key_names import key_for
from xptui.common.refusal import require
from xptui.core.calendar import EndRun, read_hours
from xptui.core.command import Command
from xptui.core.seat import Seat
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values, ticked
from xptui.core.views.lists import NO_PARTY
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.styled import Styled
from xptui.core.views.wizard_step import Step

_RUNS_KEPT = 8
"""The drafts of so many runs are kept, so that undoing one's awards brings back what was entered."""


class Draft(Struct):
    run: int
    step: int = 0
    values: dict[str, str] = {}

    @classmethod
    def kept(cls, seat: Seat) -> "Draft":
        """For the present run."""
        run = seat.state.run
        kept = seat.draft(f"awards-{run % _RUNS_KEPT}", cls)
        return kept if kept and kept.run == run else cls(run)

    def keep(self, seat: Seat) -> None:
        seat.keep_draft(f"awards-{self.run % _RUNS_KEPT}", self)


class Attendance(Step):
    title = "Run"
    rules = (
        ("Attendance", "Only those who were there get the run's awards."),
        ("The dead", "One who died in the run counts as played, and gets no awards."),
        ("One entry", "Nothing is written until the review is confirmed. One undo takes all the awards back."),
        ("Drafts", "What you enter is kept if you go back, leave the screen or quit."),
    )

    def intro(self, state: State, present: Sequence[Character]) -> Sequence[look.Text]:
        return [f"Who was at run {state.run}?"]

    def fields(self, state: State, present: Sequence[Character]) -> Sequence[Field]:
        party = {each.id: _label(each) for each in state.played}
        # Someone who leaves mostly does so between two runs.
        there = [each.id for each in state.played if not (each.absent or (each.departure and not each.departure.died))]
        return [
            Field("present", "Present", ",".join(there), options=party, many=True),
            Field("hours", "Hours played", "5"),
            Field("title", "Title", placeholder="optional; the players see it"),
            Field("note", "Note", placeholder="optional; the players see it, and it is in the recap"),
        ]

    def awards(self, values: Values, state: State, present: Sequence[Character]) -> Sequence[Command]:
        return ()


class RunAwards:
    """What a draft comes to, at the step that it has reached."""

    def __init__(self, state: State, draft: Draft) -> None:
        self.state, self.draft = state, draft
        steps = [(key, step) for key in state.systems if state.in_play(key) for step in SYSTEM_VIEWS(key).award_steps()]
        self.steps = [Attendance(), *(step for _, step in steps)]
        self._systems = {at: key for at, (key, _) in enumerate(steps, 1)}
        self.titles = [*(step.title for step in self.steps), "Review"]

    @property
    def step(self) -> Step | None:
        """None at the review."""
        return self.steps[self.draft.step] if self.draft.step < len(self.steps) else None

    def breadcrumbs(self) -> Styled:
        crumbs = (_crumb(title, at - self.draft.step) for at, title in enumerate(self.titles))
        return look.join(*crumbs, gap=look.muted(" › "))

    def intro(self) -> Sequence[look.Text]:
        if not self.step:
            return [f"Nothing is written until you press {key_for('awards.next', 'Enter')}."]
        if not self.state.played:
            return [look.muted(NO_PARTY)]
        return self.step.intro(self.state, self._present(self._values(), self.step))

    def fields(self) -> Sequence[Field]:
        step = self.step
        return step.fields(self.state, self._present(self._values(), step)) if step and self.state.played else ()

    def lately(self, seat: Seat) -> dict[str, look.Text]:
        """Each character's recent awards, by the key of their field. It reads the ledger, and so may be slow."""
        from xptui.core.growth.reading import Growth
        from xptui.core.views.growth.pace import lately

        if not (self.step and (system := self._systems.get(self.draft.step))):
            return {}
        whose = {each.key: each.key.partition(".")[2] for each in self.fields()}
        whose = {key: id for key, id in whose.items() if id in self.state.characters}
        return lately(Growth.of(seat, system), whose, self.step.award) if whose else {}

    def command(self) -> EndRun:
        """With the awards of this step and those before it."""
        values, state = self._values(), self.state
        require(state.played, NO_PARTY)
        present, steps = tuple(each.id for each in self._present(values)), self.steps[: self.draft.step + 1]
        hours = read_hours(values["hours"])
        awards = tuple(award for step in steps for award in step.awards(values, state, self._present(values, step)))
        return EndRun(self.draft.run, present, hours, awards, values["title"], values["note"])

    def _values(self) -> dict[str, str]:
        """What was entered, over each field's default."""
        state, entered = self.state, self.draft.values
        values: dict[str, str] = {}
        for step in self.steps:
            values |= {f.key: entered.get(f.key, f.value) for f in step.fields(state, self._present(values, step))}
        return values

    def _present(self, values: Values, step: Step | None = None) -> list[Character]:
        party = self.state.party if step and not step.with_departed else self.state.played
        return [each for each in party if each.id in ticked(values.get("present", ""))]


def _label(character: Character) -> str:
    name = f"{character.name} ({character.player})" if character.player else character.name
    return f"{name}, {character.departure}" if character.departure else name


def _crumb(title: str, ahead: int) -> Styled:
    title = look.glued(title)
    if ahead < 0:
        return look.good(look.glued(f"✓ {title}"))
    return look.muted(title) if ahead else look.accent(look.glued(f"● {title}"))
