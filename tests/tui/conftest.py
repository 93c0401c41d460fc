import pytest
from textual._compositor import Compositor
from textual.css.stylesheet import Stylesheet

from hackenbush.plugins import names
from tests.support.app import loop_is_idle

_bundled_catalog = []
_parsed_rules = {}


@pytest.fixture(autouse=True)
def pause_without_sleeping(monkeypatch):
    """Textual's own pause sleeps until the process looks idle, which takes 20 ms at best."""
    monkeypatch.setattr("textual.pilot.wait_for_idle", loop_is_idle)


@pytest.fixture(autouse=True)
def paint_only_when_looked_at(request, monkeypatch):
    """Skip the frames between a user's looks. The slow tests paint them all."""
    if not request.node.get_closest_marker("slow"):
        paint = Compositor.render_update

        def paint_if_full(compositor, full=False, **more):
            # A screenshot asks for the full screen.
            return paint(compositor, full, **more) if full else compositor._dirty_regions.clear()

        monkeypatch.setattr(Compositor, "render_update", paint_if_full)


@pytest.fixture(autouse=True)
def parse_each_style_sheet_once(monkeypatch):
    """Let the apps of all tests share Textual's cache of parsed rules, for the same variables."""
    parse = Stylesheet._parse_rules

    def parse_or_reuse(sheet, *source, **more):
        key = (tuple(sheet._variables.items()), source, tuple(more.items()))
        if key not in _parsed_rules:
            _parsed_rules[key] = parse(sheet, *source, **more)
        return _parsed_rules[key]

    monkeypatch.setattr(Stylesheet, "_parse_rules", parse_or_reuse)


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
