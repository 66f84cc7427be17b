"""Taking an entry back, and bringing it back."""

from collections.abc import Iterable, Iterator

from xptui.common.refusal import Refused, require
from xptui.common.text import count
from xptui.core.command import Command, Decision
from xptui.core.event import Revised
from xptui.core.journal.decision import LedgerDecision
from xptui.core.journal.replay import History
from xptui.core.journal.revisions import UNDO
from xptui.core.journal.wording import named_entries
from xptui.core.question import Question


class Undo(Command, frozen=True):
    """Undo an entry: unless one is named, the newest that stands. Undoing an undo redoes what it undid."""

    title = "Undo"
    kind = UNDO
    entry: int | None = None

    def decide(self, decision: Decision) -> None:
        history = _history(decision, self.entry)
        number = self.entry or next(undoable(history), 1)
        require(
            number > 1,
            "There is nothing to undo." if self.entry is None else "Entry #1 cannot be undone.",
        )
        first = history.log[number].events[0]
        if isinstance(first, Revised):
            _revise(decision, history, undo=first.redone, redo=first.undone)
        else:
            require(number not in history.undone, f"Entry #{number} is already undone.")
            _revise(decision, history, undo=[number], redo=[])


class Redo(Command, frozen=True):
    """Redo an entry, with the same dice and prices: unless one is named, whatever was undone last."""

    title = "Redo"
    kind = UNDO
    entry: int | None = None

    def decide(self, decision: Decision) -> None:
        history = _history(decision, self.entry)
        if self.entry and self.entry not in history.undone:
            by = None if history.events(self.entry) else history.revisions.corrected_by[self.entry]
            raise Refused(f"Entry #{self.entry} " + (f"is void by correction #{by}." if by else "is not undone."))
        _revise(decision, history, undo=[], redo=[self.entry] if self.entry else _last_undone(history))


def undoable(history: History) -> Iterator[int]:
    """The entries that stand, newest first, but for undos and the campaign's first."""
    return (h.n for h in history.log.newest_first() if h.kind != UNDO and h.n not in history.undone and h.n > 1)


def _history(decision: Decision, entry: int | None) -> History:
    assert isinstance(decision, LedgerDecision)
    require(entry is None or 1 <= entry <= len(decision.history.log), f"There is no entry #{entry}.")
    return decision.history


def _last_undone(history: History) -> tuple[int, ...]:
    """As in an editor, redo reaches back only through the undos since the last new entry."""
    for heading in history.log.newest_first():
        if heading.kind != UNDO:
            break
        revision = history.log[heading.n].events[0]
        if isinstance(revision, Revised) and history.undone & set(revision.undone):
            return revision.undone
    raise Refused("There is nothing to redo. Older entries are redone in the ledger.")


def _revise(decision: Decision, history: History, undo: Iterable[int], redo: Iterable[int]) -> None:
    undo, redo = set(undo) - history.undone, {number for number in redo if number in history.undone}
    require(undo or redo, "That has already been undone or redone.")
    broken = history.broken_by(undo, redo)
    for number in sorted(redo & broken.keys()):
        raise Refused(f"Entry #{number} cannot be redone. {broken[number]}")
    if broken:
        many = len(broken) > 1
        problem = ("depend on it" if many else "depends on it") if undo else "would no longer fit"
        text = f"{count(len(broken), 'later entry', 'later entries')} {problem}."
        choice = f"Undo {'them' if many else 'that'}{' too' if undo else ', and redo this'}"
        text += " To fix only a number, correct the entry instead." if undo else ""
        decision.ask(
            Question(
                f"dependents {hash(tuple(broken))}", text, named_entries(history, dict.fromkeys(broken, "")), (choice,)
            ),
            str,
            "",
        )
        decision.remark(f"{count(len(broken), 'later entry', 'later entries').capitalize()} undone too.")
    decision.emit(Revised(history.log.links(undo | broken.keys()), history.log.links(redo)))
    for verb, numbers in (("Undone", undo), ("Redone", redo)):
        for line in named_entries(history, dict.fromkeys(numbers, "")):
            decision.remark(f"{verb}: {line}")
