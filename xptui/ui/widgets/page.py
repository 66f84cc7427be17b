"""A screen of a campaign, with a tab in the header."""

from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip

from xptui.common.refusal import Refused
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.core.views import look
from xptui.ui.app import Xptui
from xptui.ui.base_screen import BaseScreen
from xptui.ui.bindings import keys, with_keys
from xptui.ui.widgets.header_footer import Footer, Header
from xptui.ui.widgets.prose import Prose

TALL = 32


class Page(BaseScreen[None]):
    """A subclass gives `body` and `show`.

    It has the class `-narrow` under 100 columns, `-wide` from 140, and `-tall` from `TALL` lines.
    """

    app: Xptui

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (140, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]
    BINDINGS = keys("page", ("escape", "back", "", "Back out"))

    def __init__(self) -> None:
        super().__init__()
        self.status_line = Prose(id="status")
        self._tour_line = Prose(id="tour")
        self._shown: State | None = None
        self._composed = self._away = False
        # Textual would set these after a first layout, and then style and lay out everything again.
        for length, steps in zip(self.app.size, (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), strict=True):
            self.add_class(max(step for step in steps if step[0] <= length)[1], update=False)

    @property
    def seat(self) -> Seat:
        return self.app.seat

    @property
    def state(self) -> State:
        return self.seat.state

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def show(self, state: State) -> None:
        """Bring the screen up to date, whoever changed the campaign. It must not take the focus or what is typed."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._header = Header()
        yield self._header
        yield from self.body()
        if self.app.tour:
            yield self._tour_line
        yield self.status_line
        yield Footer()

    def render_lines(self, crop: Region) -> list[Strip]:
        """All its own lines are blank, so one does for all."""
        return super().render_lines(crop._replace(height=1)) * crop.height

    def on_mount(self) -> None:
        self._composed = True
        self.follow()

    def arrive(self) -> None:
        """The user has come back from another screen. `show` is called next."""

    def on_screen_suspend(self) -> None:
        self._away = self.app.page is not self
        # What was drawn is most of a screen's memory, which a server cannot spare for each of its guests.
        for widget in self.query() if self._away and not self.app.library else ():
            widget.refresh()

    def on_screen_resume(self) -> None:
        if self._away:
            self._away, self._shown = False, None
            self.arrive()
        self.follow()

    def follow(self) -> None:
        if not self._composed:
            return
        state = self.state
        if state is not self._shown:
            was, self._shown = self._shown, state
            if not was or _in_header(was) != _in_header(state):
                self._header.repaint()
            if tour := self.app.tour:
                self._tour_line.show([tour.line(self.seat.campaign.history.log)])
            self.show(state)
            self.refresh_bindings()
        self.show_status()

    def follow_presence(self) -> None:
        presence = self.app.presence
        if self._composed and self._header.presence != (presence.badge, presence.request):
            self._header.repaint()
        if presence.news:  # An answer may have emptied a cart, or sent it back.
            self.show_anew()

    def show_anew(self) -> None:
        self._shown = None
        self.follow()

    def show_status(self) -> None:
        read_error = self.seat.campaign.read_error
        status = look.error(read_error) if read_error and self.seat.actor.is_gm else self.app.status
        status = with_keys(status, self.app.keymap)
        if not look.is_bad(status):
            status = status.truncate(max(10, self.app.size.width - 2), ellipsis=True)
        if self.status_line.text != (status,):
            self.status_line.show([status])

    def show_progress(self, text: look.Text) -> None:
        self.app.say(text)

    def show_refusal(self, refusal: Refused) -> None:
        self.app.say(look.error(refusal))

    def action_back(self) -> None:
        self.app.action_go(next(iter(self.app.tabs)))


def _in_header(state: State) -> tuple[object, ...]:
    return state.run, state.day, state.calendar, state.systems
