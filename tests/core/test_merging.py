"""Playing another copy's entries on top."""

import json

from msgspec import Raw

from tests.fixtures import HERE
from tests.helpers import MemoryStore, add, begin, seat_at
from xptui.core.journal.merging import missing_from, played_on_top
from xptui.core.journal.migrations import migrated
from xptui.core.journal.undo import Undo
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.spending import Spend
from xptui.systems.anime.state import Anime


def copy_of(seat, seed=2):
    return seat_at(MemoryStore("copy", seat.campaign.store.read()), seed)


def merged(mine, theirs):
    return played_on_top(mine.campaign.history, theirs.campaign.history.log)


def balances(state):
    return {each.name: Anime.of(state).sheet(each.id).exp for each in state.characters.values()}


def test_entries_of_another_copy_pay_the_same_characters_and_undo_the_same_entries():
    mine = begin("anime")
    theirs = copy_of(mine)
    mine.run(AwardExp((add(mine, "Ann"),), 5, reason="Mine"))
    bob = add(theirs, "Bob")
    theirs.run(AwardExp((bob,), 7, reason="Theirs"))
    theirs.run(Undo())
    theirs.run(AwardExp((bob,), 8, reason="Theirs"))
    history, added, refused = merged(mine, theirs)
    assert balances(history.state) == {"Ann": 5, "Bob": 8}
    assert (added, refused, set(history.undone)) == ({2: 4, 3: 5, 4: 6, 5: 7}, {}, {5})
    assert missing_from(history.log, theirs.campaign.history.log) == []


def test_an_entry_that_no_longer_holds_is_named_and_the_rest_are_played():
    mine = begin("anime")
    ann = add(mine, "Ann", anime={"Exp": 10})
    theirs = copy_of(mine)
    mine.run(Spend(ann, "smp", 8))
    theirs.run(Spend(ann, "smp", 6))
    theirs.run(AwardExp((ann,), 1, reason="Theirs"))
    history, added, refused = merged(mine, theirs)
    assert (balances(history.state), added) == ({"Ann": 3}, {4: 4})
    assert "costs 6 exp" in refused[3]


def test_copies_that_parted_in_format_1_keep_their_characters_apart():
    start = json.loads((HERE / "0.1.0.json").read_text())["ledger"]["1"]["entries"][0]

    def old_copy(name, exp):
        events = [
            {"type": "CharacterJoined", "character": "2.1", "name": name},
            {"type": "anime.ExpAwarded", "character": "2.1", "exp": exp},
        ]
        entries = [start, *(start | {"n": n, "events": [each]} for n, each in enumerate(events, 2))]
        return seat_at(MemoryStore("old", migrated([Raw(json.dumps(entries).encode())], 1)))

    history = merged(old_copy("Ann", 5), old_copy("Bob", 7)).history
    assert balances(history.state) == {"Ann": 5, "Bob": 7}
    assert history.state.named("Ann").id == "2.1"
