import gc
import logging
import os
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from hackenbush.i18n import set_colors, set_language

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# Textual reads some of these when it is imported, and they would change every snapshot.
for name in list(os.environ):
    if name.startswith(("NO_COLOR", "FORCE_COLOR", "TEXTUAL_THEME", "TEXTUAL_ANIM", "HACKENBUSH_")):
        del os.environ[name]

# A run in the background inherits an ignored SIGINT, and would hand that on to what it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Collect garbage as seldom as the program does. At Python's usual rate it takes a quarter."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 50)


def pytest_sessionfinish():
    """Keep pytest's last five garbage collections short, by doing one now and freezing the rest.

    An xdist worker that takes over five seconds to exit sends itself SIGINT. If that arrives during
    a collection, it lands in Hypothesis's gc callback, and is shown as a KeyboardInterrupt warning.
    """
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or touches the real user's config, plugins or games."""
    # `mktemp` would list every earlier test's folder, to number this one.
    folder = Path(tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("PYTHONUTF8", "1")
    yield folder
    set_language("en")
    set_colors("stones")


class LoggedErrors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)

    def take(self):
        """The classes of the errors so far, which then no longer fail the test."""
        records, self.records = self.records, []
        return [record.exc_info[0] for record in records]


@pytest.fixture(autouse=True)
def logged_errors():
    """Fail the test on any exception that our code or the event loop has caught and logged."""
    handler = LoggedErrors()
    logging.root.addHandler(handler)
    yield handler
    logging.root.removeHandler(handler)
    if handler.records:
        pytest.fail("\n".join(map(handler.format, handler.records)), pytrace=False)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """An empty current folder."""
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    return tmp_path / "desk"
