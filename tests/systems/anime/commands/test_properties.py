from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from tests.helpers import add, begin, cells
from tests.systems.anime.table import hero, sheet
from xptui.common.refusal import Refused
from xptui.core.journal.undo import Redo, Undo
from xptui.core.party import EditCharacter
from xptui.core.question import Asked
from xptui.core.registry import SYSTEMS
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.pending import Cancel, MarkEarned, pending
from xptui.systems.anime.commands.price_list import Reprice
from xptui.systems.anime.commands.spending import SetGoal, SetHp, Spend
from xptui.systems.anime.events.exp import ExpAwarded, ExpMoved
from xptui.systems.anime.events.purchases import Refunded
from xptui.systems.anime.state import Anime, Goal
from xptui.systems.anime.state.offers import offers
from xptui.systems.anime.views.account import account


def some_command(gm, mira, pick):
    def offer(section):
        return pick.choice(offers(Anime.of(gm.state), sheet(gm, mira), section))

    spend, purchase, few = offer("in play"), offer("for good"), pick.randint(1, 3)
    order = Order(purchase.item, few if purchase.row.unit == "point" else 1, purchase.target, pick.choice("AB"), 5)
    waiting = pick.choice([each.id for _, each in pending(gm.state)] or ["strength"])
    entry = pick.randint(min(3, len(gm.ledger)), len(gm.ledger))
    return pick.choice(
        [
            *[AwardExp((mira,), pick.randint(1, 600), reason="Luck"), Buy(mira, (order,))] * 3,
            *[Undo(max(3, entry)), Redo(pick.choice([None, *sorted(gm.campaign.history.undone)]))] * 2,
            Spend(mira, spend.item, few, spend.target),
            MarkEarned(mira, waiting, pick.choice([1, None])),
            Cancel(mira, waiting, pick.choice([1, None])),
            Reprice(pick.choice(["attribute", "skill"]), few * 10),
            SetHp(mira, f"={pick.randint(-40, 5)}"),
            SetGoal(mira, Goal(100, "A")),
            EditCharacter(mira, sheets={"anime": cells({"Kendo": f"{few}/5"})}),
        ]
    )


def played(pick, steps=40):
    gm = begin("anime")
    mira = hero(gm, 0)
    for _ in range(steps):
        attempt = gm.attempt(some_command(gm, mira, pick))
        with suppress(Refused):
            try:
                gm.run(attempt)
            except Asked as asked:
                gm.run(attempt.answered(asked.question, asked.question.choices[0]))
        yield gm, mira


@given(st.randoms(use_true_random=True))
def test_the_balance_is_awards_less_spends_and_never_below_zero(pick):
    for gm, mira in played(pick):
        standing = [n for n in range(1, len(gm.ledger) + 1) if not gm.ledger.is_undone(n)]
        moves = [event for n in standing for event in gm.ledger.events(n) if isinstance(event, ExpMoved)]
        balance, balances = 0, []
        for event in moves:
            balance += event.exp if isinstance(event, ExpAwarded | Refunded) else -event.exp
            balances.append(balance)
        now = sheet(gm, mira)
        assert min(balances, default=0) >= 0
        assert balance == now.exp == now.earned - now.spent_in_play - now.spent_for_good
        assert balances[::-1] == [line.balance for line in account(gm, mira)]
    assert gm.campaign.check().state == gm.state


@given(st.randoms(use_true_random=True))
def test_any_sheet_round_trips_through_its_cells(pick):
    *_, (gm, mira) = played(pick, 25)
    copy = add(gm, "Copy", anime={cell.header: cell.value for cell in SYSTEMS("anime").form.cells(gm.state, mira)})

    def written(id):
        its = sheet(gm, id)
        return its.exp, its.hp, its.mp, its.goal, [structs.replace(each, id="") for each in its.everything()]

    assert written(copy) == written(mira)
