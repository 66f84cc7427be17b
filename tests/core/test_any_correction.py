"""What holds for every correction, over random campaigns."""

import re
from contextlib import suppress
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from tests.core.slips import SLIPS, slipped
from tests.core.wild import Wild, agreed, kinds
from tests.helpers import MemoryStore, seat_at
from tests.stories import Story
from xptui.common.refusal import Refused
from xptui.core.actor import TABLE
from xptui.core.command import Decision
from xptui.core.event import dice_of
from xptui.core.journal.codec import to_json
from xptui.core.journal.corrections import Correct, as_made
from xptui.core.journal.pages import Log
from xptui.core.journal.undo import Redo, Undo
from xptui.core.ports import Damaged
from xptui.core.seat import Seat
from xptui.exchange.recap import recap

_FIRST = SimpleNamespace(choice=lambda choices: choices[0])
"""Answers each question with its first choice."""

every_campaign = pytest.mark.parametrize("seed", range(2))


def seat_with(log):
    return seat_at(MemoryStore("any", [page.raw for page in log.pages]))


@cache
def played(seed):
    """Two runs as the stories play them, and then anything that can be corrected."""
    story, random = Story(seed), Random(seed)
    story.week()
    story.week()
    story.finish()
    seat, correctable = seat_with(Log.of(story.entries)), [each for each in kinds() if each in SLIPS]
    for _ in range(120):
        with suppress(Refused):
            agreed(seat, Wild(random, seat.state).command(random.choice(correctable)), _FIRST)
    return seat.campaign.history.log


def made(seat, number):
    with suppress(Refused):
        return as_made(seat.campaign.history, number)


def correct(seat, number, random, answers):
    """Gives the changed command and those whom it is about, if it was saved. A refusal must write nothing."""
    before = seat.campaign.history
    if type(command := made(seat, number)) in SLIPS:
        changed, about = slipped(random, command, before, number)
        try:
            if agreed(seat, Correct(number, changed), answers).record:
                return changed, about
        except Refused as refusal:
            assert not isinstance(refusal, Damaged), refusal
    assert seat.campaign.history is before
    return None


def whatever_its_ids(state, known):
    """An entry that is played anew gives out other ids."""
    return re.sub(rb"([0-9a-f]{12})\.\d+", lambda id: id[0] if id[1].decode() in known else b"new", to_json(state))


def standing_dice(history):
    dice = [dice_of(history.events(n)) for n in range(1, len(history.log) + 1) if n not in history.undone]
    return {key: die for each in dice for key, die in each.items()}


@every_campaign
def test_every_entry_that_can_be_corrected_is_rebuilt_as_it_was(seed):
    seat = seat_with(played(seed))
    commands = {number: command for number in range(2, len(seat.ledger) + 1) if (command := made(seat, number))}
    assert len(found := set(map(type, commands.values()))) >= 10 and found <= SLIPS.keys()
    for number, command in commands.items():
        assert seat.run(Correct(number, command)).record is None, command


@every_campaign
def test_correcting_the_newest_entry_gives_what_playing_it_right_would_have(seed, monkeypatch):
    log, tried = played(seed), 0
    monkeypatch.setattr(Decision, "random", lambda _, key: Random(key))
    for number in range(2, len(log) + 1, 2):
        corrected, right = seat_with(log.first(number)), seat_with(log.first(number))
        if not (done := correct(corrected, number, Random(number), _FIRST)):
            continue
        right.run(Undo())
        agreed(right, done[0], _FIRST)
        known = {heading.id for heading in log.first(number - 1).newest_first()}
        assert whatever_its_ids(corrected.state, known) == whatever_its_ids(right.state, known), done
        tried += 1
    assert tried > 20


@every_campaign
def test_a_correction_touches_no_one_else_and_no_other_die_and_can_be_undone(seed):
    seat, random, tried = seat_with(played(seed)), Random(seed), 0
    for _ in range(70):
        before, number = seat.campaign.history, random.randint(2, len(seat.ledger))
        if not (done := correct(seat, number, random, random)):
            continue
        (command, about), after, tried = done, seat.campaign.history, tried + 1
        entry = after.log[len(after.log)]
        # An entry that no longer fits is undone whole, at the GM's word, with all that it did for others.
        about |= {id for each in entry.replaces if not each.events for event in each.void for id in event.involves()}
        for key in ("percentile", "spacemaster", "anime"):
            was, now = before.state.system_states[key], after.state.system_states[key]
            assert all(was.sheet(id) == now.sheet(id) for id in before.state.characters.keys() - about), command
        was, now = standing_dice(before), standing_dice(after)
        typed = getattr(command, "dice", "") or any(each.dice for each in getattr(command, "placings", ()))
        moved = {key for key in was.keys() & now.keys() if was[key] != now[key] and "“" not in key}
        assert len(moved) <= bool(typed), command
        assert all(key in before.revisions.fallen for key in now.keys() - was.keys()), command
        assert seat.run(Undo()).after == before.state
        assert seat.run(Redo()).after == after.state
        if random.random() < 0.2:
            with suppress(Refused):
                agreed(seat, Undo(random.randint(len(seat.ledger) - 40, len(seat.ledger))), random)
    assert tried > 20
    assert seat.campaign.check().state == seat.state
    for ledger in (seat.ledger, Seat(seat.campaign, TABLE).ledger):
        assert all(ledger.record(number) for number in ledger.find())
    assert list(recap(seat.campaign, 1))
