"""The keys of each of the shop's five pages."""

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused
from xptui.core.seat import Outcome
from xptui.core.views import look
from xptui.systems.anime.commands.price_list import RestoreRow
from xptui.systems.anime.commands.spending import EndEffects, Spend
from xptui.systems.anime.screens.pane import Pane
from xptui.systems.anime.views.account import Account, Posting, posting_row
from xptui.systems.anime.views.for_good import ForGood
from xptui.systems.anime.views.in_play import InPlay
from xptui.systems.anime.views.pending import Pending
from xptui.systems.anime.views.prices import NEW_ROW, Prices, new_row_form, row_form
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.flow import in_background
from xptui.ui.widgets.cart import CartPanel
from xptui.ui.widgets.form import CommandForm, Form
from xptui.ui.widgets.lazy_rows import LazyRows
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows


class InPlayPane(Pane[InPlay]):
    BINDINGS = keys(
        "shop",
        ("enter", "choose", "spend", "Spend exp on this, for the points or rounds that are typed"),
        ("space", "again", "one more round", "Pay for one more round of the running effect marked ▸"),
        ("h", "hp", "HP", "Set this character's current HP"),
        ("e", "end", "end", "End this character's running effects"),
    )
    wide = False

    def __init__(self, page: InPlay, party: Rows[str]) -> None:
        super().__init__(page, party)
        self.running = self.aside = Prose(classes="panel", title="Running")

    def show_detail(self) -> None:
        effects = list(self.page.running(self.rows.key, self.app.size.width // 3))
        self.running.show(effects or [look.muted("What is paid for by the round stays here.")])
        super().show_detail()

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield from super().conditions(parameters)
        page, key = self.page, self.rows.key
        yield "choose again hp end", page.may_shop, "Only their player and the GM act for this character."
        yield "choose", key, f"Nothing matches. {key_for('shop.clear', 'Esc')} clears the search."
        yield (
            "again",
            page.to_prolong(key),
            f"Nothing is running by the round. {key_for('shop.choose', 'Enter')} starts an effect.",
        )
        yield "end", page.effects, "No effect is running."

    async def action_choose(self) -> None:
        page = self.page
        if not (offer := page.offers.get(self.rows.key)):
            return
        if page.needs_hp(offer):
            done = await self.app.ask(CommandForm(*page.staying_up_form(offer)))
        elif page.needs_quantity(offer):
            self.detail.show([look.warn(f"Type how many points first, then press {key_for('shop.choose', 'Enter')}.")])
            return
        else:
            done = await self._pay(page.spend(offer))
        if done:
            # Back to the commonest spend. It needs a number, so a second Enter buys nothing.
            self.action_clear()
            self.rows.jump(0)

    async def _pay(self, spend: Spend) -> Outcome | None:
        """At the price on the screen, or not at all."""
        return await self.app.perform(spend, self.app.seat.preview(spend))

    async def action_again(self) -> None:
        if effect := self.page.to_prolong(self.rows.key):
            await self._pay(Spend(self.page.character, effect.item, 1, effect.target))

    def action_end(self) -> None:
        self.app.do(EndEffects(self.page.character))

    async def action_hp(self) -> None:
        await self.app.ask(CommandForm(*self.page.hp_form()))


class ForGoodPane(Pane[ForGood]):
    BINDINGS = keys(
        "shop",
        ("enter", "choose", "add", "Put this in the cart, for the points that are typed"),
        ("p", "buy", "pay", "Pay for all that is in the cart, as one entry"),
        ("delete,backspace", "remove", "take out", "Take this out of the cart, or else the cart's last line"),
    )
    wide = False

    def __init__(self, page: ForGood, party: Rows[str]) -> None:
        super().__init__(page, party)
        self.cart_panel = self.aside = CartPanel(page.cart)
        self.cart_panel.rows.can_focus = False

    def show(self) -> None:
        self.page.cart.open(self.page.character)
        self.cart_panel.show()
        super().show()

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield from super().conditions(parameters)
        yield (
            "buy remove",
            self.page.cart.orders,
            f"The cart is empty. {key_for('shop.choose', 'Enter')} puts something in it.",
        )
        yield "choose", self.rows.key is not None, "There is nothing here to buy."

    async def action_choose(self) -> None:
        page = self.page
        if offer := page.offers.get(self.rows.key):
            order = await self.app.ask(Form(*page.naming_form(offer))) if offer.needs_name else page.order(offer)
            if order:
                page.cart.add(order)
                self.action_clear()

    def action_remove(self) -> None:
        self.page.cart.take_out(self.rows.key)
        self.show()

    async def action_buy(self) -> None:
        try:
            await self.cart_panel.buy()
        finally:
            self.show()


class PendingPane(Pane[Pending]):
    BINDINGS = keys(
        "shop",
        ("enter", "choose", "mark done", "Mark points as trained, or a solo quest as done"),
        ("delete", "cancel", "refund", "Cancel this, and refund what was paid"),
    )
    _seen = Pending.waiting

    def arrive(self) -> None:
        """Point at what the chosen character has just bought, or else at anything of theirs."""
        page = self.page
        own = [key for key in self.rows.keys if key[0] == page.character]
        if keys := [key for key in own if self._seen.get(key) != page.waiting[key]] or own:
            self.rows.go_to(keys[-1])
        self._seen = page.waiting

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield from super().conditions(parameters)
        yield "choose cancel", self.app.seat.actor.is_gm, GM_ONLY
        yield "choose cancel", self.rows.key is not None, "Nothing is pending here."

    async def action_choose(self) -> None:
        if await self.app.ask(CommandForm(*self.page.earned_form(self.rows.key))):
            self.action_clear()

    async def action_cancel(self) -> None:
        form = self.page.cancel_form(self.rows.key)
        if not form.fields:
            await self.app.perform(form.read({}))
        elif await self.app.ask(CommandForm(*form)):
            self.action_clear()


class AccountPane(Pane[Account]):
    def __init__(self, page: Account, party: Rows[str]) -> None:
        self.postings: LazyRows[Posting] = LazyRows(*page.columns)
        super().__init__(page, party, self.postings)

    def fill(self) -> None:
        page = self.page
        postings, asked = page.postings(), (page.character, page.typed)

        def found(matches: list[Posting] | Refused) -> None:
            if asked == (self.page.character, self.page.typed) and not isinstance(matches, Refused):
                self.say_if_empty(page.empty)
                self.postings.draw_from(iter(matches), posting_row)
                self.show_detail()

        if page.typed and page.may_shop:
            in_background(self, lambda: list(postings), found)
        else:
            self.say_if_empty(page.empty)
            self.postings.draw_from(postings, posting_row)


class PricesPane(Pane[Prices]):
    BINDINGS = keys(
        "shop",
        ("enter", "choose", "change", "Change this price or range"),
        ("n", "new", "new row", "Add a row of the campaign's own"),
        ("delete", "restore", "reset", "Go back to the printed price, or remove a row of the campaign's own"),
    )

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield from super().conditions(parameters)
        yield "choose new restore", self.app.seat.actor.is_gm, GM_ONLY
        yield "choose", self.rows.key is not None, f"Nothing matches. {key_for('shop.clear', 'Esc')} clears the search."
        yield "restore", self.rows.key in self.page.game.rows, "This row is as it is printed."

    async def action_choose(self) -> None:
        if await self.app.ask(CommandForm(*row_form(self.page.game.catalogue[self.rows.key or ""]))):
            self.action_clear()

    async def action_new(self) -> None:
        if section := await self.app.ask(Pick(*NEW_ROW)):
            known = set(self.page.game.rows)
            if await self.app.ask(CommandForm(*new_row_form(section))):
                self.action_clear()
                self.rows.go_to(next(iter(self.page.game.rows.keys() - known), None))

    def action_restore(self) -> None:
        self.app.do(RestoreRow(self.rows.key or ""))
