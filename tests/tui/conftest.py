import pytest

from hackenbush.plugins import names
from tests.support.app import loop_is_idle

_bundled_catalog = []


@pytest.fixture(autouse=True)
def pause_without_sleeping(monkeypatch):
    """Textual's own pause sleeps until the process looks idle, which takes 20 ms at best."""
    monkeypatch.setattr("textual.pilot.wait_for_idle", loop_is_idle)


@pytest.fixture(autouse=True)
def scan_bundled_plugins_once(monkeypatch):
    """Reuse one real scan in the tests that add no plugin. A scan starts a process."""
    scan = names.scan_plugins

    def scan_or_reuse(paths, *more):
        if paths.extra or paths.folder.exists():
            return scan(paths, *more)
        if not _bundled_catalog:
            catalog = scan(paths, *more)
            # A scan that was cut short by the end of its test reports its plugins as broken.
            if catalog.broken:
                return catalog
            _bundled_catalog.append(catalog)
        return _bundled_catalog[0]

    monkeypatch.setattr(names, "scan_plugins", scan_or_reuse)


@pytest.fixture
def paint_only_when_read(monkeypatch):
    """Skip the frames that a headless app throws away, which take a third of a test's time.

    Reading the screen still paints it. The monkey and the snapshots paint every frame.
    """

    def forget_changes(compositor, **how):
        compositor._dirty_regions.clear()

    monkeypatch.setattr("textual._compositor.Compositor.render_update", forget_changes)
