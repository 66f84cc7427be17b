"""The shop: spending in a fight, buying for good, and the account."""

from collections.abc import Iterable
from itertools import islice

from xptui.common.refusal import Refused
from xptui.core.seat import Preview
from xptui.core.views import look
from xptui.core.views.ledger_lines import notes
from xptui.core.views.lists import Row
from xptui.serve.web.page import GONE, CartPage, Form, Page
from xptui.systems.anime.commands.fighting import PayRound
from xptui.systems.anime.commands.spending import EndEffects
from xptui.systems.anime.state import Anime
from xptui.systems.anime.state.offers import Offer
from xptui.systems.anime.views.account import Account, Posting
from xptui.systems.anime.views.fight import Fight
from xptui.systems.anime.views.for_good import ForGood
from xptui.systems.anime.views.in_play import InPlay
from xptui.systems.anime.views.pending import Pending
from xptui.systems.anime.views.sheet import effect_line
from xptui.systems.anime.views.shop import OffersPage

_POSTINGS = 100


class Listed:
    """A page's offers, each by a key that fits in a link."""

    def __init__(self, view: OffersPage) -> None:
        keys, row, _ = view.listing()
        self._offers = {" ".join(key): view.offers[key] for key in keys}
        self.rows: list[tuple[str, Offer, Row]] = [(" ".join(key), view.offers[key], row(key)) for key in keys]

    def __getitem__(self, key: str) -> Offer:
        if key not in self._offers:
            raise Refused(GONE)
        return self._offers[key]


class InPlayPage(Page):
    name, title, template = "in-play", InPlay.title, "anime/in_play.html"

    def open(self) -> None:
        self.view, self.fight = InPlay(self.seat, self.character), Fight(self.seat, self.character)
        self.offers = Listed(self.view)
        self.effects = {f"{each.item} {each.target}": effect_line(each) for each in self.view.effects}
        self.next_round = PayRound((self.character,))

    def act(self, action: str, key: str) -> None:
        if action == "round":
            self.perform(self.next_round)
        elif action == "end" and key in self.effects:
            self.run(EndEffects(self.character, *key.split(" ", 1)))
        else:
            super().act(action, key)

    def form(self, name: str, key: str) -> Form:
        if name == "hp":
            return Form(self.view.hp_form())
        offer = self.offers[key]
        view = self.view.staying_up_form(offer) if self.view.needs_hp(offer) else self.fight.points_form(offer)
        return Form(view, "Spend", explain=self._cost, numbers=("quantity",))

    def _cost(self, preview: Preview) -> Iterable[look.Text]:
        yield from (look.accent(step) for each in preview.lines for step in each.line.working)
        yield f"Leaves {Anime.of(preview.state).sheet(self.character).exp:,} of {self.view.sheet.exp:,} exp."
        yield from notes(preview)


class ForGoodPage(CartPage):
    name, title, template = "for-good", ForGood.title, "anime/for_good.html"

    def open(self) -> None:
        self.view = ForGood(self.seat, self.character)
        self.open_cart(self.view.cart, self.character)
        self.offers = Listed(self.view)

    def act(self, action: str, key: str) -> None:
        if action == "add":
            self.view.cart.add(self.view.order(self.offers[key]))
        else:
            super().act(action, key)

    def form(self, name: str, key: str) -> Form:
        if name == "goal":
            return Form(self.view.goal_form(None), numbers=("exp",))
        view = self.view.naming_form(self.offers[key])
        return Form(view, "Add to the cart", self.view.cart.add, numbers=("quantity", "price"))


class AccountPage(Page):
    name, title, template = "account", Account.title, "anime/account.html"

    def open(self) -> None:
        self.view, pending = Account(self.seat, self.character), Pending(self.seat)
        self.postings: list[Posting] = list(islice(self.view.postings(), _POSTINGS))
        keys, row, _ = pending.listing()
        self.pending = [row(key) for key in keys if key[0] == self.character]
