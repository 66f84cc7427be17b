"""The percentile system's steps in the award wizard."""

from collections.abc import Sequence

from xptui.common.numbers import whole
from xptui.core.command import Command
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.help import SETTING
from xptui.core.views.wizard_step import Step
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.rules.awards import MAX_POOL, SCALE, read_character_rolls, show_on_scale, unused_allowance
from xptui.systems.percentile.state import Percentile


def _block(text: str) -> int:
    return whole(text, "The experience block", 1, MAX_POOL, "block")


def _scenario(text: str) -> int:
    return whole(text or "0", "The number of scenario rolls", 0, MAX_POOL, "scenario")


class Block(Step):
    title = "Block"
    rules = (
        (
            "Experience rolls",
            f"Everyone present gets the same block: 30 suits low fantasy, 50 sci-fi or spies {SETTING}. "
            "The length of the run does not change it.",
        ),
        ("Scenario rolls", "5 to 30 each when a hard problem is solved or a saga ends. They can go in any skill."),
    )

    def intro(self, state: State, present: Sequence[Character]) -> Sequence[look.Text]:
        return ["The rolls that everyone present gets."]

    def fields(self, state: State, present: Sequence[Character]) -> Sequence[Field]:
        def allowance(text: str) -> str:
            return f"at most {unused_allowance(_block(text))} in unused skills"

        return [
            Field("block", "Experience rolls", str(Percentile.of(state).rules.block), note=allowance),
            Field("scenario", "Scenario rolls", placeholder="none", note=lambda _: "5 to 30, if a saga ended"),
        ]

    def awards(self, values: Values, state: State, present: Sequence[Character]) -> Sequence[Command]:
        _block(values["block"]), _scenario(values["scenario"])
        return ()


class CharacterRolls(Step):
    title = award = "Character rolls"
    rules = (("Character rolls", "1 to 18, for how well each character was played. They can go in any skill."),)

    def intro(self, state: State, present: Sequence[Character]) -> Sequence[look.Text]:
        scale = look.join(*(look.figure(word, rolls) for rolls, word in SCALE.items()), gap="  ")
        return ["How well was each character played? Type a number or a word.", scale]

    def fields(self, state: State, present: Sequence[Character]) -> Sequence[Field]:
        def note(text: str) -> look.Text:
            rolls = read_character_rolls(text)
            return look.join(look.gauge(rolls, 18, 6), f" {show_on_scale(rolls)}")

        return [Field(f"rolls.{each.id}", each.name, needed=True, note=note) for each in present]

    def awards(self, values: Values, state: State, present: Sequence[Character]) -> Sequence[Command]:
        rolls = {one.id: read_character_rolls(values[f"rolls.{one.id}"], f"rolls.{one.id}") for one in present}
        return [AwardRolls(_block(values["block"]), _scenario(values["scenario"]), rolls)]

    def next_tab(self, state: State) -> str | None:
        return "dice"


STEPS = (Block(), CharacterRolls())
