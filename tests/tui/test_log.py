"""An exception in the app's own code is shown, and the game goes on."""

from hackenbush.play import MatchEvent
from tests.support.app import playing
from tests.support.graphs import HARD


def divide(*arguments, **named):
    return 1 / 0


async def test_in_a_listener_after_a_bots_move(logged_errors):
    async with playing() as user:
        user.match.listeners.insert(0, lambda event: event is MatchEvent.MOVED and divide())
        await user.take("a9")
        await user.sees("greedy took", "an error of its own", "ZeroDivisionError")
        assert "thinking" not in user.text
        await user.press("L")
        await user.sees("return 1 / 0")
    assert logged_errors.take() == [ZeroDivisionError] * 2


async def test_in_the_analysis(logged_errors, monkeypatch):
    monkeypatch.setattr("hackenbush.processes.background.BackgroundProcess.call", divide)
    async with playing(HARD, white="human") as user:
        await user.sees("ZeroDivisionError")
        user.app.clear_notifications()
        await user.sees("The solver failed")
        assert not user.app.screen.sidebar.analysis.busy
        await user.press("enter")
        assert len(user.moves) == 1
    assert set(logged_errors.take()) == {ZeroDivisionError}


async def test_in_a_formula_a_hint_and_an_action(logged_errors, monkeypatch):
    monkeypatch.setattr("hackenbush.analysis.background.report_on", divide)
    monkeypatch.setattr("hackenbush.processes.background.BackgroundProcess.call", divide)
    monkeypatch.setattr("hackenbush.tui.screens.board_screen.to_text", divide)
    async with playing(white="human") as user:
        await user.press("enter", "u")
        await user.sees("The solver failed")
        for key in "ty":
            logged_errors.take()
            await user.press(key)
            await user.until(lambda: logged_errors.records)
        await user.press("enter")
        assert user.moves == ["d3"]
    assert set(logged_errors.take()) == {ZeroDivisionError}


async def test_while_asking_a_bot(logged_errors, monkeypatch):
    async with playing() as user:
        with monkeypatch.context() as patch:
            patch.setattr("hackenbush.play.participants.Bot._new_runner", divide)
            await user.take("a9")
            await user.sees("The AI did not move", "ZeroDivisionError")
        await user.press("enter")
        await user.sees("greedy took")
    assert logged_errors.take() == [ZeroDivisionError]


async def test_none_when_the_gallery_is_arranged_while_it_closes():
    async with playing() as user:
        user.app.go("gallery")
        await user.sees("Gallery")
        gallery = user.app.screen
        await user.press("escape")
        await gallery.action_right()
        assert "Gallery" not in user.text
