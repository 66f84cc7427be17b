"""What the whole party has bought and not yet earned."""

from collections.abc import Iterator

from xptui.common.numbers import whole
from xptui.common.text import count
from xptui.core.calendar import MAX_DAYS
from xptui.core.state import Character
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.anime.commands.pending import Cancel, MarkEarned, pending
from xptui.systems.anime.rules.rating import MAX_VALUE
from xptui.systems.anime.screens.pane import Pane
from xptui.systems.anime.state import Trait
from xptui.ui.bindings import keys
from xptui.ui.flow import flow
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.rows import Rows

_COLUMNS = (
    Column("Who", 14, grow=1, most=30),
    Column("What", 16, grow=1, most=34),
    Column("Value", 10, right=True),
    Column("Left", 4, right=True),
    Column(" To earn it", 21, grow=1, spare=1, most=26),
    Column("Paid", 5, right=True),
)


class Pending(Pane):
    BINDINGS = keys(
        "shop",
        ("enter", "choose", "mark done", "Mark points as trained, or a solo quest as done"),
        ("delete", "cancel", "refund", "Cancel this, and refund what was paid"),
    )
    title = "Pending"
    personal = False

    def __init__(self) -> None:
        super().__init__(Rows(*_COLUMNS))
        self.waiting: dict[tuple[str, str], tuple[Character, Trait]] = {}
        self._seen: dict[tuple[str, str], tuple[Character, Trait]] = {}

    def arrive(self) -> None:
        """Point at what the chosen character has just bought, or else at anything of theirs."""
        own = [key for key in self.rows.keys if key[0] == self.character]
        if keys := [key for key in own if self._seen.get(key) != self.waiting[key]] or own:
            self.rows.jump(self.rows.keys.index(keys[-1]))
        self._seen = self.waiting

    def fill(self) -> None:
        self.waiting = {(who.id, trait.id): (who, trait) for who, trait in pending(self.shop.state)}
        labels = {key: f"{who.name} {trait.name} {trait.activity}" for key, (who, trait) in self.waiting.items()}
        self.rows.empty = "Nothing matches." if labels else "Nothing is pending. Press ← to buy something for good."
        self.rows.show_lazily(self.matching(labels), lambda key: _row(*self.waiting[key]))

    def explain(self) -> Iterator[look.Text]:
        if self.rows.key is None:
            return
        who, trait = self.waiting[self.rows.key]
        left = "a solo quest" if trait.quest else f"{count(trait.rating.untrained, 'point')} to earn: {trait.activity}"
        yield look.join(look.strong(who.name), f"{trait.name} ({trait.kind}) has {left}.", gap=" · ")
        lots = " + ".join(f"{lot.points:,} × {lot.price:,}" for lot in trait.rating.lots)
        yield look.muted(f"Cancelling refunds {f'{lots} = ' if lots else ''}{trait.paid:,} exp.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("choose", "cancel"):
            return self.app.seat.actor.is_gm and self.rows.key is not None
        return super().check_action(action, parameters)

    @flow
    async def action_choose(self) -> None:
        who, trait = self.waiting[self.rows.key or ("", "")]

        def build(values: Values) -> MarkEarned:
            days = whole(values["days"] or "0", "The number of days", 0, MAX_DAYS, "days")
            return MarkEarned(who.id, trait.id, _points(values), days)

        days = Field("days", "Days it took", placeholder="optional", note=lambda _: "the calendar does not move")
        title = f"{who.name}: {trait.name}, {trait.activity}"
        if await self.app.ask(CommandForm(title, [*self._points_field(trait, "Points trained"), days], build)):
            self.action_clear()

    @flow
    async def action_cancel(self) -> None:
        who, trait = self.waiting[self.rows.key or ("", "")]
        fields = self._points_field(trait, "Points to cancel")
        if not fields:
            await self.app.perform(Cancel(who.id, trait.id))
        elif await self.app.ask(
            CommandForm(f"{who.name}: {trait.name}", fields, lambda values: Cancel(who.id, trait.id, _points(values)))
        ):
            self.action_clear()

    def _points_field(self, trait: Trait, label: str) -> list[Field]:
        left = trait.rating.untrained
        value = str(self.quantity() or left)
        return [Field("points", label, value, needed=True, note=lambda _: f"of {left:,}")] if left > 1 else []


def _points(values: Values) -> int | None:
    return whole(values["points"], "The number of points", 1, MAX_VALUE, "points") if "points" in values else None


def _row(who: Character, trait: Trait) -> Row:
    left = look.strong(f"{trait.rating.untrained:,}") if trait.rating.untrained else ""
    return [
        who.name,
        trait.name,
        look.info(trait.value_text),
        left,
        f" {trait.activity}",
        look.muted(f"{trait.paid:,}"),
    ]
