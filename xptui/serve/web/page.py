"""A page for a player's browser. It is made anew for each request, and knows nothing of HTTP."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar
from urllib.parse import urlencode

from xptui.common.refusal import Refused, require
from xptui.core.command import Command
from xptui.core.question import Changed
from xptui.core.seat import Attempt, Outcome, Preview, Seat
from xptui.core.sharing.shared_draft import SharedDraft
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.cart import Cart
from xptui.core.views.dialogs import FormView, PickView
from xptui.core.views.fields import Field, Values
from xptui.core.views.ledger_lines import outcome_line, preview_lines

T = TypeVar("T")

GONE = "That is no longer on this page."
_ANY_WIDTH = 1000


class Form(NamedTuple):
    """Shown in place of its page. What it reads is a command, which is previewed and carried out, or goes to `take`."""

    view: FormView[Any]
    button: str = "Save"
    take: Callable[[Any], object] | None = None
    explain: Callable[[Preview], Iterable[look.Text]] = preview_lines
    numbers: tuple[str, ...] = ()
    """The fields for which a phone offers only digits."""
    more: tuple[str, ...] = ()
    """The fields that are folded away."""


class Page:
    """Its template sees it as `page`. A button posts an action and a key, which `act` is given."""

    name: ClassVar[str]
    """In its address."""
    title: ClassVar[str]
    template: ClassVar[str]
    """A system's are `KEY/NAME.html`."""
    keeps: ClassVar[tuple[str, ...]] = ()
    """The parts of the query that its links and its buttons keep."""

    def __init__(self, seat: Seat, character: str, query: Values, posted: Values) -> None:
        self.seat, self.character, self.query, self.posted = seat, character, query, posted
        self.notice: look.Text = ""
        self.drafts: Sequence[SharedDraft[Any]] = ()
        """Those that it shows, and so must follow."""
        self.next = self.link()
        """Where the browser goes once an action is done."""
        self.open()

    def open(self) -> None:
        """Set up what the template and the actions need."""

    def act(self, action: str, key: str) -> None:
        raise Refused(GONE)

    def form(self, name: str, key: str) -> Form:
        """For a link made with `form=` and `key=`."""
        raise Refused(GONE)

    @property
    def state(self) -> State:
        return self.seat.state

    def link(self, page: str = "", **query: object) -> str:
        kept = {} if page else {name: self.query[name] for name in self.keeps if name in self.query}
        who = {"who": self.character} if self.character != self.seat.actor.first else {}
        return f"/{page or self.name}?{urlencode(who | kept | query)}".rstrip("?")

    def shown(self, command: Command) -> str:
        """For the button that carries a command out, so that it does so at these figures or not at all."""
        try:
            return digest(self.seat.preview(command).lines)
        except Refused:
            return ""

    def perform(self, command: Command) -> Outcome:
        preview = self.seat.preview(command)
        self.check_shown(digest(preview.lines))
        return self.run(self.seat.attempt(command, preview))

    def check_shown(self, now: str) -> None:
        if self.posted.get("shown", "") != now:
            raise Changed("The figures have changed. Check them, and confirm again.")

    def run(self, attempt: Attempt | Command) -> Outcome:
        outcome = self.seat.run(attempt)
        self.notice = outcome_line(outcome, _ANY_WIDTH)
        return outcome


class CartPage(Page):
    """With the actions of the `cart` macro."""

    cart: Cart[Any]

    def open_cart(self, cart: Cart[Any], buyer: str) -> None:
        self.cart, self.drafts = cart, [cart.shared]
        cart.open(buyer)

    @property
    def agreed(self) -> str:
        return digest(self.cart.agreed.lines) if self.cart.agreed else ""

    def act(self, action: str, key: str) -> None:
        cart = self.cart
        if action == "remove":
            # A line goes by what it orders, since its place may have changed.
            lines = [self.line_key(order) for order in cart.orders]
            require(key in lines, GONE)
            cart.remove(lines.index(key))
        elif action == "pay":
            attempt = cart.attempt()
            self.check_shown(self.agreed)
            self.run(attempt)
        else:
            super().act(action, key)

    def line_key(self, order: object) -> str:
        return digest(order)


class Tab(NamedTuple):
    """A place in the bar at the foot of a phone."""

    title: str
    icon: str
    """The `d` of an SVG path, drawn as a line in a square of 24."""
    pages: Sequence[type[Page]]
    waiting: Callable[[Seat, str], int] = lambda seat, character: 0
    """How many things wait there for a character."""


class SystemPages(NamedTuple):
    """A player has its tabs for each character who has a sheet in it."""

    tabs: Sequence[Tab] = ()
    templates: Path | None = None


Systems = Mapping[str, SystemPages]


def choosing(pick: PickView[T], label: str, command: Callable[[T], Command]) -> FormView[Command]:
    """A form of one list."""
    choices = {digest(each): each for each in pick.options}
    options = {key: " ".join(map(str, pick.options[each])) for key, each in choices.items()}
    first = digest(pick.at) if digest(pick.at) in choices else next(iter(choices), "")

    def read(values: Values) -> Command:
        require(values["choice"] in choices, GONE)
        return command(choices[values["choice"]])

    return FormView(pick.title, [Field("choice", label, first, options=options)], read)


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]
