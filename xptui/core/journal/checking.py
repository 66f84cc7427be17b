"""Beyond replay: whether all that a save holds can be put in words. One that was edited by hand may not."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from xptui.common.refusal import Refused, require
from xptui.core.actor import GM, TABLE
from xptui.core.journal.replay import History
from xptui.core.journal.wording import Ledger
from xptui.core.ports import Damaged
from xptui.core.registry import systems_of


def check_sense(history: History) -> None:
    """Raise `Damaged` unless every entry and every sheet can be shown."""
    state = history.copy_of_state()  # Unpacking holds every value to its type and bounds.
    if not state.systems:
        raise Damaged("it uses no system")
    ledger = Ledger(history, state, GM)
    for number in range(1, len(ledger) + 1):
        with _making_sense(f"entry {number:,}"):
            ledger.record(number)
            require(datetime.fromisoformat(history.log[number].at).tzinfo, "A time has a zone.")
    for system in systems_of(state):
        for id, character in state.characters.items():
            with _making_sense(f"the {system.title} sheet of {character.name}"):
                system.form.at(state).cells(state, id)
                system.export(state, id)
    with _making_sense("the party"):
        state.seen_by(TABLE)


@contextmanager
def _making_sense(what: str) -> Iterator[None]:
    try:
        yield
    except (Refused, LookupError, ValueError, TypeError, ArithmeticError, StopIteration):
        raise Damaged(f"{what} holds a value that makes no sense") from None
