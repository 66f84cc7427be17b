"""The percentile system's screens."""

from collections.abc import Hashable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from xptui.core.seat import Seat
from xptui.ui.system_ui import SystemUI, TimelineAction
from xptui.ui.tab import PageType, Tab

if TYPE_CHECKING:
    from xptui.core.views.bars import Bar, Spot
    from xptui.ui.app import Xptui


def _dice() -> PageType:
    from xptui.systems.percentile.screens.dice import DicePage

    return DicePage


def _pools(seat: Seat) -> Iterable[Hashable]:
    from xptui.systems.percentile.views.waiting import batches

    return [each for each in batches(seat.state, seat.actor) if each.run]


def _training() -> PageType:
    from xptui.systems.percentile.screens.training import Training

    return Training


async def _add(app: "Xptui", spot: "Spot") -> None:
    from xptui.systems.percentile.screens.lesson import add_at

    await add_at(app, spot)


async def _edit(app: "Xptui", bar: "Bar") -> None:
    from xptui.systems.percentile.screens.lesson import edit_bar

    await edit_bar(app, bar)


async def _compare(what: str, app: "Xptui", spot: "Spot") -> None:
    from xptui.systems.percentile.screens.plan import compare

    await compare(app, spot, what)


UI = SystemUI(
    tabs=(
        Tab("dice", "Dice", "d", _dice, waiting=_pools),
        Tab("training", "Training", "t", _training, short="Train"),
    ),
    on_timeline=(
        TimelineAction("lesson", "n", "lesson", "Add a lesson from this day on", _add),
        TimelineAction("all", "g", "suggest", "What should this character train?", partial(_compare, "all")),
        TimelineAction("party", "P", "", "What should the whole party train?", partial(_compare, "party"), ("gm",)),
        TimelineAction("plan", "p", "", "Compare teachers and dangers for one skill", partial(_compare, "skill")),
    ),
    edit_bar=_edit,
)
