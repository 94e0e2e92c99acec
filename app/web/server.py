"""The routes of the players' page, and the streams that keep it current. It runs on the screen's own loop."""

import asyncio
import json
import socket
import time
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol
from urllib.parse import parse_qs, urlsplit

import segno
from aiohttp import web
from attrs import define, field

from firefight.app.web import pages, request_guards
from firefight.app.web.players import Players
from firefight.rules.schema.errors import Refusal
from firefight.saves.campaigns.seating import Seat, Seating
from firefight.themes.loader import Theme

_STATIC = {"page.js": "text/javascript", "page.css": "text/css", "icon.svg": "image/svg+xml"}
_HEARTBEAT = 5
_BETWEEN_POLLS = 3
"""A page that polls counts as open for this many seconds after each reply."""
_AFTER_THE_PAINT = 0.015
"""The GM's own screen goes first, and a burst of keys is sent as one change."""
_NO_SUCH_LINK = "This link is not in use. The GM may have freed the seat or renewed the links. Scan the code again."


class Gm(Protocol):
    """What the server needs of the GM's screen."""

    @property
    def theme(self) -> Theme: ...

    def heard(self) -> bool:
        """A player has come, gone, answered or proposed. False if the rules then refused to go on."""

    def met_bug(self) -> None: ...


@define(eq=False)
class _Stream:
    secret: str
    transport: asyncio.Transport
    due: asyncio.Event = field(factory=asyncio.Event)


class Server:
    def __init__(self, players: Players, gm: Gm, listening: socket.socket, host: str, public_url: str) -> None:
        self.players = players
        self._gm = gm
        self._public_url = public_url
        machine = socket.gethostname().casefold().removesuffix(".local")
        self._names = {"localhost", machine, f"{machine}.local", host.casefold(), urlsplit(public_url).hostname or host}
        self._parts = pages.Parts()
        self._pace = request_guards.Pace()
        self._guarded = request_guards.GuardedServer(self._handle)
        self._streams: list[_Stream] = []
        self._polls: set[asyncio.Event] = set()
        self._polling: dict[str, asyncio.TimerHandle] = {}
        """The secrets of the links that are being polled, each with the timer that gives it up."""
        self._telling: asyncio.TimerHandle | None = None
        self._socket = listening
        self._starting = asyncio.ensure_future(asyncio.get_running_loop().create_server(self._guarded, sock=listening))

    def close(self) -> None:
        if self._starting.done() and not self._starting.cancelled():
            self._starting.result().close()
        self._starting.cancel()
        self._socket.close()
        self._guarded.close_connections()
        for timer in self._polling.values():
            timer.cancel()

    def pages_open(self, link: Seat | Seating) -> int:
        return sum(stream.secret == link.secret for stream in self._streams) or int(link.secret in self._polling)

    def changed(self) -> None:
        """Wake the streams soon, so that each sends whatever has changed."""
        if (self._streams or self._polls) and not self._telling:
            self._telling = asyncio.get_running_loop().call_later(_AFTER_THE_PAINT, self._tell)

    def _tell(self) -> None:
        self._telling = None
        for due in (*(stream.due for stream in self._streams), *self._polls):
            due.set()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            response = await self._route(request)
        except Refusal as refusal:
            response = _words(409, refusal.cause)
        except (ConnectionError, TimeoutError, web.RequestPayloadError):
            response = _words(400, "That did not arrive whole. Send it again.")
        except Exception:
            self._gm.met_bug()
            response = _words(500, "Firefight met a bug. Tell the GM.")
        response.force_close()
        return response

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        secret, slash, what = request.path[1:].partition("/")
        link, posting = self.players.link(secret), request.method == "POST"
        if not self._pace.allows(secret if link else "", request_guards.COST_OF_A_POST if posting else 1):
            return _words(429, "Too many requests. Wait a moment.", {"Retry-After": "1"})
        if link is None:
            return _words(404, _NO_SUCH_LINK) if posting or what else _dead_link()
        if not request_guards.is_from_our_page(request, self._names, self._public_url):
            return _words(403, "That came from another site. Through a tunnel, the GM must give its --public-url.")
        if posting:
            return await self._post(request, secret, what)
        if request.method not in ("GET", "HEAD"):
            return _words(405, "Only GET and POST are served.", {"Allow": "GET, HEAD, POST"})
        if slash and not what:
            return _words(308, "", {"Location": f"../{secret}"})
        if what == "events" and request.method == "GET":
            return await self._stream(request, link)
        if what == "news" and request.method == "GET":
            return await self._poll(link, request.query.get("have", "").split("-"))
        return self._get(link, what)

    def _get(self, link: Seat | Seating, what: str) -> web.Response:
        if what in _STATIC:
            return _reply((Path(__file__).parent / "static" / what).read_text("utf-8"), _STATIC[what])
        if what == "theme.css":
            return _reply(pages.theme_css(self._gm.theme), "text/css")
        if what == "join.svg" and isinstance(link, Seating):
            code = segno.make_qr(link.link()).svg_inline(light="white", omitsize=True, border=2)
            return _reply(code.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'), "image/svg+xml")
        if what not in ("", "view.json"):
            return _words(404, _NO_SUCH_LINK)
        page = self.players.page(link)
        if what:
            return _reply(json.dumps(pages.as_json(page)), "application/json")
        return _reply(pages.whole(page, link.secret, self._parts.of(page, link.secret, self._gm.theme)), "text/html")

    async def _post(self, request: web.BaseRequest, secret: str, what: str) -> web.Response:
        if request.content_length is None or request.content_length > request_guards.BODY_BYTES:
            return _words(413, f"Send at most {request_guards.BODY_BYTES:,} bytes, and say how many.")
        filled = parse_qs((await request.read()).decode(errors="replace"))
        link, reply = self.players.link(secret), ""  # the seat may have been freed while that was arriving
        if isinstance(link, Seating) and what == "take":
            name, phone = ("".join(filled.get(word, ())[:1]) for word in ("name", "phone"))
            reply = self.players.take(name, phone, as_well="as-well" in filled).secret
        elif isinstance(link, Seat) and what == "leave":
            self.players.leave(link)
            reply = self.players.seating.secret
        elif isinstance(link, Seat) and what == "answer":
            self.players.answer(link, filled)
        elif isinstance(link, Seat) and what == "propose":
            self.players.propose(link, filled)
        else:
            return _words(404, _NO_SUCH_LINK)
        if not self._gm.heard():
            raise Refusal("The rules could not go on from there. The GM has the reason.")
        return _words(200, reply)

    async def _stream(self, request: web.BaseRequest, link: Seat | Seating) -> web.StreamResponse:
        """A page is sent only the parts that differ from what it has, so one that falls behind builds up nothing."""
        response = web.StreamResponse(headers={**request_guards.HEADERS, "X-Accel-Buffering": "no"})
        response.content_type = "text/event-stream"
        await response.prepare(request)
        assert request.transport
        stream, sent, next_beat = _Stream(link.secret, request.transport), dict[str, str](), 0.0
        self._admit(request, stream, link)
        try:
            while self.players.link(stream.secret):
                stream.due.clear()
                parts = self._parts.of(self.players.page(link), stream.secret, self._gm.theme)
                news = {name: html for name, html in parts.items() if sent.get(name) != html}
                sent |= news
                if news or time.monotonic() >= next_beat:
                    next_beat = time.monotonic() + _HEARTBEAT
                    async with asyncio.timeout(request_guards.SECONDS_TO_LISTEN):
                        await response.write(f"data: {json.dumps(news)}\n\n".encode())
                with suppress(TimeoutError):
                    await asyncio.wait_for(stream.due.wait(), next_beat - time.monotonic())
        except (ConnectionError, TimeoutError):
            stream.transport.abort()
        finally:
            self._streams.remove(stream)
            self._gm.heard()
        return response

    async def _poll(self, link: Seat | Seating, have: Collection[str]) -> web.Response:
        """Wait for a change, and send it as one whole reply. This passes a proxy that holds a stream back."""
        secret, due, end = link.secret, asyncio.Event(), time.monotonic() + _HEARTBEAT
        self._keep_polling(link, _HEARTBEAT + _BETWEEN_POLLS)
        self._polls.add(due)
        try:
            while self.players.link(secret):
                due.clear()
                parts = self._parts.of(self.players.page(link), secret, self._gm.theme)
                marks = {name: f"{zlib.crc32(f'{name} {html}'.encode()):x}" for name, html in parts.items()}
                news = {name: html for name, html in parts.items() if marks[name] not in have}
                if news or time.monotonic() >= end:
                    self._keep_polling(link, _BETWEEN_POLLS)
                    return _reply(json.dumps({"parts": news, "have": "-".join(marks.values())}), "application/json")
                with suppress(TimeoutError):
                    await asyncio.wait_for(due.wait(), end - time.monotonic())
        finally:
            self._polls.remove(due)
        return _words(404, _NO_SUCH_LINK)

    def _keep_polling(self, link: Seat | Seating, seconds: float) -> None:
        earlier = self._polling.get(link.secret)
        self._polling[link.secret] = asyncio.get_running_loop().call_later(seconds, self._stop_polling, link.secret)
        if earlier:
            earlier.cancel()
        else:
            self._arrive(link)

    def _stop_polling(self, secret: str) -> None:
        del self._polling[secret]
        self._gm.heard()

    def _admit(self, request: web.BaseRequest, stream: _Stream, link: Seat | Seating) -> None:
        """A link with too many streams loses its oldest, since a phone that sleeps never closes its own."""
        self._guarded.keep_open(request)
        self._streams.append(stream)
        most = request_guards.SEAT_PAGES if isinstance(link, Seat) else request_guards.TABLE_PAGES
        for old in [one for one in self._streams if one.secret == stream.secret][:-most]:
            old.transport.abort()
        self._arrive(link)

    def _arrive(self, link: Seat | Seating) -> None:
        if isinstance(link, Seat):
            self.players.sit(link)
        self._gm.heard()


def _reply(text: str, kind: str) -> web.Response:
    return web.Response(text=text, content_type=kind, headers=request_guards.HEADERS)


def _dead_link() -> web.Response:
    """Nothing else is served to a dead link, so its page carries its own style."""
    html, style_hash = pages.dead_link()
    policy = request_guards.HEADERS["Content-Security-Policy"].replace("style-src 'self'", f"style-src '{style_hash}'")
    headers = {**request_guards.HEADERS, "Content-Security-Policy": policy}
    return web.Response(status=404, text=html, content_type="text/html", headers=headers)


def _words(status: int, text: str, headers: Mapping[str, str] = {}) -> web.Response:
    return web.Response(status=status, text=text, headers={**request_guards.HEADERS, **headers})
