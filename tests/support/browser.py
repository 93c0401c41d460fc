"""A real browser, for the tests marked `external`."""

import shutil
from contextlib import contextmanager

from tests.support.command import spawn


@contextmanager
def server(port=0):
    with spawn("serve", "--port", port, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


@contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "Chromium is not on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=list(flags))
