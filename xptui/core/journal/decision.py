"""A decision that can look back at the ledger, as undo must."""

from collections.abc import Mapping

from xptui.core.actor import Actor
from xptui.core.command import Decision
from xptui.core.journal.replay import History


class LedgerDecision(Decision):
    """It decides the entry that follows a history."""

    def __init__(
        self,
        history: History,
        actor: Actor,
        seed: int = 0,
        answers: Mapping[str, str] | None = None,
        previewing: bool = False,
    ) -> None:
        super().__init__(history.copy_of_state(), len(history.log) + 1, seed, actor, answers, previewing)
        self.history = history
