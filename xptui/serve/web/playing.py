"""A player's request: which page it is for, what it does, and what is sent back."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from secrets import token_hex
from typing import Any

from aiohttp import web
from jinja2 import Environment

from xptui.common.refusal import Refused
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued
from xptui.core.sharing.shared_draft import SharedDraft
from xptui.core.views import look
from xptui.core.views.fields import Values
from xptui.serve.web.browsers import Browser
from xptui.serve.web.forms import FilledForm
from xptui.serve.web.page import Page, Systems, Tab
from xptui.serve.web.shared_pages import REQUESTS, SHEET

_TOKEN = 16

Follow = Callable[[SharedDraft[Any]], object]
"""Is told of each draft that a page shows, on any thread."""


class Playing:
    def __init__(self, systems: Systems, templates: Environment, follow: Follow) -> None:
        self._systems, self._templates, self._follow = systems, templates, follow
        self._turns: defaultdict[str | None, asyncio.Lock] = defaultdict(asyncio.Lock)

    def frame(self, seat: Seat, query: Values) -> dict[str, Any]:
        """What is round every page of a player's: their character, and the tabs."""
        state, actor = seat.state, seat.actor
        character = query["who"] if actor.plays(query.get("who")) else actor.characters[0]
        own = (self._systems[key] for key in state.systems if character in state.system_states[key].sheets)
        tabs = [SHEET, *(tab for each in own for tab in each.tabs), REQUESTS]
        who = "" if character == actor.first else f"?who={character}"
        return {"seat": seat, "character": character, "tabs": tabs, "who": who}

    async def answer(self, browser: Browser, name: str, query: Values, posted: Values) -> web.Response:
        """The work is done on a thread, for each player one request at a time, and to the end if the browser goes."""
        seat = browser.seat

        async def in_turn() -> web.Response:
            async with self._turns[seat.actor.first]:
                return await asyncio.to_thread(self._answer, browser, seat, name, query, posted)

        return await asyncio.shield(in_turn())

    def _answer(self, browser: Browser, seat: Seat, name: str, query: Values, posted: Values) -> web.Response:
        frame = self.frame(seat, query)
        tabs: list[Tab] = frame["tabs"]
        found = [(tab, each) for tab in tabs for each in tab.pages if each.name == name]
        if not found:
            return redirect(f"/sheet{frame['who']}")
        (tab, kind), *_ = found
        page, form, refusal = kind(seat, frame["character"], query, posted), None, None
        for draft in page.drafts:
            self._follow(draft)
        once = posted.get("once", "")[:_TOKEN]
        if led_to := dict(browser.done).get(once):
            return redirect(led_to)
        try:
            if "form" in query:
                form = FilledForm(page, page.form(query["form"], query.get("key", "")))
            if once:
                _act(page, form)
                browser.done.append((once, page.next))
                browser.notice = page.notice
                return redirect(page.next)
        except Refused as cause:
            if not form:
                browser.notice = look.error(cause)
                return redirect(page.link())
            refusal = cause
        if form:
            form.show(refusal)
        template = self._templates.get_template("form.html" if form else page.template)
        text = template.render(
            frame, tab=tab, page=page, form=form, once=token_hex(_TOKEN // 2), notice=browser.take_notice()
        )
        return web.Response(text=text, content_type="text/html", status=422 if refusal else 200)


def _act(page: Page, form: FilledForm | None) -> None:
    try:
        if form:
            form.submit()
        else:
            action, _, key = page.posted.get("do", "").partition(" ")
            page.act(action, key)
    except Queued as queued:
        page.notice = look.warn(f"… {queued}")


def redirect(to: str) -> web.Response:
    return web.Response(status=303, headers={"Location": to})
