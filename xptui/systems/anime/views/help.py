"""The anime rules in brief, for the help."""

from xptui.core.views.help import OURS, Rules

AWARDS: Rules = (
    ("Exp", "Each deed has a range. Its middle is offered, and going outside it is an override."),
    ("Groups", "Everyone in a group award gets the full amount."),
    ("Conditions", "A natural 01 or 00 must be rolled, not bought. One manoeuvre earns only one of its two awards."),
)

FIGHT: Rules = (
    (
        "Below 0 HP",
        "It costs exp each round to stay conscious, and below minus max HP to stay alive. "
        "Doing both costs the two prices together.",
    ),
    (
        "The next round",
        f"Staying up is paid for first, then the other effects, the oldest first {OURS}. Rounds that were paid ahead "
        "are used before any more is charged. What someone cannot pay for is named, and stays listed.",
    ),
)

SHOP: Rules = (
    (
        "In play",
        "Exp is spent after the dice, up to the balance. Type how many points or rounds, and every price follows. "
        "One's own roll moves 2 for 1 exp, rounded up. An ally's roll or damage counts as another's.",
    ),
    *FIGHT,
    (
        "Running effects",
        f"They stay on screen until they are ended or the run is. So do extra SMP and temporary MP, "
        f"which are not written on the sheet {OURS}.",
    ),
    (
        "For good",
        "A purchase raises the max. The current value follows as the GM marks points trained. "
        f"Max MP takes effect at once {OURS}. An SF move counts as owned once a point of it is trained {OURS}.",
    ),
    (
        "Quests",
        "A new super power, or the end of a Bad Thing, is paid for now and waits for a solo quest. "
        f"A higher level of a power already owned costs the full price of that level {OURS}.",
    ),
    (
        "Refunds",
        "Cancelling gives back the price that was paid. "
        f"The oldest points are trained first and the newest cancelled first {OURS}.",
    ),
    ("Prices", "The GM can change any price or range, and add rows. Past entries keep what was paid."),
    *AWARDS,
)
