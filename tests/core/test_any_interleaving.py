"""Two windows of the GM and two of a player act in any order, each on what it last saw. Nothing is lost or doubled."""

from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import count

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.helpers import MemoryStore, add, begin, seat_at
from xptui.common.refusal import Refused
from xptui.core.actor import GM, Actor
from xptui.core.calendar import EndRun
from xptui.core.host_controls import HostControls
from xptui.core.seat import Seat
from xptui.systems.anime.commands.buying import Order
from xptui.systems.anime.state import Anime
from xptui.systems.anime.state.offers import CUSTOM
from xptui.systems.anime.views.for_good import AnimeCart
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.placing import NewSkill
from xptui.systems.percentile.views.grids import Grids
from xptui.systems.percentile.views.waiting import Batch


class Store(MemoryStore):
    """One process's hold on pages and notes that others write too."""

    def __init__(self, pages, notes):
        self.name, self.pages, self.notes, self._seen = "test", pages, notes, None

    def read(self):
        self._seen = list(self.pages)
        return list(self.pages)

    def changed(self):
        return self._seen != self.pages


class Worker(list):
    """What a window writes in the background waits here, until the test lets it."""

    def submit(self, work, *given):
        self.append(lambda: work(*given))

    def finish(self):
        while self:
            self.pop(0)()


@cache
def opening():
    gm = begin("percentile", "anime")
    mira = add(gm, "Mira", percentile={"Sword (physical)": 2, "Lore (mental)": 3}, anime={"exp": 90000})
    gm.run(EndRun(1, (mira,), awards=(AwardRolls(1, 0, {mira: 18}),)))
    return gm.campaign.store.pages, mira


class Window:
    def __init__(self, table, actor, seed):
        self.table, campaign = table, seat_at(Store(table.pages, table.notes), seed).campaign
        self.worker = campaign.worker = Worker()
        self.seat = Seat(campaign, actor)
        self.grids, self.cart = Grids(self.seat), AnimeCart(self.seat, "carts", Order)
        self.look(0)

    def look(self, _):
        self.seat.campaign.refresh()
        self.work = self.grids.open(self.table.batch)
        self.cart.open(self.table.mira)

    def write(self, _):
        self.worker.finish()

    def keep(self):
        try:
            self.grids.keep(self.work)
        finally:
            self.work = self.grids.open(self.table.batch)

    def place(self, n):
        skill = list(self.work.placings)[n % 2]
        self.work.place(skill, "character", self.work.placings[skill].rolls + 1)
        self.keep()

    def new_skill(self, _):
        self.work.place(self.work.add(NewSkill(f"Craft {next(self.table.names)}", "mental", "Read")), "character", 1)
        self.keep()

    def type_a_die(self, n):
        skill, die = list(self.work.placings)[n % 2], next(self.table.dice)
        placing = self.work.placings[skill]
        self.work.place(skill, "character", max(placing.rolls, len(placing.dice) + 1))
        self.work.enter_dice(skill, [*placing.dice, die])
        self.keep()
        self.table.typed.append(die)

    def roll(self, _):
        self.worker.finish()
        made = self.seat.run(self.grids.attempt(self.work)).events[-1]
        for rolled in made.skills:
            typed = self.work.placings[rolled.skill].dice if rolled.skill in self.work.placings else ()
            self.table.rolled += [die.value for die in rolled.dice()][: len(typed)]

    def add(self, n):
        name = f"Gift {next(self.table.names)}"
        self.cart.fill([*self.cart.orders, Order(CUSTOM.key, 1, "", name, 1)])
        self.table.wanted.append(name)

    def pay(self, _):
        self.worker.finish()
        self.seat.run(self.cart.attempt())

    def answer(self, n):
        self.worker.finish()
        for request in self.seat.approvals.requests[:1]:
            if n % 2:
                self.seat.run(self.seat.allowing(request))
            else:
                HostControls(self.seat).turn_down(request.id, "No")


def dice_in(draft):
    return [die for each in draft.command.placings for die in each.dice]


class Table:
    def __init__(self):
        pages, self.mira = opening()
        self.pages, self.notes, self.batch = list(pages), {}, Batch(self.mira, 1)
        self.dice, self.names = count(1), count(1)
        self.typed, self.rolled, self.wanted, self.late = [], [], [], set()
        ann = Actor("player", "Ann", self.mira)
        self.windows = [Window(self, actor, seed) for seed, actor in enumerate((GM, GM, ann, ann))]
        self.onlookers = Window(self, GM, 8), Window(self, ann, 9)

    def note_late_dice(self):
        """The GM is told of these, and an undo brings them into the grid."""
        for window in self.windows[:2]:
            if (draft := window.grids.stored(self.batch)).late:
                self.late.update(dice_in(draft))


GMS = (Window.type_a_die, Window.type_a_die, Window.place, Window.roll, Window.answer, Window.look, Window.write)
PLAYERS = (Window.place, Window.new_skill, Window.roll, Window.add, Window.pay, Window.look, Window.write)


@settings(max_examples=60, phases=[Phase.generate])
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 6), st.integers(0, 1)), min_size=25, max_size=60))
def test_every_typed_die_and_every_purchase_is_there_exactly_once(steps):
    table = Table()
    for who, what, n in steps:
        with suppress(Refused):
            (GMS if who < 2 else PLAYERS)[what](table.windows[who], n)
        table.note_late_dice()
    for window in table.windows:
        window.write(0)
        table.note_late_dice()
    gm, ann = table.onlookers
    gm.look(0), ann.look(0)

    found = Counter([*table.rolled, *dice_in(gm.work.draft)])
    assert found + Counter(table.late - set(found)) == Counter(table.typed)

    bought = [each.name for each in Anime.of(gm.seat.state).sheet(table.mira).traits.values()]
    sent = [order for _, orders in ann.cart.shared.read().sent.values() for order in orders]
    assert sorted([*bought, *(each.name for each in (*ann.cart.orders, *sent))]) == sorted(table.wanted)
    assert Anime.of(gm.seat.state).sheet(table.mira).exp == 90000 - len(bought)
