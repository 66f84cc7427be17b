"""The app with its screens and keys wired in. Each screen is imported when it is first opened."""

import json
from functools import cached_property
from typing import Any

from textual import events, on
from textual.screen import Screen

from xptui.core.question import Question
from xptui.core.views.styled import Text
from xptui.ui import navigation
from xptui.ui.app import CampaignChanged, Xptui
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.copy_notice import CopyNotice
from xptui.ui.flow import flow
from xptui.ui.layouts import name_by_place
from xptui.ui.summons import Summons
from xptui.ui.tab import Tab


class MainApp(Xptui):
    BINDINGS = keys(
        "app",
        *[(tab.key, f"go('{tab.name}')", "", f"Go to the {tab.title} screen") for tab in navigation.TABS],
        *[(each.key, f"anywhere('{each.name}')", "", each.tooltip) for each in navigation.ACTIONS],
        ("C", "campaigns", "", "Open another campaign"),
        ("V", "copies", "", "Choose between this save and another copy that holds other entries"),
        ("T", "change_theme", "", "Change the theme"),
        ("K", "remap", "", "Give an action another key"),
        ("question_mark,f1", "help", "", "Show the keys and rules of this screen"),
        ("ctrl+p", "palette", "", "Find any action by name"),
        ("q,ctrl+q,ctrl+c", "quit", "", "Quit. Everything is already saved"),
    )

    _summons: Summons | None = None

    @on(events.Mount)
    def _note_what_waits(self) -> None:
        if self.has_campaign and self.seat.actor.characters:
            self._summons = Summons(self)

    @on(CampaignChanged)
    def _summon(self) -> None:
        if self._summons:
            self._summons.follow()

    @cached_property
    def copy_notice(self) -> CopyNotice:
        return CopyNotice(self, lambda: self.run_flow(self.action_copies))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            name_by_place(event, self.keymap.values())
        await super().on_event(event)

    def follow_copies(self) -> None:
        self.copy_notice.follow()

    def say(self, text: Text) -> None:
        super().say(text or self.copy_notice.text)

    @property
    def tabs(self) -> dict[str, Tab]:
        return navigation.tabs(self.seat.state, self.seat.actor)

    def picker(self) -> Screen[Any]:
        from xptui.ui.screens.picker import Picker

        return Picker()

    async def answer(self, question: Question, typed: str = "") -> str | None:
        from xptui.ui.widgets.question import QuestionDialog

        return await self.ask(QuestionDialog(question, typed))

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "go anywhere campaigns", self.has_campaign, "Open a campaign first."
        for action, offered in (("go", navigation.TABS), ("anywhere", navigation.ACTIONS)) if self.has_campaign else ():
            for each, system in offered.items():
                if parameters == (each.name,):
                    yield from navigation.conditions(action, each.roles, system, self.seat)
        yield "copies", self.copy_notice.text, "No other copy of this campaign holds other entries."
        yield "campaigns", self.library, "Another campaign can be opened only on the computer that hosts this one."

    async def action_anywhere(self, name: str) -> None:
        await navigation.anywhere(self.seat.state, self.seat.actor)[name].run(self)

    def action_campaigns(self) -> None:
        self.push_screen(self.picker())

    async def action_copies(self) -> None:
        from xptui.ui.screens.copies import choose

        self.copy_notice.mark_offered()
        await choose(self)

    async def action_help(self) -> None:
        from xptui.ui.screens.help import show_help

        await show_help(self)

    async def action_palette(self) -> None:
        from xptui.ui.screens.palette import run_action

        await run_action(self)

    @flow
    async def action_change_theme(self) -> None:
        from xptui.ui.screens.palette import change_theme

        await change_theme(self)

    async def action_remap(self) -> None:
        from xptui.ui.screens.palette import remap

        if keymap := await remap(self, navigation.TABS):
            self.keymap = keymap
            self.set_keymap(keymap)
            self._prefer("keys", json.dumps(keymap))
            for screen in self.screens:
                screen.show_anew()
