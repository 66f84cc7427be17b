"""The forms that correct OrkFUDGE's deeds, rolls and purchases."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from xptui.common.refusal import require
from xptui.core.command import Command
from xptui.core.corrector import Events, of_kind
from xptui.core.journal.wording import Filter, Ledger
from xptui.core.views import look
from xptui.core.views.as_made import Edit, Made, editing, joined, number, people, who, words, yes_or_no
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, ticked
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.commands.orkums import SpendTrouble, TradeBonus
from xptui.systems.orkfudge.commands.spending import Gift, Order, Spend, Zhoosha
from xptui.systems.orkfudge.commands.telling import ChooseTeller, TellDeed
from xptui.systems.orkfudge.events.purchases import GiftGained, TraitRaised, ZhooshaRaised
from xptui.systems.orkfudge.events.tale import DeedTold
from xptui.systems.orkfudge.rules.ladder import read_level, show_level


def form(made: Made) -> FormView[Any] | None:
    match command := made.command:
        case TellDeed():
            return _roll(made, command)
        case JotDeed():
            orks = people(made.state, command.others)
            return editing(
                command,
                words("what", "Deed", command.what),
                who(made.state, command.character, "  done by"),
                yes_or_no("witnessed", "  witnessed", command.witnessed),
                Edit(Field("others", "  together with", ",".join(command.others), options=orks, many=True), ticked),
            )
        case Spend():
            bought = [each for each in made.events if isinstance(each, TraitRaised | GiftGained | ZhooshaRaised)]
            orders = [_order(*each) for each in zip(command.orders, bought, strict=True)]
            return joined(orders, lambda *all: structs.replace(command, orders=sum(all, ())))
        case ChooseTeller():
            return editing(command, who(made.state, command.character, "Teller"))
        case SpendTrouble():
            trouble = number("trouble", "Trouble", command.trouble)
            return editing(command, trouble, number("bonus", "Bonus points", command.bonus))
        case TradeBonus():
            return editing(command, number("points", "Bonus points", command.points))
    return None


def push_or_not(made: Made, now: Events, allowed: Callable[[Command], bool]) -> FormView[TellDeed] | None:
    """For a roll that could now be made only by pushing."""
    command = made.command
    if now or not isinstance(command, TellDeed) or command.push or not allowed(structs.replace(command, push=True)):
        return None
    told = of_kind(made.events, DeedTold)[0]
    push = yes_or_no("push", f"Push: {made.state.name_of(told.character)}", False, told.what)
    return editing(command, push)._replace(intro=[look.warn("A roll that would now be a push is void, unless pushed.")])


def entry_that_told(ledger: Ledger, run: int, deed: str) -> int:
    standing = (n for n in ledger.find(Filter(run=run, kind=TellDeed.kind)) if not ledger.is_undone(n))
    found = next((n for n in standing if any(e.deed == deed for e in of_kind(ledger.events(n), DeedTold))), 0)
    require(found, "That deed has not been rolled for.")
    return found


def _roll(made: Made, command: TellDeed) -> FormView[TellDeed]:
    told = of_kind(made.events, DeedTold)[0]
    roll, hint = told.telling.roll, "Four of + - 0, or their total. n throws anew."
    difficulty = Field("difficulty", "Difficulty", show_level(command.difficulty), "Such as Fair.", change=None)
    form = editing(
        command,
        Edit(Field("dice", "Dice", roll.faces or str(roll.total), hint, change=None)),
        Edit(difficulty, lambda text: read_level(text, "difficulty")),
        yes_or_no("witnessed", "Witnessed", told.telling.witnessed),
        yes_or_no("push", "Pushed", command.push, "Past the cap or a veto."),
    )
    return form._replace(intro=[look.join(look.strong(made.state.name_of(told.character)), told.what, gap=" ")])


def _order(order: Order, bought: TraitRaised | GiftGained | ZhooshaRaised) -> FormView[tuple[Order, ...]]:
    """Each step is an order of its own."""
    if not isinstance(bought, TraitRaised):
        assert isinstance(order, Gift | Zhoosha)
        kept = yes_or_no("kept", "  bought", True).field
        named = [words("name", "Gift", order.name)] if isinstance(order, Gift) else []
        edited = editing(order, *named, number("price", "  price" if named else "Zhoosha, price", order.price))
        return FormView("", [*edited.fields, kept], lambda values: (edited.read(values),) * bool(values["kept"]))
    steps = number("steps", f"{bought.name}, steps", 1, "0 takes it out of the cart.")

    def read(text: str) -> tuple[Order, ...]:
        wanted = int(steps.read(text))
        require(0 <= wanted <= 10, "Type 0 to 10 steps.", "steps")
        return (order,) * wanted

    return FormView("", [steps.field], lambda values: read(values["steps"]))
