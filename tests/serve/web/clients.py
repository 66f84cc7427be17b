"""A web server on loopback, and clients that read its pages and press their buttons with no script."""

from html.parser import HTMLParser

import aiohttp
from yarl import URL

from xptui.core.host_controls import HostControls, Web
from xptui.core.sharing.shared_state import Hosted
from xptui.serve.guest_list import GuestList
from xptui.serve.limits import Limits
from xptui.serve.web.server import WebServer
from xptui.systems import SYSTEM_PAGES


class Site:
    def __init__(self, gm):
        self.gm, self.controls = gm, HostControls(gm)
        self.sessions = []

    async def start(self, public="", port=0, **limits):
        self.guests = GuestList(self.gm.campaign, limits=Limits(**limits))
        self.server = WebServer(self.guests, {key: SYSTEM_PAGES(key) for key in SYSTEM_PAGES}, Web(port, public))
        self.hosted = await self.server.start("127.0.0.1", Hosted("server", code=str(self.guests.code)))
        self.guests.open(self.hosted)
        self.url = f"http://127.0.0.1:{self.server.port}"
        return self

    async def stop(self):
        await self.server.stop()
        await self.guests.close()

    def stranger(self):
        self.sessions.append(aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)))
        return Phone(self.sessions[-1], self.url)

    async def watcher(self):
        return await self.stranger().post("/join", code=self.hosted.code)

    async def player(self, character, page=None):
        phone = await self.stranger().post("/join", code=self.controls.invite(character))
        return await phone.get(page) if page else phone


class Phone:
    def __init__(self, session, url):
        self.session, self.url = session, URL(url)

    async def get(self, path=None, **headers):
        return await self._load("GET", path, headers=headers)

    async def post(self, path, headers=None, **values):
        return await self._load("POST", path, data=values, headers=headers)

    def form(self, label, **typed):
        """Where the button with this label posts, and what."""
        found = [each for each in self.page.controls if label in each["label"]]
        assert found, f"No {label} in: {self.text}"
        control, *_ = sorted(found, key=lambda each: each["label"].strip() != label)
        if "href" in control:
            return control["href"], None
        own = {control["name"]: control["value"]} if "name" in control else {}
        action, values = control["form"]
        return action, values | own | {f"f-{key}": value for key, value in typed.items()}

    async def press(self, label, **typed):
        """A link or a button. What is typed is previewed first, as the script would have it."""
        if typed:
            path, values = self.form(label, **typed)
            await self.post(path, **{name: value for name, value in values.items() if name != "once"})
        path, values = self.form(label, **typed)
        return await (self.get(path) if values is None else self.post(path, **values))

    async def _load(self, method, path, **options):
        async with self.session.request(method, self.url.join(URL(path or "")), **options) as response:
            self.response, self.status, self.url, self.html = (
                response,
                response.status,
                response.url,
                await response.text(),
            )
        assert self.status != 500
        self.page = _Page()
        self.page.feed(self.html)
        self.text = " ".join("".join(self.page.texts).split())
        return self


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.controls, self.tags = [], [], set()
        self._form = self._control = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.add(tag)
        self.texts.append("" if tag in ("span", "b") else " ")
        if tag == "form":
            self._form = given.get("action"), {}
        elif tag == "input" and "name" in given and (given.get("type") != "checkbox" or "checked" in given):
            values, name = self._form[1], given["name"]
            values[name] = ",".join(filter(None, [values.get(name), given.get("value", "")]))
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self._form[1][self._select] = given["value"]
        elif tag in ("a", "button") and "disabled" not in given:
            self._control = given | {"label": given.get("aria-label", ""), "form": self._form}
            self.controls.append(self._control)

    def handle_endtag(self, tag):
        if tag in ("a", "button"):
            self._control = None

    def handle_data(self, data):
        self.texts.append(data)
        if self._control and "aria-label" not in self._control:
            self._control["label"] += data
