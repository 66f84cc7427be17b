"""Correcting an earlier entry: its command is rebuilt from its events, changed, and decided again on its own day."""

from collections.abc import Mapping
from itertools import groupby

from msgspec import structs

from xptui.common.refusal import Refused, require
from xptui.common.text import alphabetical, count, listed
from xptui.core.calendar import AdvanceDays, DaysPassed, EndRun, RunEnded
from xptui.core.command import Command, Decision
from xptui.core.corrector import Events, of_kind
from xptui.core.departures import CharacterDeparted, Depart, Replace
from xptui.core.event import Corrected
from xptui.core.journal.decision import LedgerDecision
from xptui.core.journal.differences import differences
from xptui.core.journal.replay import History
from xptui.core.journal.revisions import CORRECTION
from xptui.core.journal.rework import Rework, check_unchanged, correctors
from xptui.core.journal.wording import named_entries
from xptui.core.party import CharacterChanged, CharacterJoined, EditCharacter
from xptui.core.question import Question
from xptui.core.sheet_edits import SheetEdited
from xptui.core.state import State

UNDO_THEM = "Undo those too"
KEEP_THEM = "Keep them, by override"


class Correct(Command, frozen=True):
    """Make an entry what this command would have made it. Start from `as_made`."""

    title = "Correction"
    kind = CORRECTION
    entry: int
    command: Command
    later: dict[int, Command] = {}
    """The GM's own choice for later entries that follow along: which rolls to drop, or to push for a deed."""

    def decide(self, decision: Decision) -> None:
        assert isinstance(decision, LedgerDecision)
        history, first = decision.history, original_of(decision.history, self.entry)
        for number in self.later:
            require(first < number == original_of(history, number), f"Entry #{number} cannot follow #{first}.")
        commands = {first: self.command} | self.later
        unchanged = {number: _unchanged(decision, number, command) for number, command in commands.items()}
        rework = _with_dependents(decision, commands)
        # An entry of an earlier release comes out in today's words, which is no change to it.
        same = (history.events(n) and each.events == unchanged[n].events for n, each in rework.decided.items())
        if not rework.versions or all(same):
            return
        for number, again in rework.decided.items():
            _pass_on(decision, again, unchanged[number])
        short = {n for n, found in rework.mismatches.items() if any(each.kind == "falls short" for each in found)}
        links = history.log.links
        decision.state, decision.replaces = rework.state, rework.versions
        decision.emit(Corrected(history.log[first].link, links(rework.mismatches.keys() - short), links(short)))
        involved = {id for each in rework.versions for event in (*each.events, *each.void) for id in event.involves()}
        for corrector in correctors():
            corrector.settle(decision, involved)
        _remark(decision, rework)


def original_of(history: History, number: int) -> int:
    """The entry that there is to correct: for a correction, its original."""
    require(1 <= number <= len(history.log), f"There is no entry #{number}.")
    correction = history.revisions.corrections.get(number)
    return correction.original if correction else number


def as_made(history: History, number: int) -> Command:
    """The command that gives an entry as it now stands, or raise `Refused`. It is for the GM's eyes only."""
    number = original_of(history, number)
    require(number not in history.undone, f"Entry #{number} is undone. Redo it first.")
    version, state = history.version(number), history.state_after(number - 1)
    if command := _command(version.events, state) or _command(version.void, state):
        return command
    title = history.log[number].title
    raise Refused(f"Entry #{number} ({title}) is of a kind that cannot be corrected. Undo it, or make a new entry.")


def with_attendance(command: EndRun, character: str, present: bool, state: State) -> EndRun:
    """The end of a run, with someone there after all and given its awards, or absent and without them."""
    if present == (character in command.present):
        return command
    awards, others = list(command.awards), set(command.present) - {character}
    # Those who died or left in the run have no part in its awards.
    gone = {id for id, each in state.characters.items() if each.departure and each.departure.run == command.run}
    for corrector in correctors():
        if present and character not in gone:
            awards = [corrector.attending(each, character, others - gone) for each in awards]
        elif not present:
            awards = [left for each in awards if (left := corrector.missing(each, character))]
    there = tuple(id for id in state.characters if id in others or (present and id == character))
    return structs.replace(command, present=there, awards=tuple(awards))


def _command(events: Events, state: State) -> Command | None:
    for ended in of_kind(events, RunEnded):
        awards = tuple(award for each in correctors() for award in each.awards(events))
        run = ended.run
        return EndRun(run.number, run.present, run.hours, awards, run.title, run.note)
    if passed := of_kind(events, DaysPassed):
        return AdvanceDays(sum(each.days for each in passed))
    if edit := _sheet_edit(events, state):
        return edit
    for departed in of_kind(events, CharacterDeparted):
        return Depart(departed.character, departed.departure)
    for joined in of_kind(events, CharacterJoined):
        if joined.copy_of:
            player = "".join(each.details.player or "" for each in of_kind(events, CharacterChanged))
            return Replace(joined.copy_of, joined.name, player)
    return next(filter(None, (each.command(events, state) for each in correctors())), None)


def _sheet_edit(events: Events, state: State) -> EditCharacter | None:
    """Of an entry that holds nothing else."""
    edits = of_kind(events, SheetEdited)
    if len(edits) != len(events) or len({each.character for each in edits}) != 1:
        return None
    return EditCharacter(edits[0].character, sheets={each.book: each.as_typed(state) for each in edits})


def _unchanged(decision: LedgerDecision, number: int, changed: Command) -> Decision:
    command = as_made(decision.history, number)
    require(type(changed) is type(command), f"Entry #{number} is of another kind: {command.title}.")
    return check_unchanged(decision, decision.history.version(number), command)


def _with_dependents(decision: LedgerDecision, commands: Mapping[int, Command]) -> Rework:
    """Have the GM say what becomes of the later entries that no longer fit."""
    keeping = Rework(decision, commands, strict=False)
    undoing = Rework(decision, commands, strict=True) if keeping.short else keeping
    debts = undoing.state.debts()
    require(not debts, f"That would leave a balance below 0: {listed(debts)}.")
    if not undoing.dropped:
        return undoing
    text = f"{count(len(undoing.dropped), 'later entry', 'later entries')} would no longer fit."
    choices = [UNDO_THEM]
    if keeping.short and (debts := keeping.state.debts()):
        text += f" No override can keep that, since {listed(debts)} then."
    elif keeping.short:
        choices.append(KEEP_THEM)
    named = named_entries(decision.history, undoing.dropped)
    answer = decision.ask(Question(f"dependents {named}", text, named, tuple(choices)), str, UNDO_THEM)
    rework = keeping if answer == KEEP_THEM else undoing
    for number, cause in rework.short.items():
        decision.object(f"Entry #{number} no longer fits. {cause}")
    for line in named_entries(decision.history, rework.dropped):
        decision.remark(f"No longer fits, and you will be asked: {line}" if decision.previewing else f"Undone: {line}")
    return rework


def _pass_on(decision: Decision, changed: Decision, unchanged: Decision) -> None:
    """What the GM overrode or allowed on the day is not asked again."""
    for rule in changed.objections:
        decision.object(rule if rule not in unchanged.objections else None)
    for what in changed.approvals_needed:
        decision.needs_approval(what if what not in unchanged.approvals_needed else None)


def _remark(decision: LedgerDecision, rework: Rework) -> None:
    state = decision.state
    found = sorted(
        differences(decision.history.state, state), key=lambda each: alphabetical(state.name_of(each.character))
    )
    for character, changes in groupby(found, lambda each: each.character):
        decision.remark(f"Today, {state.name_of(character)}: {', '.join(map(str, changes))}.")
    if not found:
        decision.remark("No sheet changes today.")
    for number, mismatches in rework.mismatches.items():
        for each in mismatches:
            if each.kind == "set by hand" and number not in decision.history.revisions.kept:
                decision.remark(f"{each.field} was set by hand in #{number}, and stays as it was typed.")
    if decision.previewing and decision.dice:
        decision.remark(f"The app supplies {count(len(decision.dice), 'die', 'dice')} more, so this is one example.")
