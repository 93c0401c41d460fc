"""Games by keyboard and mouse, judged by what is on the screen."""

import asyncio
import json

import pytest
from textual.events import Paste

from hackenbush import Player, atomic_weight, evaluate, parse, winning_moves
from hackenbush.config import paths
from hackenbush.play import MatchSetup
from hackenbush.rules import Game
from hackenbush.tui.board.board import Board
from hackenbush.tui.dialogs.menu import COMMANDS, MENU
from tests.support.app import PATIENCE, make_app, playing
from tests.support.graphs import HARD


async def walk_to(user, stone):
    """With tab alone, which visits every stone that can be taken."""
    board = user.app.screen.board
    steps = board.choices.index(stone) - board.choices.index(board.cursor)
    await user.press(*["tab" if steps > 0 else "shift+tab"] * abs(steps))


async def test_classic_is_won_by_keyboard_with_a_change_of_opponent_halfway():
    async with playing() as user:
        await user.sees("-3/512", "147/512", "Eigenvalue -5", "s lets greedy start")
        game = user.match.game
        while not game.winner:
            if game.ply == 2:
                await user.press("o", "end", "up", "enter")
            await walk_to(user, winning_moves(game.position, Player.BLACK)[-1])
            await user.press("enter")
            await user.turn()
        await user.sees("You win!", "Play neural", "Rematch")
        assert [move.by for move in game.moves[1:4:2]] == ["greedy", "exact"]
        await user.press("3")
        await user.sees("-3/512", "s lets exact start")


async def test_the_cursor_visits_only_stones_that_can_be_taken():
    async with playing(white="human") as user:
        visited = []
        await user.point_at("a9")
        for key in ["left", "h", "j", "down", "j", "j", "k", "l", "right"]:
            await user.press(key)
            visited.append(user.app.screen.board.cursor.name)
        assert visited == ["a8", "a6", "b6", "d6", "e1", "e1", "d1", "d2", "d3"]
        await user.sees("Take d3: 4 more stones fall.", "┃d3●┃ ○ · ● ·")


async def test_a_click_or_a_typed_name_takes_a_stone_and_the_move_stays_marked():
    async with playing(white="human") as user:
        await user.click_on("d3")
        await user.sees("×d3")
        await user.take("C2")
        assert user.moves == ["d3", "c2"]


async def test_an_illegal_move_says_why_and_changes_nothing():
    async with playing() as user:
        await user.take("a1")
        await user.sees("a1 is white, and Black is to move.")
        await user.take("[/x]")
        await user.sees("There is no stone [/x] on the board.")
        await user.click_on("c1")
        await user.sees("c1 is white")
        await user.hover_over("d3")
        await user.sees("Take d3: 4 more stones fall.")
        assert user.moves == []


async def test_stones_fall_visibly():
    async with playing("xoo/ooo/xxx", white="human", animation=True) as user:
        board, frames = user.app.screen.board, []
        user.app.screen.choose(board.position.stone("a1"))
        timer = board._fall
        timer.pause()
        while board._fall:
            frames.append([y for y, line in enumerate(user.text.split("\n")) if "●" in line[:50]])
            timer._callback()
        assert len({tuple(frame) for frame in frames}) > 3


@pytest.mark.parametrize(
    ("position", "first", "result"),
    [("empty", "black", "greedy wins as White"), ("x", "white", "You win!")],
)
async def test_a_game_can_be_over_before_it_begins(position, first, result):
    async with playing(position, first=first) as user:
        await user.sees("Game over", result)


async def test_the_ai_starts_when_asked_and_says_why_it_moved():
    async with playing() as user:
        await user.press("s")
        await user.sees("greedy took a1.", "count of stones")


async def test_undo_redo_and_browsing():
    async with playing() as user:
        for name in ("a9", "d7"):
            await user.take(name)
            await user.turn()
        played = user.moves
        await user.press("u")
        assert user.moves == played[:2]
        await user.sees("Looking back, at move 2 of 4: r goes forward")
        await user.press("m")
        await user.sees("Looking back, at move 2 of 4: esc returns to the board")
        await user.press("up")
        await user.sees("Looking back: r goes forward")
        await user.press("escape", "r", "r")
        assert user.moves == played
        assert "Looking back" not in user.text
        await user.press("m", "home")
        await user.pilot.click("History", offset=(5, 3))
        await user.until(lambda: user.moves == played[:1])


async def test_the_rules_follow_a_change_of_view():
    async with playing("oxx/xo") as user:
        await user.sees("every stone after it falls")
        await user.press("v")
        await user.sees("whatever it held up falls")


async def test_the_evaluation_cycles_to_a_preview_and_to_no_spoilers():
    async with playing() as user:
        await user.point_at("a9")
        await user.press("e")
        await user.sees("After a9: -1/256", "Black then wins")
        await user.press("h")
        await user.sees("After a8: 1/256", "White then wins")
        await user.press("e", "enter")
        await user.sees("greedy took")
        assert not any(
            spoiler in user.text for spoiler in ("/512", "/16", "wins", "count", "Eigenvalue")
        )
        await user.press("t")
        await user.sees("Hint: try")


async def test_a_hint_puts_the_cursor_on_a_winning_move():
    async with playing("oxx/xo") as user:
        await user.press("j", "t")
        await user.sees("Hint: a3 wins. It leaves 0.")
        assert user.app.screen.board.cursor.name == "a3"


async def test_two_ais_can_be_paused_and_stepped():
    async with playing(black="random", animation=True) as user:
        await user.press("space")
        await user.sees("Paused")
        before = len(user.moves)
        await user.press(".")
        await user.until(lambda: len(user.moves) == before + 1 and not user.match.thinking)
        await user.press("space")
        assert user.match.thinking or user.match.game.winner


async def test_new_games():
    async with playing() as user:
        await user.press("n", "down", "down")
        await user.press("tab", "1", "2", "tab", "7", "tab", "left", "tab", "left", "enter")
        await user.sees("random trees 12 #7", "White wins, whoever starts", "○ You")
        assert (len(user.match.game.start.stones), user.match.game.first) == (12, Player.WHITE)
        await user.press("n", *["down"] * 8, *"oxq", "enter")
        await user.sees("q is not a stone")
        await user.press("backspace", "enter")
        await user.sees("Value 1/2")


async def test_a_random_game_can_be_won_by_the_person_or_else_the_starter():
    def preview():
        return user.app.screen.query_one(Board).position

    async with playing() as user:
        await user.press("n", "down")
        await user.sees("that Black can win")
        assert evaluate(preview()) < 0
        await user.press("tab", "tab", "tab", "left")
        await user.sees("that White can win")
        assert evaluate(preview()) == 0
        await user.press("tab", "left")
        await user.until(lambda: evaluate(preview()) > 0)
        await user.press("left", "shift+tab", "left")
        await user.sees("[Neither]", "that Black can win")
        assert evaluate(preview()) < 0


async def test_a_pasted_position_is_read_as_its_file_would_be():
    async with playing() as user:
        await user.press("n")
        user.app.post_message(Paste("My rows\noxq\nxo"))
        await user.sees("line 2, column 3")
        user.app.post_message(Paste("My rows\noxx  # the first\nxo\nooo"))
        await user.sees("○●●/●○/○○○")
        await user.press("enter")
        await user.sees("Value 11/4")


async def test_the_palette_runs_commands_and_ascii_mode_leaves_nothing_else():
    async with playing("house") as user:
        await user.press("ctrl+p", *"ascii", "enter")
        await user.until(lambda: user.text.isascii())
        for key in "on?xcpdgL":
            await user.press(key)
            await user.pilot.pause()
            assert user.text.isascii()
            await user.press("escape")


async def test_no_color(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing() as user:
        strips = user.app.screen._compositor.render_strips()
        colors = {
            c
            for strip in strips
            for s in strip
            if s.style
            for c in (s.style.color, s.style.bgcolor)
        }
        assert all(len(set(color.get_truecolor())) == 1 for color in colors if color)


async def test_a_big_board_scrolls_with_the_cursor():
    async with playing("/".join(["ox" * 100] * 200), white="human") as user:
        await user.take("gr198")
        await user.sees("gr ", "×gr198")


async def test_the_picture_takes_arrows_clicks_and_names():
    async with playing("o(xx;x)/x", white="human") as user:
        board = user.app.screen.board
        await user.press(":", "a", "2", "escape", "up")
        assert board.cursor.name == "a3"
        await user.click_on("a2")
        await user.until(lambda: user.moves == ["a2"])
        await user.press("v")
        await user.sees("Only rows have a second view.")


async def test_a_huge_picture_is_drawn_in_the_background():
    async with playing("o(x;" * 1100 + "x" + ")" * 1100, white="human") as user:
        await user.sees("[●a")


async def test_what_is_not_proved_is_not_shown_as_a_value(monkeypatch):
    monkeypatch.setattr("hackenbush.analysis.background.SHORT_SECONDS", 0.1)
    async with playing(HARD, white="human", first="white") as user:
        await user.take(user.match.game.position.moves(Player.WHITE)[-1].name)
        assert len(user.moves) == 1
        await user.sees("Value between", "Still solving")


async def test_a_saved_game_is_listed_and_opens_though_its_plugin_is_gone():
    async with playing(white="human") as user:
        await user.take("a9")
    (file,) = paths.games_folder().iterdir()
    file.write_text(file.read_text("utf-8").replace('"white": "human"', '"white": "gone"'), "utf-8")
    (paths.games_folder() / "torn.json").write_text("{")
    async with playing("zero") as user:
        await user.press("g")
        await user.sees("○ gone", "unfinished", "✗ It is damaged")
        await user.press("enter", "down", "enter")
        await user.sees("There is no strategy called gone")
        assert user.moves == ["a9"]
    assert (paths.games_folder() / "torn.json").read_text() == "{"


async def test_a_disk_that_takes_nothing_gives_one_warning():
    paths.data_folder().mkdir(parents=True)
    paths.games_folder().write_text("in the way")
    async with playing(white="human") as user:
        await user.press("enter", "enter", "enter")
        await user.sees("Cannot save")
        assert (len(user.moves), len(user.app._notifications)) == (3, 1)


async def test_the_app_says_when_it_has_been_painted():
    # The command line has the garbage collector off until then.
    app, painted = make_app(), asyncio.Event()
    app.when_painted = painted.set
    async with app.run_test(), asyncio.timeout(PATIENCE):
        await painted.wait()
        assert app.screen.board.size


async def test_a_garden_is_led_by_its_atomic_weight():
    async with playing("eox/eeo/e(o;o;o)", white="human") as user:
        weight = atomic_weight(user.match.game.start)
        await user.sees(f"Atomic weight {weight}")


async def test_a_newcomer_is_offered_the_first_lesson_and_later_what_they_left():
    async with playing() as user:
        await user.sees("New here?", "1 Learn to play")
        await user.press("1")
        await user.sees("Lesson 1 of")
        await user.press("escape", "escape")
        await user.play("a9")
        await user.sees("greedy took", "Moves")
        assert "New here?" not in user.text
    async with playing("house") as user:
        await user.sees("1 Finish your game", "2 Campaign, stage 1", "3 Today's puzzle")
        await user.pilot.click("Welcome", offset=(5, 1))
        await user.until(lambda: user.moves[:1] == ["a9"])


async def test_the_menu_leads_everywhere_from_anywhere_and_keeps_the_editors_draft():
    async with playing("ox") as user:
        for _heading, actions in MENU:
            for action in actions:
                places = (user.app, user.app.screen)
                assert action in COMMANDS
                is_there = any(hasattr(place, f"action_{action}") for place in places)
                assert is_there or not user.app.offers(action)
        await user.press("d", *"/xxo", "tab", "/", "enter")
        await user.sees("Campaign · ★ 0/")
        await user.press("enter")
        await user.sees("Stage 1 of", "/ Menu")
        await user.press("/", "d")
        await user.sees("ox/xxo")
        assert len(user.app.screen_stack) == 2


async def test_the_whole_menu_is_in_view():
    async with playing("ox") as user:
        await user.press("/")
        actions = [action for _heading, actions in MENU for action in actions]
        await user.sees(*(str(COMMANDS[action]) for action in filter(user.app.offers, actions)))
        await user.press("e")
        assert user.app.reveal == "preview"


async def test_a_narrow_menu_keeps_its_keys_in_view():
    async with playing("ox", size=(64, 24)) as user:
        await user.press("/")
        await user.sees("Your rating 1000      f")


async def test_choices_made_in_the_app_are_remembered():
    async with playing() as user:
        await user.press("e", "e", "o", "end", "enter", "T")
    stored = json.loads((paths.data_folder() / "preferences.json").read_text())
    assert stored == {
        "evaluation": "hidden",
        "side": "black",
        "opponent": "neural",
        "theme": "light",
    }


async def test_the_end_of_a_game_survives_a_spare_enter_and_is_counted_once():
    async with playing("oxx/xo", white="exact") as user:
        await user.play("a2", "b1")
        await user.sees("Accuracy", "You 50% (1/2)", "Turning point: move 1", "a3 would")
        await user.press("enter", "enter")
        await user.sees("Game over", "Learn how to win")
        await user.press("u")
        await user.play("b1")
        await user.sees("Game over")
        await user.press("escape", "enter")
        await user.sees("Game over")
        await user.press("escape", "g")
        await user.sees("lost", "White wins.")
        assert user.app.progress.games == {"exact": {False: 1}}
        user.app.go("record")
        await user.sees("exact", "0–1")


async def test_a_win_offers_a_stronger_opponent():
    async with playing("x", white="planner") as user:
        await user.press("enter")
        await user.sees("You win!", "1  Play exact, who knows more", "No turning point")
        await user.press("1")
        await user.sees("You  vs", "s lets exact start")


async def test_a_new_opponent_after_a_game_starts_another():
    async with playing("x", first="white") as user:
        await user.sees("Game over")
        await user.press("escape", "s", "enter")
        await user.sees("Game over", "Accuracy")
        await user.press("o", "end", "enter")
        await user.sees("s lets neural start")


@pytest.mark.parametrize("width", [60, 80, 120, 200])
async def test_the_history_shows_a_name_whole(width):
    game = Game(parse("ox/xo"), Player.WHITE)
    game.play(game.position.stone("b2"), by="my-own-forester")
    async with playing(setup=MatchSetup(game, "human", "human"), size=(width, 30)) as user:
        history = user.app.screen.sidebar.history
        lines = [history.render_line(y).text for y in range(history.size.height)]
        assert any("my-own-forester" in line for line in lines)
