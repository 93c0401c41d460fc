"""In Chinese, the only Latin words on the screen are those that people type or press."""

import re

import pytest

from hackenbush.config.settings import LADDER
from hackenbush.i18n import catalogue
from hackenbush.tui.dialogs.base import ListDialog
from tests.support.app import User, playing
from tests.support.scenes import SCENES, add_files

NAMES = "Hackenbush hackenbush tui AI ASCII ascii mex neural"
KEYS = "enter esc tab shift ctrl space pagedown"
OPTIONS = "seconds slip solver pair rule true bool float"
TYPED = {*LADDER, *NAMES.split(), *KEYS.split(), *OPTIONS.split()}
# What the scene has typed, or has read from a file, a plugin or a library.
NOT_OURS = {
    "palette": "re",
    "difference": "house dog",
    "save_position": "position txt",
    "saved_games": "games good torn json an arch and fork Input data was truncated",
    "bot_error": "mute None turn moves",
    "log": "chatty Let me see There",
}
WITH_FILES = ("saved_games", "bot_error", "log")
QUICK = ("start", "opponents", "new_game", "gallery", "saved_games")


def english_in(user):
    """The words on the screen, and in every item of its list, that are neither those nor rows."""
    texts = [user.text]
    screen = user.app.screen
    for item, line in screen.lines() if isinstance(screen, ListDialog) else ():
        texts += map(str, [line, *(screen.describe(item) if item is not None else ())])
    words = re.findall(r"[A-Za-z]{2,}", " ".join(texts))
    return {word for word in words if word.strip("oxe")} - TYPED


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in SCENES]
)
async def test_no_scene_shows_english(name, monkeypatch, tmp_path):
    if name in WITH_FILES:
        add_files(monkeypatch, tmp_path)
    scene = SCENES[name]._replace(ends_on="")
    async with scene.make_app(language="zh").run_test(size=(120, 50)) as pilot:
        await scene.run(pilot)
        assert english_in(User(pilot)) - set(NOT_OURS.get(name, "").split()) == set()


def test_no_translation_is_a_copy_of_the_english():
    for table in ("phrases", "comments"):
        for english, chinese in catalogue("zh")[table].items():
            has_words = re.search("[a-z]{3}", re.sub(r"\{.*?\}|Hackenbush", "", english))
            assert not has_words or re.search("[\u4e00-\u9fff]", chinese), english


async def test_a_title_is_stored_in_english_and_shown_in_either_language():
    async with playing("ox", "human", language="zh") as user:
        await user.press("n", "down", "down", "enter")
        await user.press("enter")
        await user.sees("· 随机")
    async with playing(language="en") as user:
        await user.press("g")
        await user.sees("random rows 24 #")
    async with playing(language="zh") as user:
        await user.press("g")
        await user.sees("随机", "真人")
        assert "random" not in user.text
