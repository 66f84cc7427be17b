"""An award at any time: what it is, who gets it, and how much."""

from collections.abc import Iterator
from typing import NamedTuple

from xptui.common.refusal import require
from xptui.core.awards import Award, read_amount, reward_of
from xptui.core.registry import SYSTEMS, systems_of
from xptui.core.reward import Deed
from xptui.core.seat import Preview, Seat
from xptui.core.views import look
from xptui.core.views.dialogs import FormView, PickView
from xptui.core.views.fields import Field, Values, before_and_after, ticked
from xptui.core.views.help import Rules
from xptui.core.views.ledger_lines import notes
from xptui.core.views.lists import Column
from xptui.core.views.registry import SYSTEM_VIEWS

_ALL, _SEVERAL = "all", "several"
_LAST_SYSTEM = "award-system"


class Choice(NamedTuple):
    system: str
    deed: Deed


def choices(seat: Seat) -> PickView[Choice]:
    """One row for each system, or for each of its deeds. The cursor is on the system that was chosen last."""
    state = seat.state
    require(state.party, "There is no one to award. Add a character on the roster first.")
    rewards = {each.key: reward for each in systems_of(state) if (reward := each.reward())}
    require(rewards, "No system in this campaign has anything to award.")
    options = {}
    # Deeds come first, so that a few letters find one before they find a system.
    for key in sorted(rewards, key=lambda key: (not state.in_play(key), not rewards[key].deeds(state))):
        reward = rewards[key]
        for deed in reward.deeds(state) or [Deed("", f"{SYSTEMS(key).title} {reward.unit}", for_all=True)]:
            rate = f"{deed.rate} {reward.unit}" if deed.key else deed.rate
            options[Choice(key, deed)] = (deed.label, look.info(rate) if deed.key else look.muted(rate))
    last = seat.draft(_LAST_SYSTEM, str)
    at = next((each for each in options if each.system == last), None)
    return PickView("Award", options, [Column(grow=1), Column(width=19, right=True)], at)


class QuickAward:
    def __init__(self, seat: Seat, choice: Choice) -> None:
        self._seat, (self._system, self._deed) = seat, choice
        self._reward = reward_of(seat.state, self._system)
        seat.keep_draft(_LAST_SYSTEM, self._system)

    @property
    def rules(self) -> Rules:
        split = "Each gets the same whole number. What is left over is shown, and goes to no one."
        steps = SYSTEM_VIEWS(self._system).award_steps()
        return (("A split award", split), *(rule for step in steps for rule in step.rules))

    def whom(self, proposed: str | None) -> PickView[str]:
        state, reward = self._seat.state, self._reward
        people = {_ALL: ("All present", look.muted(f"{len(state.present)} of {len(state.party)}"))}
        for each in state.party:
            held = reward.show(reward.held(state, each.id))
            people[each.id] = (each.name, look.muted(f"{'absent, ' * each.absent}{held}"))
        people[_SEVERAL] = ("Several…", look.muted(""))
        columns = [Column(grow=1), Column(width=24, right=True)]
        return PickView(f"{self._deed.label}: who?", people, columns, _ALL if self._deed.for_all else proposed)

    def form(self, who: str) -> FormView[Award]:
        state, deed, unit = self._seat.state, self._deed, self._reward.unit
        party = {each.id: each.name for each in state.party}
        chosen = tuple(each.id for each in state.present) if who == _ALL else (who,)
        limits = f"the range is {deed.rate}" if deed.key else ""
        seen = "optional; the players see it" if deed.key else "the players see it"
        fields = [
            Field(
                "amount",
                unit[0].upper() + unit[1:],
                str(deed.offered or ""),
                needed=True,
                confirms=True,
                note=lambda _: limits,
            ),
            Field("reason", "Reason", needed=not deed.key, confirms=True, placeholder=seen),
        ]
        if who == _SEVERAL:
            fields.insert(0, Field("characters", "Who", options=party, many=True, needed=True))
        if who in (_ALL, _SEVERAL):
            fields.append(Field("split", "That is", options={"": "for each", "yes": "a total to split"}))

        def build(values: Values) -> Award:
            characters = ticked(values["characters"]) if who == _SEVERAL else chosen
            split = bool(values.get("split"))
            amount = read_amount(values["amount"], self._reward, split)
            return Award(self._system, characters, amount, values["reason"], deed.key, split)

        return FormView(deed.label, fields, build, [look.muted(deed.note)] if deed.note else ())

    def explain(self, preview: Preview) -> Iterator[look.Text]:
        """The remainder comes first, where no party is too large for it to be seen."""
        yield from notes(preview)
        for named in preview.lines:
            id = named.line.character or ""
            before, after = (f"{self._reward.held(each, id):,}" for each in (self._seat.state, preview.state))
            yield look.join(look.strong(named.name), named.line.text, before_and_after("", before, after), gap=" ")
