"""The study days that a few ranks of each skill would take."""

from collections.abc import Iterator
from functools import lru_cache

from xptui.core.views import look
from xptui.core.views.styled import Styled
from xptui.systems.spacemaster.rules.costs import Cost
from xptui.systems.spacemaster.rules.courses import Pace, Ranks, in_skills
from xptui.systems.spacemaster.state import Sheet

_RANKS = (1, 2, 3, 5, 8, 10, 15, 20)
_NAME, _CELL = 22, 7


def study_days_table(sheet: Sheet, dp: int, pace: Pace, width: int) -> Iterator[look.Text]:
    if not sheet.skills:
        yield look.muted("No skills yet. A course can add one: press n, then n.")
        return
    counts = _RANKS[: max(1, (width - _NAME) // _CELL)]
    room = max(_NAME, min(36, width - len(counts) * _CELL))
    yield look.muted("Study days for".ljust(room - 4) + " Has" + "".join(f"{count:+{_CELL}}" for count in counts))
    for skill in sorted(sheet.skills.values(), key=lambda each: each.name.casefold()):
        name = look.join(Styled(skill.name).truncate(room - 4, ellipsis=True, pad=True), look.muted(f"{skill.ranks:4}"))
        if not skill.cost or sheet.trained(skill):
            yield look.join(name, look.muted("  trained at this level" if skill.cost else "  has no cost yet"))
        else:
            yield look.join(name, _days(skill.cost, counts, dp, pace))


@lru_cache(maxsize=512)
def _days(cost: Cost, counts: tuple[int, ...], dp: int, pace: Pace) -> str:
    return "".join(f" {in_skills([Ranks('', cost, count)], dp, pace).days:>{_CELL - 1},}" for count in counts)
