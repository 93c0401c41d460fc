"""A friend by a link, between two real browsers with touch."""

from io import BytesIO

import pytest

from tests.support.browser import server
from tests.support.phone import ON_ITS_SIDE, Phone, phone_at

pytestmark = pytest.mark.external

HIDE = "Object.defineProperty(document, 'hidden', {value: true})"


def scan(phone):
    """Read the QR code off the screen."""
    import zxingcpp
    from PIL import Image

    phone.page.locator("#qr").wait_for()
    (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(phone.page.screenshot())))
    return code.text


def test_a_friend_scans_the_code_and_a_phone_that_slept_comes_back():
    with server() as (_process, link), phone_at(link) as host:
        host.tap("Menu")
        host.tap("Play a friend")
        host.tap("5 minutes")
        invitation = scan(host)
        host.resize(*ON_ITS_SIDE)
        assert scan(host) == invitation
        host.page.get_by_role("button", name="Copy").tap()
        assert host.page.evaluate("navigator.clipboard.readText()") == invitation

        browser = host.page.context.browser
        preview = browser.new_page()
        preview.add_init_script(HIDE)
        preview.goto(invitation, wait_until="networkidle")
        assert preview.evaluate("session") is None

        friend = Phone(browser.new_page())
        friend.page.goto(invitation)
        friend.sees("5:00")
        friend.until(lambda: friend.page.evaluate("location.href") == link)
        host.page.locator("#share").wait_for(state="hidden")

        with friend.page.expect_event("load"):
            friend.page.evaluate("session.socket.close()")
            host.page.keyboard.type(":a9\n")
        friend.page.locator(".-first-byte").wait_for(state="attached")
        friend.sees("Friend took a9")
