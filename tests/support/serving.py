"""A server on the loopback, and tabs that visit it. It needs the extra `web` once it is used."""

import asyncio
import re
from contextlib import asynccontextmanager
from functools import cache

from hackenbush.config import Settings, UiSettings, paths
from hackenbush.plugins.names import scan_plugins
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.web.limits import Limits

SECRET = "s3cret" * 3
PATIENCE = 40

_ESCAPES = re.compile(r"\x1b\[[0-9;?$]*[a-zA-Z]")


@cache
def catalog_with(*plugins):
    with ProcessGroup() as group:
        return scan_plugins(Settings(plugins=plugins).plugin_paths, group)


def write_certificates(folder):
    """Write `cert.pem` for the loopback, its `key.pem`, their signer `ca.pem`, and wrong files."""
    import trustme
    from cryptography.hazmat.primitives import serialization as pem

    signer = trustme.CA()
    issued = signer.issue_cert("127.0.0.1")
    cert, key = issued.cert_chain_pems[0].bytes(), issued.private_key_pem.bytes()
    locked = pem.load_pem_private_key(key, None).private_bytes(
        pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.BestAvailableEncryption(b"word")
    )
    files = {
        "ca": signer.cert_pem.bytes(),
        "cert": cert,
        "key": key,
        "cut": cert[:200],
        "locked": locked,
        "other": signer.private_key_pem.bytes(),
        "rsa": trustme.CA(key_type=trustme.KeyType.RSA).private_key_pem.bytes(),
    }
    for name, data in files.items():
        (folder / f"{name}.pem").write_bytes(data)


def plain(output):
    return _ESCAPES.sub("", output.decode(errors="replace"))


class Tab:
    """The page's end of a websocket."""

    def __init__(self, socket):
        self.socket = socket
        self.output = b""
        self.messages = {}

    async def type(self, text):
        await self.socket.send_json(["stdin", text])

    async def sees(self, *texts):
        await self._until(lambda: all(text in plain(self.output) for text in texts))

    async def gets(self, kind):
        await self._until(lambda: kind in self.messages)
        return self.messages.pop(kind)

    async def _until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                message = await self.socket.receive()
                assert isinstance(message.data, bytes | str), (self.messages, plain(self.output))
                if isinstance(message.data, bytes):
                    self.output += message.data
                else:
                    self.messages.update([message.json()])


class Site:
    """What a test can do with a server."""

    def __init__(self, client):
        self.client = client
        self.origin = str(client.make_url("").origin())

    async def open(self, cookie="ada", query="?", link="", **headers):
        headers = {"Origin": self.origin, "Cookie": f"hackenbush-visitor={cookie}"} | headers
        address = f"/{SECRET}/socket{query}&link={link}"
        return Tab(await self.client.ws_connect(address, headers=headers))


@asynccontextmanager
async def serving(game=None, plugins=(), url="", **limits):
    from aiohttp import DummyCookieJar
    from aiohttp.test_utils import TestClient, TestServer

    from hackenbush.web.server import Server
    from hackenbush.web.visits import Visitors

    settings = Settings(game or Settings().game, UiSettings(animation=False), plugins=plugins)
    folder = paths.data_folder() / "visitors"
    visitors = Visitors(folder, settings, catalog_with(*plugins), Limits(**limits))
    server = TestServer(Server(visitors, SECRET, url).app, host="127.0.0.1")
    async with TestClient(server, cookie_jar=DummyCookieJar()) as client:
        yield Site(client)
