"""Whose rolls wait to be placed."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from rich.cells import cell_len

from xptui.core.actor import Actor
from xptui.core.command import Command
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.styled import Styled
from xptui.systems.percentile.commands.awards import DiscardLeftOvers, DiscardRolls, left_overs
from xptui.systems.percentile.state import Percentile, Pool

Progress = Literal["placing", "asks", "rolled"]

_STAGES: dict[Progress, Styled] = {
    "placing": look.info("placing"),
    "asks": look.warn(look.glued("waits for approval")),
    "rolled": look.good("rolled"),
}


class Batch(NamedTuple):
    """The rolls that one grid places."""

    character: str
    run: int | None
    """None for training rolls alone."""


def batches(state: State, actor: Actor) -> list[Batch]:
    """In the party's order."""
    game = Percentile.of(state)
    return [
        Batch(each.id, run)
        for each in state.party
        if actor.runs(each.id) and game.sheet(each.id).rolls_waiting
        for run in _in_order(game.sheet(each.id).pools.values()) or (None,)
    ]


def _in_order(pools: Iterable[Pool]) -> list[int]:
    """Runs as they were played, since each die meets the rank that the last one left. Then the latest left-overs."""
    return [each.run for each in sorted(pools, key=lambda p: (p.left_over, -p.run if p.left_over else p.run))]


def is_due(state: State, batch: Batch) -> bool:
    """Whether going round the table stops here. It passes over the experience rolls that a block had left over."""
    sheet = Percentile.of(state).sheet(batch.character)
    pool = sheet.pools.get(batch.run or 0)
    if pool is None or not pool.left_over:
        return True
    return pool.run == max(sheet.pools) and any(skill.earned for skill in sheet.skills.values())


def discards(state: State, batch: Batch) -> dict[str, Command]:
    """The choices for discarding a batch's rolls, by their wording."""
    orders: dict[str, Command] = {"Discard": DiscardRolls(*batch)}
    if (left := left_overs(state)).keys() - {batch}:
        rolls = sum(left.values())
        orders[f"Discard the whole party's {rolls:,} left-over experience rolls instead"] = DiscardLeftOvers()
    return orders


def queue(
    state: State, waiting: list[Batch], progress: Mapping[str, Progress], current: str | None, width: int
) -> look.Text:
    """Who has rolls waiting and how far they have got, and then who has rolled."""
    if not waiting:
        return look.muted("No rolls are waiting.")
    game, ids = Percentile.of(state), dict.fromkeys(each.character for each in waiting)
    ids |= dict.fromkeys(each.id for each in state.party if each.id in progress)
    names = {id: state.name_of(id) for id in ids}
    stages = {id: _STAGES[progress[id]] for id in ids if id in progress}
    if sum(cell_len(name) + 5 for name in names.values()) + sum(map(len, stages.values())) > width - 12:
        firsts = {id: name.split()[0] for id, name in names.items()}
        names = firsts if len(set(firsts.values())) == len(firsts) else names
    room = max(6, 2 * (width - 12) // len(ids) - 7)
    chips = []
    for id, name in names.items():
        name = look.glued(Styled(name).truncate(room, ellipsis=True).plain)
        name, rolls = f"●{name}" if id == current else name, game.sheet(id).rolls_waiting
        chip = look.figure(name, rolls) if rolls else look.muted(name)
        stage = look.good("left") if rolls and progress.get(id) == "rolled" else stages.get(id, "")
        chips.append(look.join(look.accent(chip.plain) if id == current else chip, stage, gap=look.GLUE))
    return look.join(look.muted("To roll:"), *chips, gap="  ")
