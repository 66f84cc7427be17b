"""A few lines of text over a chart that takes the room which is left."""

from collections.abc import Sequence

from textual.strip import Strip
from textual.widget import Widget

from xptui.core.views.chart_text import drawn
from xptui.core.views.charts import Chart
from xptui.core.views.styled import Styled, Text
from xptui.ui.widgets.prose import wrap
from xptui.ui.widgets.rows import fitted

_LEAST_CHART = 5
_ROOMY = 14


class ChartPanel(Widget, inherit_bindings=False):
    """New content costs a repaint, and never a layout."""

    text: Sequence[Text] = ()
    chart = Chart("", (), ())
    _drawn: tuple[object, list[Styled]] = (None, [])

    def show(self, text: Sequence[Text], chart: Chart) -> None:
        self.text, self.chart, self._drawn = text, chart, (None, [])
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, height = size = self.size
        if self._drawn[0] != size:
            lines = [line for text in self.text for line in wrap(text, max(1, width))]
            if not self.chart.is_empty:
                lines = lines[: max(1, height - _LEAST_CHART)] + [Styled()] * (height >= _ROOMY)
            self._drawn = (size, lines + drawn(self.chart, width, height - len(lines)))
        lines = self._drawn[1]
        return Strip(fitted(lines[y] if y < len(lines) else "", width, False, self.visual_style), width)
