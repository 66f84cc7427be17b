"""The forms that correct anime awards and purchases."""

from typing import Any

from msgspec import structs

from xptui.core.views.as_made import Edit, Made, editing, joined, number, people, shares, who, words
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, ticked
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order, quote
from xptui.systems.anime.commands.fighting import PayRound
from xptui.systems.anime.commands.pending import Cancel, MarkEarned
from xptui.systems.anime.commands.spending import SetHp, Spend
from xptui.systems.anime.events.exp import ExpSpent
from xptui.systems.anime.state import Anime


def form(made: Made) -> FormView[Any] | None:
    match command := made.command:
        case AwardExp():
            return _award(made, command)
        case Buy():
            orders = [_order(made, command, each) for each in command.orders]
            return joined(orders, lambda *all: structs.replace(command, orders=tuple(o for o in all if o.quantity)))
        case Spend():
            unit = next(each.unit for each in made.events if isinstance(each, ExpSpent))
            quantity = number("quantity", f"{unit.capitalize()}s", command.quantity)
            return editing(command, quantity, who(made.state, command.character))
        case SetHp():
            hp = Field("hp", "HP", command.hp, "-7 is damage and +3 is healing. 12 or =-5 sets it.", change=None)
            return editing(command, Edit(hp), who(made.state, command.character))
        case PayRound():
            party, paid = people(made.state, command.characters), ",".join(command.characters)
            return editing(command, Edit(Field("characters", "Who paid", paid, options=party, many=True), ticked))
        case MarkEarned():
            points = [number("points", "Points", command.points)] if command.points else []
            return editing(command, *points, number("days", "Days", command.days))
        case Cancel(points=int(points_back)):
            return editing(command, number("points", "Points", points_back))
    return None


def _award(made: Made, award: AwardExp) -> FormView[AwardExp]:
    deeds = {"": "something else"} | {each.key: each.label for each in Anime.of(made.state).deeds}
    amounts = {id: award.amounts.get(id, award.exp) for id in award.characters}
    deed = Edit(Field("deed", "  deed", award.deed, "Type a few letters of it.", deeds))
    return joined(
        [shares(made.state, amounts, "exp", "Exp"), editing(award, words("reason", "  reason", award.reason), deed)],
        lambda given, edited: structs.replace(edited, characters=tuple(given), amounts=given),
    )


def _order(made: Made, buy: Buy, order: Order) -> FormView[Order]:
    game = Anime.of(made.state)
    label = order.name or quote(game, game.sheet(buy.character), order).name
    edits = [number("quantity", label, order.quantity, "How many were bought. 0 takes it out of the cart.")]
    edits += [words("name", "  name", order.name)] if order.name else []
    edits += [number("price", "  price of each", order.price)] if order.price else []
    return editing(order, *edits)
