"""A phone in a real browser, whose user has only fingers, for the tests marked `external`."""

from contextlib import contextmanager

from rich.cells import cell_len

from tests.support.browser import chromium
from tests.support.serving import PATIENCE
from tests.support.workers import wait_for

UPRIGHT = (360, 640)
ON_ITS_SIDE = (640, 360)
TABLET = (768, 1024)

_SCALE = 2
_LINES = """() => [...Array(session?.terminal.rows ?? 0).keys()].map(
    (y) => session.terminal.buffer.active.getLine(y).translateToString())"""
# The time to see a new screen. A tap at the same place before that is taken for a double one.
_GLANCE_MILLISECONDS = 450


class Phone:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))
        self._device = page.context.new_cdp_session(page)

    @property
    def lines(self):
        return self.page.evaluate(_LINES)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def font_size(self):
        return float(self.page.evaluate("session.terminal.options.fontSize"))

    @property
    def shows_keyboard(self):
        return self.page.evaluate(
            "document.activeElement.matches(':is(input, textarea):not([inputmode=none])')"
        )

    def until(self, condition):
        try:
            wait_for(condition, PATIENCE)
        except AssertionError:
            raise AssertionError(f"It never happened. The screen:\n{self.text}") from None

    def sees(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def place_of(self, text):
        """Return the middle, in pixels, of the lowest place on the screen that shows `text`."""
        self.sees(text)
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        x = cell_len(line[: line.index(text)]) + cell_len(text) / 2
        cell = self.page.evaluate("firstCell()")
        return cell["x"] + x * cell["width"], cell["y"] + (y + 0.5) * cell["height"]

    def tap(self, text):
        self.sees(text)
        self.page.wait_for_timeout(_GLANCE_MILLISECONDS)
        self.page.touchscreen.tap(*self.place_of(text))

    def press(self, button):
        """Tap a button of the footer, wherever it is."""
        self.until(lambda: "More" in self.lines[-2] or button in self.lines[-2])
        if button not in self.lines[-2]:
            self.tap("More")
        self.tap(button)

    def choose_from_menu(self, title):
        self.press("Menu")
        self.sees("Text +")

        def has_come_into_view():
            self.swipe((180, 200), (180, 100), rest=True)
            return title in self.text

        self.until(lambda: title in self.text or has_come_into_view())
        self.tap(title)

    def swipe(self, start, end, rest=False):
        """Move a finger. If it comes to `rest` before it lets go, nothing glides on."""
        self._move([start], [end])
        self.page.wait_for_timeout(200 if rest else 0)
        self._touch("touchEnd", [])

    def pinch(self, before, after):
        """Move two fingers from one distance, in pixels, to another."""
        self._move([(50, 200), (50 + before, 200)], [(50, 200), (50 + after, 200)])
        self._touch("touchEnd", [])

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def _move(self, starts, ends, steps=6):
        for step in range(steps + 1):
            share = step / steps
            points = [
                {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
                for (x, y), (to_x, to_y) in zip(starts, ends, strict=True)
            ]
            self._touch("touchMove" if step else "touchStart", points)

    def _touch(self, kind, points):
        self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@contextmanager
def phone_at(link, size=UPRIGHT, locale="en"):
    # Playwright's own scale does not reach the terminal.
    with chromium(f"--force-device-scale-factor={_SCALE}") as browser:
        page = browser.new_page(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=_SCALE,
            has_touch=True,
            is_mobile=True,
            locale=locale,
            permissions=["clipboard-read", "clipboard-write"],
        )
        phone = Phone(page)
        page.goto(link)
        yield phone
        assert phone.errors == []
