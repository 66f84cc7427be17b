"""An earlier entry, opened as it was made, and what a change to it comes to today."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import structs

from xptui.common.key_names import app_key, key_for
from xptui.common.numbers import spell
from xptui.common.refusal import Refused, require
from xptui.common.text import bare
from xptui.core.awards import Award, reward_of
from xptui.core.calendar import EndRun, read_hours
from xptui.core.command import Command
from xptui.core.departures import Depart, Replace
from xptui.core.journal.corrections import Correct, as_made, original_of, with_attendance
from xptui.core.journal.decision import LedgerDecision
from xptui.core.journal.revisions import UNDO
from xptui.core.journal.wording import NamedLine
from xptui.core.party import EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Preview, Seat
from xptui.core.sheet_form import Cell
from xptui.core.views import look
from xptui.core.views.as_made import Edit, Made, editing, joined, people, shares, who, words
from xptui.core.views.departures import departure_fields, read_departure
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values, changed, ticked
from xptui.core.views.help import Rules
from xptui.core.views.ledger_lines import notes
from xptui.core.views.registry import SYSTEM_VIEWS

RULES: Rules = (
    (
        "A correction",
        "The entry is worked out again with the same dice, under the rules and prices of its day, and the difference "
        "is carried to today. It is saved as a new entry, which can be undone.",
    ),
    ("Later play", "It stays as it was played. Whatever no longer fits is named before anything is saved."),
    ("Dice", "A die stays with its roll, unless you type another, or n for a new throw."),
)

_MOST_CELLS = 40
_INSTEAD = {
    "party": f"Press {key_for('roster.edit', 'e')} on the roster to edit the sheet, or undo the entry.",
    "rules": f"Change it again, or undo the entry. {app_key('rules', 'R')} has the house rules.",
    "calendar": (f"Undo it and make it again. {app_key('calendar', 'D')} puts the run or the day right."),
    UNDO: "Undo it, or correct the entry that it names.",
}


class Correction:
    """It replays the ledger up to the entry, so a screen makes it on a thread. It may raise `Refused`."""

    def __init__(self, seat: Seat, number: int) -> None:
        require(seat.actor.is_gm, "Only the GM can correct an entry.")
        self._seat, history = seat, seat.campaign.history
        self.entry = original_of(history, number)
        entry = history.log[self.entry]
        try:
            part = _form(self._made(self.entry))
        except Refused:
            if self.entry in history.undone:
                raise
            part = None
        if part is None:
            instead = _INSTEAD.get(entry.kind, "Make a new entry that puts it right, or undo it.")
            raise Refused(f"#{self.entry} ({entry.title}) has nothing to correct here. {instead}")
        title = f"Correct #{self.entry} · {entry.title} · run {entry.run}"
        self.form = FormView(title, part.fields, lambda values: Correct(self.entry, part.read(values)), part.intro)

    def field_for(self, search: str) -> str:
        """Where the cursor starts: at what the GM has just searched for."""

        def hits(field: Field) -> int:
            said = bare(field.label).split()
            return sum(any(each.startswith(word) for each in said) for word in bare(search).split())

        first = self.form.fields[0]
        return (first if first.many else max(self.form.fields, key=hits)).key

    def choices(self, correct: Correct) -> FormView[Correct] | None:
        """If the GM has a say in how later entries follow: which rolls go, or whether a teller pushes."""
        decision = LedgerDecision(self._seat.campaign.history, self._seat.actor)
        decision.carry_out(correct, "")
        parts = {}
        for version in decision.replaces:
            if (number := version.entry.n) != self.entry and (part := self._choice(correct, number, version.events)):
                parts[number] = part
        if not parts:
            return None

        def build(*commands: Command | None) -> Correct:
            return structs.replace(correct, later={n: each for n, each in zip(parts, commands, strict=True) if each})

        intro = list(dict.fromkeys(line for part in parts.values() for line in part.intro))
        form = joined([_only_if_changed(part) for part in parts.values()], build)
        return form._replace(title="What follows from it", intro=intro)

    def _choice(self, correct: Correct, number: int, now: Sequence[Any]) -> FormView[Any] | None:
        def allowed(command: Command) -> bool:
            try:
                return bool(self._seat.preview(structs.replace(correct, later={number: command})))
            except Refused:
                return False

        try:
            made = self._made(number)
        except Refused:
            return None
        return next(filter(None, (SYSTEM_VIEWS(key).choice_after(made, now, allowed) for key in SYSTEMS)), None)

    def _made(self, number: int) -> Made:
        history = self._seat.campaign.history
        command, version = as_made(history, number), history.version(number)
        return Made(command, version.events or version.void, history.state_after(number - 1))


def explain(preview: Preview) -> Iterator[look.Text]:
    """Today's sheets first, then each line of the ledger that changes."""
    if not preview.lines:
        yield look.muted("Change what was wrong, and this shows what follows for whom.")
    yield from notes(preview)
    for named in preview.lines[1:]:
        yield look.join(look.strong(named.name), named.line.text, gap=" ")
        yield from (look.muted(f"  {step}") for step in as_it_was(named))


def as_it_was(named: NamedLine) -> list[str]:
    return [step for step in named.line.working if step.startswith("Was: ") and step != f"Was: {named.line.text}"]


def _only_if_changed(part: FormView[Command]) -> FormView[Command | None]:
    def read(values: Values) -> Command | None:
        return part.read(values) if changed(part.fields, values) else None

    return FormView("", part.fields, read)


def _form(made: Made) -> FormView[Any] | None:
    if isinstance(made.command, EndRun):
        return _end_of_run(made, made.command)
    if isinstance(made.command, Award):
        return _award(made, made.command)
    if isinstance(made.command, EditCharacter):
        return _sheet_edit(made.command)
    if isinstance(gone := made.command, Depart):
        fields = [*departure_fields(made.state, gone.departure), who(made.state, gone.character).field]
        return FormView("", fields, lambda values: Depart(values["character"], read_departure(values, made.state)))
    if isinstance(heir := made.command, Replace):
        everyone = people(made.state, made.state.characters)
        original = Edit(Field("original", "From the sheet of", heir.original, "Type the start of a name.", everyone))
        return editing(heir, words("name", "Name", heir.name), words("player", "Player", heir.player), original)
    return next(filter(None, (SYSTEM_VIEWS(key).correction(made) for key in SYSTEMS)), None)


def _end_of_run(made: Made, run: EndRun) -> FormView[EndRun]:
    party = people(made.state, run.present)
    hint = "Space ticks or clears. The run's awards follow."
    present = Field("present", "Present", ",".join(id for id in party if id in run.present), hint, party, many=True)
    hours = Edit(Field("hours", "Hours played", spell(run.hours)), read_hours)

    def build(there: Sequence[str], *edited: Any) -> EndRun:
        command = structs.replace(edited[-1], awards=edited[:-1])
        for id in party:
            command = with_attendance(command, id, id in there, made.state)
        return command  # type: ignore[no-any-return]

    attendance = FormView("", [present], lambda values: ticked(values["present"]))
    awards = [_form(made._replace(command=each)) or editing(each) for each in run.awards]
    details = editing(run, hours, words("run_title", "Title", run.run_title), words("note", "Note", run.note))
    return joined([attendance, *awards, details], build)


def _sheet_edit(edit: EditCharacter) -> FormView[EditCharacter]:
    def build(*edited: Cell) -> EditCharacter:
        left = iter(edited)
        return structs.replace(edit, sheets={key: tuple(islice(left, len(own))) for key, own in edit.sheets.items()})

    cells = [cell for own in edit.sheets.values() for cell in own]
    require(len(cells) <= _MOST_CELLS, "It changes too many values.")
    return joined([editing(cell, Edit(Field("value", cell.name, cell.value))) for cell in cells], build)


def _award(made: Made, award: Award) -> FormView[Award]:
    unit = reward_of(made.state, award.system).unit
    amounts = {id: award.amounts.get(id, award.amount) for id in award.characters}
    return joined(
        [
            shares(made.state, amounts, unit, unit[0].upper() + unit[1:]),
            editing(award, words("reason", "Reason", award.reason)),
        ],
        lambda given, edited: structs.replace(edited, characters=tuple(given), amounts=given),
    )
