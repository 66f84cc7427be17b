"""What frames every screen: the header with its tabs, and the footer of keys."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from textual import events
from textual.geometry import Size

from xptui.core.views import look
from xptui.core.views.styled import Styled
from xptui.ui.app import Xptui
from xptui.ui.bindings import Action, actions, show_key
from xptui.ui.drawing import Line, Pen, fitted
from xptui.ui.flow import xptui
from xptui.ui.presence import ANSWER
from xptui.ui.widgets.lines import Lines

_ALWAYS = {"help": "help", "palette": "all"}
"""The only actions of the app's own that the footer shows, and their labels."""


def request_line(app: Xptui) -> Styled:
    """What the GM is asked, and the key that answers."""
    if not app.presence.request:
        return Styled()
    key = show_key(app.keymap.get(ANSWER.id or "", ANSWER.key).split(",")[0])
    return look.styled(f" {key} answer ", "current") + look.warn(look.strong(f" {app.presence.request} "))


class Header(Lines):
    """The campaign, the run and the game day, over a tab for each screen."""

    presence = Styled(), ""
    """The badge and the request, as last drawn."""
    _ends: list[tuple[int, str]] = []

    def lines(self, pen: Pen, size: Size) -> Sequence[Line]:
        app, width = xptui(self), size.width
        seat = app.seat
        state, self.presence = seat.state, (app.presence.badge, app.presence.request)
        badge, request = app.presence.badge, request_line(app)
        who = "" if seat.actor.is_gm else f"{seat.actor.name} · "
        clocks = look.join(
            look.muted(who), look.strong(f"run {state.run}"), look.muted(" · "), state.calendar.show(state.day), " "
        )
        clocks = look.join(badge, clocks, gap=look.muted(" · "))
        name = look.join(look.accent(" ◆ xptui  "), look.strong(seat.campaign.name))
        if request:
            name = request
            clocks = next(
                each for each in (clocks, badge + " ", Styled()) if not each or (name + each).cell_length < width
            )
        name = name.truncate(max(1, width - clocks.cell_length - 1), ellipsis=True, pad=True)
        for label, gap in ((_key_and_title, " "), (_key_in_title, " "), (_key_in_title, ""), (_key_alone, " ")):
            if (tabs := self._tabs(label, gap)).cell_length <= width:
                break
        return [fitted(line.truncate(width), width, pen) for line in (look.join(name, " ", clocks), tabs)]

    def _tabs(self, label: Callable[[str, str], Styled], gap: str) -> Styled:
        app, line = xptui(self), Styled()
        self._ends = []
        for tab in app.tabs.values():
            key = show_key(app.keymap.get(f"app.go('{tab.name}')", tab.key).split(",")[0])
            title = tab.title if gap else tab.short or tab.title
            if tab.name == app.tab:
                text = (_key_and_title if label is _key_alone else label)(key, title).plain
                line += look.styled(f" {text} ", "current")
            else:
                line += look.join(" ", label(key, title), gap)
            self._ends.append((line.cell_length, tab.name))
        return line

    def on_click(self, event: events.Click) -> None:
        if event.y == 1 and (name := next((name for end, name in self._ends if event.x < end), None)):
            xptui(self).action_go(name)


class Footer(Lines):
    """As many of the keys that apply as fit. The help and the palette have them all."""

    _ends: list[tuple[int, Action]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.repaint(), immediate=True)

    def lines(self, pen: Pen, size: Size) -> Sequence[Line]:
        offered = list(actions(self.screen, xptui(self).keymap, of_the_app=_ALWAYS))
        always = {each.binding.action: each for each in offered if each.binding.action in _ALWAYS}
        tail = [
            (each, _shown("f1" if each.typed_over else each.key, label))
            for name, label in _ALWAYS.items()
            if (each := always.get(name))
        ]
        room = size.width - sum(shown.cell_length for _, shown in tail)
        line, taken = Styled(), set()
        self._ends = []
        for each in sorted(offered, key=lambda each: each.key == "escape"):
            shown = _shown(each.key, each.binding.description)
            fits = line.cell_length + shown.cell_length <= room
            if each.binding.show and not each.typed_over and each.key not in taken and fits:
                line += shown
                self._ends.append((line.cell_length, each))
            taken.add(each.key)
        line = line.pad_right(max(0, room - line.cell_length))
        for each, shown in tail:
            line += shown
            self._ends.append((line.cell_length, each))
        return [fitted(line, size.width, pen)]

    async def on_click(self, event: events.Click) -> None:
        if each := next((each for end, each in self._ends if event.x < end), None):
            await self.app.run_action(each.binding.action, each.node)


@lru_cache(maxsize=256)
def _key_and_title(key: str, title: str) -> Styled:
    return look.join(look.accent(key), title, gap=" ")


@lru_cache(maxsize=256)
def _key_in_title(key: str, title: str) -> Styled:
    """In lower case, so that the letter is the very key to press."""
    before, found, after = title.lower().partition(key.lower())
    if not found:
        return _key_and_title(key, before)
    return look.join(before, look.styled(look.accent(key), "underline"), after)


def _key_alone(key: str, title: str) -> Styled:
    return look.accent(key)


@lru_cache(maxsize=256)
def _shown(key: str, label: str) -> Styled:
    return look.join(" ", look.accent(show_key(key)), f" {label} ")
