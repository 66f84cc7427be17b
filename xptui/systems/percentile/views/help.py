"""The percentile rules, for `?`."""

from xptui.common.key_names import key_for
from xptui.core.views.help import OURS, SETTING

DICE = (
    ("Placing", "Type a number in a cell. The arrows move between skills and pools. A ! marks what the GM must allow."),
    (
        "Odds",
        "Odds is the chance of any gain, Gain what to expect on average, and the chart the chance of each gain. "
        "All are exact, before any die is typed, and count the rising target and the tenth failure.",
    ),
    (
        "Suggest",
        f"Press {key_for('dice.suggest', 'g')} for the placement with the highest expected gain that needs no "
        "override. A favoured skill (★) counts twice. A pinned one (■) keeps its rolls, as does one with typed dice. "
        "One that is left out (✗) gets none.",
    ),
    (
        "Rolling",
        f"Press {key_for('dice.screen.roll', 'r')} and the app rolls every die that has not been typed. To use real "
        f"dice, press {key_for('dice.type', 'Enter')} and type them: 71 32 00. A long batch runs on down the grid, "
        "and an x leaves one die to the app. A roll that was undone falls as it did before; an n has it thrown anew.",
    ),
    (
        "The target",
        "Rank × 10, less XPM, a tenth of LVF, and the bonus. A play roll's bonus is 3 for each rank of Learning "
        f"{SETTING}. A training roll keeps the bonus under which it was earned {OURS}.",
    ),
    (
        "The gain",
        "A die over the target gains 0.1; more than 40 over, 0.2; more than 80, 0.3. 00 is 100. "
        "The target rises with the rank after each die.",
    ),
    ("Failures", f"A skill's tenth failure gains 0.1. Any gain starts the count again {SETTING}."),
    (
        "Experience rolls",
        "At most 3 in a skill, or 5 if the GM allows. None in a skill under 1.0, and at most a quarter of the "
        "block in skills that were not used, unless the GM overrides.",
    ),
    ("Character and scenario rolls", "They go in any skill. A new one starts at 0.0 and needs a justification."),
    ("Left over", f"Unplaced rolls stay with their run, under its limits, until placed or discarded {OURS}."),
)


TRAINING = (
    (
        "The grid",
        "The next seven days, as they will go with no mishap. A cell has the hours and the skill: “cut” where a "
        "limit shortens them, “over” where they go over one, “mix” for several lessons. In a tall window, the "
        "physical, mental and Meta gauges follow, then the nearest limit and the hours that it leaves.",
    ),
    (
        "Dates",
        "A lesson runs between its dates, or until a rank; with neither it repeats. One whose From is “then” waits for "
        "that rank. With no hours, it lasts as long as the limits allow.",
    ),
    (
        "Rolls",
        f"The app makes them at the end of the day that earns them {OURS}, or they are kept for the table {SETTING}.",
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
        f"{OURS} {SETTING}. The GM gives a mishap its days out. With no partner there and fit, "
        f"sparring is an ordinary lesson {OURS}.",
    ),
    (
        "Limits",
        "An hour costs 10 exhaustion, split by the skill, and 1 Meta. A day ends at the first of: focus, "
        "(INT + DRV) / 4 hours; half the PEX pool; half the MEX pool; the Meta limit, or 1.5 × (INT + DRV) if blank "
        f"{OURS}. A student stops at the last whole minute within it {OURS}. An override is of one limit; "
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
        "Working alone and with each teacher on hand. Each is the fullest week within the limits, less the days on "
        "which either is away or hurt. Enter adds it for those days, and what it displaces goes on afterwards.",
    ),
    (
        "For some days",
        "Where the time for a roll does not depend on the dice, the rolls are exact, and so is the expected rank for "
        "up to 150 of them. If hurt estimates the outcome if the first mishap ends the training. Rolls that already "
        "wait are not counted.",
    ),
    ("To a rank", "The rolls are made as they are earned, so lessons slow down. These figures are estimates."),
    (
        "For the party",
        "Each teacher gives one class, formed where it adds most. Costs is what a student loses against being the "
        "sole one. Ctrl+N settles one character's choice (■), and the rest is shared out anew.",
    ),
)
