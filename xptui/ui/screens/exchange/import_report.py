"""What the import's preview says."""

from xptui.common.refusal import Refused
from xptui.common.text import count
from xptui.core.views import look
from xptui.core.views.lists import Row
from xptui.core.views.styled import Styled
from xptui.exchange.import_plan import Plan
from xptui.exchange.import_preview import Changes, tally
from xptui.exchange.layout import Table
from xptui.exchange.roles import HEADING, SKIP, Role

_DETAILED = 50
"""Characters whose changes are spelled out."""


def column_rows(table: Table, roles: list[Role]) -> dict[int, Row]:
    """A role that was assumed or chosen stands out from one that its header gives."""
    rows: dict[int, Row] = {}
    for place, (header, role) in enumerate(zip(table.headers, roles, strict=True)):
        if role.kind == HEADING:
            rows[place] = look.muted(f"── {header}")
        elif header or any(table.values(place)):
            tone = look.warn if role.why else look.muted if role.kind == SKIP else look.info
            rows[place] = [header or look.muted(table.header_at(place)), tone(f"{role}{'*' if role.why else ''}")]
    return rows


def report(plan: Plan, changes: list[Changes], overwrite: bool) -> list[look.Text]:
    same = "Nothing else differs." if plan.played else "The party already matches the file."
    lines: list[look.Text] = [look.strong(tally(changes, plan.command) if changes else same)]
    if plan.played:
        cells = count(len(plan.played), "cell")
        kept = look.warn(f"! Left alone: {cells} that would undo play. Press o to overwrite.")
        lines += [look.bad(f"! Overwriting {cells}, which undoes play.") if overwrite else kept]
        lines += [f"  {each}" for each in plan.played]
    lines += [look.warn(f"! {each}") for each in plan.remarks]
    more = [look.muted(f"and {len(changes) - _DETAILED:,} more")] if len(changes) > _DETAILED else []
    return [*lines, *map(_changed, changes[:_DETAILED]), *more]


def problems(refusal: Refused) -> list[look.Text]:
    first, *rest = str(refusal).splitlines()
    return [look.error(first), *map(_problem, rest)]


def _problem(line: str) -> look.Text:
    place, colon, cause = line.partition(": ")
    return look.join(look.strong(place + colon), cause) if line.startswith("Row") and cause else line


def _changed(each: Changes) -> Styled:
    mark = look.good("+ new") if each.new else look.warn("~ updated")
    told = look.join(*map(_change, each.changes), gap="   ")
    return look.lines(["", look.join(look.accent(each.name), mark, gap="  "), told or look.muted("A blank sheet")])


def _change(text: str) -> Styled:
    """Its details are muted and its numbers bold, and a short one is not broken over two lines."""
    glued = look.join(look.glued(text) if len(text) < 50 else text)
    if text.endswith("removed"):
        return look.bad(glued)
    return glued.marked(r"\(.*?\)", "muted").marked(r"\S+$", "strong")
