"""`serve`: run the app in a browser."""

import ssl
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

import click

from hackenbush.cli import output
from hackenbush.cli.options import app_options, current_settings, settings_options
from hackenbush.config import Settings, paths
from hackenbush.course.lessons import lesson_files, read_lesson
from hackenbush.files import read_file
from hackenbush.messages import HackenbushError, sanitize
from hackenbush.play.live.invitation import listen
from hackenbush.plugins.catalog import Catalog
from hackenbush.plugins.names import find_bot, scan_plugins
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import HUMAN
from hackenbush.web.limits import Limits

# OpenSSL's reasons for another key of the same type, and for a key of another type.
_MISMATCHES = ("KEY_VALUES_MISMATCH", "KEY_TYPE_MISMATCH", "NO_CERTIFICATE_ASSIGNED")


def _public_url(text: str) -> str:
    parts = urlsplit(text)
    is_web_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    if not is_web_address or parts.query or parts.fragment or " " in text:
        raise ValueError("give an address such as https://games.example.org/hackenbush.")
    return text.rstrip("/")


@click.command("serve")
@click.option(
    "--bind",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Listen here, not on this computer alone. 0.0.0.0 is all of its networks.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="Listen on this port, not on 8000. 0 is any free one.",
)
@click.option(
    "--url", type=_public_url, metavar="PUBLIC", help="Where browsers reach a proxy for the server."
)
@click.option(
    "--cert",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Serve HTTPS with this certificate, or chain of them, in PEM form.",
)
@click.option(
    "--key", type=click.Path(path_type=Path), metavar="FILE", help="The certificate's private key."
)
@app_options
@settings_options
def command(bind: str, port: int, url: str | None, cert: Path | None, key: Path | None) -> None:
    """Run the app for whoever opens the link that this prints, until Ctrl-C.

    Each browser is a guest, with games and progress of its own.
    """
    if (cert is None) != (key is None):
        raise click.UsageError("Give both --cert and --key, or neither.")
    if not all(map(find_spec, ("textual_serve", "psutil"))):
        raise HackenbushError(
            'serve needs the extra "web". In the folder that you installed from, run '
            'pip install ".[web]", or uv tool install ".[web]" if you use uv.'
        )
    from hackenbush.web.server import Server, stored_secret, urls_of
    from hackenbush.web.visits import Visitors

    settings = current_settings()
    tls = _tls_context(cert, key) if cert and key else None
    limits = Limits()
    folder = paths.data_folder() / "web"
    with listen(bind, port) as listener:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret = stored_secret(folder / "secret")
        visitors = Visitors(folder / "visitors", settings, _catalog(settings), limits)
        _note_broken_lessons()
        address, port = listener.getsockname()[:2]
        starts = [url] if url else urls_of("https" if tls else "http", address, port)
        for start in starts:
            print(f"{start}/{secret}/", flush=True)
        if ip_address(address).is_loopback and not url:
            output.note("Only this computer can open the link. For others, add --bind 0.0.0.0.")
        elif urlsplit(starts[0]).scheme != "https":
            output.note("Whoever has the link can play. The connection is not encrypted.")
        output.note(f"Up to {limits.visitors} visitors can play at once. Ctrl-C stops the server.")
        Server(visitors, secret, url or "").run(listener, tls)


def _tls_context(cert: Path, key: Path) -> ssl.SSLContext:
    """Load a certificate and its key, or say what is wrong with them, which OpenSSL does not."""
    names = {"cert": sanitize(str(cert)), "key": sanitize(str(key))}
    cert_data = read_file(cert)
    key_data = read_file(key)
    has_cert = b"CERTIFICATE-----" in cert_data
    has_key = b"PRIVATE KEY-----" in key_data
    if not has_cert and not has_key and b"PRIVATE KEY-----" in cert_data:
        raise HackenbushError("{cert} is the key. Swap the files of --cert and --key.", **names)
    if not has_cert:
        raise HackenbushError("{cert} holds no certificate in PEM form.", **names)
    if not has_key:
        raise HackenbushError("{key} holds no private key in PEM form.", **names)

    def refuse_password() -> NoReturn:
        raise HackenbushError(
            "{key} is encrypted. Make a copy without the passphrase: "
            "openssl pkey -in ENCRYPTED -out PLAIN",
            **names,
        )

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key, refuse_password)
    except ssl.SSLError as error:
        if error.reason in _MISMATCHES:
            raise HackenbushError("{key} is not the key of {cert}.", **names) from None
        cause = (error.reason or "one is damaged").lower().replace("_", " ")
        raise HackenbushError(
            "Cannot use {cert} and {key}: {cause}.", cause=cause, **names
        ) from None
    return context


def _note_broken_lessons() -> None:
    for file in lesson_files(paths.lessons_folder()):
        try:
            read_lesson(file)
        except HackenbushError as error:
            output.note(f"A lesson is broken. {error}")


def _catalog(settings: Settings) -> Catalog:
    """Find the plugins once for all visitors, who could not be told what is wrong with one."""
    with ProcessGroup(output.echo_plugin) as group:
        catalog = scan_plugins(settings.plugin_paths, group)
    for plugin in catalog.broken:
        output.note(f"The plugin {plugin.source} is broken: {plugin.reason}")
    for name in (settings.game.white, settings.game.black):
        if name != HUMAN:
            find_bot(name, settings.roster, catalog=catalog)  # It raises for an unknown name.
    return catalog
