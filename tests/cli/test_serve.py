"""The `serve` command, up to its link. tests/web has the rest."""

import socket
import sys
from types import SimpleNamespace

import pytest

from hackenbush.config import paths
from tests.support.command import refusal, run
from tests.support.serving import write_certificates


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "textual_serve", None)
    assert 'pip install ".[web]"' in refusal("serve")


@pytest.mark.parametrize(
    "url", ["school.example", "ftp://school.example", "https://", "http://a/?b", "http://a:b"]
)
def test_a_public_address_that_no_browser_could_use(url):
    assert "--url" in refusal("serve", "--url", url)


@pytest.mark.parametrize("flag", ["--cert", "--key"])
def test_a_certificate_and_its_key_go_together(flag):
    assert "both --cert and --key" in refusal("serve", flag, "some.pem")


@pytest.mark.external
class TestWithTheExtra:
    @pytest.fixture(autouse=True)
    def _stop_before_serving(self, monkeypatch):
        monkeypatch.setattr("aiohttp.web.run_app", lambda *arguments, **named: None)

    def test_a_port_that_is_taken(self):
        with socket.create_server(("127.0.0.1", 0)) as other:
            port = other.getsockname()[1]
            assert f"Cannot listen on 127.0.0.1, port {port}" in refusal("serve", "--port", port)

    def test_an_opponent_that_is_not_installed(self, tmp_path):
        (tmp_path / "config.toml").write_text('[game]\nwhite = "gredy"')
        message = refusal("serve", "--port", 0, "--config", tmp_path / "config.toml")
        assert "Did you mean greedy?" in message

    def test_the_link_stays_until_its_secret_is_removed(self):
        def link():
            return run("serve", "--port", 0, "--url", "https://school.example/games/").stdout

        first, secret = link(), paths.data_folder() / "web" / "secret"
        assert first == link() == f"https://school.example/games/{secret.read_text().strip()}/\n"
        secret.write_text("")
        other = link()
        assert len(other) == len(first)
        assert other != first

    def test_a_server_on_all_networks_has_a_link_for_each(self, monkeypatch):
        from hackenbush.web.server import urls_of

        addresses = ("127.0.0.1", "192.0.2.7", "169.254.0.9", "198.51.100.1")
        found = [SimpleNamespace(family=socket.AF_INET, address=one) for one in addresses]
        monkeypatch.setattr("psutil.net_if_addrs", lambda: {"all": found})
        assert urls_of("http", "0.0.0.0", 80) == ["http://192.0.2.7:80", "http://198.51.100.1:80"]
        assert urls_of("https", "::1", 8000) == ["https://[::1]:8000"]

    @pytest.mark.parametrize(
        ("cert", "key", "cause"),
        [
            ("lost.pem", "key.pem", "Cannot read lost.pem"),
            ("cert.pem", ".", "Cannot read ."),
            ("key.pem", "cert.pem", "Swap the files"),
            ("key.pem", "key.pem", "key.pem holds no certificate"),
            ("cert.pem", "cert.pem", "cert.pem holds no private key"),
            ("cert.pem", "other.pem", "other.pem is not the key of cert.pem"),
            ("cert.pem", "rsa.pem", "rsa.pem is not the key of cert.pem"),
            ("cert.pem", "locked.pem", "locked.pem is encrypted"),
            ("cut.pem", "key.pem", "Cannot use cut.pem and key.pem"),
        ],
    )
    def test_a_certificate_that_cannot_be_used(self, tmp_path, monkeypatch, cert, key, cause):
        monkeypatch.chdir(tmp_path)
        write_certificates(tmp_path)
        assert cause in refusal("serve", "--port", 0, "--cert", cert, "--key", key)
