"""The worked examples of corrections, and dice that stay fallen."""

from random import Random

import pytest
from msgspec import structs

from tests.core.wild import agreed
from tests.helpers import add, begin, cells, reopened, run, seat_at
from tests.systems.orkfudge.helpers import HIT, MISS, Band
from tests.systems.spacemaster.helpers import add_pilot, master_pilot
from tests.systems.spacemaster.helpers import skill as piloting
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.event import dice_of
from xptui.core.house_rules import ChangeRules
from xptui.core.journal.corrections import KEEP_THEM, UNDO_THEM, Correct, as_made, with_attendance
from xptui.core.journal.merging import played_on_top
from xptui.core.journal.undo import Redo, Undo
from xptui.core.journal.wording import Filter
from xptui.core.party import EditCharacter
from xptui.core.question import Asked
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued
from xptui.core.sheet_form import Cell
from xptui.exchange.recap import recap
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.price_list import Reprice
from xptui.systems.anime.state import Anime
from xptui.systems.orkfudge.commands.telling import CloseTale, TellDeed
from xptui.systems.percentile.commands.awards import AwardRolls, DiscardLeftOvers, DiscardRolls
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.placing import NewSkill, PlaceRolls, Placing
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views.drafts import Draft
from xptui.systems.percentile.views.grids import Grids
from xptui.systems.percentile.views.waiting import Batch
from xptui.systems.percentile.views.worksheet import Worksheet
from xptui.systems.spacemaster.commands.awards import AwardXp
from xptui.systems.spacemaster.commands.courses import Study


def made(gm, entry):
    return as_made(gm.campaign.history, entry)


def changed(gm, entry, **fields):
    return Correct(entry, structs.replace(made(gm, entry), **fields))


def without_roll(placing, roll):
    pool = roll[0]
    return structs.replace(placing, dropped=(*placing.dropped, roll), **{pool: getattr(placing, pool) - 1})


def attendance(gm, entry, character, present):
    return Correct(entry, with_attendance(made(gm, entry), character, present, gm.state))


def lines(gm, entry):
    return [(str(each), each.line.working) for each in gm.ledger.record(entry).lines]


def dice_in(outcome):
    return [die.value for rolled in outcome.events[-1].skills for die in rolled.dice()]


class Table:
    """Percentile characters with Sword at 3.0 and no modifiers."""

    def __init__(self, names="M"):
        self.gm = begin("percentile")
        sheet = {"INT": 12, "DRV": 12, "PEX": 90, "MEX": 90, "Sword": 3.0, "Bow": 3.0}
        self.ids = [add(self.gm, name, percentile=sheet) for name in names]
        self.first = self.ids[0]

    def sheet(self, character=None):
        return Percentile.of(self.gm.state).sheet(character or self.first)

    def skill(self, name="Sword", character=None):
        return self.sheet(character).skill_named(name)

    def end_run(self, *rolls):
        award = AwardRolls(30, 0, dict(zip(self.ids, rolls or [10] * len(self.ids), strict=True)))
        return self.gm.run(EndRun(self.gm.state.run, tuple(self.ids), awards=(award,))).record.n

    def placing(self, *dice, rolls=0, name="Sword", character=None):
        placing = Placing(self.skill(name, character).id, character=rolls or len(dice), dice=dice)
        return PlaceRolls(character or self.first, self.gm.state.run - 1, (placing,))

    def roll(self, *dice, **details):
        return self.gm.run(self.placing(*dice, **details))

    def with_dice(self, entry, *dice):
        return changed(self.gm, entry, placings=(structs.replace(made(self.gm, entry).placings[0], dice=dice),))

    def train(self, days):
        self.gm.run(ChangeRules({"percentile.training_rolls": "kept"}))
        if not Percentile.of(self.gm.state).lessons:
            run(self.gm, PlanWeek((Booking("Sword", (self.first,), tuple(range(5)), 300),)))
        self.gm.run(AdvanceDays(days))
        return self.skill().training_rolls


@pytest.fixture
def t():
    """Dice of 71, 32 and 33 take 3.0 to 3.3, and later play to 4.0."""
    table = Table()
    table.end_run()
    table.entry = table.roll(71, 32, 33).record.n
    assert table.skill().rank == 33
    table.end_run()
    table.later = table.roll(100, 100, 100, 50).record.n
    assert table.skill().rank == 40
    return table


def test_a_wrong_die_changes_its_entry_and_the_difference_is_carried_to_today(t):
    later, correction = lines(t.gm, t.later), t.with_dice(t.entry, 17)
    assert t.gm.preview(correction).remarks == ("Today, M: Sword 4.0 → 3.9.",)
    number = t.gm.run(correction).record.n
    assert (t.gm.ledger.events(t.entry)[0].skills[0].gain, t.skill().rank) == (2, 39)
    assert lines(t.gm, t.later) == later
    assert (t.gm.ledger.record(t.entry).corrected_by, t.gm.ledger.record(number).corrects) == (number, t.entry)
    assert "Was: rolled 3 dice: Sword 3.0 → 3.3" in lines(t.gm, number)[1][1]
    assert "Sword 3.0 → 3.2" in "".join(recap(t.gm.campaign, 1))
    assert reopened(t.gm).state == t.gm.state


def test_the_dice_that_remain_after_a_dropped_roll_are_read_again(t):
    first = t.gm.ledger.events(t.entry)[0].skills[0].rolls()[0]
    t.gm.run(changed(t.gm, t.entry, placings=(without_roll(made(t.gm, t.entry).placings[0], first),)))
    rolled = t.gm.ledger.events(t.entry)[0].skills[0]
    assert ([(die.value, die.target) for die in rolled.dice()], rolled.gain) == ([(32, 30), (33, 31)], 2)
    assert dice_in(t.gm.run(structs.replace(t.placing(rolls=1), run=1))) == [71]


def test_a_correction_counts_after_the_skill_was_renamed(t):
    sword = t.skill().id
    t.gm.run(EditCharacter(t.first, sheets={"percentile": (Cell("Blade", "4.0", "physical", sword),)}))
    t.gm.run(t.with_dice(t.entry, 17))
    assert t.skill("Blade").rank == 39


def test_a_rank_that_was_typed_since_stands_and_the_preview_says_so(t):
    t.gm.run(EditCharacter(t.first, sheets={"percentile": cells({"Sword": 5.0})}))
    assert "Sword of M was set by hand in #7" in t.gm.preview(t.with_dice(t.entry, 17)).remarks[-1]
    t.gm.run(t.with_dice(t.entry, 17))
    assert t.skill().rank == 50


def test_the_failures_follow_only_if_the_skill_has_not_been_rolled_since(t):
    t.gm.run(t.with_dice(t.entry, 71, 32, 1))
    assert t.skill().failures == 0
    t.gm.run(t.with_dice(t.later, 100, 100, 100, 1))
    assert t.skill().standing == (38, 1)


def test_the_newest_correction_counts_under_the_rules_of_the_original_day(t):
    t.gm.run(t.with_dice(t.entry, 17))
    t.gm.run(EditCharacter(t.first, sheets={"percentile": cells({"XPM": 30})}))
    t.gm.run(t.with_dice(t.entry, 30))
    assert str(t.gm.ledger.events(t.entry)[0].skills[0].dice()[0]) == "30 against 30: no gain"


def test_a_correction_depends_on_its_original_and_on_earlier_corrections_of_it(t):
    before = t.gm.state
    first, second = (t.gm.run(t.with_dice(t.later, die)).record.n for die in (17, 50))
    for undone, dependent in ((t.later, first), (first, second)):
        with pytest.raises(Asked, match=f"#{dependent} Corrected #{t.later}"):
            t.gm.run(Undo(undone))
    run(t.gm, Undo(first), "Undo that too")
    assert t.gm.state == before
    t.gm.run(Undo(t.later))
    with pytest.raises(Refused, match=f"corrects entry #{t.later}"):
        t.gm.run(Redo(first))


def test_training_rolls_that_were_earned_since_keep_waiting(t):
    assert t.train(46) >= 32
    waiting = t.skill().waiting()
    t.gm.run(t.with_dice(t.entry, 17))
    assert (t.skill().waiting(), t.skill().rank) == (waiting, 39)
    assert t.gm.ledger.events(t.entry)[0].skills[0].training == 0


@pytest.mark.parametrize("swim_is_used", [False, True])
def test_a_new_skill_keeps_its_id_when_the_one_before_it_is_dropped(swim_is_used):
    t = Table()
    t.end_run()
    new = [Placing(name, character=1, dice=(30,), new=NewSkill(name, "physical", "Tried")) for name in ("Swim", "Ride")]
    entry = t.gm.run(PlaceRolls(t.first, 1, tuple(new))).record.n
    for name in ["Ride", "Swim"][: 1 + swim_is_used]:
        t.roll(90, name=name)
    ride = t.skill("Ride")
    t.gm.run(changed(t.gm, entry, placings=made(t.gm, entry).placings[1:]))
    assert (t.skill("Ride"), ride.rank) == (ride, 4)
    assert (t.skill("Swim") and t.skill("Swim").rank) == (3 if swim_is_used else None)


def test_an_absence_after_all_have_rolled_leaves_the_others_as_they_are():
    t = Table("ABCDE")
    fresh, entry = t.sheet(), t.end_run()
    for id in t.ids:
        bow = Placing(t.skill("Bow", id).id, experience=3, character=10)
        t.gm.run(PlaceRolls(id, 1, (bow,)))
    thrown = [die.value for die in t.gm.ledger.events(entry + 1)[0].skills[0].dice()]
    t.gm.run(DiscardLeftOvers())
    others = list(map(t.sheet, t.ids[1:]))
    t.gm.run(attendance(t.gm, entry, t.first, False))
    assert (t.sheet(), list(map(t.sheet, t.ids[1:]))) == (fresh, others)
    assert [text for text, _ in lines(t.gm, entry + 6) if "void" in text] == ["A gave up 27 rolls from run 1 (void)"]
    t.gm.run(attendance(t.gm, entry, t.first, True))
    assert t.sheet().rolls_waiting == 40
    assert dice_in(t.gm.run(PlaceRolls(t.first, 1, (Placing(t.skill("Bow").id, 0, 3, 10),)))) == thrown


@pytest.mark.parametrize("chosen", [False, True])
def test_swapped_character_rolls(chosen):
    t = Table("AB")
    a, b = t.ids
    entry = t.end_run(14, 4)
    many = t.roll(*[1] * 4, *[100] * 10).record.n
    t.roll(*[100] * 4, character=b)
    kept, later = t.skill(character=b), {}
    if chosen:
        placing = made(t.gm, many).placings[0]
        for place in range(1, 11):
            placing = without_roll(placing, ("character", place))
        later = {many: structs.replace(made(t.gm, many), placings=(placing,))}
    t.gm.run(structs.replace(changed(t.gm, entry, awards=(AwardRolls(30, 0, {a: 4, b: 14}),)), later=later))
    assert (t.sheet(b).pools[1].character, t.skill(character=b)) == (10, kept)
    assert (t.sheet().pools[1].character, t.skill().standing) == (0, (38, 0) if chosen else (30, 4))


def exp(gm, *ids):
    return [Anime.of(gm.state).sheet(id).exp for id in ids]


def test_one_share_of_a_group_award():
    gm = begin("anime")
    ann, bob = add(gm, "Ann"), add(gm, "Bob")
    entry = gm.run(AwardExp((ann, bob), 50, reason="The bridge")).record.n
    gm.run(AwardExp((ann,), 7, reason="A joke"))
    gm.run(Correct(entry, made(gm, entry).with_amounts({ann: 35})))
    assert exp(gm, ann, bob) == [42, 50]


def test_an_award_that_was_someone_elses_is_in_their_ledger():
    gm = begin("anime")
    ann, bob = add(gm, "Ann"), add(gm, "Bob")
    entry = gm.run(AwardExp((ann,), 50, reason="The bridge")).record.n
    gm.run(changed(gm, entry, characters=(bob,)))
    assert exp(gm, ann, bob) == [0, 50]
    assert entry in Seat(gm.campaign, Actor("player", "B", bob)).ledger.find(Filter(bob))
    with pytest.raises(Refused, match="Only the GM"):
        Seat(gm.campaign, Actor("player", "A", ann)).run(changed(gm, entry, characters=(ann,)))


@pytest.fixture
def spent():
    """An award of 100, entry 3, of which entry 4 spends 80."""
    gm = begin("anime")
    ann = add(gm, "Ann")
    gm.run(AwardExp((ann,), 100, reason="The bridge"))
    gm.run(Buy(ann, (Order("skill", 8, name="Kendo"),)))
    return gm, ann


def test_a_purchase_that_no_longer_fits_is_named_and_nothing_is_written_until_it_is_undone_too(spent):
    gm, ann = spent
    before = gm.state
    with pytest.raises(Asked, match=r"#4 Ann bought \+8 Kendo for 80 exp") as asked:
        gm.run(changed(gm, 3, exp=50))
    assert (asked.value.question.choices, len(gm.ledger)) == ((UNDO_THEM,), 4)
    run(gm, changed(gm, 3, exp=50), UNDO_THEM)
    assert (exp(gm, ann), Anime.of(gm.state).sheet(ann).traits, gm.ledger.record(4).undone) == ([50], {}, True)
    assert gm.run(Undo()).after == before


def test_an_override_keeps_it_if_no_balance_is_below_0_today(spent):
    gm, ann = spent
    gm.run(AwardExp((ann,), 40, reason="The tower"))
    assert run(gm, changed(gm, 3, exp=50), KEEP_THEM, "She paid it back").record.override
    assert exp(reopened(gm), ann) == [10]
    with pytest.raises(Refused, match="below 0: Ann has -30 exp"):
        gm.run(Undo(5))


def test_a_quantity_is_corrected_at_the_price_of_its_day(spent):
    gm, ann = spent
    traits = list(Anime.of(gm.state).sheet(ann).traits)
    gm.run(Reprice("skill", 12))
    gm.run(changed(gm, 4, orders=(structs.replace(made(gm, 4).orders[0], quantity=3),)))
    assert (exp(gm, ann), list(Anime.of(gm.state).sheet(ann).traits)) == ([70], traits)


def test_a_correction_that_cannot_stand_is_refused_with_its_cause(spent):
    gm, _ = spent
    for command, cause in (
        (changed(gm, 4, orders=(Order("skill", 11, name="Kendo"),)), "10 more than the 100"),
        (Correct(4, made(gm, 3)), "another kind"),
        (Correct(2, made(gm, 3)), "cannot be corrected"),
        (Correct(9, made(gm, 3)), "no entry #9"),
    ):
        with pytest.raises(Refused, match=cause):
            gm.run(command)
    assert gm.run(changed(gm, 3)).record is None
    assert len(gm.ledger) == 4


def test_an_entry_whose_price_has_been_undone_is_not_worked_out_at_another():
    gm = begin("anime")
    ann = add(gm, "Ann", anime={"Exp": 100})
    gm.run(Reprice("skill", 5))
    gm.run(Buy(ann, (Order("skill", 8, name="Kendo"),)))
    gm.run(Undo(3))
    with pytest.raises(Refused, match="cannot be corrected"):
        gm.run(changed(gm, 4, orders=(Order("skill", 7, name="Kendo"),)))


def test_if_two_parted_copies_corrected_one_entry_the_other_is_named(spent):
    gm, _ = spent
    other = seat_at(type(gm.campaign.store)("copy", gm.campaign.store.read()), 2)
    for seat, amount in ((gm, 90), (other, 95)):
        seat.run(changed(seat, 3, exp=amount))
    assert "corrected in both copies" in played_on_top(gm.campaign.history, other.campaign.history.log).refused[5]


def told(names):
    band = Band()
    band.end_run()
    entries = [band.tell(name, push=True).record.n for name in names]
    band.gm.run(CloseTale(1))
    return band, entries


def test_a_failed_roll_in_a_closed_tale_changes_the_tellers_share():
    band, entries = told("AAB")
    band.gm.run(changed(band.gm, entries[2], dice=MISS))
    assert list(map(band.ep, "ABT")) == [2, 0, 0]


def test_a_failed_push_voids_the_roll_after_it_which_comes_back_with_its_dice():
    band, entries = told("AAAAB")
    before = band.gm.state
    band.gm.run(changed(band.gm, entries[2], dice=MISS))
    assert (list(map(band.ep, "ABT")), [band.sheet(name).trouble for name in "ABT"]) == ([2, 1, 1], [1, 0, 1])
    void = lines(band.gm, entries[3])[0][0]
    assert "[0 0 0 0]" in void
    assert void.endswith("(void)")
    assert band.gm.run(changed(band.gm, entries[2], dice=HIT)).after == before


def test_a_roll_that_would_now_be_a_push_is_void_unless_the_gm_pushes():
    band, entries = told("BAA")
    moved = changed(band.gm, entries[0] - 1, character=band["A"])
    band.gm.run(moved)
    assert (band.ep("A"), band.gm.ledger.is_undone(entries[2])) == (2, True)
    band.gm.run(Undo())
    band.gm.run(structs.replace(moved, later={entries[2]: changed(band.gm, entries[2], push=True).command}))
    assert band.ep("A") == 3


def test_an_absence_has_the_tale_told_again():
    band, entries = told("AAB")
    band.gm.run(attendance(band.gm, entries[0] - 2, band["B"], False))
    assert list(map(band.ep, "ABT")) == [2, 0, 2]


@pytest.fixture
def pilot():
    """Entry 4 gives level 3, entry 5 begins a course, and entry 6 ends it."""
    gm = begin("spacemaster")
    sam = add_pilot(gm)
    gm.run(EditCharacter(sam, sheets={"spacemaster": cells({"XP": 25_000})}))
    gm.run(EndRun(1, (sam,), awards=(AwardXp({sam: 5000}),)))
    gm.run(master_pilot(sam))
    gm.run(AdvanceDays(270))
    return gm, sam


def test_a_course_depends_on_the_award_that_gave_its_level(pilot):
    gm, sam = pilot
    for command in (Undo(4), changed(gm, 4, awards=(AwardXp({sam: 4000}),))):
        with pytest.raises(Asked, match="#5 Sam Solo began a course"):
            gm.run(command)
    run(gm, changed(gm, 4, awards=(AwardXp({sam: 4000}),)), KEEP_THEM, "Close enough")
    assert piloting(gm, sam).trained_at == 3


def test_the_ranks_of_a_finished_course(pilot):
    gm, sam = pilot
    gm.run(changed(gm, 5, studies=(Study("Piloting", 10),)))
    assert (piloting(gm, sam).ranks, gm.state.day) == (14, 271)
    with pytest.raises(Asked, match="It ends a course of"):
        gm.run(changed(gm, 5, studies=(Study("Piloting", 17),)))


def test_a_roll_that_is_undone_falls_the_same_way_after_a_restart_unless_the_gm_asks_for_a_new_throw():
    t = Table()
    t.end_run()
    thrown = dice_in(t.roll(71, rolls=8))
    t.gm.run(Undo())
    t.gm = seat_at(t.gm.campaign.store, 99)
    assert dice_in(t.roll(rolls=2, name="Bow")) != thrown[:2]
    assert dice_in(t.roll(rolls=3)) + dice_in(t.roll(rolls=5)) == thrown
    t.gm.run(Undo())
    assert dice_in(t.roll(*"nnnnn")) != thrown[3:]


def test_the_others_keep_their_dice_when_the_award_is_undone_and_made_again():
    t = Table("AB")
    entry = t.end_run()
    thrown = dice_in(t.roll(rolls=10))
    run(t.gm, Undo(entry), "Undo that too")
    t.ids.pop()
    t.end_run()
    assert dice_in(t.roll(rolls=10)) == thrown


def test_a_player_gets_no_new_throw_by_backing_out():
    def thrown(seed):
        t = Table()
        t.end_run()
        command = PlaceRolls(t.first, 1, (Placing(t.skill().id, experience=5),))
        with pytest.raises(Queued):
            Seat(t.gm.campaign, Actor("player", "P", t.first)).run(command)
        return dice_in(run(seat_at(t.gm.campaign.store, seed), command, "Yes"))

    assert thrown(2) == thrown(3)


@pytest.mark.parametrize("trick", [{"dice": ("n",)}, {"dropped": (("character", 1),)}])
def test_only_the_gm_gets_a_new_throw(trick):
    t = Table()
    t.end_run()
    with pytest.raises(Refused, match="Only the GM"):
        Seat(t.gm.campaign, Actor("player", "P", t.first)).run(
            PlaceRolls(t.first, 1, (Placing(t.skill().id, character=1, **trick),))
        )


def test_a_draft_that_comes_back_does_not_ask_for_its_new_throw_again():
    t = Table()
    t.end_run()
    grids, batch = Grids(t.gm), Batch(t.first, 1)
    work = grids.open(batch)
    work.take(t.placing(71, *"nnnn"))
    grids.keep(work)
    first = t.gm.run(grids.attempt(work))
    t.gm.run(Undo())
    assert dice_in(t.gm.run(grids.open(batch).command)) == dice_in(first)


def test_the_dice_of_discarded_training_rolls_go_to_no_others():
    t = Table()
    command = PlaceRolls(t.first, None, (Placing(t.skill().id, t.train(7)),))
    t.gm.run(structs.replace(command, placings=(structs.replace(command.placings[0], dice=(1, 1, 1)),)))
    t.gm.run(Undo())
    t.gm.run(DiscardRolls(t.first, None))
    t.train(7)
    assert dice_in(t.gm.run(command))[:3] != [1, 1, 1]


def test_a_deed_and_a_dangerous_lesson_keep_their_dice():
    band = Band()
    band.end_run()
    tell = TellDeed(1, band.jot("A"))
    t = Table()
    run(t.gm, PlanWeek((Booking("Sword", (t.first,), tuple(range(5)), 60, danger=8),)))
    for gm, command in ((band.gm, tell), (t.gm, AdvanceDays(3))):
        first = agreed(gm, command, Random(1)).events
        gm.run(Undo())
        assert dice_of(agreed(seat_at(gm.campaign.store, 7), command, Random(1)).events) == dice_of(first) != {}


def test_dice_that_were_typed_in_the_grid_stay_with_their_rolls():
    t = Table()
    t.end_run()
    sword = t.skill().id
    work = Worksheet(t.gm.state, Draft(t.placing(rolls=3)))
    work.enter_dice(sword, [71, 32, 33])
    t.train(7)
    assert Worksheet(t.gm.state, work.draft).command == work.command
    work = Worksheet(t.gm.state, Draft(PlaceRolls(t.first, None, ())))
    work.enter_dice(sword, [1, 1, 1])
    t.gm.run(DiscardRolls(t.first, None))
    rolls = t.train(7)
    assert Worksheet(t.gm.state, work.draft).command.placings == (Placing(sword, rolls),)
