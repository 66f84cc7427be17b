"""The points on which tables differ."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from xptui.common.refusal import require
from xptui.common.text import clean, fold, quoted

VIRTUES = ("Courage", "Cunning", "Endurance", "Prowess", "Strength")
MAX_VIRTUE_NAME = 16

_TAKEN = "name player note npc hidden retired ep fana orkum zhoosha trouble gifts bonus bonuspoints novirtue"
"""Words that mean something else on a sheet."""


def tidy_virtues(text: str) -> str:
    names = [name for part in text.split(",") if (name := clean(part))]
    require(len(names) == len(VIRTUES), f"Type five names with commas between them; this has {len(names)}.")
    seen = set()
    for name in names:
        letters = fold(name).replace(" ", "").replace("-", "")
        require(
            letters.isalpha() and len(name) <= MAX_VIRTUE_NAME,
            f"A Virtue's name is up to {MAX_VIRTUE_NAME} letters, not {quoted(name)}.",
        )
        require(letters not in seen, f"Two Virtues are named {name}. Give each its own name.")
        require(letters not in _TAKEN.split(), f"A sheet already uses {quoted(name)}. Choose another name.")
        seen.add(letters)
    return ", ".join(names)


class HouseRules(Struct, frozen=True):
    success: Annotated[
        Literal["1 EP", "1 + margin"],
        Meta(title="A success earns", description="The margin is the number of levels by which the roll was made."),
    ] = "1 EP"
    one_step: Annotated[
        Literal["per run", "per purchase"],
        Meta(title="A trait rises one step", description="How soon the same trait may be raised again."),
    ] = "per run"
    virtues: Annotated[
        str,
        Meta(
            title="The five Virtues",
            description="Their names, in order. Levels and tied skills stay with the place in the list.",
            extra={"tidy": tidy_virtues},
        ),
    ] = ", ".join(VIRTUES)

    @property
    def virtue_names(self) -> list[str]:
        return self.virtues.split(", ")
