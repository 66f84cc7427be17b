"""What each address answers, to a stranger, to someone who watches and to a player."""

from collections.abc import Awaitable, Callable
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qsl

from aiohttp import web

from xptui.common.refusal import Refused
from xptui.core.sharing.shared_state import Hosted
from xptui.core.views import hosting, look
from xptui.core.views.fields import Values
from xptui.core.views.presence import answer_line
from xptui.serve.guest_list import GuestList
from xptui.serve.web.browsers import Browser, Browsers, Full
from xptui.serve.web.drawing import environment
from xptui.serve.web.guards import Handler
from xptui.serve.web.page import Systems
from xptui.serve.web.playing import Follow, Playing, redirect
from xptui.serve.web.stream import Stream
from xptui.serve.web.table import Table

_STATIC = {"style.css": "text/css", "script.js": "text/javascript", "icon.svg": "image/svg+xml"}


class Routes:
    def __init__(self, guests: GuestList, systems: Systems, public: str, follow: Follow) -> None:
        self.hosted = Hosted()
        self.browsers = Browsers(guests)
        self._guests, self._public = guests, public
        self._static = {name: (Path(__file__).with_name("static") / name).read_bytes() for name in _STATIC}
        version = sha256(b"".join(self._static.values())).hexdigest()[:8]
        self._templates = environment(systems, {"version": version, "notice": ""})
        self._playing = Playing(systems, self._templates, follow)
        self.table = Table(guests.campaign, self._templates, lambda: self.tell("table"))

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/static/{name}", self._file),
            web.get("/join", self._code_form),
            web.post("/join", self._join),
            web.get("/", self._for_guests(self._home)),
            web.get("/events", self._for_guests(self._events), allow_head=False),
            web.get("/table", self._for_guests(self._table)),
            web.get("/play", self._for_guests(self._characters)),
            web.post("/play", self._for_guests(self._claim)),
            web.get("/{page:[a-z-]+}", self._for_guests(self._page)),
            web.post("/{page:[a-z-]+}", self._for_guests(self._page)),
        ]

    def tell(self, what: str) -> None:
        for browser in self.browsers.all:
            browser.tell(what)

    def warm_up(self) -> None:
        """So that the first browser waits for no template."""
        for name in self._templates.list_templates():
            self._templates.get_template(name)
        self.table.html()

    def _for_guests(self, handler: Callable[[web.Request, Browser], Awaitable[web.StreamResponse]]) -> Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            try:
                browser = self.browsers.find(request)
            except Full as full:
                return self._html("join.html", 503, problem=str(full))
            if browser and not browser.farewell:
                return await handler(request, browser)
            if browser and request.path != "/events":
                self.browsers.forget(browser)
            return self._html("join.html", 200 if request.path == "/" else 403, problem=browser and browser.farewell)

        return checked

    async def _file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in _STATIC:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=31536000, immutable"}
        return web.Response(body=self._static[name], content_type=_STATIC[name], charset="utf-8", headers=headers)

    async def _code_form(self, request: web.Request) -> web.Response:
        return self._html("join.html", problem="")

    async def _join(self, request: web.Request) -> web.Response:
        try:
            browser = await self.browsers.join(request, (await _posted(request)).get("code", ""))
        except Refused as refusal:
            barred = self._guests.code.barred(request.remote or "unknown")
            status = 503 if isinstance(refusal, Full) else 429 if barred else 403
            return self._html("join.html", status, problem=str(refusal))
        return await self._home(request, browser)

    async def _home(self, request: web.Request, browser: Browser) -> web.Response:
        response = redirect("/sheet" if browser.actor.characters else "/table")
        self.browsers.set_cookie(response, browser, self._is_secure(request))
        return response

    async def _events(self, request: web.Request, browser: Browser) -> web.StreamResponse:
        limits = self._guests.limits
        browser.streams.append(stream := Stream())
        for oldest in browser.streams[: -limits.tabs]:  # Most likely left behind when a phone lost its network.
            oldest.close()
        try:
            return await stream.send(request, limits.keepalive_seconds)
        finally:
            browser.streams.remove(stream)
            if not browser.farewell:
                browser.arrive()

    async def _table(self, request: web.Request, browser: Browser) -> web.Response:
        frame = self._playing.frame(browser.seat, request.query) if browser.actor.characters else {"seat": browser.seat}
        return self._html("table.html", **frame, board=self.table.html(), hosted=self.hosted, notice=_news(browser))

    async def _characters(self, request: web.Request, browser: Browser) -> web.Response:
        seat, notice = browser.seat, _news(browser)
        if seat.actor.characters and "more" not in request.query:
            browser.notice = notice
            return redirect("/sheet")
        options = hosting.playable(seat.state, seat.actor.characters)
        asked = seat.state.name_of(browser.claim[1]) if browser.claim else ""
        return self._html("play.html", seat=seat, options=options, asked=asked, notice=notice)

    async def _claim(self, request: web.Request, browser: Browser) -> web.Response:
        character = (await _posted(request)).get("character", "")
        try:
            if not (browser.claim and browser.claim[1] == character):
                browser.claim = await browser.visitor.ask_to_play(character), character
        except Refused as refusal:
            browser.notice = look.error(refusal)
        return redirect("/play?more" if browser.actor.characters else "/play")

    async def _page(self, request: web.Request, browser: Browser) -> web.Response:
        if not browser.actor.characters:
            return redirect("/table")
        return await self._playing.answer(browser, request.match_info["page"], request.query, await _posted(request))

    def _is_secure(self, request: web.Request) -> bool:
        headers = request.headers
        through_proxy = self._public in (headers.get("Origin"), f"https://{request.host}")
        return self._public.startswith("https:") and (through_proxy or headers.get("X-Forwarded-Proto") == "https")

    def _html(self, template: str, status: int = 200, **variables: object) -> web.Response:
        text = self._templates.get_template(template).render(variables)
        return web.Response(text=text, content_type="text/html", status=status)


def _news(browser: Browser) -> look.Text:
    """With the answer to its claim, if that is a no. A claim is given up when its browser has been away."""
    approvals = browser.seat.campaign.shared.approvals.read()
    if browser.claim and all(each.id != browser.claim[0] for each in approvals.claims):
        verdict, browser.claim = approvals.verdict(browser.claim[0]), None
        if verdict and not verdict.allowed:
            browser.notice = answer_line(browser.seat, verdict)
    return browser.take_notice()


async def _posted(request: web.Request) -> Values:
    """A field that is given several times has its values joined, as a `Field` with `many` holds them."""
    values: dict[str, str] = {}
    for name, value in parse_qsl((await request.read()).decode(errors="replace"), keep_blank_values=True):
        values[name] = f"{values[name]},{value}" if name in values else value
    return values
