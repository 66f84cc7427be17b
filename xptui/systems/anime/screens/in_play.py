"""Spending in the middle of a fight: a number and Enter, then Space for each further round."""

from collections.abc import Iterator

from xptui.common.numbers import whole
from xptui.common.refusal import Refused
from xptui.common.text import count
from xptui.core.seat import Outcome
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.systems.anime.commands.spending import EndEffects, SetHp, Spend
from xptui.systems.anime.rules.prices import MAX_QUANTITY, STAYING_UP
from xptui.systems.anime.screens.counter import Counter
from xptui.systems.anime.state import Effect
from xptui.systems.anime.state.offers import Offer, offer_of
from xptui.systems.anime.views.sheet import effect_line
from xptui.ui.bindings import keys
from xptui.ui.flow import flow
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.prose import Prose


class InPlay(Counter):
    BINDINGS = keys(
        "shop",
        ("enter", "choose", "spend", "Spend exp on this, for the points or rounds that are typed"),
        ("space", "again", "one more round", "Pay for one more round of the running effect marked ▸"),
        ("h", "hp", "HP", "Set this character's current HP"),
        ("e", "end", "end", "End this character's running effects"),
    )
    title = "In play"
    section = "in play"
    prompt = "Type how many, or / to search"

    def __init__(self) -> None:
        super().__init__()
        self.running = self.aside = Prose(classes="panel", title="Running")

    @property
    def effect(self) -> Effect | None:
        """The one that Space prolongs: that of the row under the cursor, or else the latest."""
        running = [each for each in self.sheet.under_way(self.shop.state.run) if each.per_round]
        pointed = [each for each in running if (each.item, each.target) == self.rows.key]
        return next(iter(pointed or running), None) if self.shop.may_shop else None

    def explain(self) -> Iterator[look.Text]:
        self.running.show(list(self._effects()) or [look.muted("What is paid for by the round stays here.")])
        if not (offer := self.offer):
            return
        if offer.obstacle:
            raise Refused(offer.obstacle + " Enter sets HP." * (offer.item in STAYING_UP))
        exp, unit = self.sheet.exp, offer.row.unit
        most = count(offer.price.most_for(exp), unit)
        if unit == "point" and not self.quantity():
            yield look.join(look.strong(offer.label), ": type how many points.")
            yield look.muted(f"{exp:,} exp buys {most}.")
            return
        quantity = self.how_many(offer)
        left = exp - offer.price.of(quantity)
        yield look.accent(offer.price.working(quantity, unit))
        if left < 0:
            yield look.bad(f"✗ {-left:,} short: {exp:,} exp buys {most}.")
        else:
            more = f", enough for {offer.price.most_for(left):,} more" if unit == "round" else ""
            yield f"Leaves {left:,} exp{more}."
        yield look.info(offer.row.note) if offer.row.note else look.muted(offer.label)

    def _effects(self) -> Iterator[look.Text]:
        state, marked = self.shop.state, self.effect
        for character in sorted(state.party, key=lambda each: each.id != self.character):
            effects = self.book.sheet(character.id).under_way(state.run)
            if effects:
                yield look.strong(character.name).truncate(self.app.size.width // 3, ellipsis=True)
            for effect in effects:
                yield look.join(look.accent("▸ ") if effect is marked else "· ", effect_line(effect))
                if effect.per_round and self.shop.may_shop_for(character.id):
                    yield from self._outlook(character.id, effect)

    def _outlook(self, character: str, effect: Effect) -> Iterator[look.Text]:
        sheet = self.book.sheet(character)
        try:
            price = offer_of(self.book, sheet, "in play", effect.item, effect.target).price
        except Refused:
            return
        more = price.most_for(sheet.exp)
        said = (
            f"  {price.exp:,} each · can pay {more:,} more"
            if more
            else f"  ✗ {price.exp - sheet.exp:,} short of another"
        )
        yield (look.muted if more > 1 else look.warn if more else look.bad)(said)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        applies = {
            "choose": self.offer is not None,
            "again": self.effect is not None,
            "hp": self.shop.may_shop,
            "end": self.shop.may_shop and bool(self.sheet.under_way(self.shop.state.run)),
        }
        return applies[action] if action in applies else super().check_action(action, parameters)

    @flow
    async def action_choose(self) -> None:
        offer = self.offer
        if offer is None:
            return
        quantity = self.how_many(offer)
        if offer.obstacle and offer.item in STAYING_UP:
            done = await self.app.ask(self._staying_up(offer, quantity))
        elif offer.row.unit == "point" and not self.quantity():
            self.detail.show([look.warn("Type how many points first, then press Enter.")])
            return
        else:
            done = await self._spend(offer.item, quantity, offer.target)
        if done:
            # Back to the commonest spend. It needs a number, so a second Enter buys nothing.
            self.action_clear()
            self.rows.jump(0)

    async def _spend(self, item: str, quantity: int, target: str) -> Outcome | None:
        """At the price on the screen, or not at all."""
        spend = Spend(self.character, item, quantity, target)
        return await self.app.perform(spend, self.app.seat.preview(spend))

    def _staying_up(self, offer: Offer, rounds: int) -> CommandForm:
        character = self.character

        def build(values: Values) -> Spend:
            quantity = whole(values["quantity"], "The number of rounds", 1, MAX_QUANTITY, "quantity")
            return Spend(character, offer.item, quantity, hp=values["hp"])

        fields = [self._hp_field(), Field("quantity", "Rounds", str(rounds))]
        return CommandForm(f"{self.shop.state.name_of(character)}: {offer.label}", fields, build)

    def _hp_field(self) -> Field:
        hp = self.sheet.hp
        note = f"of {hp.max}" if hp else "current/max, such as -5/30"
        return Field("hp", "HP now", str(hp.current) if hp else "", needed=True, note=lambda _: note)

    @flow
    async def action_again(self) -> None:
        if effect := self.effect:
            await self._spend(effect.item, 1, effect.target)

    def action_end(self) -> None:
        self.app.do(EndEffects(self.character))

    @flow
    async def action_hp(self) -> None:
        character = self.character
        name = self.shop.state.name_of(character)
        await self.app.ask(CommandForm(name, [self._hp_field()], lambda values: SetHp(character, values["hp"])))
