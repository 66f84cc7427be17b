"""Spending a level's DP."""

from xptui.common.refusal import require
from xptui.core.command import Command
from xptui.serve.web.page import GONE, CartPage, Form
from xptui.systems.spacemaster.views.development import DevelopmentCart
from xptui.systems.spacemaster.views.sheet import course_line, to_next_level


class DevelopmentPage(CartPage):
    name, title, template = "development", "Development", "spacemaster/development.html"
    cart: DevelopmentCart

    def open(self) -> None:
        self.open_cart(DevelopmentCart(self.seat), self.character)
        sheet = self.cart.sheet
        course = course_line(sheet, sheet.course, self.state.day) if sheet.course else ""
        self.progress = [to_next_level(sheet.xp, 20), course]

    @property
    def finish(self) -> Command:
        """A level on which nothing is bought."""
        return self.cart.command(())

    def act(self, action: str, key: str) -> None:
        if action in ("more", "fewer"):
            require(key in self.cart.keys, GONE)
            self.cart.more(key, 1 if action == "more" else -1)
        elif action == "finish":
            self.perform(self.finish)
        else:
            super().act(action, key)

    def form(self, name: str, key: str) -> Form:
        return Form(self.cart.cost_form(key if key in self.cart.keys else None), "Add to the cart", self.cart.put)
