"""`serve` as its users meet it: the command, and a real browser with keys and the mouse."""

import json
import signal

import pytest

from hackenbush.config import paths
from tests.support.browser import chromium, server
from tests.support.lessons import WEEK_ONE
from tests.support.serving import PATIENCE, plain
from tests.support.workers import is_running, wait_for

pytestmark = pytest.mark.external


class Window:
    """A page, with all that the app has drawn in it."""

    def __init__(self, page):
        self.page = page
        self.output = b""
        page.on("websocket", lambda socket: socket.on("framereceived", self._received))

    def sees(self, text):
        def is_drawn():
            self.page.wait_for_timeout(10)  # Playwright hands over its events only while it waits.
            return text in plain(self.output)

        wait_for(is_drawn, PATIENCE)
        self.output = b""

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def downloads(self, key):
        with self.page.expect_download() as download:
            self.press(key)
        return download.value.suggested_filename, download.value.path().read_text()

    def _received(self, frame):
        self.output += frame if isinstance(frame, bytes) else b""


def test_a_visitor_plays_reloads_downloads_and_comes_back():
    import psutil

    paths.config_folder().mkdir(parents=True)
    # The lone row fills the middle of the board, so a click there takes a stone.
    config = '[game]\nposition = "oxxxxxxxxxxx"\nwhite = "random"\n[ui]\nanimation = false'
    paths.config_file(None).write_text(config)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1000, "height": 600})
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        window, requests, errors = Window(page), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))

        with server() as (process, link):
            page.goto(link)
            window.sees("Menu")
            window.press("y")
            with page.expect_download() as download:
                page.get_by_role("button", name="Save").click()
            assert download.value.suggested_filename == "position.txt"
            assert page.evaluate("navigator.clipboard.readText()") == "○" + "●" * 11
            window.press("Escape")
            page.mouse.click(400, 260)
            window.sees("random wins")
            window.press("Escape", "d")
            window.sees("Notation")
            assert window.downloads("Control+s") == ("position.txt", "oxxxxxxxxxxx\n")
            page.reload()
            window.sees("Notation")
            process.send_signal(signal.SIGINT)
            page.get_by_text("The server has stopped.").wait_for()
            assert process.wait(PATIENCE) == 0
            assert "Traceback" not in process.stderr.read()

        with server(port=link.split(":")[2].partition("/")[0]) as (process, same_link):
            assert same_link == link
            window.output = b""  # The last visit may have drawn the editor again.
            page.get_by_role("button").click()
            window.sees("Notation")
            window.press("Escape")
            window.sees("random wins")
            window.press("Control+p", *"record", "Enter", "d", *"Ada")
            name, record = window.downloads("Enter")
            assert (name, json.loads(record)["opponent"]) == ("Ada.jsonl", "random")
            children = psutil.Process(process.pid).children(recursive=True)
            assert children
            process.kill()
            page.get_by_text("The connection to the server was lost.").wait_for()
            wait_for(lambda: not any(is_running(child.pid) for child in children))

    assert [url for url in requests if not url.startswith(link)] == errors == []


def test_a_second_tab_goes_on_with_a_teachers_lesson():
    paths.lessons_folder().mkdir(parents=True)
    (paths.lessons_folder() / "week.toml").write_text(WEEK_ONE)
    with chromium() as browser, server() as (_process, link):
        context = browser.new_context(viewport={"width": 1000, "height": 600})
        first = Window(context.new_page())
        first.page.goto(link)
        first.sees("Menu")
        first.press("c")
        first.sees("Week [b]one")
        first.press("Enter")
        first.sees("No board yet")
        first.press("n")
        first.sees("What is this worth?")
        second = Window(context.new_page())
        second.page.goto(link)
        second.sees("What is this worth?")
        first.page.get_by_text("The game has moved to another tab.").wait_for()
