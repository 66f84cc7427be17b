"""The points on which tables differ."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class HouseRules(Struct, frozen=True):
    block: Annotated[
        int,
        Meta(ge=1, le=200, title="Experience block", description="30 suits low fantasy; 50, sci-fi or spies."),
    ] = 30
    play_bonus: Annotated[
        Literal["learning", "nothing"],
        Meta(title="Bonus on play rolls", description="3 for each rank of Learning, or no bonus."),
    ] = "learning"
    failures_reset: Annotated[
        Literal["any gain", "tenth failure"],
        Meta(title="Failures reset on", description="What sets a skill's count of failures back to 0."),
    ] = "any gain"
    five_hour_danger: Annotated[
        Literal["type 4", "type 1"],
        Meta(title="Danger that takes 5 hours", description="Each type above it takes half an hour less a roll."),
    ] = "type 4"
    class_bonus: Annotated[
        Literal["stepped", "sliding"],
        Meta(title="Class size bonus", description="Stepped: +10, −5, −10, … Sliding: +10, +5, 0, …"),
    ] = "stepped"
    passive_hours: Annotated[
        int,
        Meta(ge=1, le=1000, title="Passive hours a roll", description="Hours of lessons that earn one passive roll."),
    ] = 40
    mishaps: Annotated[
        Literal["per lesson", "per roll", "off"],
        Meta(title="Mishap dice", description="How often a student in a dangerous lesson risks a mishap."),
    ] = "per lesson"
    physical_share: Annotated[
        int,
        Meta(ge=0, le=10, title="PEX an hour, unless typed", description="Of a new physical skill's 10 exhaustion."),
    ] = 6
    training_rolls: Annotated[
        Literal["as earned", "kept"],
        Meta(
            title="Training rolls are", description="Made by the app on the day that earns them, or kept for the table."
        ),
    ] = "as earned"
    day_off_clears: Annotated[
        int,
        Meta(ge=0, le=999, title="Day off clears (0 = all)", description="The Meta-Exhaustion that it clears."),
    ] = 0
