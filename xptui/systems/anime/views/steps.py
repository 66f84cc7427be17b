"""The anime system's step in the award wizard."""

from collections.abc import Sequence
from functools import partial

from xptui.common.refusal import Refused
from xptui.core.command import Command
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.wizard_step import Step
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.rules.awards import range_objection
from xptui.systems.anime.rules.catalogue import PRINTED, Row
from xptui.systems.anime.state import Anime
from xptui.systems.anime.views.help import AWARDS
from xptui.systems.anime.views.shorthand import Jotted, read_awards

_HINT = "Such as: role 30, silly; 8: brought the map. The default is mid-range."
_SHORT = {"role-playing": "role-playing", "risk": "risked life", "bad-power": "Bad Thing"}
"""Where a printed deed's key, with a space for its hyphen, would not do."""


def short_name(deed: Row) -> str:
    """Typing it names the deed."""
    return _SHORT.get(deed.key, deed.key.replace("-", " ")) if deed.key in PRINTED else deed.label


class Exp(Step):
    title = "Exp"
    rules = AWARDS

    def intro(self, state: State, present: Sequence[Character]) -> Sequence[look.Text]:
        return [look.join(*map(_cell, Anime.of(state).deeds), gap=" ")]

    def fields(self, state: State, present: Sequence[Character]) -> Sequence[Field]:
        note = partial(_note, Anime.of(state).deeds)
        labels = {"all": "Everyone present"} | {each.id: each.name for each in present}
        return [Field(f"exp.{id}", label, hint=_HINT, note=note, width=22) for id, label in labels.items()]

    def awards(self, values: Values, state: State, present: Sequence[Character]) -> Sequence[Command]:
        groups = {"all": tuple(each.id for each in present)} | {each.id: (each.id,) for each in present}
        commands = []
        for id, characters in groups.items():
            try:
                for deed, exp, reason in read_awards(values[f"exp.{id}"], Anime.of(state).deeds):
                    commands.append(AwardExp(characters, exp, deed.key if deed else "", reason))
            except Refused as refusal:
                raise Refused(str(refusal), f"exp.{id}") from None
        return commands


def _cell(deed: Row) -> look.Text:
    """Cells of one width wrap into columns."""
    name = look.glued(short_name(deed).ljust(12))
    return look.figure(name, deed.rate.ljust(9, look.GLUE))


def _note(deeds: Sequence[Row], text: str) -> look.Text:
    try:
        awards = list(read_awards(text, deeds))
    except Refused as refusal:
        return look.muted(str(refusal))
    if not awards:
        return ""
    total = look.accent(f"+{sum(award.exp for award in awards):,}")
    # The one being typed comes first, so that it stays in view.
    return look.join(total, look.join(*map(_worded, reversed(awards)), gap=", "), gap=" ")


def _worded(award: Jotted) -> look.Text:
    deed, exp, reason = award
    if deed is None:
        return f"{reason} {exp:,}"
    text = f"{short_name(deed)} {exp:,}"
    return look.warn(f"! {text}") if range_objection(deed, exp) else text
