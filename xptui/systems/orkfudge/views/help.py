"""OrkFUDGE's rules, for the help."""

from xptui.common.key_names import app_key
from xptui.core.views.help import OURS, SETTING, Rules

DEEDS: Rules = (
    (
        "Deeds",
        f"Jot them as they happen, with {app_key('jot', 'j')}. They are told at the start of the next run, or later, "
        "and only for the orks who were played in the run that they come from.",
    ),
    ("Several orks", f"A deed of several is jotted once, and is a roll for each, under each one's cap {OURS}."),
    (
        "The teller's share",
        "The lowest gain among the other player characters who were played, even if that is 0. Items and bonus "
        "points do not count. It is paid when the tale closes; an NPC teller's goes to no one.",
    ),
)

TALE: Rules = (
    (
        "The teller",
        "A player's Tala who was there; else one who was not; else an NPC. A Tala is anyone with a Zhoosha. "
        f"They roll Tell Stories, or another skill that you pick; one who never learned it is Poor {OURS}.",
    ),
    (
        "A roll",
        "Skill + 4dF must meet the difficulty, which is one higher for a deed that the teller did not witness. "
        f"A success earns 1 EP {OURS}, or 1 and the margin {SETTING}.",
    ),
    ("Zhoosha", "The number of attempts for each ork, failures included. A veto that is accepted uses none."),
    (
        "Pushing",
        "The teller may push past the cap or a veto. Success pays as usual. Failure gives the teller and the ork "
        "1 Trouble each, and ends the rolls for that ork in this tale.",
    ),
    (
        "Items",
        "With your approval, an item that mattered in a noteworthy deed gets a roll of its own: outside the cap and "
        f"the share, and never pushed. It gets it even if its ork is the teller or is locked out {OURS}.",
    ),
    ("The Household Spear", "Its first point of Fana buys Armour Piercing and a Poor damage bonus, at once."),
    *DEEDS,
)

ORKUM: Rules = (
    ("Whose EP", "The player's. It keeps for ever, outlives the ork, and can be spent on any ork of the Orkum."),
    ("A dead ork", "One who died in a run was played in it, and so is told of. The EP go to the Orkum."),
)

SPENDING: Rules = (
    *ORKUM,
    (
        "A skill",
        "To Poor, Mediocre or Fair 1; Good 2; Great 4; Superb 8; Legendary 16; Legendary 2nd 30; then 50 each. "
        "From Legendary up it needs the GM's permission. A new skill starts at Poor.",
    ),
    (
        "A Virtue",
        "Three times the price of a skill. Each step of a skill that ends above its Virtue costs 2 more, with no "
        "refund later, so the cart buys Virtues first.",
    ),
    ("One level at a time", f"One step for each trait in a run, or in a purchase {SETTING}. The GM may override."),
    ("Zhoosha", f"One point at a time, for the EP that the GM asks, and with the GM's approval {OURS}."),
    ("A gift", "6 or more, with the GM's approval. No item but the Household Spear has Armour Piercing."),
    (
        "An item",
        f"Its Fana is spent on it alone. A trait starts at Terrible and costs what a skill does {OURS}, and needs a "
        "limiting condition that fits its tales.",
    ),
    ("Trouble", "Spending it gives the bonus points that the GM types. They trade for EP one for one."),
)
