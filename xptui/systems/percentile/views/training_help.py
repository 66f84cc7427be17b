"""The rules of training, for the help."""

from xptui.core.views.help import OURS, SETTING

RULES = (
    (
        "The grid",
        "The next seven days, as they will go with no mishap. A cell has the hours and the skill: ! where a limit "
        "cuts them short, » where they go over one, + where there are more lessons. In a tall window, the physical, "
        "mental and Meta gauges follow, then the limit that binds and the hours that it leaves.",
    ),
    (
        "Time for a roll",
        "300 minutes, less 15 × (Teaching + teacher's rank − student's rank − 1). The bracket is at most 19, and the "
        "time at least 15. Learning lowers the student's rank for this, and is all that helps someone alone "
        f"{OURS}. A teacher needs half the student's rank. Teaching and Learning count only for their own kind.",
    ),
    (
        "Bonus",
        "3 × Teaching + 3 × Learning, with +10 for a sole student or else −5 for each further one, to −30 "
        f"{SETTING}. Left-over time is banked, and a roll keeps the bonus under which it was earned {OURS}.",
    ),
    (
        "Danger",
        f"Type 1 to 10. Type 4 takes the usual 5 hours {SETTING}, and each type is half an hour quicker and 6% "
        "likelier to bring a mishap. Sparring is at least type 4, real weapons 6. Each student rolls one d100 a lesson "
        f"{OURS} {SETTING}. A mishap halts their lessons until the GM lets them go on.",
    ),
    (
        "Limits",
        "An hour costs 10 exhaustion, split by the skill, and 1 Meta. A day is held to the first of: focus, "
        "(INT + DRV) / 4 hours; half the PEX pool; half the MEX pool; the Meta limit, or 1.5 × (INT + DRV) if blank "
        f"{OURS}. A student stops at the last whole minute within it {OURS}. Going over is an override; "
        "100% of a pool is refused.",
    ),
    (
        "Rest",
        f"PEX and MEX clear overnight {OURS}. A day that costs no exhaustion is a day off, and clears Meta {OURS} "
        f"{SETTING}. A seventh day in a row is an override, and overtrains. Teaching costs nothing {OURS}.",
    ),
    (
        "Passive",
        f"One skill at a time gets a roll for every 40 hours {SETTING} of lessons in other skills {OURS}, "
        "with no teacher's bonus, exhaustion or mishap.",
    ),
)

PLAN = (
    (
        "What is compared",
        "Working alone and each teacher on hand, in ordinary lessons and at each danger type that saves time. "
        "Each is the fullest legal week, as sole student, in place of the character's present lessons.",
    ),
    (
        "For some days",
        "The rolls are made at the end. Rolls and the chance of a mishap are exact, and so is the expected rank for up "
        "to 150 rolls. If hurt estimates the rank if the first mishap ends the training. Rolls that already wait "
        "are not counted.",
    ),
    ("To a rank", "The rolls are made as they are earned, so lessons slow down. These figures are estimates."),
)
