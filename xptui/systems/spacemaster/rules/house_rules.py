"""The points on which tables differ."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_CAMPAIGN_LEVEL = 100
MAX_MULTIPLIER = 100


class HouseRules(Struct, frozen=True):
    campaign_level: Annotated[
        int,
        Meta(
            ge=1,
            le=MAX_CAMPAIGN_LEVEL,
            title="Campaign level",
            description="How fast study pays: 2 to 3 is realistic, 4 to 5 cinematic.",
        ),
    ] = 3
    study_days: Annotated[
        int,
        Meta(ge=1, le=7, title="Study days a week", description="Counted from Monday: 5 leaves the weekend free."),
    ] = 5
    skill_multiplier: Annotated[
        int,
        Meta(
            ge=1,
            le=MAX_MULTIPLIER,
            title="Skill course multiplier",
            description="A skill course takes this many times as long as the same points of XP.",
        ),
    ] = 3
    specialty: Annotated[
        Literal["not needed", "required"],
        Meta(title="Specialty on a course", description="If required, new ranks hold for one ship or one weapon."),
    ] = "not needed"
    left_over_dp: Annotated[
        Literal["lost", "carried"],
        Meta(title="DP left over", description="What a level's development does not spend may go on to the next."),
    ] = "lost"
