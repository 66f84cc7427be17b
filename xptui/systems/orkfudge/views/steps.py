"""OrkFUDGE's step in the award wizard: the last chance to note the run's deeds."""

from collections.abc import Sequence

from xptui.common.refusal import require
from xptui.common.text import alphabetical, count, listed
from xptui.core.command import Command
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values, ticked
from xptui.core.views.wizard_step import Step
from xptui.systems.orkfudge.commands.deeds import MAX_DEED, JotDeed
from xptui.systems.orkfudge.state import OrkFudge, tellers
from xptui.systems.orkfudge.state.tale import Tale
from xptui.systems.orkfudge.views.help import DEEDS


class Deeds(Step):
    title = "Deeds"
    rules = DEEDS
    with_departed = True

    def intro(self, state: State, present: Sequence[Character]) -> Sequence[look.Text]:
        played = tuple(each.id for each in present)
        deeds = [each for each in OrkFudge.of(state).tale(state, state.run).deeds.values() if not each.item]
        by = tellers.teller_of(state, Tale(state.run, played))
        teller = f"{state.name_of(by.id)} tells" if by else "A Tala tells"
        lines: list[look.Text] = [f"{count(len(deeds), 'deed')} jotted. {teller} the tale when the next run starts."]
        doers = {each.character for each in deeds}
        if by and not by.npc and (idle := [each.name for each in present if each.id not in (*doers, by.id)]):
            lines.append(look.warn(f"None was jotted for {listed(idle, 'or')}. Unless each gets one, the share is 0."))
        if away := sorted(map(state.name_of, doers - set(played)), key=alphabetical):
            lines.append(look.warn(f"There will be no roll for {listed(away)}, marked absent."))
        return [*lines, look.muted("Add any that were missed, with a semicolon between two.")]

    def fields(self, state: State, present: Sequence[Character]) -> Sequence[Field]:
        deeds = [each for each in OrkFudge.of(state).tale(state, state.run).deeds.values() if not each.item]
        fields = []
        for each in present:
            done = [deed.what for deed in deeds if deed.character == each.id]
            so_far = f"{len(done)} so far: {'; '.join(done)}" if done else "none so far"
            fields.append(Field(f"deeds.{each.id}", each.name, placeholder=so_far))
        if len(present) < 2:
            return fields
        orks = {each.id: each.name for each in present}
        return [
            *fields,
            Field("deeds.together", "Several orks", placeholder="a deed that is a roll for each"),
            Field("deeds.doers", "  who", ",".join(orks), "Space ticks or clears.", orks, many=True),
        ]

    def awards(self, values: Values, state: State, present: Sequence[Character]) -> Sequence[Command]:
        deeds = []
        doers = {f"deeds.{each.id}": [each.id] for each in present}
        doers["deeds.together"] = [each.id for each in present if each.id in ticked(values.get("deeds.doers", ""))]
        for key, orks in doers.items():
            for what in filter(None, map(str.strip, values.get(key, "").split(";"))):
                require(orks, "Tick the orks who did it.", "deeds.doers")
                require(len(what) <= MAX_DEED, f"A deed has at most {MAX_DEED} characters; this has {len(what)}.", key)
                deeds.append(JotDeed(orks[0], what, run=state.run, others=tuple(orks[1:])))
        return deeds
