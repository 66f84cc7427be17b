"""Placing rolls with the odds in view, rolling them, and what the dice did."""

from collections.abc import Iterator
from functools import lru_cache

from xptui.common.refusal import Refused, require
from xptui.core.views import look
from xptui.core.views.charts import Chart
from xptui.serve.web.page import GONE, Form, Page, digest
from xptui.systems.percentile.views import dice_grid, odds, results, waiting
from xptui.systems.percentile.views.drafts import Preference
from xptui.systems.percentile.views.grids import Grids
from xptui.systems.percentile.views.turn import saved_turn
from xptui.systems.percentile.views.worksheet import Worksheet, new_skill_form

_WISHES: dict[Preference, str] = {"favoured": "Favour", "pinned": "Pin", "left out": "Leave out"}


@lru_cache(maxsize=32)
def _chances_of(character: str) -> odds.Chances:
    """Kept from one request to the next, so that a tap works out the odds of one skill."""
    return odds.Chances()


class DicePage(Page):
    """It shows the latest dice, until `after` names their entry."""

    name, title, template = "dice", "Dice", "percentile/dice.html"
    keeps = ("after", "run", "pool")

    def open(self) -> None:
        self.grids, self.chances, self.wishes = Grids(self.seat), _chances_of(self.character), _WISHES
        self.drafts = [self.grids.shared]
        self.batches = [each for each in waiting.batches(self.state, self.seat.actor) if each[0] == self.character]
        self.entry, rolled = results.latest_rolls(self.seat.ledger, self.character) or (0, None)
        self.rolled = None if self.batches and self.query.get("after") == str(self.entry) else rolled
        self.work: Worksheet | None = None
        if self.batches and not self.rolled:
            batch = next((each for each in self.batches if str(each.run) == self.query.get("run")), self.batches[0])
            self.work, self.closed = self.grids.open(batch), self.grids.why_closed(batch)
            pools = self.work.pools
            first = next((each for each in pools if each != "training"), "training")
            self.pool = self.query["pool"] if self.query.get("pool") in pools else first

    def act(self, action: str, key: str) -> None:
        if not (work := self.work):
            raise Refused("Those rolls have been made." if self.rolled else GONE)
        if action == "roll":
            self.check_shown(self.placed)
            self.notice = look.join(*map(look.warn, self.seat.run(self.grids.attempt(work)).remarks), gap=" ")
            return
        if action == "suggest":
            work.take(work.suggestion())
            self.notice = dice_grid.after_suggesting(work, self.seat.actor, long=False)
        else:
            self._change(work, action, key)
        self.grids.keep(work)

    def _change(self, work: Worksheet, action: str, id: str) -> None:
        require(id in work.placings, GONE)
        rolls = dice_grid.placed(work, id, self.pool)
        if action == "more":
            work.place(id, self.pool, rolls + 1)
        elif action == "fewer" and rolls:
            work.place(id, self.pool, rolls - 1)
        elif action == "fewer":
            work.clear(id, self.pool)
        for wish, label in _WISHES.items():
            if action == label.split()[0]:
                work.toggle_preference(id, wish)

    def form(self, name: str, key: str) -> Form:
        if not (work := self.work):
            raise Refused(GONE)
        return Form(new_skill_form(self.state, work), "Add it", lambda _: self.grids.keep(work))

    @property
    def placed(self) -> str:
        return digest(self.work.command) if self.work else ""

    def skills(self, work: Worksheet) -> Iterator[tuple[str, dice_grid.SkillCells, int, Chart | None]]:
        if job := self.chances.missing(work):
            job()
        for id in work.placings:
            known = self.chances.of(work, id)
            cells = dice_grid.cells(work, self.chances, id)
            yield id, cells, dice_grid.placed(work, id, self.pool), odds.spread(known) if known else None

    views = dice_grid
    turn = staticmethod(saved_turn)
    dice_line = staticmethod(results.dice_line)
    show_expected = staticmethod(odds.show_expected)
