"""Asking every system whether a character is free."""

from xptui.core.command import Decision
from xptui.core.registry import systems_of


def engage(decision: Decision, character: str, activity: str) -> bool:
    """Claim a character for an award, a mission or training. False means that they are to be skipped.

    Any system may be keeping them busy, and asks the GM before letting them go.
    """
    decision.state.active(character)
    return released(decision, character, activity)


def released(decision: Decision, character: str, activity: str) -> bool:
    """As `engage`, for someone who may since have died."""
    return all(each.release(decision, character, activity) for each in systems_of(decision.state))
