"""The percentile system's screens."""

from xptui.ui.system_ui import SystemUI
from xptui.ui.tab import PageType, Tab


def _dice() -> PageType:
    from xptui.systems.percentile.screens.dice import DicePage

    return DicePage


def _training() -> PageType:
    from xptui.systems.percentile.screens.training import Training

    return Training


UI = SystemUI(
    tabs=(
        Tab("dice", "Dice", "d", _dice),
        Tab("training", "Training", "t", _training),
    )
)
