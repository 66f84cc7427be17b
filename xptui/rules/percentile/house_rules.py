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
