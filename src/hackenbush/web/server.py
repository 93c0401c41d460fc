"""The web server: the page, its files and its websocket, all behind the link's secret."""

import asyncio
import html
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import to_int

from hackenbush.i18n import LANGUAGES
from hackenbush.messages import Phrase
from hackenbush.tasks import start_task
from hackenbush.web.visit import translate_to
from hackenbush.web.visitors import Visitors

COOKIE = "hackenbush-visitor"

_STATIC = Path(__file__).with_name("static")
# The longest that browsers allow. Each visit renews it.
_COOKIE_SECONDS = 400 * 24 * 3600
_HEARTBEAT_SECONDS = 20
_CLOSE_SECONDS = 3
_PAGE_HEADERS = {
    # The terminal writes its own styles.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Server:
    """Answers browsers. Every address in the page is relative, so any host name or proxy works.

    `public_url` is where browsers reach a proxy in front of the server, if there is one.
    """

    def __init__(self, visitors: Visitors, secret: str, public_url: str = "") -> None:
        self._visitors = visitors
        self._secret = secret
        self._public_host = _host_of(public_url)
        self.app = web.Application(middlewares=[self._require_secret])
        self.app.add_routes(
            [
                web.get(f"/{secret}/", self._page),
                web.get(f"/{secret}/socket", self._socket),
                web.static(f"/{secret}/static", _STATIC),
                web.static(f"/{secret}/terminal", str(files("textual_serve") / "static")),
            ]
        )
        self.app.cleanup_ctx.append(self._watch_visitors)
        self.app.on_shutdown.append(self._end_visits)

    @web.middleware
    async def _require_secret(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        given, slash, rest = request.path.removeprefix("/").partition("/")
        lowered = given.lower().encode(errors="replace")
        if not secrets.compare_digest(lowered, self._secret.encode()):
            sentence = Phrase("There is nothing here. Check that you have the whole link.")
            raise web.HTTPNotFound(text=translate_to(self._language(request), sentence))
        # A link that was copied from a blackboard may be in capitals, or lack its last slash.
        if not rest and (given != self._secret or not slash):
            raise web.HTTPFound(f"{'../' if slash else ''}{self._secret}/")
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        language = self._language(request)
        phrases = {
            "loading": Phrase("Loading…"),
            "lost": Phrase("The connection to the server was lost."),
            "again": Phrase("Open the game"),
        }
        words = {name: html.escape(translate_to(language, p)) for name, p in phrases.items()}
        template = Template((_STATIC / "page.html").read_text(encoding="utf-8"))
        page = template.substitute(words, language=language)
        response = web.Response(text=page, content_type="text/html", headers=_PAGE_HEADERS)
        cookie = request.cookies.get(COOKIE, "")
        response.set_cookie(
            COOKIE,
            cookie if re.fullmatch("[0-9a-f]{32}", cookie) else secrets.token_hex(16),
            max_age=_COOKIE_SECONDS,
            httponly=True,
            # With Strict, a visitor who followed a link from another site would seem to be new.
            samesite="Lax",
        )
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        origin = _host_of(request.headers.get("Origin", ""))
        if not origin or origin not in (request.host.lower(), self._public_host):
            raise web.HTTPForbidden
        socket = web.WebSocketResponse(heartbeat=_HEARTBEAT_SECONDS)
        await socket.prepare(request)
        language, query = self._language(request), request.query
        if cookie := request.cookies.get(COOKIE):
            size = to_int(query.get("width", ""), 80), to_int(query.get("height", ""), 24)
            last_words = await self._visitors.serve(socket, cookie, language, size)
        else:
            last_words = Phrase("Please allow this page a cookie, by which it finds your games.")
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await socket.send_json(["end", translate_to(language, last_words)])
                await socket.close()
        return socket

    def _language(self, request: web.Request) -> str:
        """Return the language that the server's owner has set, or else the browser's."""
        accepted = re.findall("[a-z]+", request.headers.get("Accept-Language", ""))
        wanted = (self._visitors.settings.ui.language, *accepted)
        return next((code for code in wanted if code in LANGUAGES), "en")

    async def _watch_visitors(self, app: web.Application) -> AsyncIterator[None]:
        watching = start_task(self._visitors.watch())
        yield
        watching.cancel()

    async def _end_visits(self, app: web.Application) -> None:
        self._visitors.end_all()


def _host_of(url: str) -> str:
    """Return the host and the port as a browser names them, or "" if `url` has none."""
    try:
        scheme, host, *_ = urlsplit(url.lower())
    except ValueError:
        return ""
    return host.removesuffix(":443" if scheme == "https" else ":80")
