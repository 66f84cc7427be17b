"""The values of an anime sheet as text: `60/65 (5 bought at 20)`, `L1 (quest for L2 at 500)`, `500 for Flight`."""

import re

from xptui.common import text
from xptui.common.numbers import whole
from xptui.common.refusal import Refused, require
from xptui.common.signed import changed_by
from xptui.core.sheet_form import split_brackets
from xptui.systems.anime.rules.catalogue import MAX_PRICE
from xptui.systems.anime.rules.rating import MAX_VALUE, Lot, Rating
from xptui.systems.anime.rules.traits import LEVELS, Kind
from xptui.systems.anime.state import Goal, Quest

_YES = ("yes", "y", "x", "known", "true", "✓", "✔")
_NO = ("no", "n", "none", "false", "-", "–", "—")


def read_pool(value: str, what: str, low: int = 0, field: str = "") -> Rating:
    """HP or MP. The current value may stand above the max for a while."""
    current, slash, most = value.partition("/")
    return Rating(
        whole(current, f"Current {what}" if slash else what, low if slash else 0, MAX_VALUE, field),
        whole(most if slash else current, f"Max {what}", 0, MAX_VALUE, field),
    )


def change_pool(before: str, typed: str) -> str:
    """A signed number moves the current value, and leaves the max."""
    return changed_by(f"{before}/{before}" if before and "/" not in before else before, typed)


def read_rating(value: str) -> Rating:
    numbers, note = split_brackets(value)
    pool = read_pool(numbers, "value" if "/" in numbers else "A value")
    require(pool.untrained >= 0, f"{text.quoted(value)} is above its max. Use current/max, such as 60/65.")
    return Rating(pool.current, pool.max, tuple(map(_read_lot, note.split("+"))) if note else ()).trimmed()


def show_rating(rating: Rating) -> str:
    lots = " + ".join(f"{lot.points} bought at {lot.price}" for lot in rating.lots)
    return f"{rating} ({lots})" if lots else str(rating)


def _read_lot(note: str) -> Lot:
    points, at, price = text.fold(note).replace("bought", "").partition("at")
    require(at, f"{text.quoted(note)} is not understood. Use a form such as “60/65 (5 bought at 20)”.")
    return Lot(whole(points, "The number bought", 1, MAX_VALUE), whole(price, "A price", 1, MAX_PRICE))


def read_known(value: str) -> Rating:
    word = text.fold(value)
    if word in (*_YES, *_NO):
        return Rating(1, 1) if word in _YES else Rating()
    if not word[:1].isdigit() or (rating := read_rating(value)).max > 1:
        raise Refused(f"Use “yes” if it is known, or 0/1 if it is still to learn, not {text.quoted(value)}.")
    return rating


def show_known(rating: Rating) -> str:
    return "yes" if rating.current else show_rating(rating)


def read_level(value: str, kind: Kind) -> tuple[Rating, Quest | None]:
    number, note = split_brackets(value)
    level = _level(number)
    if not note:
        return Rating(level, level), None
    form = "L1 (quest for L2 at 500)" if kind == "super power" else "L2 (quest to remove at 500)"
    parts = re.fullmatch(r"quest (?:for (.+?)|to remove)(?: at (.+))?", text.fold(note))
    quest = parts and Quest(_level(parts[1] or "0"), whole(parts[2] or "0", "A price", 0, MAX_PRICE))
    if not quest or not (quest.level > level if kind == "super power" else level > quest.level == 0):
        raise Refused(f"{text.quoted(value)} is not understood. Use a form such as “{form}”.")
    return Rating(level, level), quest


def show_level(level: int, quest: Quest | None) -> str:
    now = f"L{level}" if level else "none"
    if not quest:
        return now
    return f"{now} (quest {f'for L{quest.level}' if quest.level else 'to remove'} at {quest.paid})"


def _level(value: str) -> int:
    word = text.fold(value)
    try:
        return 0 if word in _NO else whole(re.sub(r"^l(?:evel|vl?)?", "", word), "", 0, LEVELS[-1])
    except Refused:
        raise Refused(f"A level is L1, L2 or L3, not {text.quoted(value)}.") from None


def read_goal(value: str) -> Goal:
    exp, _, name = re.sub(r"\s+for\s+", "\n", value, count=1).partition("\n")
    return Goal(whole(exp, "A goal, such as “500 for Flight”,", 1), text.name(name, "goal's name") if name else "")


def show_goal(goal: Goal) -> str:
    return f"{goal.exp} for {goal.name}" if goal.name else str(goal.exp)
