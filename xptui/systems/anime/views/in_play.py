"""Spending in the middle of a fight, and the effects that are paid for by the round."""

from collections.abc import Iterator

from xptui.common.key_names import key_for
from xptui.common.numbers import whole
from xptui.common.refusal import Refused
from xptui.common.signed import as_typed, changed_by, is_signed
from xptui.common.text import count
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.systems.anime.commands.spending import SetHp, Spend
from xptui.systems.anime.rules.prices import MAX_QUANTITY, STAYING_UP
from xptui.systems.anime.state import Effect, Sheet
from xptui.systems.anime.state.offers import Offer, offer_of
from xptui.systems.anime.views.sheet import effect_line
from xptui.systems.anime.views.shop import COSTS, NAME, Key, OffersPage


class InPlay(OffersPage):
    title = "In play"
    section = "in play"
    columns = (NAME, *COSTS)

    @property
    def effects(self) -> list[Effect]:
        return self.sheet.under_way(self.seat.state.run) if self.may_shop else []

    def to_prolong(self, key: Key | None) -> Effect | None:
        """The effect of this row, or else the latest."""
        running = [each for each in self.effects if each.per_round]
        return next((each for each in running if (each.item, each.target) == key), running[0] if running else None)

    def needs_quantity(self, offer: Offer) -> bool:
        return offer.row.unit == "point" and not self.quantity()

    def needs_hp(self, offer: Offer) -> bool:
        return bool(offer.obstacle) and offer.item in STAYING_UP

    def spend(self, offer: Offer) -> Spend:
        return Spend(self.character, offer.item, self.how_many(offer), offer.target)

    def explain(self, key: Key | None) -> Iterator[look.Text]:
        if not (offer := self.offers.get(key)):
            return
        if offer.obstacle:
            raise Refused(offer.obstacle + f" {key_for('shop.choose', 'Enter')} sets HP." * self.needs_hp(offer))
        exp, unit = self.sheet.exp, offer.row.unit
        most = count(offer.price.most_for(exp), unit)
        if self.needs_quantity(offer):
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

    def running(self, key: Key | None, name_width: int) -> Iterator[look.Text]:
        """The whole party's effects, the chosen character's first."""
        state, marked = self.seat.state, self.to_prolong(key)
        for character in sorted(state.party, key=lambda each: each.id != self.character):
            sheet = self.game.sheet(character.id)
            if effects := sheet.under_way(state.run):
                yield look.strong(character.name).truncate(name_width, ellipsis=True)
            for effect in effects:
                yield look.join(look.accent("▸ ") if effect is marked else "· ", effect_line(effect))
                if effect.per_round and self.seat.actor.runs(character.id):
                    yield from self._rounds_left(sheet, effect)

    def _rounds_left(self, sheet: Sheet, effect: Effect) -> Iterator[look.Text]:
        try:
            price = offer_of(self.game, sheet, "in play", effect.item, effect.target).price
        except Refused:
            return
        if more := price.most_for(sheet.exp):
            yield (look.muted if more > 1 else look.warn)(f"  {price.exp:,} each · can pay {more:,} more")
        else:
            yield look.bad(f"  ✗ {price.exp - sheet.exp:,} short of another")

    def staying_up_form(self, offer: Offer) -> FormView[Spend]:
        character = self.character

        def build(values: Values) -> Spend:
            quantity = whole(values["quantity"], "The number of rounds", 1, MAX_QUANTITY, "quantity")
            return Spend(character, offer.item, quantity, hp=values["hp"])

        fields = [self._hp_field(), Field("quantity", "Rounds", str(self.how_many(offer)))]
        return FormView(f"{self.name}: {offer.label}", fields, build)

    def hp_form(self) -> FormView[SetHp]:
        character = self.character
        return FormView(self.name, [self._hp_field()], lambda values: SetHp(character, values["hp"]))

    def _hp_field(self) -> Field:
        """The command reads the sign, so that damage from two people at once adds up."""
        character = self.character

        def note(typed: str) -> str:
            if not (hp := self.game.sheet(character).hp):
                return "current/max, such as -5/30"
            return (
                f"{hp.current} → {changed_by(str(hp.current), typed)} of {hp.max}"
                if is_signed(typed)
                else f"of {hp.max}"
            )

        value = as_typed(str(self.sheet.hp.current)) if self.sheet.hp else ""
        hint = "-7 is damage and +3 heals. 12 or =-5 sets it." if value else ""
        return Field("hp", "HP now", value, hint, needed=True, note=note, change=None)
