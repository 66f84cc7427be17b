"""The percentile system's screens."""

from xptui.systems.percentile.state import Percentile
from xptui.ui.system_ui import SystemUI, Tab


class PercentileUI(SystemUI):
    key = Percentile.key
    tabs = (
        Tab("dice", "Dice", "d", "systems.percentile.screens.dice:DicePage"),
        Tab("training", "Training", "t", "systems.percentile.screens.training.page:Training"),
    )


UI = PercentileUI()
