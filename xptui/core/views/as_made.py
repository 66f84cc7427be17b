"""The parts from which a system builds the form that corrects one of its commands."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, structs

from xptui.common.numbers import MAX_NUMBER, whole
from xptui.common.refusal import Refused
from xptui.common.signed import changed_by
from xptui.core.command import Command
from xptui.core.corrector import Events
from xptui.core.state import State
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import YES_NO, Field, Values, changed

T = TypeVar("T")
StructT = TypeVar("StructT", bound=Struct)


class Made(NamedTuple):
    """An entry as it was made, or one of the awards at the end of a run."""

    command: Command
    events: Events
    state: State
    """Just before it."""


class Edit(NamedTuple):
    """A field whose key is the name of the attribute that it changes."""

    field: Field
    read: Callable[[str], Any] = str


def words(key: str, label: str, value: str) -> Edit:
    return Edit(Field(key, label, value, change=None))


def number(key: str, label: str, value: int, hint: str = "") -> Edit:
    """The command's own `decide` knows its range."""
    return Edit(Field(key, label, str(value), hint), lambda text: whole(text, label, -MAX_NUMBER, MAX_NUMBER, key))


def yes_or_no(key: str, label: str, value: bool, hint: str = "") -> Edit:
    return Edit(Field(key, label, "yes" * value, hint, YES_NO), bool)


def who(state: State, character: str, label: str = "Who") -> Edit:
    return Edit(Field("character", label, character, "Type the start of a name.", people(state, [character])))


def people(state: State, also: Iterable[str]) -> dict[str, str]:
    """The party's names by id, with those of anyone else who took part."""
    return {id: state.name_of(id) for id in (*(each.id for each in state.party), *also)}


def editing(given: StructT, *edits: Edit) -> FormView[StructT]:
    """An attribute whose field is left alone keeps its value."""
    fields, readers = [each.field for each in edits], {each.field.key: each.read for each in edits}

    def read(values: Values) -> StructT:
        return structs.replace(given, **{key: readers[key](text) for key, text in changed(fields, values).items()})

    return FormView("", fields, read)


def joined(parts: Sequence[FormView[Any]], build: Callable[..., T]) -> FormView[T]:
    """One form of several. `build` is given what each of them reads."""

    def read_part(at: int, values: Values) -> Any:
        try:
            return parts[at].read({each.key: values[f"{at}:{each.key}"] for each in parts[at].fields})
        except Refused as refusal:
            raise Refused(str(refusal), f"{at}:{refusal.field}") from None

    fields = [each._replace(key=f"{at}:{each.key}") for at, part in enumerate(parts) for each in part.fields]
    return FormView("", fields, lambda values: build(*(read_part(at, values) for at in range(len(parts)))))


def is_about(field: Field, what: str, character: str) -> bool:
    """A field for one character's amount or dice has the key `what.character`, which `xptui amend` looks for."""
    return field.key.rpartition(":")[2] == f"{what}.{character}"


def shares(state: State, amounts: Mapping[str, int], unit: str, label: str) -> FormView[dict[str, int]]:
    """Who got how much of one award."""
    keys = {id: f"{unit.lower()}.{id}" for id in people(state, amounts)}

    def amount(values: Values, key: str) -> int:
        return whole(values[key], f"An award of {unit}", 0, MAX_NUMBER, key)

    if len(amounts) == 1:
        [(id, had)] = amounts.items()
        fields = [Field(keys[id], label, str(had)), who(state, id, "  to").field]
        return FormView("", fields, lambda values: {values["character"]: amount(values, keys[id])})

    [(usual, times)] = Counter(amounts.values()).most_common(1)
    alike = {id for id, had in amounts.items() if had == usual and times > 1}
    fields = [Field("each", f"{label}, each", str(usual), "For all who have “as above”.")] if alike else []
    for id, key in keys.items():
        name, hint = f"  {state.name_of(id)}" if alike else f"{label}: {state.name_of(id)}", "0 takes the award away."
        if id in alike:
            field = Field(key, name, "", hint, placeholder="as above", change=lambda _, by: changed_by(str(usual), by))
        else:
            field = Field(key, name, str(amounts.get(id, "")), hint, placeholder="none")
        fields.append(field)

    def read(values: Values) -> dict[str, int]:
        given = {id: keys[id] if values[keys[id]] else "each" for id in (*amounts, *keys)}
        found = {id: amount(values, key) for id, key in given.items() if key != "each" or id in alike}
        return {id: each for id, each in found.items() if each}

    return FormView("", fields, read)
