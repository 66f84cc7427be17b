"""What every connection and every request passes before a page sees it, and the headers of every answer."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from typing import cast
from urllib.parse import urlsplit

from aiohttp import web

from xptui.serve.limits import Limits

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, a browser would give its own forms the Origin "null".
    "Referrer-Policy": "same-origin",
}
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\nToo many connections. Try again in a minute.\n"


def guard(app: web.Application, limits: Limits, public: str) -> None:
    """`public` is the origin of the proxy or tunnel that the GM has named, if any."""
    own = socket.gethostname().lower()
    names = {"localhost", own, f"{own}.local", *filter(None, [urlsplit(public).hostname])}

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        # Any other name may be a foreign site's, pointed at this address.
        host, (reached, *_) = request.headers.get("Host", ""), request.get_extra_info("sockname", ("",))
        if _name_in(host) not in (*names, reached):
            raise web.HTTPMisdirectedRequest(text="This server does not go by that name. The GM can give --web-url.")
        if request.headers.get("Origin") not in (None, f"http://{host}", public or None):
            raise web.HTTPForbidden(text="That request came from another site.")
        try:
            async with asyncio.timeout(limits.request_seconds):
                await request.read()
        except TimeoutError:
            raise web.HTTPRequestTimeout(text=f"A request has {limits.request_seconds:g} s to arrive.") from None
        except web.HTTPRequestEntityTooLarge:
            most = limits.request_bytes
            raise web.HTTPRequestEntityTooLarge(most, text=f"A request holds at most {most:,} bytes.") from None
        return await handler(request)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS | {"Server": "xptui"})
        response.headers.setdefault("Cache-Control", "no-store")

    app.middlewares.append(check)
    app.on_response_prepare.append(add_headers)


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


class Admission(asyncio.Protocol):
    """Hands a new connection to aiohttp, which has no limit on their number, if there is room for it."""

    def __init__(self, server: web.Server, limits: Limits) -> None:
        self._server, self._limits = server, limits

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        others = [_address(each.transport) for each in self._server.connections if each.transport]
        limits = self._limits
        if len(others) >= limits.connections or others.count(_address(transport)) >= limits.connections_by_address:
            cast(asyncio.Transport, transport).write(_BUSY)
            transport.close()
        else:
            transport.set_protocol(handler := self._server())
            handler.connection_made(transport)


def _address(transport: asyncio.BaseTransport) -> str:
    return str((transport.get_extra_info("peername") or ("",))[0])
