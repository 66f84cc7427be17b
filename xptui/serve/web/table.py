"""The table's page, which is drawn once for all who watch it."""

import asyncio
from collections.abc import Callable

from jinja2 import Environment
from markupsafe import Markup

from xptui.core.campaign import Campaign
from xptui.core.views.table import table_at, table_view
from xptui.core.views.turn_order import TurnOrder

_LATEST = 12


class Table:
    def __init__(self, campaign: Campaign, templates: Environment, changed: Callable[[], object]) -> None:
        self._seat, self._templates, self._changed = table_at(campaign), templates, changed
        self._order = TurnOrder(self._seat)
        self._turn, _ = self._order.now()
        self._timer: asyncio.TimerHandle | None = None
        self._drawn: tuple[object, object, Markup] | None = None

    def follow(self) -> None:
        """Call it when the ledger or the live turn has changed."""
        self.stop()
        turn, seconds = self._order.now()
        if seconds:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.follow)
        if turn != self._turn:
            self._turn = turn
            self._changed()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def html(self) -> Markup:
        state, turn = self._seat.state, self._turn
        if not (self._drawn and self._drawn[0] is state and self._drawn[1] is turn):
            view = table_view(self._seat, turn, _LATEST)
            self._drawn = state, turn, Markup(self._templates.get_template("board.html").render(view=view))
        return self._drawn[2]
