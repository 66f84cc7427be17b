"""Replays entries one event at a time, and notes every value that moves."""

from collections.abc import Sequence

from xptui.core.calendar import DaysPassed, RunEnded
from xptui.core.event import Entry, Event
from xptui.core.growth.steps import OPENING, Sheet, Step, Steps, Track
from xptui.core.journal.replay import History, play
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_edits import SheetEdited
from xptui.core.tracker import AWARD, EDIT, MERGE, Cause, Trait
from xptui.core.trait_names import TraitsMerged


def continued(known: Steps, history: History) -> Steps:
    """With the steps of the entries that follow those which are known."""
    recorder = _Recorder(known, history)
    for entry in history.log.between(known.count, len(history.log)):
        if entry.n not in history.undone:
            recorder.record(entry, history.revisions.version(history.log, entry).events)
    return recorder.steps(len(history.log))


class _Recorder:
    def __init__(self, known: Steps, history: History) -> None:
        self.known = known
        self.state = state = history.state_after(known.count)
        self.trackers = {key: SYSTEMS(key).tracker() for key in SYSTEMS}
        self.values = {
            (key, id): tracker.values(state, id)
            for key, tracker in self.trackers.items()
            for id in state.system_states[key].sheets
        }
        self.day = state.day
        self.runs = list(known.runs)
        self.added: dict[Sheet, dict[str, list[Step]]] = {}
        self.traits: dict[tuple[Sheet, str], Trait] = {}

    def record(self, entry: Entry[Event], events: Sequence[Event]) -> None:
        """What some days bring is summed up before they pass, and is dated by the last of them."""
        last_days = [each.day + each.days - 1 for each in events if isinstance(each, DaysPassed)]
        for event in events:
            self.day = last_days[0] if last_days else self.state.day
            self._record(entry, event)
            if isinstance(event, DaysPassed):
                del last_days[0]

    def _record(self, entry: Entry[Event], event: Event) -> None:
        state, system = self.state, event.system
        play((event,), state)
        if isinstance(event, RunEnded):
            self.runs.append((entry.n, event.run))
        for key in (system,) if system else self.trackers:
            if sheets := state.system_states[key].sheets:
                for id in dict.fromkeys(self.trackers[key].affected(event, state)):
                    if id in sheets:
                        self._compare((key, id), entry, event)

    def steps(self, count: int) -> Steps:
        tracks = dict(self.known.tracks)
        for sheet, added in self.added.items():
            own = tracks[sheet] = dict(tracks.get(sheet, {}))
            for id, steps in added.items():
                trait = self.traits.get((sheet, id)) or own[id].trait
                if steps:
                    own[id] = own.get(id, Track(trait)).plus(steps, trait)
        return Steps(count, tuple(self.runs), tracks)

    def _compare(self, sheet: Sheet, entry: Entry[Event], event: Event) -> None:
        tracker, character = self.trackers[sheet[0]], sheet[1]
        was, now = self.values.get(sheet, {}), tracker.values(self.state, character)
        self.values[sheet] = now
        causes: dict[str, list[Cause]] = {}
        for cause in (*tracker.causes(event, self.state, character), *_merged(event, sheet)):
            causes.setdefault(cause.trait, []).append(cause)
        others = causes.pop("", None)
        moved = [id for id in was | now if was.get(id) != now.get(id)] if was != now else ()
        for id in dict.fromkeys((*causes, *moved)):
            if id in now:
                self.traits[sheet, id] = tracker.trait(self.state, character, id)
            elif id not in was:
                continue
            trait = self.traits.get((sheet, id)) or self.known.tracks[sheet][id].trait
            nothing = tracker.scales[trait.scale].nothing
            before, after = was.get(id, nothing), now.get(id, nothing)
            steps = self.added.setdefault(sheet, {}).setdefault(id, [])
            own = causes.get(id)
            if id not in was and not steps and id not in self.known.tracks.get(sheet, ()):
                if own and own[0].gain is not None:
                    before = after - sum(each.gain or 0 for each in own)
                elif not own and (id != tracker.balance or isinstance(event, SheetEdited)):
                    before = after
                steps.append(Step(entry.n, entry.run, self.day, OPENING, before, before))
            if own or before != after:
                earned = id == tracker.balance and after > before
                self._add(steps, entry, own or others or [_unexplained(entry, event, earned)], before, after)

    def _add(self, steps: list[Step], entry: Entry[Event], causes: Sequence[Cause], before: int, after: int) -> None:
        for cause in causes:
            reached = after if cause is causes[-1] else before + (cause.gain or 0)
            facts = cause.detail, cause.award, cause.luck
            steps.append(Step(entry.n, entry.run, self.day, cause.source, before, reached, *facts))
            before = reached


def _merged(event: Event, sheet: Sheet) -> Sequence[Cause]:
    """Each of the two keeps the steps that it had, and names the other."""
    if not isinstance(event, TraitsMerged) or (event.book, event.character) != sheet:
        return ()
    gone, kept = ((each.before or {}).get("name", "another") for each in (event.gone, event.kept))
    return Cause(MERGE, f"into {kept}", event.gone.id), Cause(MERGE, f"with {gone}", event.kept.id)


def _unexplained(entry: Entry[Event], event: Event, earned: bool) -> Cause:
    if isinstance(event, SheetEdited) or entry.kind == "party":
        return Cause(EDIT)
    return Cause(AWARD, award="Awards") if earned and entry.kind == "award" else Cause(entry.title.lower())
