"""The app by touch alone, at the sizes of a phone. tests/web/test_phone.py has the real browser."""

import pytest

from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.dialogs.menu import MENU
from hackenbush.tui.text import FINGER_LINES
from tests.support.app import playing

UPRIGHT = (40, 35)
ON_ITS_SIDE = (71, 20)


def touching(*arguments, size=UPRIGHT, **more):
    return playing(*arguments, size=size, touch=True, **more)


async def tap_stone(user, name, times=1):
    await user.click(*user.place_of(name), times, tap=True)


async def test_a_tap_shows_what_would_fall_and_a_second_takes():
    async with touching("oxoo/xx", white="human") as user:
        await tap_stone(user, "a2")
        await user.sees("Take a2: 2 more stones fall.", "Tap it again")
        await tap_stone(user, "b1")
        await tap_stone(user, "a2")
        assert user.moves == []
        await tap_stone(user, "a2")
        assert user.moves == ["a2"]
        assert "Tap it again" not in user.text


async def test_one_tap_does_not_take_the_stone_where_the_cursor_starts():
    async with touching("ox/o", white="human") as user:
        assert user.app.screen.board.cursor.name == "a2"
        await tap_stone(user, "a2")
        assert user.moves == []


async def test_a_quick_double_tap_takes_and_a_third_tap_only_chooses():
    async with touching("oeee/xx", white="human") as user:
        await tap_stone(user, "a4", times=3)
        assert user.moves == ["a4"]


@pytest.mark.parametrize("view", [[], ["v"]], ids=["rows", "picture"])
async def test_a_tap_means_the_nearest_stone_that_can_be_taken(view):
    async with touching("xooox/ooooo", white="human") as user:
        await user.press(*view)
        for tapped, chosen in [("a2", "a1"), ("a4", "a5"), ("b1", "a1")]:
            await tap_stone(user, tapped)
            assert user.app.screen.board.cursor.name == chosen
        assert user.moves == []


async def test_a_tap_is_forgotten_when_the_position_changes():
    async with touching("ox/xx", white="human") as user:
        await user.play("b2", "a1")
        await tap_stone(user, "b1")
        await user.tap("Undo")
        await user.tap("Undo")
        await tap_stone(user, "b1")
        assert user.moves == []


async def test_a_tap_in_the_review_promises_no_move():
    async with touching("oxoo/xx", white="human") as user:
        await user.take("b2")
        await user.press("a")
        await tap_stone(user, "b2")
        assert "Earlier" in user.text
        assert "Tap it again" not in user.text


async def test_a_mouse_takes_with_one_click_on_a_touch_screen_too():
    async with touching("oxoo/xx", white="human") as user:
        await user.click_on("a2")
        assert user.moves == ["a2"]


async def test_a_double_tap_does_not_reach_the_screen_that_it_opens():
    async with touching() as user:
        await user.tap("Menu", times=2)
        await user.sees("Campaign", "Close")


async def test_more_shows_the_other_buttons_until_one_is_tapped():
    async with touching(evaluation="hidden") as user:
        await user.sees("[More › Evaluation] shows")
        await user.tap("More")
        await user.tap(" Evaluation ")
        await user.sees("Value -3/512", "More")
        assert "Lessons" not in user.text


async def test_a_sentence_names_more_only_while_the_button_is_behind_it():
    async with touching(action="stage(0)") as user:
        screen = user.app.screen
        assert (screen.key_for("take"), screen.key_for("explain")) == ("[Take]", "[More › Explain]")
    async with touching(evaluation="hidden") as user:
        await user.sees("[More › Evaluation]")
        await user.pilot.resize_terminal(120, 30)
        await user.sees("[Evaluation]")


async def test_on_its_side_the_result_stays_in_view_above_many_choices():
    async with touching("x", size=ON_ITS_SIDE) as user:
        await user.take("a1")
        await user.sees("Accuracy", "You win")
        assert user.app.screen.box.max_scroll_y > user.app.screen.box.scroll_y == 0


async def test_buttons_work_while_a_field_has_the_focus():
    async with touching(action="lesson('rows')", size=ON_ITS_SIDE) as user:
        await user.tap("Skip")
        await user.sees("Type your answer")
        await user.tap("Previous")
        await user.sees("Take a1")


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE])
async def test_the_welcome_and_the_value_are_in_view(size):
    async with touching(size=size) as user:
        await user.sees("Today's puzzle", "Value -3/512", "Black wins", "you lose.")
        await user.tap("Learn to play")
        await user.sees("The rules")


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE])
async def test_who_wins_is_answered_by_a_tap(size):
    async with touching(action="lesson('up')", size=size) as user:
        await user.tap("Next")
        await user.sees("Who wins?", "Starter loses")
        await user.tap("Black wins")
        await user.sees("Not")
        await user.tap("White wins")
        await user.sees("Right!", "Press [Next]")


async def test_the_price_of_help_names_the_button():
    async with touching(action="stage(0)", size=ON_ITS_SIDE) as user:
        await user.tap("Explain")
        await user.sees("[Explain] again")
        await user.tap(" Explain ")
        await user.sees("Step in")


async def test_every_line_of_a_list_item_leads_to_it():
    async with touching() as user:
        await user.tap("Menu")
        menu = user.app.screen.menu
        options = [user.app.screen.get_style_at(5, y).meta.get("option") for y in range(35)]
        assert options.count(menu.highlighted) == FINGER_LINES


async def test_a_stage_is_previewed_by_one_tap_and_opened_by_a_second():
    async with touching(action="campaign") as user:
        await user.tap(" 2 ")
        assert isinstance(user.app.screen, Dialog)
        await user.tap(" 2 ")
        await user.sees("Win as")


@pytest.mark.parametrize("size", [UPRIGHT, pytest.param(ON_ITS_SIDE, marks=pytest.mark.slow)])
async def test_whatever_the_menu_opens_can_be_left_by_a_tap(size):
    async with touching(size=size, white="human") as user:
        await user.take("a9")
        for action in [action for _heading, actions in MENU for action in actions]:
            user.app.go(action)
            await user.press()
            screen = user.app.screen
            if screen is not user.app.screen_stack[0]:
                await user.tap(screen.key_for("back").strip("[]"))
                assert user.app.screen is not screen, action
