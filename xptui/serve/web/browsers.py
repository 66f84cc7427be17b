"""The browsers that have joined. A browser's cookie is its key, and is listed by its hash like any other."""

import asyncio
from collections import deque
from hashlib import sha256
from secrets import token_urlsafe

from aiohttp import web

from xptui.common.refusal import Refused, require
from xptui.core.actor import TABLE, Actor
from xptui.core.seat import Seat
from xptui.core.sharing.codes import BROWSER
from xptui.core.views import look
from xptui.core.views.presence import News
from xptui.core.views.table import table_at
from xptui.serve.guest_list import GuestList
from xptui.serve.join_code import BARRED
from xptui.serve.web.stream import Stream

_COOKIE_SECONDS = 400 * 24 * 3600
"""The most that browsers allow. Opening the table's address renews it."""
_REMEMBERED = 500
_KINDS = ("iPhone", "iPad", "Android", "TV", "Windows", "Mac", "Linux")


class Full(Refused):
    """There is no room for another guest."""


class Browser:
    """It is among the guests while it has a page open, and for a while after."""

    def __init__(self, guests: GuestList, token: str, request: web.Request) -> None:
        self.token = token
        self.visitor = guests.visitor(self, request.remote or "unknown")
        self.visitor.fingerprint = BROWSER + sha256(token.encode(errors="replace")).hexdigest()
        agent = request.headers.get("User-Agent", "")
        self.visitor.name = next((f"Someone on {each}" for each in _KINDS if each in agent), "Someone in a browser")
        self.streams: list[Stream] = []
        self.notice: look.Text = ""
        """For the next page that it is sent."""
        self.farewell = ""
        """Set once it has been shown out."""
        self.claim: tuple[str, str] | None = None
        """The id of its “I play Mira”, and the character's."""
        self.done: deque[tuple[str, str]] = deque(maxlen=100)
        """The forms that it has posted lately, by their tokens, with where each led."""
        self._guests = guests
        self._leaving: asyncio.TimerHandle | None = None

    @property
    def actor(self) -> Actor:
        return self.visitor.guest.actor

    def take_seat(self) -> None:
        campaign = self._guests.campaign
        self.seat = table_at(campaign) if self.actor == TABLE else Seat(campaign, self.actor)
        self.news = News(self.seat)

    def arrive(self) -> None:
        if self.visitor not in self._guests.present and (refusal := self._guests.admit(self.visitor)):
            raise Full(refusal)
        if self._leaving:
            self._leaving.cancel()
        self._leaving = asyncio.get_running_loop().call_later(self._guests.limits.away_seconds, self._leave)

    def take_notice(self) -> look.Text:
        notice, self.notice = self.notice, ""
        return look.join(notice, self.news.take(), gap=" ")

    def tell(self, what: str) -> None:
        for stream in self.streams:
            stream.tell(what)

    def disconnect(self, farewell: str = "") -> None:
        self.farewell = farewell
        self._guests.leave(self.visitor)
        self.close_streams()

    def close_streams(self) -> None:
        for stream in self.streams:
            stream.close()

    def start_again(self) -> None:
        self.take_seat()
        self.notice, self.claim = look.done(f"You play {self.seat.state.name_of(self.actor.characters[-1])}."), None
        self.tell("all")

    def _leave(self) -> None:
        if self.streams:
            self.arrive()
        else:
            self._guests.leave(self.visitor)


class Browsers:
    def __init__(self, guests: GuestList) -> None:
        self._guests = guests
        self._known: dict[str, Browser] = {}
        # Cookies know nothing of ports, so each campaign's has a name of its own.
        self._cookie = f"xptui-{sha256(guests.campaign.history.log[1].id.encode()).hexdigest()[:8]}"

    @property
    def all(self) -> list[Browser]:
        return list(self._known.values())

    def find(self, request: web.Request) -> Browser | None:
        """None for a stranger. One that has been shown out is given once more, for its farewell."""
        token = request.cookies.get(self._cookie, "")
        browser = self._known.get(token)
        if browser is None:
            browser = Browser(self._guests, token, request)
            if not (token and browser.visitor.log_in_by_key(browser.visitor.fingerprint or "")):
                return None
            return self._keep(browser)
        if not browser.farewell:
            self._guests.review(browser.visitor)
        if not browser.farewell:
            browser.arrive()
        return browser

    def forget(self, browser: Browser) -> None:
        self._known.pop(browser.token, None)

    async def join(self, request: web.Request, code: str) -> Browser:
        """By the join code or an invitation. A newcomer is never let in under a cookie of its own choosing."""
        known = self.find(request)
        if known and not known.farewell:
            if not self._guests.code.matches(code):
                await known.visitor.use_invitation(code)
                self._guests.review(known.visitor)
            return known
        browser = Browser(self._guests, token_urlsafe(32), request)
        require(not self._guests.code.barred(browser.visitor.address), BARRED)
        require(await browser.visitor.log_in_by_code(code), "That is not the code, or the GM has withdrawn it.")
        return self._keep(browser)

    def set_cookie(self, response: web.StreamResponse, browser: Browser, secure: bool) -> None:
        """Lax, since a link in a chat must open signed in. It is still sent with no other site's form."""
        response.set_cookie(
            self._cookie, browser.token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure
        )

    def _keep(self, browser: Browser) -> Browser:
        browser.arrive()
        browser.take_seat()
        self._known[browser.token] = browser
        if len(self._known) > _REMEMBERED:
            self.forget(next(each for each in self.all if each.visitor not in self._guests.present))
        return browser
