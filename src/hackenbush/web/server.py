"""The web server: the page, its files and its websocket, all behind the link's secret."""

import asyncio
import re
import secrets
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import suppress
from io import BytesIO
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import quote, urlsplit

import psutil
import segno
import textual_serve
from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import to_int

from hackenbush.drawing.templates import render
from hackenbush.files import write_atomically
from hackenbush.i18n import LANGUAGES
from hackenbush.messages import Phrase
from hackenbush.play.live.invitation import CODE_LENGTH, new_code
from hackenbush.tasks import start_task
from hackenbush.web.visits import Page, Visitors, translate_to
from hackenbush.web.zones import zone_variables

COOKIE = "hackenbush-visitor"

# An installer may have linked each file, and aiohttp serves no link that leads out of its folder.
_STATIC = Path(__file__).resolve().with_name("static")
_TERMINAL = Path(textual_serve.__file__).resolve().with_name("static")
# The longest that browsers allow. Each visit renews it.
_COOKIE_SECONDS = 400 * 24 * 3600
# The signs that a browser does not escape in an address, and that a cookie's path may hold.
_KEPT_IN_A_PATH = "/%!$&'()*+,:=@"
_HEARTBEAT_SECONDS = 20
_CLOSE_SECONDS = 3
# A longer link makes a code that is too fine to scan from a phone's screen.
_MAX_QR_BYTES = 640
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
        self._public_url = public_url
        self._run = secrets.token_hex(4)
        """Ends the scripts' addresses, so that no browser keeps those from before an upgrade."""
        self.app = web.Application(middlewares=[self._require_secret])
        self.app.add_routes(
            [
                web.get(f"/{secret}/", self._page),
                web.get(f"/{secret}/socket", self._socket),
                web.get(f"/{secret}/qr", _qr_code),
                web.static(f"/{secret}/static", _STATIC),
                web.static(f"/{secret}/terminal", _TERMINAL),
            ]
        )
        self.app.cleanup_ctx.append(self._watch_visitors)
        self.app.on_shutdown.append(self._end_visits)

    def run(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        """Serve until Ctrl-C."""
        web.run_app(self.app, sock=listener, ssl_context=tls, print=None, access_log=None)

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
            "link": Phrase("Link"),
            "text": Phrase("Text"),
            "copy": Phrase("Copy"),
            "copied": Phrase("Copied"),
            "send": Phrase("Send"),
            "save": Phrase("Save"),
            "close": Phrase("Close"),
            "admits": Phrase("Whoever has the link can use this server, but not your record."),
            "local": Phrase("Only this computer can open the link. Serve with --bind 0.0.0.0."),
        }
        words = {name: translate_to(language, phrase) for name, phrase in phrases.items()}
        page = render(_STATIC / "page.html", language=language, run=self._run, **words)
        response = web.Response(text=page, content_type="text/html", headers=_PAGE_HEADERS)
        cookie = _cookie(request)
        public = urlsplit(self._public_url)
        response.set_cookie(
            COOKIE,
            cookie if re.fullmatch("[0-9a-f]{32}", cookie) else secrets.token_hex(16),
            max_age=_COOKIE_SECONDS,
            path=quote(public.path, safe=_KEPT_IN_A_PATH) or "/",
            secure=(public.scheme or request.scheme) == "https",
            httponly=True,
            # With Strict, a visitor who followed a link from another site would seem to be new.
            samesite="Lax",
        )
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        origin = _host_of(request.headers.get("Origin", ""))
        if not origin or origin not in (request.host.lower(), _host_of(self._public_url)):
            raise web.HTTPForbidden
        websocket = web.WebSocketResponse(heartbeat=_HEARTBEAT_SECONDS)
        await websocket.prepare(request)
        language = self._language(request)
        cookie = _cookie(request)
        if cookie:
            query = request.query
            page = Page(
                websocket,
                language,
                width=to_int(query.get("width", ""), 80),
                height=to_int(query.get("height", ""), 24),
                zone=zone_variables(query.get("zone", ""), query.get("east", "")),
                touch=query.get("touch") == "1",
                # It comes last, and is not escaped again, which might triple its length.
                link=request.rel_url.raw_query_string.partition("&link=")[2],
            )
            last_words = await self._visitors.serve(cookie, page)
        else:
            last_words = Phrase("Please allow this page a cookie, by which it finds your games.")
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await websocket.send_json(["end", translate_to(language, last_words)])
                await websocket.close()
        return websocket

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


async def _qr_code(request: web.Request) -> web.Response:
    """Answer with a picture of the query's `text`, dark on light, as every scanner reads it."""
    data = request.query.get("text", "").encode(errors="replace")
    if not 0 < len(data) <= _MAX_QR_BYTES:
        raise web.HTTPNoContent
    code = await asyncio.to_thread(segno.make_qr, data, error="L")
    picture = BytesIO()
    code.save(picture, kind="svg", light="white", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


def stored_secret(file: Path) -> str:
    """Return the secret in `file`, which is written anew if it has none. Raises `OSError`."""
    with suppress(FileNotFoundError):
        secret = file.read_text(encoding="utf-8-sig", errors="replace").strip()
        if re.fullmatch(f"[a-z0-9]{{{CODE_LENGTH},}}", secret):
            return secret
    secret = new_code()
    write_atomically(file, secret + "\n")
    return secret


def urls_of(scheme: str, address: str, port: int) -> list[str]:
    """List the URLs of a server that listens there. For 0.0.0.0 or ::, each network has one."""
    bound = ip_address(address)
    if bound.is_unspecified:
        addresses = _own_addresses(socket.AF_INET if bound.version == 4 else socket.AF_INET6)
    else:
        addresses = [address]
    hosts = [f"[{one}]" if ":" in one else one for one in addresses]
    return [f"{scheme}://{host}:{port}" for host in hosts or ["localhost"]]


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    """List the addresses at which other computers may reach this one."""
    addresses = []
    for interface in psutil.net_if_addrs().values():
        addresses += [ip_address(found.address) for found in interface if found.family == family]
    return [str(one) for one in addresses if not (one.is_loopback or one.is_link_local)]


def _cookie(request: web.Request) -> str:
    """Return the visitor's cookie, or "".

    With another server on the same host there may be two. Browsers put the one with the longer
    path first, and aiohttp would keep the last.
    """
    found = re.search(rf"(?:^|;)\s*{COOKIE}=([^;]*)", request.headers.get("Cookie", ""))
    return found[1] if found else ""


def _host_of(url: str) -> str:
    """Return the host and the port as a browser names them, or "" if `url` has none."""
    try:
        scheme, host, *_ = urlsplit(url.lower())
    except ValueError:
        return ""
    return host.removesuffix(":443" if scheme == "https" else ":80")
