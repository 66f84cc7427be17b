"""Keeps a campaign's steps in memory and in a note beside the save, so that only new entries are replayed."""

from threading import Lock
from weakref import WeakKeyDictionary

from msgspec import Struct, structs

from xptui.core.campaign import Campaign
from xptui.core.growth.steps import Steps
from xptui.core.journal.checkpoint_cache import read_cached, write_cached
from xptui.core.journal.replay import History
from xptui.core.journal.revisions import Revisions

_NOTE = "growth"
_WORTH_A_NOTE = 25
_AT_ONCE = 300
"""Both count entries to replay."""


class _Kept(Struct, frozen=True):
    checksum: int
    revisions: Revisions
    steps: Steps

    def still_true(self, history: History) -> Steps:
        """Up to the first entry that has been undone, redone or corrected since."""
        count = self.steps.count
        if count > len(history.log) or self.checksum != history.log.checksum(count):
            return Steps()
        return self.steps.up_to((history.revisions.first_difference(self.revisions) or count + 1) - 1)


_in_memory: WeakKeyDictionary[Campaign, _Kept] = WeakKeyDictionary()
_lock = Lock()


def at_hand(campaign: Campaign, history: History) -> Steps | None:
    """The steps, if they take so little work that nobody would notice."""
    known = _known(campaign, history)
    return _caught_up(campaign, history, known) if len(history.log) - known.count <= _AT_ONCE else None


def steps_of(campaign: Campaign, history: History) -> Steps:
    """Threads that ask at once share one replay."""
    with _lock:
        return _caught_up(campaign, history, _known(campaign, history))


def _known(campaign: Campaign, history: History) -> Steps:
    kept = _in_memory.get(campaign) or read_cached(campaign.store, _NOTE, _Kept)
    return kept.still_true(history) if kept else Steps()


def _caught_up(campaign: Campaign, history: History, known: Steps) -> Steps:
    steps = known
    if known.count < len(history.log):
        from xptui.core.growth.recorder import continued

        steps = continued(known, history)
    kept = _Kept(history.log.checksum(steps.count), structs.replace(history.revisions, fallen={}), steps)
    _in_memory[campaign] = kept
    if steps.count - known.count >= _WORTH_A_NOTE:
        write_cached(campaign.store, _NOTE, kept)
    return steps
