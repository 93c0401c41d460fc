"""Thousands of random keys, clicks and resizes, with AIs thinking."""

import asyncio
import random

import pytest
from textual import events
from textual.geometry import Size

from hackenbush.config.settings import DEFAULT_KEYS
from hackenbush.rules import Game
from tests.support.app import playing

STEPS = 700
OPENERS = ["o", "n", "x", "a", "c", "p", "d", "g", "L", "?", "ctrl+p", "/", "1", "2"]
BOUND = [key for binding, keys in DEFAULT_KEYS.items() if binding != "quit" for key in keys]
OTHERS = [*"oxeOXfc12345/(;)[]白 ", "backspace", "home", "end", "pagedown", "ctrl+g", "ctrl+s"]
KEYS = BOUND + OTHERS + ["enter", "down", "escape"] * 7


def check(screen):
    """The history replays to the board shown."""
    game = screen.match.game
    replayed = Game(game.start, game.first)
    for move in game.played:
        replayed.play(move.stone)
    assert replayed.position == game.position == screen.board.position


async def act(user, rng):
    app, roll = user.app, rng.random()
    if roll < 0.02:
        size = Size(rng.choice([1, 9, 40, 60, 80, 150]), rng.choice([1, 5, 20, 24, 45]))
        app._driver._size = size
        app.post_message(events.Resize(size, size))
    elif roll < 0.1:
        x, y = rng.randrange(app.size.width), rng.randrange(max(app.size.height - 1, 1))
        for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
            app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    else:
        key = rng.choice(OPENERS if roll < 0.13 else KEYS)
        name = "space" if key == " " else key
        app.post_message(events.Key(name, key if len(key) == 1 else None))
    # Often without waiting, as a fast typist would.
    if rng.random() < 0.5:
        await user.pilot._wait_for_screen()
        await app.key_queue.join()
    await asyncio.sleep(0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "position", "black", "more"),
    [
        (1, "classic", "human", {"animation": True}),
        (2, "house", "human", {"language": "zh"}),
        (3, "flowers", "random", {"ascii": True}),
        (4, "halves", "human", {"evaluation": "preview"}),
    ],
    ids=range(1, 5),
)
async def test_nothing_breaks(seed, position, black, more, desk, monkeypatch):
    # The monkey must neither leave, nor type its way to a file outside the test's folder.
    monkeypatch.setattr("hackenbush.tui.base_screen.BaseScreen.action_quit", lambda page: None)
    monkeypatch.setattr("hackenbush.tui.dialogs.saving.write_atomically", lambda *_: None)
    rng, seen = random.Random(seed), set()
    async with playing(position, "club", black, **more) as user:
        for step in range(STEPS):
            if step % 50 == 0:
                await user.press(*["escape"] * 4, OPENERS[step // 50 % len(OPENERS)])
            await act(user, rng)
            assert user.app.is_running
            seen.add(type(user.app.screen).__name__)
            for screen in user.app.screen_stack:
                if hasattr(screen, "match") and screen.is_mounted:
                    check(screen)
        await user.press("escape")
    assert len(seen) >= 12


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ["rows", "cycles"])
async def test_nothing_breaks_in_a_lesson(lesson, monkeypatch):
    monkeypatch.setattr("hackenbush.tui.base_screen.BaseScreen.action_quit", lambda page: None)
    monkeypatch.setattr("hackenbush.tui.dialogs.saving.write_atomically", lambda *_: None)
    rng, tasks = random.Random(lesson), set()
    async with playing(animation=True) as user:
        for step in range(STEPS // 2):
            if step % 25 == 0:
                await user.press(*["escape"] * 4)
                await user.app.action_lesson(lesson)
                await user.press(*["tab", "n"] * (step // 25 % 3))
            await act(user, rng)
            assert user.app.is_running
            tasks |= {
                screen.step.task for screen in user.app.screen_stack if hasattr(screen, "step")
            }
    assert len(tasks) >= 3
