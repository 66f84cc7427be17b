"""What to try next in the sample of one game."""

from collections.abc import Sequence
from typing import NamedTuple

from xptui.common.key_names import key_for, tab_key
from xptui.core.journal.pages import Log
from xptui.core.journal.revisions import CORRECTION
from xptui.core.views import look


class Try(NamedTuple):
    text: str
    """It fits a line of 80 columns, after its number."""
    kind: str
    """Of the entry that shows it to be done."""


END_THE_RUN = Try(f"A run has just been played. {tab_key('awards', 'a')} ends it, and makes the awards.", "award")
_CORRECT = Try(
    f"{tab_key('ledger', 'l')} is the ledger. Choose an award there, and {key_for('ledger.correct', 'e')} corrects it.",
    CORRECTION,
)
_AT_THE_END = (
    f"{tab_key('growth', 'G')} draws everyone's growth. For your own campaign: {key_for('app.campaigns', 'C')}, then n."
)


class Tour:
    """It starts from the ledger as it is now. Doing a later thing passes over those before it."""

    def __init__(self, own: Sequence[Try], log: Log) -> None:
        self._tries = (*own, _CORRECT)
        self._start = len(log)

    def line(self, log: Log) -> look.Text:
        kinds, done = [each.kind for each in self._tries], 0
        for entry in log.between(self._start, len(log)):
            if entry.kind in kinds[done:]:
                done = kinds.index(entry.kind, done) + 1
        text = self._tries[done].text if done < len(kinds) else _AT_THE_END
        return look.join(look.styled(f" Try {done + 1}/{len(kinds) + 1} ", "current"), text, gap=" ")
