"""Who gets in: limits on connections and on pace, and requests from our own page only."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web

CONNECTIONS = 128
CONNECTIONS_FROM_ONE_ADDRESS = 64
TABLE_PAGES = 24
SEAT_PAGES = 4
BODY_BYTES = 4_096
REQUESTS_A_SECOND = 50
BURST = 300
COST_OF_A_POST = 10
"""A POST counts as this many requests, since it may save the fight."""
SECONDS_TO_ASK = 10
SECONDS_TO_LISTEN = 10

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
    "Server": "Firefight",
    "X-Firefight": "1",  # by which the page tells our replies from a tunnel's own
}
# aiohttp would write a bad request's line, secret and all, over the GM's screen.
_SILENT = logging.Logger("firefight.web", logging.CRITICAL + 1)


class GuardedServer(web.Server):
    """A connection carries one request, and is cut off unless that is made and answered in time."""

    def __init__(self, handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        super().__init__(handler, handler_cancellation=True, logger=_SILENT, access_log=None, auto_decompress=False)
        self._open: dict[web.RequestHandler, tuple[str, asyncio.Transport, asyncio.TimerHandle]] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        peer = (transport.get_extra_info("peername") or ("",))[0]
        counts = Counter(address for address, _, _ in self._open.values())
        if counts.total() >= CONNECTIONS or counts[peer] >= CONNECTIONS_FROM_ONE_ADDRESS:
            transport.abort()
        else:
            self._open[handler] = (
                peer,
                transport,
                asyncio.get_running_loop().call_later(SECONDS_TO_ASK, transport.abort),
            )

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        if entry := self._open.pop(handler, None):
            entry[2].cancel()

    def keep_open(self, request: web.BaseRequest) -> None:
        if entry := self._open.get(request.protocol):
            entry[2].cancel()

    def close_connections(self) -> None:
        for _, transport, _ in list(self._open.values()):
            transport.abort()


class Pace:
    """Each link has its own allowance, so one phone gone wild holds up no other."""

    def __init__(self) -> None:
        self._left: dict[str, tuple[float, float]] = {}

    def allows(self, link: str, cost: int) -> bool:
        now = time.monotonic()
        left, then = self._left.get(link, (BURST, now))
        left = min(BURST, left + (now - then) * REQUESTS_A_SECOND)
        self._left[link] = left - (cost if left >= cost else 0), now
        return left >= cost


def is_from_our_page(request: web.BaseRequest, names: Collection[str], public_url: str) -> bool:
    """`names` are those that this server goes by. Any other is some site's, pointed at us."""
    headers, public = request.headers, urlsplit(public_url)
    host = headers.get("Host", "").casefold()
    if not _is_ours(host, names):
        return False
    if "Origin" in headers:
        return headers["Origin"].casefold() in (f"http://{host}", f"{public.scheme}://{public.netloc}".casefold())
    following_a_link = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    return following_a_link or headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")


def _is_ours(host: str, names: Collection[str]) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or ip_address(name) is not None
    except ValueError:
        return False
