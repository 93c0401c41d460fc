"""`serve` as its users meet it: the command, and a real browser with keys and the mouse."""

import json
import signal

import pytest

from hackenbush.config import paths
from tests.support.browser import chromium, server
from tests.support.lessons import WEEK_ONE
from tests.support.phone import Phone
from tests.support.serving import PATIENCE
from tests.support.workers import is_running, wait_for

pytestmark = pytest.mark.external


class Window(Phone):
    """A page whose user has keys as well."""

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def downloads(self, key):
        with self.page.expect_download() as download:
            self.type(key)
        return download.value.suggested_filename, download.value.path().read_text()


def test_a_visitor_plays_reloads_downloads_and_comes_back():
    import psutil

    paths.config_folder().mkdir(parents=True)
    # The lone row fills the middle of the board, so a click there takes a stone.
    config = '[game]\nposition = "oxxxxxxxxxxx"\nwhite = "random"\n[ui]\nanimation = false'
    paths.config_file(None).write_text(config)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1000, "height": 600})
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        window, requests = Window(page), []
        page.on("request", lambda request: requests.append(request.url))

        with server() as (process, link):
            page.goto(link)
            window.sees("Menu")
            window.type("y")
            with page.expect_download() as download:
                page.get_by_role("button", name="Save").click()
            assert download.value.suggested_filename == "position.txt"
            assert page.evaluate("navigator.clipboard.readText()") == "○" + "●" * 11
            window.type("Escape")
            page.locator("#share").wait_for(state="hidden")
            page.mouse.click(400, 260)
            window.sees("Game over", "random wins")
            # A letter that comes together with Esc is read as that letter with Alt.
            window.type("Escape")
            window.until(lambda: "Game over" not in window.text)
            window.type("d")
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
            with page.expect_event("load"):
                page.get_by_role("button").click()
            window.sees("Notation")
            window.type("Escape")
            window.sees("random wins")
            window.type("Control+p", *"record", "Enter", "d", *"Ada")
            name, record = window.downloads("Enter")
            assert (name, json.loads(record)["opponent"]) == ("Ada.jsonl", "random")
            children = psutil.Process(process.pid).children(recursive=True)
            assert children
            process.kill()
            page.get_by_text("The connection to the server was lost.").wait_for()
            wait_for(lambda: not any(is_running(child.pid) for child in children))

    assert [url for url in requests if not url.startswith(link)] == window.errors == []


def test_a_second_tab_goes_on_with_a_teachers_lesson():
    paths.lessons_folder().mkdir(parents=True)
    (paths.lessons_folder() / "week.toml").write_text(WEEK_ONE)
    with chromium() as browser, server() as (_process, link):
        context = browser.new_context(viewport={"width": 1000, "height": 600})
        first = Window(context.new_page())
        first.page.goto(link)
        first.sees("Menu")
        first.type("c")
        first.sees("Week [b]one")
        first.type("Enter")
        first.sees("No board yet")
        first.type("n")
        first.sees("What is this worth?")
        second = Window(context.new_page())
        second.page.goto(link)
        second.sees("What is this worth?")
        first.page.get_by_text("The game has moved to another tab.").wait_for()
