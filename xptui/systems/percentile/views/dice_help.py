"""The rules behind the Dice screen."""

from xptui.core.views.help import OURS, SETTING

RULES = (
    ("Placing", "Type a number in a cell. The arrows move between skills and pools. A ! marks what the GM must allow."),
    (
        "Odds",
        "Odds is the chance of any gain, Gain what to expect on average, and the chart the chance of each gain. "
        "All are exact, before any die is typed, and count the rising target and the tenth failure.",
    ),
    (
        "Suggest",
        "Press g for the placement with the highest expected gain that needs no override. A favoured skill (★) counts "
        "twice. A pinned one (■) keeps its rolls, as does one with typed dice. One that is left out (✗) gets none.",
    ),
    (
        "Rolling",
        "Press r and the app rolls every die that has not been typed. To use real dice, press Enter and type them: "
        "71 32 00. A long batch runs on down the grid, and an x leaves one die to the app.",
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
