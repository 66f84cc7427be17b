"""SpaceMaster's rules, for `?`."""

from xptui.core.views.help import OURS, SETTING, Rules

LEVELS = (
    "Levels",
    "Level 1 is 10,000 XP. A level costs 10,000 more up to level 5, 20,000 up to 10, 30,000 up to 15, "
    "40,000 up to 20, and 50,000 from there on.",
)
ON_HOLD = (
    "Life on hold",
    "During a skill course, an award, a mission, a run or other training asks first: skip the character, or "
    "forfeit the course. A skipped student is absent from the run. "
    "A forfeit gains nothing, and leaves the skill its one course for that level "
    f"{OURS}. General training goes on through runs and awards {OURS}.",
)
_TIME = (
    (
        "Factor",
        f"(100 − the mean of the five training stats) ÷ 100, or as typed on the sheet. It is never under 0.01 {OURS}. "
        "A course keeps the factor and the house rules with which it began.",
    ),
    (
        "Days",
        f"A year is 365 study days of 8 hours, and a week has 5 of them, from Monday {SETTING}. Days round up, and "
        "then weeks. “Days free” counts every day from today on, weekends too.",
    ),
)
GENERAL: Rules = (
    (
        "General training",
        f"Years = XP to gain ÷ (campaign level × 5,000) × factor. The campaign level is 3 {SETTING}. "
        "The XP comes at the end; training that is broken off keeps what it has earned, rounded down.",
    ),
    *_TIME,
    LEVELS,
)
_SKILLS = (
    (
        "Rank prices",
        "The listed prices come first. After one or two, each rank costs triple the last; after three, double; "
        "a starred price repeats. Every course starts again from the first price.",
    ),
    (
        "Skill course",
        "The DP of all its ranks ÷ the character's DP, rounded half up to two places, × 10,000 points. Those take "
        f"3 times as long as XP would {SETTING}, and at least a day {OURS}. No DP is spent and no XP gained.",
    ),
    ("Once a level", "A skill has one course at each level. The GM may override that."),
    (
        "Specialty",
        f"A course may have to name one ship or one weapon {SETTING}. Its ranks then hold for that alone {OURS}.",
    ),
    ON_HOLD,
)
SKILLS: Rules = (*_SKILLS, *_TIME)
DEVELOPMENT: Rules = (
    (
        "Development",
        "Each level gained in play brings the sheet's DP, and levels are developed one at a time. What is left over "
        f"is lost {OURS}, or carried {SETTING}. A level that comes from typing the XP on the sheet brings none.",
    ),
    (
        "Ranks in a level",
        "A skill takes one rank for each price in its cost: one at 5, two at 1/2, three at 1/2/2, any number at 2/*. "
        f"The GM may override that, and a further rank then costs what it would on a course {OURS}.",
    ),
)
ALL: Rules = (
    *DEVELOPMENT,
    *_SKILLS,
    *GENERAL,
    (
        "Other factors",
        "The GM may add or remove study days, with a note. In general training, that changes what each day earns, "
        f"and not the total {OURS}.",
    ),
)
