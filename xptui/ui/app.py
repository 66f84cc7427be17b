"""The app as its screens know it: one seat at one campaign, on one terminal. `MainApp` adds the screens."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Generator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.actions import ActionParseResult, parse
from textual.app import App
from textual.dom import DOMNode
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from xptui.common.refusal import Refused
from xptui.common.waiting import GaveUp, Wait
from xptui.core.command import Command
from xptui.core.ports import Library
from xptui.core.question import Asked, Question
from xptui.core.seat import Attempt, Outcome, Preview, Seat
from xptui.core.sharing.approvals import Queued
from xptui.core.views import look
from xptui.core.views.ledger_lines import outcome_line
from xptui.core.views.tour import Tour
from xptui.ui.base_screen import BaseScreen
from xptui.ui.conditions import Conditional
from xptui.ui.key_queue import KeyQueue
from xptui.ui.presence import Presence
from xptui.ui.tab import Tab
from xptui.ui.theme import THEMES, stylesheet

if TYPE_CHECKING:
    from xptui.core.host_controls import Host

T = TypeVar("T")

PICKER = "picker"
_PROGRESS_SECONDS = 0.25


def _working(seconds: float) -> look.Text:
    return look.info(f"Working… {seconds:.1f} s")


class CampaignChanged(Message):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, CampaignChanged)


class Xptui(Conditional, App[None], inherit_bindings=False):
    """Without a seat it opens on the picker. Without a library it is a remote session, with no access to the host."""

    TITLE = "xptui"
    CSS = stylesheet("base")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    DEFAULT_MODE = "first"

    def __init__(
        self,
        seat: Seat | None,
        library: Library | None = None,
        screen: str = "roster",
        driver_class: type[Driver] | None = None,
    ) -> None:
        super().__init__(driver_class)
        self.library = library
        self.host: Host | None = None
        """What starts a server for the campaign, if this app may."""
        self.presence = Presence(self, self._presence_changed)
        self.key_queue = KeyQueue(self)
        self.chosen_trait: tuple[str, str | None] | None = None
        """A system and one of its traits, for the Growth screen to open on."""
        self.chosen_entry: int | None = None
        """For the ledger to open on."""
        self.chosen: str | None = None
        """The character last selected, on whichever screen."""
        self.tour: Tour | None = None
        """In the sample of one game."""
        self.tab = PICKER
        self.status: look.Text = ""
        self.keymap: dict[str, str] = json.loads(self._preference("keys") or "{}")
        self.on_first_frame: Callable[[], object] | None = None
        self._seat = seat
        self._first_tab = screen
        self._visited: list[str] = []
        self._opened = 0
        self._styled_for = ""
        self._why_not = ""
        self.animation_level = "none"
        for theme in THEMES:
            self.register_theme(theme)
        self._start_in_theme(self._preference("theme"))

    @property
    def seat(self) -> Seat:
        assert self._seat is not None
        return self._seat

    @property
    def has_campaign(self) -> bool:
        return self._seat is not None

    @property
    def screens(self) -> list[BaseScreen[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]

    @property
    def top(self) -> BaseScreen[Any]:
        return self.screens[-1]

    @property
    def page(self) -> BaseScreen[Any] | None:
        """The screen under any dialogs."""
        return next((screen for screen in self.screens if not screen.is_modal), None)

    @property
    def tabs(self) -> dict[str, Tab]:
        raise NotImplementedError

    def picker(self) -> Screen[Any]:
        raise NotImplementedError

    async def answer(self, question: Question, typed: str = "") -> str | None:
        raise NotImplementedError

    def follow_copies(self) -> None:
        raise NotImplementedError

    def get_default_screen(self) -> Screen[Any]:
        return self._page(self._first_tab) if self._seat else self.picker()

    def on_mount(self) -> None:
        # Textual switches back only to a mode that was added, even if its screen is already there.
        self.add_mode(self.DEFAULT_MODE, self.get_default_screen)
        self.set_keymap(self.keymap)
        self.screen_change_signal.subscribe(self, self._screen_changed, immediate=True)
        self.theme_changed_signal.subscribe(self, lambda theme: self._prefer("theme", theme.name))
        if self._seat:
            self._take_seat(self._seat)
            self._visited = [self.tab]

    def on_ready(self) -> None:
        if self.on_first_frame:
            self.call_after_refresh(self.on_first_frame)
        if self._seat:
            self.call_after_refresh(self.presence.join, self._seat)
            self.call_after_refresh(self.follow_copies)

    def on_resize(self) -> None:
        self._draw_afresh()

    def _screen_changed(self, top: Screen[Any]) -> None:
        self._draw_afresh()
        if isinstance(top, BaseScreen):
            top.on_terminal = not top.outer_size  # A first layout draws all of it, unasked.

    def _draw_afresh(self) -> None:
        for screen in self.screens:
            screen.on_terminal = False

    def on_unmount(self) -> None:
        self._leave_seat()

    async def on_event(self, event: events.Event) -> None:
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if not typed or self.key_queue.admits(event):
            await super().on_event(event)

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual masks a change of screen with a pause. Ours are drawn in one go, so there is nothing to mask."""

    @contextmanager
    def batch_update(self) -> Generator[None, None, None]:
        """Textual throws away what a layout draws meanwhile, so all is drawn afresh at the end."""
        try:
            with super().batch_update():
                yield
        finally:
            self._draw_afresh()
            for screen in self.screens[-1:]:
                screen.refresh()

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would read every stylesheet again, twice, for each new screen. Only a new theme calls for that."""
        if self._styled_for != self.theme:
            self._styled_for = self.theme
            self._draw_afresh()
            super().refresh_css(animate)

    # Moving about

    def open(self, seat: Seat) -> None:
        """Leave the present campaign, if any, for another."""
        left = [self._mode(name) for name in self._visited if self._opened or name != self._visited[0]]
        self._leave_seat()
        self._opened += 1
        self._visited, self.chosen, self.status, self.tour = [], None, "", None
        self._take_seat(seat)
        self.go("roster")
        self.presence.join(seat)
        self.call_after_refresh(self.follow_copies)
        for mode in left:
            self.remove_mode(mode)

    def go(self, name: str) -> None:
        if name != self.tab:
            self.seat.show_turn(None)
        if name not in self._visited:
            self.add_mode(f"{self._opened} {name}", lambda: self._page(name))
            self._visited.append(name)
        self.tab = name
        self.switch_mode(self._mode(name))

    def action_go(self, name: str) -> None:
        self.say("")
        self.go(name)

    def _mode(self, name: str) -> str:
        return self.DEFAULT_MODE if not self._opened and name == self._visited[0] else f"{self._opened} {name}"

    def _page(self, name: str) -> Screen[None]:
        tabs = self.tabs
        tab = tabs.get(name) or next(iter(tabs.values()))
        self.tab = tab.name
        return tab.page()()

    def _take_seat(self, seat: Seat) -> None:
        self._seat = seat
        seat.campaign.watch(self._campaign_changed)
        self._prefer("campaign", seat.campaign.name)

    def _leave_seat(self) -> None:
        self.presence.leave()
        if self._seat:
            self._seat.show_turn(None)
            self._seat.campaign.unwatch(self._campaign_changed)

    # Asking and doing, from inside a flow

    async def ask(self, dialog: Screen[T]) -> T | None:
        """Show a dialog and wait for its result, which is None if the user backs out."""
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()

        def closed(result: T | None) -> None:
            self.key_queue.hold(1)
            answer.set_result(result)

        await self.push_screen(dialog, closed)
        self.key_queue.hold(-1)
        return await answer

    async def perform(self, command: Command | Attempt, shown: Preview | None = None) -> Outcome | None:
        """Carry a command out, putting its questions to the user. None means that they backed out of one.

        It returns once the entry is on disk, and raises `Refused` if nothing was written.
        """
        seat = self.seat
        attempt = command if isinstance(command, Attempt) else seat.attempt(command, shown)
        while True:
            try:
                outcome = await self.patiently(partial(seat.run, attempt), seat.campaign.worker)
                break
            except Asked as asked:
                answer = await self.answer(asked.question, attempt.answers.get(asked.question.key, ""))
                if answer is None:
                    return None
                attempt = attempt.answered(asked.question, answer)
        self.on_campaign_changed()
        self.say(outcome_line(outcome, self.size.width))
        return outcome

    def do(self, command: Command) -> None:
        """Perform a command from an action that needs nothing of its outcome."""
        self.run_flow(lambda: self.perform(command))

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """An `async` action is run as a flow. Textual would await it, and be deaf to the dialog that it waits for."""
        scope, name, parameters = parse(action) if isinstance(action, str) else action
        node = {"app": self, "screen": self.screen}.get(scope, default_namespace or self)
        if iscoroutinefunction(steps := getattr(node, f"action_{name}", None)) and node.check_action(name, parameters):
            self.run_flow(partial(steps, *parameters))
        elif not await super().run_action(action, default_namespace, namespaces):
            if isinstance(node, Conditional) and not self._why_not:
                self._why_not = node.why_not(name, parameters) or ""
                self.call_next(self._say_why_not)
            return False
        self._why_not = ""
        return True

    def _say_why_not(self) -> None:
        """Once every binding of a key has been tried, and none applied."""
        why, self._why_not = self._why_not, ""
        if why:
            self.refuse(Refused(why))

    def run_flow(self, steps: Callable[[], Awaitable[object]]) -> None:
        """Start steps that may `await app.ask(dialog)` and `await app.perform(command)`.

        Later keys wait for them, except while they wait for a dialog. A refusal that they let out is shown.
        """

        async def run() -> None:
            try:
                await steps()
            except Refused as refusal:
                self.refuse(refusal)
            finally:
                self.key_queue.hold(-1)

        self.key_queue.hold(1)
        self.run_worker(run, group="flow")  # type: ignore[arg-type]

    async def patiently(
        self, work: Callable[[], T], on: Executor | None = None, progress: Callable[[float], look.Text] = _working
    ) -> T:
        """Do it on a thread. If it takes long, that shows; if it waits its turn, the user may give up."""
        wait, screen, seconds, quitting = Wait(), self.top, 0.0, False
        job = on.submit(wait.around, work) if on else None
        done = asyncio.wrap_future(job) if job else asyncio.get_running_loop().run_in_executor(None, wait.around, work)
        try:
            while not (await asyncio.wait([done], timeout=_PROGRESS_SECONDS))[0]:
                seconds += _PROGRESS_SECONDS
                queued = job and not (job.running() or job.done())
                notice = "Waiting for an earlier action to be saved." if queued else wait.notice
                screen.show_progress(look.warn(f"{notice} Esc gives up.") if notice else progress(seconds))
                if notice and (key := self.key_queue.interruption("escape", "q", "ctrl+c", "ctrl+q")):
                    wait.cancelled, quitting = True, key == "ctrl+q" or (key != "escape" and not screen.is_modal)
                    if job:
                        job.cancel()
        finally:
            wait.cancelled = True
        if seconds:
            screen.show_progress("")
        if quitting:
            self.exit()
        if done.cancelled():
            raise GaveUp(self.seat.campaign.name)
        return done.result()

    def say(self, text: look.Text) -> None:
        """Put a line on the status line."""
        self.status = text
        if page := self.page:
            page.show_status()

    def notify(self, message: str, **_: Any) -> None:
        """Our screens have no toasts, so it goes on the status line."""
        self.say(look.warn(message))

    def refuse(self, refusal: Refused) -> None:
        if isinstance(refusal, Queued):
            self.top.close(None)
            self.say(look.warn(f"… {refusal}"))
        else:
            self.top.show_refusal(refusal)

    # Following the campaign

    def _campaign_changed(self) -> None:
        self.post_message(CampaignChanged())

    def on_campaign_changed(self) -> None:
        if self.tab not in (PICKER, *self.tabs) and len(self.screen_stack) == 1:
            self.go("roster")
        for screen in self.screens:
            screen.follow()
        self.follow_copies()

    def _presence_changed(self, news: look.Text) -> None:
        if news:
            self.say(news)
        for screen in self.screens:
            screen.follow_presence()

    # Preferences

    def _preference(self, key: str) -> str | None:
        return self.library.preference(key) if self.library else None

    def _prefer(self, key: str, value: str) -> None:
        if self.library:
            self.library.prefer(key, value)

    def _start_in_theme(self, name: str | None) -> None:
        """Setting `theme` would have every stylesheet read twice before the first frame."""
        theme = self.available_themes.get(name or "") or THEMES[0]
        self.set_reactive(App.theme, theme.name)
        self._styled_for = theme.name
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(theme.dark, "-dark-mode", update=False)
        self.set_class(not theme.dark, "-light-mode", update=False)
