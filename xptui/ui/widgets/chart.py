"""A few lines of text over a chart that takes the room which is left."""

from collections.abc import Sequence

from textual.geometry import Size

from xptui.core.views.chart_text import drawn
from xptui.core.views.charts import Chart
from xptui.core.views.styled import Styled, Text
from xptui.ui.drawing import Line, Pen, fitted
from xptui.ui.widgets.lines import Lines
from xptui.ui.widgets.prose import wrap

_LEAST_CHART = 5
_ROOMY = 14


class ChartPanel(Lines):
    """New content costs a repaint, and never a layout."""

    text: Sequence[Text] = ()
    chart = Chart("", (), ())

    def show(self, text: Sequence[Text], chart: Chart) -> None:
        self.text, self.chart = text, chart
        self.repaint()

    def lines(self, pen: Pen, size: Size) -> Sequence[Line]:
        width, height = size
        lines = [line for text in self.text for line in wrap(text, max(1, width))]
        if not self.chart.is_empty:
            lines = lines[: max(1, height - _LEAST_CHART)] + [Styled()] * (height >= _ROOMY)
        return [fitted(line, width, pen) for line in lines + drawn(self.chart, width, height - len(lines))]
