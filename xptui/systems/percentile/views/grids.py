"""One grid for each character, which the GM and the player work on together from any window."""

from collections.abc import Iterable
from functools import partial

from msgspec import structs

from xptui.common.key_names import app_key
from xptui.common.refusal import Refused, require
from xptui.core.question import Changed
from xptui.core.seat import Attempt, Seat
from xptui.core.sharing.shared_draft import FromDraft
from xptui.core.state import State
from xptui.systems.percentile.commands.placing import PlaceRolls
from xptui.systems.percentile.events.rolls import RollsMade
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views.drafts import Draft, joined, thrown
from xptui.systems.percentile.views.waiting import Batch, Progress
from xptui.systems.percentile.views.worksheet import Worksheet

_NOTE = "draft-gm--dice"
_MOST = 40


class Grids:
    """`open` a worksheet, change it, and `keep` it. To roll, run its `attempt`. `shared` can be watched."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self.shared = seat.campaign.shared.draft(_NOTE, list[Draft])

    def open(self, batch: Batch) -> Worksheet:
        require(self._seat.actor.runs(batch.character), "That grid is another player's.")
        draft = self.stored(batch)
        return Worksheet(self._seat.state, _blank(batch, draft.round) if self._is_rolled(draft) else draft)

    def keep(self, work: Worksheet) -> None:
        """Share what has been changed since it was opened or last kept, and nothing else."""
        base, mine = work.base, work.draft
        if mine == base:
            return
        gm, stored = self._seat.actor.is_gm, self.stored(work.batch)
        if not gm:
            require(mine.command.used == base.command.used, "Only the GM marks a skill as used.")
            require(mine.typed == base.typed, "The GM types dice, and changes a skill that has some.")
        if stored.round == work.round and (why := self.why_closed(work.batch)):
            raise Refused(why)
        rolled = stored.round if self._is_rolled(stored) else None
        self.shared.edit(partial(_with_changes, self._seat.state, base, mine, work.round, rolled, gm))
        work.base = mine

    def attempt(self, work: Worksheet) -> Attempt:
        batch, draft = work.batch, work.draft

        def check() -> None:
            now = self.open(batch)
            if why := self.why_closed(batch):
                raise Refused(why)
            require(now.round == work.round, "Those rolls have just been made in another window.")
            if not self._seat.actor.is_gm:
                require(not now.draft.typed, "The GM is typing your dice, and will save them.")
            if now.command != draft.command:
                raise Changed("Someone has just changed this grid. Check it, and roll again.")

        def close(entry: int, request: str) -> None:
            def closed(drafts: list[Draft]) -> list[Draft]:
                now = Worksheet(state, _find(drafts, batch)).draft if typed_since(drafts) else draft
                return _put(drafts, _closed(now, entry, request, work.round + 1, late=now is not draft))

            self.shared.edit_under_lock(closed)

        def typed_since(drafts: list[Draft]) -> bool:
            """In this process, between `check` and `close`."""
            now = _find(drafts, batch)
            return not (now.entry or now.request) and _dice(Worksheet(state, now).draft) != _dice(draft)

        state, own = self._seat.state, _without_the_gms_part(draft.command)
        return self._seat.attempt(draft.command, draft=FromDraft(own, check, close))

    def why_closed(self, batch: Batch) -> str:
        """Why a grid cannot be changed just now, if it cannot. A yes must carry out what the grid shows."""
        if not self._waits(self.stored(batch)):
            return ""
        if self._seat.actor.is_gm:
            return (
                f"These rolls wait for your approval. {app_key('answer', 'Ctrl+G')} answers; after a no, the grid "
                "can be changed."
            )
        return "These rolls wait for the GM's approval."

    def stored(self, batch: Batch) -> Draft:
        return _find(self.shared.read(), batch)

    def progress(self, waiting: Iterable[Batch]) -> dict[str, Progress]:
        """By character, of those who have begun."""
        seat, due, found = self._seat, set(waiting), dict[str, Progress]()
        for draft in (each for each in self.shared.read() if seat.actor.runs(each.command.character)):
            batch = Batch(draft.command.character, draft.command.run)
            if self._is_rolled(draft):
                if seat.state.last_run and batch.run == seat.state.last_run.number:
                    found[batch.character] = "rolled"
            elif batch in due and (draft.typed or any(each.play for each in draft.command.placings)):
                found[batch.character] = "asks" if self._waits(draft) else "placing"
        return found

    def rolled_since(self, character: str, entries: int) -> int:
        """The latest entry after so many in which their grid was rolled, by anyone, or 0."""
        ledger = self._seat.ledger
        for entry in range(len(ledger), max(entries, len(ledger) - _MOST), -1):
            events = ledger.events(entry) if ledger.kind(entry) == PlaceRolls.kind else ()
            made = any(isinstance(each, RollsMade) and each.character == character for each in events)
            if made and not ledger.is_undone(entry):
                return entry
        return 0

    def _waits(self, draft: Draft) -> bool:
        return bool(draft.request) and any(each.id == draft.request for each in self._seat.approvals.requests)

    def _is_rolled(self, draft: Draft) -> bool:
        entry = draft.entry
        if draft.request:
            approvals = self._seat.approvals
            if verdict := approvals.verdict(draft.request):
                entry = verdict.entry
            else:  # One whose answer is no longer known may have been carried out.
                return all(each.id != draft.request for each in approvals.requests)
        return bool(entry) and not self._seat.ledger.is_undone(entry)


def _with_changes(
    state: State, base: Draft, mine: Draft, round: int, rolled: int | None, gm: bool, drafts: list[Draft]
) -> list[Draft]:
    """`round` is that of the draft which was changed, and `rolled` one that was known to be rolled."""
    batch = Batch(mine.command.character, mine.command.run)
    stored = _find(drafts, batch)
    closed = bool(stored.entry or stored.request)
    late = closed and stored.round != round
    if stored.round != round and _dice(mine) == _dice(base):
        return drafts
    if late and stored.round == rolled:
        # The sheet has moved on, so the draft cannot be fitted to it.
        return _put(drafts, _reclosed(joined(base, mine, stored, stored.command.used or ()), stored))
    theirs = _fitted(state, _blank(batch, round) if closed and stored.round == rolled else stored)
    if not gm and any(_of(mine, id) != _of(base, id) for id in theirs.typed):
        return drafts
    used = PlaceRolls(*batch, ()).pool(Percentile.of(state).sheet(batch.character)).used
    draft = joined(base, mine, theirs, used)
    return _put(drafts, _reclosed(draft, stored) if late else structs.replace(draft, round=stored.round))


def _fitted(state: State, draft: Draft) -> Draft:
    """The state may be a moment old, so a skill that it does not know stays as it is."""
    work = Worksheet(state, draft)
    unknown = (each for each in draft.command.placings if each.skill not in work.placings)
    return structs.replace(
        work.draft, command=structs.replace(work.command, placings=(*work.command.placings, *unknown))
    )


def _closed(draft: Draft, entry: int, request: str, round: int, late: bool) -> Draft:
    command = draft.command if late else thrown(draft.command)
    return structs.replace(draft, command=command, entry=entry, request=request, round=round, late=late)


def _reclosed(draft: Draft, stored: Draft) -> Draft:
    return _closed(draft, stored.entry, stored.request, stored.round, late=True)


def _dice(draft: Draft) -> dict[str, object]:
    return {id: each.dice for id, each in draft.typed.items()}


def _of(draft: Draft, skill: str) -> object:
    return next((each for each in draft.command.placings if each.skill == skill), None)


def _without_the_gms_part(command: PlaceRolls) -> PlaceRolls:
    return structs.replace(command, used=None, placings=tuple(each for each in command.placings if not each.dice))


def _blank(batch: Batch, round: int = 0) -> Draft:
    return Draft(PlaceRolls(*batch, ()), round=round)


def _find(drafts: list[Draft], batch: Batch) -> Draft:
    return next((each for each in drafts if (each.command.character, each.command.run) == batch), _blank(batch))


def _put(drafts: list[Draft], draft: Draft) -> list[Draft]:
    old = _find(drafts, Batch(draft.command.character, draft.command.run))
    return [*(each for each in drafts if each is not old), draft][-_MOST:]
