"""The Fana screen: an Orkum's EP spent on its orks, and an item's Fana on itself."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.refusal import Refused
from xptui.core.seat import Preview
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column
from xptui.systems.orkfudge.commands.items import RemoveItem
from xptui.systems.orkfudge.commands.spending import Order, Raise, Spend
from xptui.systems.orkfudge.rules.prices import SURCHARGE
from xptui.systems.orkfudge.screens import fana_forms
from xptui.systems.orkfudge.state import VIRTUE_IDS, Item, OrkFudge
from xptui.systems.orkfudge.views import balances as purses
from xptui.systems.orkfudge.views import offers
from xptui.systems.orkfudge.views.help import SPENDING
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import flow
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.cart import Cart
from xptui.ui.widgets.page import NO_PARTY, Page
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows


class FanaPage(Page):
    DEFAULT_CSS = stylesheet("fana")
    BINDINGS = keys(
        "fana",
        ("enter", "enter", "add", "Go to the traits, or put this trait's next step in the cart"),
        ("p", "buy", "pay", "Pay for all that is in the cart, as one entry"),
        ("n", "new", "new skill", "Take up a new skill, or give an item a new trait"),
        ("g", "gift", "gift", "Put a gift in the cart"),
        ("slash", "find", "find", "Find a skill or a Virtue by part of its name"),
        ("z", "trouble", "Trouble", "Spend this ork's Trouble for bonus points"),
        ("y", "trade", "trade", "Trade this ork's bonus points for EP"),
        ("N", "item(True)", "new item", "Give this ork an item"),
        ("e", "item(False)", "edit", "Rename this item, hand it on, or correct its Fana"),
        ("delete", "remove", "remove", "Remove this item from the campaign"),
        ("right", "app.focus_next", "", ""),
        ("left", "app.focus_previous", "", ""),
    )
    RULES = SPENDING

    def __init__(self) -> None:
        super().__init__()
        self.purses: Rows[str] = Rows(*purses.COLUMNS, id="purses", classes="panel", title="Orkums")
        self.purses.empty = NO_PARTY
        self.traits: Rows[str] = Rows(id="traits")
        self.detail = Prose(id="detail")
        self.sheet = Widget(self.traits, self.detail, id="sheet", classes="panel")
        self.cart: Cart[Order] = Cart(
            "orkfudge-carts", Order, self._spend, self._cart_row, self._summary, "Enter on a trait adds its next step."
        )
        self.offers: offers.Offers | None = None
        self._who: str | None = None

    def body(self) -> ComposeResult:
        ladder = Prose(*offers.ladder(), id="ladder", classes="panel", title="Prices")
        ladder.border_subtitle = content(f"+{SURCHARGE} above the skill's Virtue")
        yield Widget(self.purses, self.sheet, self.cart, ladder, id="body")

    @property
    def item(self) -> Item | None:
        return OrkFudge.of(self.state).items.get(self._who or "")

    @property
    def ork(self) -> str:
        return self.item.holder if self.item else self._who or ""

    def show(self, state: State) -> None:
        self.purses.show(purses.purses(state, self.seat.actor), at=None if self._who else self.app.chosen)
        self._choose()

    def on_screen_resume(self) -> None:
        if self.app.chosen != self.ork:
            self.purses.go_to(self.app.chosen)

    def _choose(self) -> None:
        key = self.purses.key
        who = key if key in self.state.characters or key in OrkFudge.of(self.state).items else None
        if who != self._who:
            self._who = who
            self.app.chosen = self.ork or self.app.chosen
            self.traits.jump(0)
        self.cart.show(who or "")
        self._show_offers()

    def _spend(self, orders: tuple[Order, ...]) -> Spend:
        return Spend(orders, item=self._who) if self.item else Spend(orders, self._who)

    def _cart_row(self, order: Order) -> list[look.Text]:
        orders = self.cart.items
        place = next(at for at, each in enumerate(orders) if each is order)
        try:
            return offers.cart_row(self._spend(orders[: place + 1]).quote(self.state).bought[-1])
        except Refused:
            return [look.bad(order.name or "A trait that is gone")]

    def _summary(self, preview: Preview) -> Iterator[look.Text]:
        till = self._spend(self.cart.items).quote(self.state)
        left = f"{till.balance - till.total:,} {'Fana' if self.item else 'EP'}"
        yield look.join(look.muted(f"{till.balance:,} − {till.total:,} = "), look.accent(left), look.muted(" left"))
        yield from map(look.info, till.advice())

    def _show_offers(self) -> None:
        state, game = self.state, OrkFudge.of(self.state)
        self.offers, self.traits.empty = None, ""
        for orders in (self.cart.items, ()) if self._who else ():
            try:
                self.offers = offers.Offers(state, self._spend(orders).quote(state))
                self.traits.empty = "No traits yet. Press n to give it one."
                break
            except Refused as refusal:
                self.traits.empty = str(refusal)
        if self.offers:
            self.traits.show(self.offers.rows(), self.offers.columns())
        else:
            self.traits.show({}, [Column()])
        self.sheet.border_title = content(self.item.name if self.item else state.name_of(self.ork) if self._who else "")
        sheet, orkum = game.sheet(self.ork), game.orkum_of(state, self.ork)
        counters = {f"EP in {orkum.title}": orkum.ep, "Trouble": sheet.trouble or None, "bonus": sheet.bonus or None}
        shown = " · ".join(f"{number:,} {name}" for name, number in counters.items() if number is not None)
        self.sheet.border_subtitle = content("" if self.item or not self._who else shown)
        self._show_detail()
        self.refresh_bindings()

    def _show_detail(self) -> None:
        self.detail.show(self.offers.detail(self.traits.key) if self.offers else [])

    def on_rows_moved(self, message: Rows.Moved) -> None:
        self._choose() if message.rows is self.purses else self._show_detail()

    def on_rows_clicked(self, message: Rows.Clicked) -> None:
        if message.rows is not self.cart.rows:
            self.action_enter()

    def on_cart_changed(self) -> None:
        self._show_offers()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        gm, item = self.seat.actor.is_gm, self.item
        sheet = OrkFudge.of(self.state).sheet("" if item else self.ork)
        return {
            **dict.fromkeys(("enter", "new", "gift"), self.offers is not None),
            "find": bool(self.offers and self.offers.traits),
            "buy": bool(self.cart.items),
            "trouble": gm and sheet.trouble > 0,
            "trade": sheet.bonus > 0,
            "item": gm and bool(self._who if parameters == (True,) else item),
            "remove": gm and item is not None and self.focused is self.purses,
        }.get(action, True)

    def _with(self, order: Order) -> tuple[Order, ...]:
        """Virtues go first, which is never dearer."""
        orders = (*self.cart.items, order)
        return tuple(sorted(orders, key=lambda each: not (isinstance(each, Raise) and each.trait in VIRTUE_IDS)))

    def _checked(self, order: Order) -> Order:
        self._spend(self._with(order)).quote(self.state)
        return order

    def _add(self, order: Order | None) -> None:
        if order:
            self.app.say("")
            self.cart.fill(self._with(self._checked(order)))
            self._show_offers()

    @flow
    async def action_enter(self) -> None:
        if self.focused is self.purses:
            self.set_focus(self.traits)
        elif self.focused is self.cart.rows:
            await self.cart.buy()
            self._show_offers()
        elif self.offers and (trait := self.offers.traits.get(self.traits.key or "")):
            if self.item:
                self._add(await self.app.ask(fana_forms.trait_form(self.state, self.item, self._checked, trait)))
            else:
                self._add(self.offers.order(trait))

    @flow
    async def action_find(self) -> None:
        traits = self.offers.traits if self.offers else {}
        if found := await self.app.ask(Pick("Which trait?", {id: [each.name] for id, each in traits.items()})):
            self.set_focus(self.traits)
            self.traits.go_to(found)

    @flow
    async def action_new(self) -> None:
        if self.offers:
            self._add(await self.app.ask(fana_forms.trait_form(self.state, self.offers.bearer, self._checked)))

    @flow
    async def action_gift(self) -> None:
        if self.offers:
            self._add(await self.app.ask(fana_forms.gift_form(self.offers.bearer, self._checked)))

    @flow
    async def action_buy(self) -> None:
        if await self.cart.buy():
            self.set_focus(self.purses)
        self._show_offers()

    @flow
    async def action_trouble(self) -> None:
        await self.app.ask(fana_forms.trouble_form(self.state, self.ork))

    @flow
    async def action_trade(self) -> None:
        await self.app.ask(fana_forms.trade_form(self.state, self.ork))

    @flow
    async def action_item(self, new: bool) -> None:
        await self.app.ask(fana_forms.item_form(self.state, self.ork, None if new else self.item))

    @flow
    async def action_remove(self) -> None:
        item = self.item
        if item and await confirmed(self.app, f"Remove {item.name}, with its Fana and its tales?", "Yes, remove it"):
            await self.app.perform(RemoveItem(item.id))

    def action_back(self) -> None:
        super().action_back() if self.focused is self.purses else self.set_focus(self.purses)
