"""`serve` on a phone and a tablet: a real browser, and nothing but touch."""

import pytest

from hackenbush.config import paths
from tests.support.browser import server
from tests.support.phone import ON_ITS_SIDE, TABLET, UPRIGHT, phone_at

pytestmark = pytest.mark.external


@pytest.fixture
def link():
    paths.config_folder().mkdir(parents=True)
    config = '[game]\nposition = "oxxxxxxxxxxx"\nwhite = "random"\n[ui]\nanimation = false'
    paths.config_file(None).write_text(config)
    with server() as (_process, link):
        yield link


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE, TABLET])
def test_a_game_and_a_typed_answer(link, size):
    with phone_at(link, size) as phone:
        phone.sees("Learn to play", "Value")
        assert phone.font_size >= 14
        phone.tap("─○")
        phone.sees("Take a2: 10 more stones fall.", "Tap it again")
        phone.tap("─○")
        phone.sees("random wins")
        phone.tap("Learn how to win")
        phone.tap("The rule for rows")
        phone.press("Skip")
        phone.sees("Type your answer")
        assert not phone.shows_keyboard

        phone.tap("Type your answer")
        assert phone.shows_keyboard
        font_size = phone.font_size
        above_the_keyboard = size[1] * 2 // 5
        phone.resize(size[0], above_the_keyboard)
        phone.page.keyboard.type("-13/8")
        phone.until(lambda: 0 < phone.place_of("-13/8")[1] < above_the_keyboard)
        assert phone.font_size == font_size
        phone.page.keyboard.press("Enter")
        phone.sees("Right")
        phone.until(lambda: not phone.shows_keyboard)


def test_the_menu_scrolls_and_the_text_keeps_its_size(link):
    with phone_at(link) as phone:
        phone.tap("Menu")
        phone.sees("Campaign")
        assert "Help and rules" not in phone.text
        for _swipe in range(2):
            phone.swipe((180, 550), (180, 50))
        phone.sees("Help and rules")

        usual = phone.font_size
        phone.tap("Text +")
        phone.until(lambda: phone.font_size > usual)
        larger = phone.font_size
        phone.page.reload()
        phone.sees("Menu")
        assert phone.font_size == larger
        phone.pinch(200, 50)
        phone.until(lambda: phone.font_size == usual)

        phone.resize(*ON_ITS_SIDE)
        phone.until(lambda: len(phone.lines) == 20)
        phone.sees("Hackenbush", "Opponent")


def test_a_puzzle_is_solved_and_the_record_handed_in(link):
    with phone_at(link) as phone:
        phone.choose_from_menu("Practice puzzles")
        phone.sees("to move and win")
        phone.tap("Hint")
        phone.sees("[Hint]")
        phone.tap("Hint")
        phone.sees("Hint:")
        phone.tap("Take")
        phone.sees("Right!")
        phone.choose_from_menu("Your record")
        phone.tap("Download")
        phone.sees("Your name")
        assert not phone.shows_keyboard
        _x, y = phone.place_of("Your name")
        phone.page.touchscreen.tap(250, y)
        phone.page.keyboard.insert_text("小明")
        phone.sees("小明")
        with phone.page.expect_download() as download:
            phone.tap("Download")
        assert download.value.suggested_filename == "小明.jsonl"
