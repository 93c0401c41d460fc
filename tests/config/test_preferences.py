"""What the app remembers, against what the config says. tests/cli/test_play.py has the order."""

from hackenbush.config.file import settings_from
from tests.support.app import playing


async def test_the_app_says_once_that_the_config_will_overrule_a_choice():
    async with playing(settings=settings_from(b'[ui]\ntheme = "dark"')) as user:
        await user.press("e", "T", "T")
        await user.sees("The config sets theme")
        assert user.text.count("The config sets") == 1
