import asyncio
import subprocess
import sys
from functools import partial

import pytest

from hackenbush import HackenbushError, IllegalMoveError, Player, parse
from hackenbush.config import Settings
from hackenbush.play import Bot, Match, MatchEvent, Participant, Person
from hackenbush.plugins.names import find_bot
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.rules import Game

WHITE, BLACK = Player


class Remote(Participant):
    """A third kind of participant, which answers when the test says so."""

    name = "remote"

    def __init__(self):
        self.requests, self.heard = [], []

    def request_move(self, request):
        self.requests.append(request)

    def cancel_request(self):
        self.heard.append("cancelled")

    def on_move(self, move):
        self.heard.append(move.stone.name)

    def on_game_over(self, won):
        self.heard.append(won)

    def answer(self):
        game = self.requests[-1].game
        self.requests[-1].answer(game.position.moves(game.to_move)[-1], "")


def begin(black=Person, first=BLACK):
    white = Remote()
    match = Match(Game(parse("oooo/xxxx"), first), {WHITE: white, BLACK: black()})
    match.start()
    return match, white


def take(match, name):
    match.take(match.game.position.stone(name))


@pytest.mark.parametrize(
    "change", [Match.undo, Match.pause, lambda match: match.replace(WHITE, Person())], ids=range(3)
)
def test_a_reply_that_is_overtaken_is_dropped(change):
    match, white = begin()
    take(match, "b4")
    change(match)
    white.answer()
    white.requests[-1].fail(HackenbushError("Too late."))
    assert [move.stone.name for move in match.game.moves] == ["b4"]
    assert (match.thinking, match.error, white.heard) == (False, None, ["b4", "cancelled"])


def test_a_participant_hears_every_move_and_the_result():
    match, white = begin()
    take(match, "b1")
    white.answer()
    assert white.heard == ["b1", "a4", True]


def test_an_illegal_answer_leaves_the_request_open():
    match, white = begin(first=WHITE)
    with pytest.raises(IllegalMoveError, match="b1 is black"):
        white.requests[-1].answer(match.game.position.stone("b1"), "")
    white.answer()
    assert match.game.ply == 1


def test_a_person_cannot_move_for_the_other_side():
    match, _ = begin(first=WHITE)
    with pytest.raises(IllegalMoveError, match="remote's turn"):
        take(match, "a1")


def test_undo_and_redo_stop_at_the_persons_turns():
    match, white = begin(first=WHITE)
    white.answer()
    assert not match.undo()
    take(match, "b4")
    white.answer()
    assert (match.undo(), match.game.ply) == (True, 1)
    assert (match.redo(), match.game.ply, match.redo()) == (True, 3, False)


def test_undone_moves_are_left_alone_until_the_match_is_resumed():
    match, white = begin()
    for name in ("b4", "b3"):
        take(match, name)
        white.answer()
    match.go_to(1)
    white = Remote()
    match.replace(WHITE, white)
    assert (match.thinking, len(match.game.moves)) == (False, 4)
    match.resume()
    white.answer()
    assert len(match.game.moves) == 2


def test_a_step_is_one_move():
    match, white = begin(black=Remote, first=WHITE)
    match.pause()
    match.step()
    white.answer()
    assert (match.game.ply, match.thinking, match.paused) == (1, False, True)


def test_a_person_who_sits_down_ends_a_pause():
    match, _ = begin(black=Remote)
    match.pause()
    match.replace(WHITE, Person())
    assert match.thinking


def test_a_listener_that_raises_stops_neither_the_game_nor_the_others(logged_errors):
    match, white = begin(first=WHITE)
    events = []
    match.listeners += [lambda event: 1 / 0, events.append]
    white.answer()
    take(match, "b4")
    assert (events, match.thinking) == ([MatchEvent.MOVED] * 2, True)
    assert logged_errors.take() == [ZeroDivisionError] * 2


async def whole_game(seed):
    settings, over = Settings(), asyncio.Event()
    roster = settings.roster
    bots = [
        Bot(name, partial(find_bot, name, roster), roster.paths.data, seed)
        for name in ("random", "casual")
    ]
    match = Match(Game(BUILT_IN["classic"].position, BLACK), dict(zip(Player, bots, strict=True)))
    match.listeners.append(lambda event: (match.game.winner or match.error) and over.set())
    match.start()
    await over.wait()
    match.close()
    assert match.game.winner
    return [move.stone.name for move in match.game.moves]


async def test_a_seed_repeats_a_game():
    assert await whole_game(1) == await whole_game(1) != await whole_game(2)


def test_a_whole_game_needs_no_textual():
    program = (
        f"import asyncio, runpy, sys; asyncio.run(runpy.run_path({__file__!r})['whole_game'](1)); "
        "print('textual' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
