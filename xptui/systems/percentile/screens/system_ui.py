"""The percentile system's screens."""

from typing import TYPE_CHECKING

from xptui.ui.system_ui import SystemUI
from xptui.ui.tab import Tab

if TYPE_CHECKING:
    from xptui.ui.widgets.page import Page


def _dice() -> "type[Page]":
    from xptui.systems.percentile.screens.dice import DicePage

    return DicePage


def _training() -> "type[Page]":
    from xptui.systems.percentile.screens.training import Training

    return Training


UI = SystemUI(
    tabs=(
        Tab("dice", "Dice", "d", _dice),
        Tab("training", "Training", "t", _training),
    )
)
