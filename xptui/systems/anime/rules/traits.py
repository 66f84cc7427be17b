"""What a character can have, and what it takes to earn more of it."""

from typing import Literal

Kind = Literal[
    "attribute", "skill", "super power", "Bad Thing", "SF move", "spell", "force power", "minor ability", "custom"
]
Activity = Literal["work out", "think or meditate alone", "train", "study and experiment", "solo quest", "at once"]

ATTRIBUTES: dict[str, Activity] = {
    "strength": "work out",
    "agility": "work out",
    "stamina": "work out",
    "logic": "think or meditate alone",
    "knowledge": "think or meditate alone",
    "charisma": "think or meditate alone",
    "luck": "think or meditate alone",
    "build": "work out",
}

ACTIVITIES: dict[Kind, Activity] = {
    "skill": "train",
    "super power": "solo quest",
    "Bad Thing": "solo quest",
    "SF move": "train",
    "spell": "study and experiment",
    "force power": "study and experiment",
    "minor ability": "train",
    "custom": "study and experiment",
}

LEVELLED: tuple[Kind, ...] = ("super power", "Bad Thing")
KNOWN_OR_NOT: tuple[Kind, ...] = ("spell", "force power", "minor ability")
LEVELS = (1, 2, 3)
